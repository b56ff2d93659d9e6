package figure

import (
	"image/color"
	"strings"
)

// Font is the CSS font family of figures. Its members share the widths that textWidth assumes.
const Font = `Helvetica, Arial, "Liberation Sans", sans-serif`

// A Style is how large, and on what ground, a figure is drawn.
type Style struct {
	Width, Height float64
	// TextSize is the size of the tick labels. Lines and markers grow with it.
	TextSize float64
	Dark     bool
}

// Slide is the style of exported figures.
var Slide = Style{Width: 960, Height: 600, TextSize: 18}

type theme struct {
	paper, ink, muted, grid, neutral color.NRGBA
	series                           []color.NRGBA
}

// The series colours follow Okabe and Ito's colour-blind-safe set, deepened for contrast.
var (
	light = theme{
		paper: rgb(0xffffff), ink: rgb(0x1c2530), muted: rgb(0x4d5866), grid: rgb(0xe6e9ee), neutral: rgb(0x6f7986),
		series: []color.NRGBA{rgb(0x1765b8), rgb(0xd1540a), rgb(0x00855f), rgb(0xb0448c), rgb(0x9a7400), rgb(0x5b45b0), rgb(0x0b8aa3), rgb(0x8a4a2c)},
	}
	dark = theme{
		paper: rgb(0x1a2029), ink: rgb(0xe9edf2), muted: rgb(0xb3bdca), grid: rgb(0x2e3744), neutral: rgb(0x98a3b2),
		series: []color.NRGBA{rgb(0x6cb2ff), rgb(0xff9a57), rgb(0x46cfa0), rgb(0xec94cb), rgb(0xe8cb54), rgb(0xae9cff), rgb(0x62d5ea), rgb(0xd6a488)},
	}
)

func rgb(c uint32) color.NRGBA { return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

func (s Style) theme() theme {
	if s.Dark {
		return dark
	}
	return light
}

func (t theme) color(index int) color.NRGBA {
	if index < 0 {
		return t.neutral
	}
	return t.series[index%len(t.series)]
}

func faded(c color.NRGBA, alpha float64) color.NRGBA {
	c.A = uint8(255 * alpha)
	return c
}

// textWidth estimates the width of text in Font, so that the page, the canvas and the SVG lay out alike.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune("ijl'’|", r):
			ems += 0.23
		case strings.ContainsRune(" ft.,:;!/I[]·", r):
			ems += 0.28
		case strings.ContainsRune("r()-", r):
			ems += 0.34
		case strings.ContainsRune("cksvxyz", r):
			ems += 0.5
		case strings.ContainsRune("mMW%…", r) || r >= 0x2e80:
			ems += 0.92
		case r == 'w' || 'A' <= r && r <= 'Z':
			ems += 0.71
		default:
			ems += 0.57
		}
	}
	return ems * size
}

// wrap breaks text into lines of at most the width, shortening any word that is wider.
func wrap(text string, size, width float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word, size) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, size, width))
		}
	}
	return lines
}

// shorten cuts text that is wider than the width, and ends it with an ellipsis.
func shorten(text string, size, width float64) string {
	if textWidth(text, size) <= width {
		return text
	}
	used := textWidth("…", size)
	for i, r := range text {
		if used += textWidth(string(r), size); used > width {
			return text[:i] + "…"
		}
	}
	return text
}
