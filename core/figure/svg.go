package figure

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strconv"
	"strings"
)

// SVG draws the figure for a slide or paper, under its title and the mark of an unfinished
// run. The source, the command line that makes it, goes into the description.
func (f *Figure) SVG(style Style, source string) []byte {
	var b strings.Builder
	margin, titleSize := style.TextSize, style.TextSize*1.2
	title := firstLines(f.Title, titleSize*1.08, style.Width-2*margin)
	top := margin*1.2 + titleSize*1.25*float64(len(title))

	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" font-family="%s" role="img">`+"\n",
		short(style.Width), short(style.Height), escapeXML(Font))
	fmt.Fprintf(&b, "<title>%s</title>\n<desc>%s</desc>\n", escapeXML(f.Title), escapeXML(strings.TrimSpace(f.Caption+"\n"+f.marked(source))))
	writeShape(&b, Fill{Box{0, 0, style.Width, style.Height}, style.theme().paper})
	for i, line := range title {
		writeShape(&b, Text{At: XY{margin, margin*0.7 + titleSize*(1+1.25*float64(i))}, Text: line, Size: titleSize, Bold: true, Color: style.theme().ink})
	}
	if f.Unfinished != "" {
		size := style.TextSize * 0.9
		top += size * 1.3
		writeShape(&b, Text{At: XY{margin, top - margin*0.6}, Text: shorten(f.Unfinished, size, style.Width-2*margin), Size: size, Color: style.theme().ink})
	}
	fmt.Fprintf(&b, `<g transform="translate(%.0f %.0f)">`+"\n", margin, top)
	style.Width -= 2 * margin
	style.Height -= top + margin*0.6
	for _, shape := range f.Layout(f.Fit(), style).Shapes {
		writeShape(&b, shape)
	}
	b.WriteString("</g>\n</svg>\n")
	return []byte(b.String())
}

// SVG draws the board as the canvas does, for a page that has none.
func (board Board) SVG(width, height float64) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" font-family="%s">`+"\n", short(width), short(height), escapeXML(Font))
	for _, panel := range board.Panels {
		fmt.Fprintf(&b, `<g transform="translate(%.0f %.0f)">`+"\n", panel.Corner.X, panel.Corner.Y)
		for _, shape := range panel.Figure.Layout(panel.Figure.Fit(), panel.Style).Shapes {
			writeShape(&b, shape)
		}
		b.WriteString("</g>\n")
	}
	b.WriteString("</svg>\n")
	return []byte(b.String())
}

func writeShape(b *strings.Builder, shape Shape) {
	switch s := shape.(type) {
	case Fill:
		fmt.Fprintf(b, `<rect x="%s" y="%s" width="%s" height="%s" %s/>`, short(s.Left), short(s.Top), short(s.width()), short(s.height()), paint("fill", s.Color))
	case Stroke:
		dashes := ""
		if s.Dash > 0 {
			dashes = fmt.Sprintf(` stroke-dasharray="%s %s"`, short(s.Dash), short(s.Dash/2))
		}
		fmt.Fprintf(b, `<polyline points="%s" %s stroke-linejoin="round"%s/>`, pointList(s.Points, XY{}), outline(s.Color, s.Width), dashes)
	case Raster:
		writeRaster(b, s)
	case Markers:
		writeMarkers(b, s)
	case Text:
		fmt.Fprintf(b, `<text x="%s" y="%s" font-size="%s" %s`, short(s.At.X), short(s.At.Y), short(s.Size), paint("fill", s.Color))
		if s.Anchor > 0 {
			fmt.Fprintf(b, ` text-anchor="%s"`, []string{"middle", "end"}[int(s.Anchor)])
		}
		if s.Bold {
			b.WriteString(` font-weight="bold"`)
		}
		if s.Upright {
			fmt.Fprintf(b, ` transform="rotate(-90 %s %s)"`, short(s.At.X), short(s.At.Y))
		}
		fmt.Fprintf(b, ">%s</text>", escapeXML(s.Text))
	}
	b.WriteByte('\n')
}

func writeRaster(b *strings.Builder, r Raster) {
	density := 1.0
	if r.Fine || r.Key == "" {
		density = 2
	}
	img := image.NewRGBA(image.Rect(0, 0, max(1, int(density*r.width())), max(1, int(density*r.height()))))
	r.Paint(img)
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img) // a buffer cannot fail
	fmt.Fprintf(b, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" href="data:image/png;base64,%s"/>`,
		short(r.Left), short(r.Top), short(r.width()), short(r.height()), base64.StdEncoding.EncodeToString(file.Bytes()))
}

func writeMarkers(b *strings.Builder, m Markers) {
	look := paint("fill", m.Color)
	if m.Outline > 0 {
		look = outline(m.Color, m.Outline)
	}
	fmt.Fprintf(b, "<g %s>", look)
	for _, at := range m.At {
		if m.Symbol == Circle {
			fmt.Fprintf(b, `<circle cx="%s" cy="%s" r="%s"/>`, short(at.X), short(at.Y), short(m.Radius))
		} else {
			fmt.Fprintf(b, `<polygon points="%s"/>`, pointList(m.Symbol.Corners(m.Radius), at))
		}
	}
	b.WriteString("</g>")
}

func outline(c color.NRGBA, width float64) string {
	return fmt.Sprintf(`fill="none" %s stroke-width="%s"`, paint("stroke", c), short(width))
}

func paint(attribute string, c color.NRGBA) string {
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%.2f"`, attribute, float64(c.A)/255)
	}
	return text
}

func pointList(points []XY, offset XY) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = short(p.X+offset.X) + "," + short(p.Y+offset.Y)
	}
	return strings.Join(pairs, " ")
}

func short(x float64) string { return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0") }

// escapeXML keeps text as text, and replaces what XML cannot hold.
func escapeXML(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' || r == 0xfffe || r == 0xffff {
			return '\ufffd'
		}
		return r
	}, text)
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(text)
}
