//go:build js && wasm

package main

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"simbias/core/figure"
)

// rasters keeps a texture for each raster of the last frame, in order, so that one which has not changed is not painted again.
type rasters struct {
	textures []texture
	used     int
}

type texture struct {
	key    string
	pixels *image.RGBA
	image  *ebiten.Image
}

// The most pixels across a raster that is on the move, and across one at rest. Painting more would drop frames.
const roughSide, fineSide = 448, 1400

func (p *painter) raster(screen ebiten.FinalScreen, r figure.Raster) {
	from, to := p.pixel(figure.XY{X: r.Left, Y: r.Top}), p.pixel(figure.XY{X: r.Right, Y: r.Bottom})
	left, top := math.Round(from.X), math.Round(from.Y)
	width, height := max(1, math.Round(to.X)-left), max(1, math.Round(to.Y)-top)
	density := 1.0
	if r.Fine {
		density = min(max(1, 2/p.scale), fineSide/width)
	} else if r.Key != "" {
		density = min(1, roughSide/width)
	}
	t := p.rasters.next(image.Rect(0, 0, max(1, int(width*density)), max(1, int(height*density))))
	if r.Key == "" || r.Key != t.key {
		r.Paint(t.pixels)
		t.image.WritePixels(t.pixels.Pix)
		t.key = r.Key
	}
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(width/float64(t.pixels.Rect.Dx()), height/float64(t.pixels.Rect.Dy()))
	options.GeoM.Translate(left, top)
	screen.DrawImage(t.image, &options)
}

func (r *rasters) next(size image.Rectangle) *texture {
	if r.used == len(r.textures) {
		r.textures = append(r.textures, texture{})
	}
	t := &r.textures[r.used]
	if r.used++; t.image != nil && t.pixels.Rect == size {
		return t
	}
	if t.image != nil {
		t.image.Deallocate()
	}
	*t = texture{pixels: image.NewRGBA(size), image: ebiten.NewImage(size.Dx(), size.Dy())}
	return t
}
