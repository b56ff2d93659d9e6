//go:build js && wasm

package main

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"simbias/core/figure"
)

// A painter draws scenes as plain triangles and sprites, which Ebitengine batches into a few calls.
type painter struct {
	scale    float64 // screen pixels for one of a scene
	corner   figure.XY
	sprites  sprites
	rasters  rasters
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

func (p *painter) paint(screen ebiten.FinalScreen, scene figure.Scene, corner figure.XY) {
	if p.white == nil {
		patch := ebiten.NewImage(3, 3)
		patch.Fill(color.White)
		p.white = patch.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)
	}
	p.corner = corner
	for _, shape := range scene.Shapes {
		switch s := shape.(type) {
		case figure.Fill:
			p.fill(s)
		case figure.Stroke:
			p.stroke(s)
		case figure.Markers:
			p.flush(screen, p.white)
			p.markers(screen, s)
		case figure.Raster:
			p.flush(screen, p.white)
			p.raster(screen, s)
		case figure.Text:
			p.flush(screen, p.white)
			p.text(screen, s)
		}
	}
	p.flush(screen, p.white)
}

func (p *painter) flush(screen ebiten.FinalScreen, source *ebiten.Image) {
	if len(p.indices) > 0 {
		screen.DrawTriangles32(p.vertices, p.indices, source, &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear})
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

func (p *painter) pixel(at figure.XY) figure.XY {
	return figure.XY{X: math.Round(p.corner.X*p.scale) + at.X*p.scale, Y: math.Round(p.corner.Y*p.scale) + at.Y*p.scale}
}

func vertex(x, y float64, c color.NRGBA, opacity float32) ebiten.Vertex {
	return ebiten.Vertex{
		DstX: float32(x), DstY: float32(y), SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255 * opacity,
	}
}

// strip adds the quadrilaterals between consecutive pairs of vertices.
func (p *painter) strip(vertices ...ebiten.Vertex) {
	first := uint32(len(p.vertices))
	p.vertices = append(p.vertices, vertices...)
	for i := first; i+3 < uint32(len(p.vertices)); i += 2 {
		p.indices = append(p.indices, i, i+1, i+2, i+1, i+2, i+3)
	}
}

func (p *painter) box(left, top, right, bottom float64, c color.NRGBA) {
	p.strip(vertex(left, top, c, 1), vertex(right, top, c, 1), vertex(left, bottom, c, 1), vertex(right, bottom, c, 1))
}

func (p *painter) fill(f figure.Fill) {
	from, to := p.pixel(figure.XY{X: f.Left, Y: f.Top}), p.pixel(figure.XY{X: f.Right, Y: f.Bottom})
	left, top := math.Round(from.X), math.Round(from.Y)
	p.box(left, top, left+max(1, math.Round(to.X-from.X)), max(top+1, math.Round(to.Y)), f.Color)
}

func (p *painter) stroke(s figure.Stroke) {
	dash, travelled := s.Dash*p.scale, 0.0
	for i := 1; i < len(s.Points); i++ {
		from, to := p.pixel(s.Points[i-1]), p.pixel(s.Points[i])
		length := math.Hypot(to.X-from.X, to.Y-from.Y)
		if length == 0 {
			continue
		}
		along := figure.XY{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}
		if dash == 0 {
			overlap := s.Width * p.scale / 4 // fills the notch at a bend
			p.segment(s, from, along, -overlap, length+overlap)
			continue
		}
		for start := -math.Mod(travelled, 1.5*dash); start < length; start += 1.5 * dash {
			if start+dash > 0 {
				p.segment(s, from, along, max(start, 0), min(start+dash, length))
			}
		}
		travelled += length
	}
}

// segment adds a straight piece whose long edges fade over one pixel, in place of multisampling.
func (p *painter) segment(s figure.Stroke, origin, along figure.XY, start, end float64) {
	half := s.Width * p.scale / 2
	var vertices [8]ebiten.Vertex
	for i, edge := range [4]struct {
		offset  float64
		opacity float32
	}{{-half - 0.5, 0}, {-half + 0.5, 1}, {half - 0.5, 1}, {half + 0.5, 0}} {
		x, y := origin.X-along.Y*edge.offset, origin.Y+along.X*edge.offset
		vertices[2*i] = vertex(x+along.X*start, y+along.Y*start, s.Color, edge.opacity)
		vertices[2*i+1] = vertex(x+along.X*end, y+along.Y*end, s.Color, edge.opacity)
	}
	p.strip(vertices[:]...)
}

func (p *painter) markers(screen ebiten.FinalScreen, m figure.Markers) {
	sprite := p.sprites.marker(m.Symbol, m.Radius*p.scale, m.Outline*p.scale)
	side := float64(sprite.Bounds().Dx())
	for _, at := range m.At {
		centre := p.pixel(at)
		p.box(centre.X-side/2, centre.Y-side/2, centre.X+side/2, centre.Y+side/2, m.Color)
		for i, corners := 0, p.vertices[len(p.vertices)-4:]; i < 4; i++ {
			corners[i].SrcX, corners[i].SrcY = float32(side)*float32(i%2), float32(side)*float32(i/2)
		}
	}
	p.flush(screen, sprite)
}

func (p *painter) text(screen ebiten.FinalScreen, t figure.Text) {
	size := t.Size * p.scale
	sprite := p.sprites.text(t.Text, size, t.Bold)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(-textMargin-math.Round(t.Anchor*float64(sprite.Bounds().Dx()-2*textMargin)), -ascent(size))
	if t.Upright {
		options.GeoM.Rotate(-math.Pi / 2)
	}
	at := p.pixel(t.At)
	options.GeoM.Translate(math.Round(at.X), math.Round(at.Y))
	options.ColorScale.ScaleWithColor(t.Color)
	screen.DrawImage(sprite, &options)
}
