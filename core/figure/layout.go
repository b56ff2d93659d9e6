package figure

import (
	"math"
	"slices"
	"strings"
)

// A plot is a figure being drawn into a scene.
type plot struct {
	*Figure
	theme
	scene  *Scene
	window Window
	area   Box     // inside the axes
	size   float64 // of text
	unit   float64 // of lines and markers
}

// Layout turns the figure into a scene that shows the window, which is Fit's unless it is on the move.
func (f *Figure) Layout(window Window, style Style) Scene {
	if f.Picture != nil {
		return f.Picture.layout(style)
	}
	var scene Scene
	p := newPlot(f, &scene, window, style.theme(), style.TextSize)
	outer := Box{0, 0, style.Width, style.Height}
	outer.Top += p.legend(outer)
	outer, inset := p.parted(outer)
	if p.draw(outer); inset != (Box{}) {
		newPlot(f.Inset, &scene, f.Inset.Fit(), p.theme, p.size*0.8).draw(inset)
	}
	return scene
}

func newPlot(f *Figure, scene *Scene, window Window, t theme, textSize float64) *plot {
	return &plot{Figure: f, theme: t, scene: scene, window: window, size: textSize, unit: textSize / 15}
}

func (p *plot) draw(outer Box) {
	p.axes(outer)
	for _, front := range []bool{false, true} {
		for i := range p.Series {
			if s := &p.Series[i]; (s.Mark == Spotlight) == front {
				p.drawSeries(s)
			}
		}
	}
}

func (p *plot) x(at float64) float64 {
	return p.area.Left + (at-p.window.X.From)/(p.window.X.To-p.window.X.From)*p.area.width()
}

func (p *plot) y(at float64) float64 {
	return p.area.Bottom - (at-p.window.Y.From)/(p.window.Y.To-p.window.Y.From)*p.area.height()
}

// axes draws the grid, ticks and labels within outer, and sets the area that is left for the data.
func (p *plot) axes(outer Box) {
	size, labelSize := p.size, p.size*1.07
	lineHeight := labelSize * 1.2
	xLabel := firstLines(p.X.Label, labelSize, outer.width()-size)
	nameRows := 1.0
	if slices.ContainsFunc(p.X.Names, func(name string) bool { return strings.Contains(name, " ") }) {
		nameRows = 2
	}
	p.area.Top = outer.Top + size*0.6
	p.area.Bottom = max(p.area.Top+1, outer.Bottom-size*(0.75+1.1*nameRows)-lineHeight*float64(len(xLabel)))

	yLabel := firstLines(p.Y.Label, labelSize, outer.height()-size)
	yTicks := p.Y.ticks(p.window.Y, p.area.height()/(size*2.3))
	widest := size * 1.9 // a floor, so that the plot stays put as ticks come and go
	for _, t := range yTicks {
		widest = max(widest, t.width(size))
	}
	p.area.Left = outer.Left + lineHeight*float64(len(yLabel)) + min(widest, outer.width()/3) + size*0.8
	p.area.Right = max(p.area.Left+1, outer.Right-size*0.7)

	for _, t := range yTicks {
		y := p.y(t.at)
		if p.Heat == nil {
			p.rule(Box{p.area.Left, y, p.area.Right, y}, false)
		} else {
			t.text = shorten(t.text, size, outer.width()/3)
		}
		p.tickLabel(t, XY{p.area.Left - size*0.45 - t.width(size), y + size*0.35})
	}
	p.xTicks(outer)
	p.rule(Box{p.area.Left, p.area.Top, p.area.Left, p.area.Bottom}, true)
	p.rule(Box{p.area.Left, p.area.Bottom, p.area.Right, p.area.Bottom}, true)

	for i, line := range xLabel {
		half := textWidth(line, labelSize) / 2
		x := min((p.area.Left+p.area.Right)/2, outer.Right-half)
		y := outer.Bottom - lineHeight*float64(len(xLabel)-1-i) - labelSize*0.3
		p.scene.add(Text{At: XY{x, y}, Text: line, Size: labelSize, Anchor: 0.5, Color: p.ink})
	}
	for i, line := range yLabel {
		y := max((p.area.Top+p.area.Bottom)/2, outer.Top+textWidth(line, labelSize)/2)
		x := outer.Left + labelSize*0.95 + lineHeight*float64(i)
		p.scene.add(Text{At: XY{x, y}, Text: line, Size: labelSize, Anchor: 0.5, Upright: true, Color: p.ink})
	}
}

// firstLines wraps an axis label, which may take two lines.
func firstLines(label string, size, width float64) []string {
	lines := wrap(label, size, width)
	if len(lines) > 2 {
		return []string{lines[0], shorten(lines[1]+" "+lines[2], size, width)}
	}
	return lines
}

func (p *plot) xTicks(outer Box) {
	baseline := p.area.Bottom + p.size*1.35
	if n := len(p.X.Names); n > 0 {
		stride := 1
		if p.Heat != nil { // a grid may have more values than there is room to name
			stride = nameStride(p.X.Names, min(4*p.size, widestWord(strings.Join(p.X.Names, " "), p.size))+6, p.area.width())
		}
		room := p.area.width()*float64(stride)/float64(n) - 4
		for i := 0; i < n; i += stride {
			name := p.X.Names[i]
			size := max(p.size*0.6, min(p.size, p.size*room/widestWord(name, p.size)*0.99))
			for row, line := range firstLines(name, size, room) {
				p.scene.add(Text{At: XY{p.x(float64(i)), baseline + float64(row)*size*1.1}, Text: line, Size: size, Anchor: 0.5, Color: p.muted})
			}
		}
		return
	}
	widest := 0.0
	for _, t := range p.X.ticks(p.window.X, 6) {
		widest = max(widest, t.width(p.size))
	}
	for _, t := range p.X.ticks(p.window.X, min(10, p.area.width()/(widest+p.size*1.1))) {
		x, width := p.x(t.at), t.width(p.size)
		p.rule(Box{x, p.area.Top, x, p.area.Bottom}, false)
		p.tickLabel(t, XY{min(x-width/2, outer.Right-width), baseline})
	}
}

func widestWord(text string, size float64) float64 {
	widest := 1.0
	for word := range strings.FieldsSeq(text) {
		widest = max(widest, textWidth(word, size))
	}
	return widest
}

func (p *plot) tickLabel(t tick, start XY) {
	p.scene.add(Text{At: start, Text: t.text, Size: p.size, Color: p.muted})
	if t.exponent != "" {
		at := XY{start.X + textWidth(t.text, p.size), start.Y - p.size*0.38}
		p.scene.add(Text{At: at, Text: t.exponent, Size: p.size * exponentScale, Color: p.muted})
	}
}

// rule draws a horizontal or vertical line on whole pixels, which keeps it sharp.
func (p *plot) rule(line Box, strong bool) {
	width, color := math.Max(1, math.Floor(p.unit)), p.grid
	if strong {
		color = p.muted
	}
	left, top := math.Floor(line.Left), math.Floor(line.Top)
	p.scene.add(Fill{Box{left, top, math.Floor(line.Right) + width, math.Floor(line.Bottom) + width}, color})
}

// parted makes room for the inset beside the plot or under it, so that it covers no data. Where there is none it is left out.
func (p *plot) parted(outer Box) (main, inset Box) {
	main, inset = outer, outer
	switch {
	case p.Inset != nil && outer.width() > 34*p.size:
		main.Right -= outer.width() * 0.28
		inset.Left, inset.Bottom = main.Right+p.size*0.3, outer.Top+min(outer.height(), outer.width()*0.28)
	case p.Inset != nil && outer.height() > 24*p.size:
		main.Bottom -= outer.height() * 0.3
		inset.Top = main.Bottom
	default:
		inset = Box{}
	}
	return main, inset
}
