package figure

import (
	"image/color"
	"math"
	"strings"
)

// A Tint is a colour of the globe's palette. 0 is none.
type Tint uint8

// The palette has the two constant functions, then the other functions, then the scale of complexity.
const (
	alwaysZero Tint = iota + 1
	alwaysOne
	firstHue
	hues, shades = 29, 7
	firstLevel   = firstHue + hues*shades
	levels       = 48
)

// FunctionTint is the colour that a function has everywhere, and a hash of it. The more ones it has, the darker it is.
func FunctionTint(words []uint64, ones, length int) (Tint, uint64) {
	var hash uint64
	for _, w := range words {
		hash = (hash ^ w) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>29) * 0xbf58476d1ce4e5b9
	}
	hash >>= 32
	switch ones {
	case 0:
		return alwaysZero, hash
	case length:
		return alwaysOne, hash
	}
	return firstHue + Tint(ones*shades/length*hues+int(hash%hues)), hash
}

// TintOf is FunctionTint for a string of bits.
func TintOf(function string) Tint {
	words := make([]uint64, (len(function)+63)/64)
	for i := range len(function) {
		words[i/64] |= uint64(function[i]&1) << (i % 64)
	}
	tint, _ := FunctionTint(words, strings.Count(function, "1"), len(function))
	return tint
}

// LevelTint runs from dark at 0 to light at 1, so that it can be read without colour vision.
func LevelTint(level float64) Tint { return firstLevel + Tint(max(0, min(1, level))*(levels-1)+0.5) }

var palette = func() (p [256]color.NRGBA) {
	p[alwaysZero], p[alwaysOne] = rgb(0xf6ead0), rgb(0x173f73)
	for i := range hues * shades {
		shade, hue := float64(i/hues)/(shades-1), float64(i%hues)/hues // yellows are lighter, or they would be brown
		p[int(firstHue)+i] = oklch(0.84-0.23*shade+0.03*float64(i%hues%3-1)+0.05*math.Cos(2*math.Pi*(hue-0.28)), 0.11+0.045*shade, hue)
	}
	for i := range levels {
		level := float64(i) / (levels - 1)
		p[int(firstLevel)+i] = oklch(0.33+0.62*level, 0.11+0.07*math.Sin(math.Pi*min(1, level*0.8)), 0.73+0.56*level)
	}
	return p
}()

// oklch converts from Ottosson's perceptual colour space, with the hue in turns.
func oklch(lightness, chroma, hue float64) color.NRGBA {
	b, a := math.Sincos(2 * math.Pi * hue)
	cone := func(fromA, fromB float64) float64 {
		root := lightness + chroma*(fromA*a+fromB*b)
		return root * root * root
	}
	l, m, s := cone(0.39634, 0.21580), cone(-0.10556, -0.06385), cone(-0.08948, -1.29149)
	channel := func(x float64) uint8 { return uint8(255*math.Pow(max(0, min(1, x)), 1/2.2) + 0.5) }
	return color.NRGBA{channel(4.07674*l - 3.30771*m + 0.23097*s), channel(-1.26844*l + 2.60976*m - 0.34132*s), channel(-0.00420*l - 0.70342*m + 1.70761*s), 255}
}

// blend goes a share of the way from one colour to another.
func blend(from, to color.NRGBA, share float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// inkOn is dark or white, whichever shows on the colour.
func inkOn(c color.NRGBA) color.NRGBA {
	if 3*int(c.R)+6*int(c.G)+int(c.B) > 1350 {
		return light.ink
	}
	return light.paper
}
