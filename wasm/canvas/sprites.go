//go:build js && wasm

package main

import (
	"math"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"simbias/core/figure"
	"simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// sprites are white pictures of text and markers, to be tinted. The browser draws
// them, which gives every script that it knows and saves shipping a font and a shaper.
type sprites struct {
	pen   dom.Element // a 2D context
	cache map[spriteKey]*ebiten.Image
}

type spriteKey struct {
	text          string
	symbol        figure.Symbol
	size, outline float64
	bold          bool
}

const (
	textMargin = 2
	maxSprites = 600
)

func ascent(size float64) float64 { return math.Ceil(size * 1.05) }

// get returns the cached sprite, or has draw make it on a canvas that measure sizes.
func (s *sprites) get(key spriteKey, measure func() (width, height float64), draw func()) *ebiten.Image {
	if sprite := s.cache[key]; sprite != nil {
		return sprite
	}
	if s.cache == nil {
		s.cache = map[spriteKey]*ebiten.Image{}
		s.pen = dom.Document.Call("createElement", "canvas").Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	}
	if len(s.cache) >= maxSprites {
		for _, sprite := range s.cache {
			sprite.Deallocate()
		}
		clear(s.cache)
	}
	w, h := measure()
	width, height := int(math.Ceil(w)), int(math.Ceil(h))
	s.pen.Get("canvas").Set("width", width)
	s.pen.Get("canvas").Set("height", height)
	draw()
	pixels := port.Bytes(s.pen.Call("getImageData", 0, 0, width, height).Get("data"))
	for i := 0; i < len(pixels); i += 4 {
		alpha := pixels[i+3]
		pixels[i], pixels[i+1], pixels[i+2] = alpha, alpha, alpha
	}
	sprite := ebiten.NewImage(width, height)
	sprite.WritePixels(pixels)
	s.cache[key] = sprite
	return sprite
}

func (s *sprites) text(text string, size float64, bold bool) *ebiten.Image {
	setFont := func() {
		font := strconv.FormatFloat(size, 'f', 2, 64) + "px " + figure.Font
		if bold {
			font = "bold " + font
		}
		s.pen.Set("font", font)
	}
	return s.get(spriteKey{text: text, size: size, bold: bold, symbol: -1}, func() (float64, float64) {
		setFont()
		return s.pen.Call("measureText", text).Get("width").Float() + 2*textMargin, ascent(size) + size*0.35
	}, func() {
		setFont()
		s.pen.Call("fillText", text, textMargin, ascent(size))
	})
}

func (s *sprites) marker(symbol figure.Symbol, radius, outline float64) *ebiten.Image {
	centre := math.Ceil(radius*1.6 + outline + 1)
	return s.get(spriteKey{symbol: symbol, size: radius, outline: outline}, func() (float64, float64) {
		return 2 * centre, 2 * centre
	}, func() {
		s.pen.Call("beginPath")
		if symbol == figure.Circle {
			s.pen.Call("arc", centre, centre, radius, 0, 2*math.Pi)
		} else {
			for _, corner := range symbol.Corners(radius) {
				s.pen.Call("lineTo", centre+corner.X, centre+corner.Y)
			}
		}
		s.pen.Call("closePath")
		if outline > 0 {
			s.pen.Set("lineWidth", outline)
			s.pen.Call("stroke")
		} else {
			s.pen.Call("fill")
		}
	})
}
