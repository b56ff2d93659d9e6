package figure

import (
	"image/color"
	"math"
	"slices"
)

func (m Mark) joined() bool { return m == Line || m == Dashed || m == LineDots || m == DashedRings }
func (m Mark) dashed() bool { return m == Dashed || m == DashedRings }
func (m Mark) hollow() bool { return m == Rings || m == DashedRings }
func (m Mark) dotted() bool { return m == Dots || m == LineDots || m.hollow() }

func (p *plot) drawSeries(s *Series) {
	if s.Mark == Crosses {
		p.crosses(s)
		return
	}
	var path, inside []XY
	first := len(p.scene.Spots)
	for _, point := range s.Points {
		at := XY{p.x(p.X.position(point.X)), p.y(p.Y.position(point.Y))}
		if !finite(at.X) || !finite(at.Y) {
			continue
		}
		path = append(path, at)
		if !p.area.contains(at) {
			continue
		}
		inside = append(inside, at)
		if !s.Guide {
			p.scene.Spots = append(p.scene.Spots, p.spot(at, s, point))
		}
		if s.Mark == Spotlight {
			p.spotlight(at, point.Label)
		}
	}
	if s.Mark == Bars {
		p.bars(s, inside)
	}
	if s.Mark == Cells {
		p.cells(s)
	}
	p.errorBars(s)
	if s.Mark.joined() {
		for _, piece := range clip(path, p.area) {
			p.scene.add(p.stroke(s, piece))
		}
	}
	switch {
	case s.Tinted:
		p.tinted(p.scene.Spots[first:])
	case s.Mark.dotted() || s.Mark.joined() && len(path) == 1:
		p.scene.add(p.markers(s, inside))
	case p.tagged(s):
		p.scene.add(p.markers(s, spaced(inside, p.size*5, s.Color)))
	}
}

// tinted draws the spots in the colours of their functions, the first on top.
func (p *plot) tinted(spots []Spot) {
	for i, spot := range slices.Backward(spots) {
		at, radius := []XY{spot.At}, max(3, 6.5-float64(i/4)/2)*p.unit
		p.scene.add(Markers{At: at, Radius: radius + 0.8*p.unit, Color: p.muted}, Markers{At: at, Radius: radius, Color: palette[TintOf(spot.Point.Function)]})
	}
}

// tagged reports whether a plain line gets a few markers, to differ from its like by more than colour.
func (p *plot) tagged(s *Series) bool {
	if !s.Mark.joined() || s.Mark.dotted() || s.Guide || s.Color == Neutral {
		return false
	}
	for _, other := range p.Series {
		if other.Mark == s.Mark && other.Color != s.Color && other.Color != Neutral && !other.Guide {
			return true
		}
	}
	return false
}

// spaced picks points that lie a gap apart, staggered so that overlapping lines show their markers.
func spaced(path []XY, gap float64, stagger int) []XY {
	var picked []XY
	for i, at := range path {
		if i == 0 {
			picked = append(picked, at)
			continue
		}
		want := gap
		if len(picked) == 1 {
			want *= 0.4 + 0.17*float64(stagger%6)
		}
		if last := picked[len(picked)-1]; math.Hypot(at.X-last.X, at.Y-last.Y) >= want {
			picked = append(picked, at)
		}
	}
	return picked
}

func (p *plot) stroke(s *Series, points []XY) Stroke {
	stroke := Stroke{Points: points, Width: 2.5 * p.unit, Color: p.color(s.Color)}
	if s.Mark.dashed() || s.Guide {
		stroke.Width = 1.8 * p.unit
	}
	if s.Mark.dashed() {
		stroke.Dash = 8 * p.unit
	}
	return stroke
}

func (p *plot) markers(s *Series, at []XY) Markers {
	m := Markers{At: at, Symbol: symbolOf(s.Color), Radius: 4.2 * p.unit, Color: p.color(s.Color)}
	if len(at) > 60 {
		m.Radius = 2.9 * p.unit
	}
	if len(at) > 400 {
		m.Radius, m.Color = 2.3*p.unit, faded(m.Color, 0.7)
	}
	if s.Mark.hollow() {
		m.Outline = m.Radius * 0.38
	}
	return m
}

// barLook fills the first series of bars and outlines the others, so that they differ by more than colour.
func (p *plot) barLook(s *Series) (fill color.NRGBA, outlined bool) {
	for i := range p.Series {
		if other := &p.Series[i]; other.Mark == Bars {
			if other == s || len(p.X.Names) > 0 {
				break
			}
			return faded(p.color(s.Color), 0.22), true
		}
	}
	return faded(p.color(s.Color), 0.85), false
}

func (p *plot) bar(s *Series, box Box) {
	fill, outlined := p.barLook(s)
	p.scene.add(Fill{box, fill})
	if outlined {
		corners := []XY{{box.Left, box.Bottom}, {box.Left, box.Top}, {box.Right, box.Top}, {box.Right, box.Bottom}}
		p.scene.add(Stroke{Points: corners, Width: 1.2 * p.unit, Color: p.color(s.Color)})
	}
}

func (p *plot) bars(s *Series, tops []XY) {
	half := max(0.5, 0.42*(p.x(p.barStep(*s))-p.x(0)))
	base := p.clampY(p.y(p.Y.position(0)))
	for _, top := range tops {
		p.bar(s, Box{max(top.X-half, p.area.Left), min(top.Y, base), min(top.X+half, p.area.Right), max(top.Y, base)})
	}
}

func (p *plot) clampY(y float64) float64 {
	if math.IsNaN(y) {
		return p.area.Bottom
	}
	return max(p.area.Top, min(p.area.Bottom, y))
}

func (p *plot) errorBars(s *Series) {
	color, whisker := faded(p.color(s.Color), 0.75), 3*p.unit
	if s.Mark == Bars {
		color = p.ink
	}
	for _, point := range s.Points {
		x := p.x(p.X.position(point.X))
		if point.Low == point.High || !p.area.contains(XY{x, p.area.Top}) {
			continue
		}
		low, high := p.clampY(p.y(p.Y.position(point.Low))), p.clampY(p.y(p.Y.position(point.High)))
		for _, line := range [][]XY{{{x, low}, {x, high}}, {{x - whisker, low}, {x + whisker, low}}, {{x - whisker, high}, {x + whisker, high}}} {
			p.scene.add(Stroke{Points: line, Width: 1.3 * p.unit, Color: color})
		}
	}
}

func (p *plot) ring(at XY, radius float64) Markers {
	return Markers{At: []XY{at}, Radius: radius * p.unit, Outline: 2.4 * p.unit, Color: p.ink}
}

func (p *plot) spotlight(at XY, label string) {
	p.scene.add(p.ring(at, 9))
	if label == "" {
		return
	}
	size := p.size * 0.95
	label = shorten(label, size*1.08, p.area.width()-8)
	width := textWidth(label, size) * 1.08 // bold is wider
	left := max(p.area.Left+4, min(at.X+10*p.unit, p.area.Right-width))
	baseline := at.Y - 15*p.unit
	if baseline-size < p.area.Top {
		baseline = at.Y + 14*p.unit + size
	}
	p.scene.add(
		Fill{Box{left - 3, baseline - size, left + width + 3, baseline + size*0.3}, faded(p.paper, 0.85)},
		Text{At: XY{left, baseline}, Text: label, Size: size, Bold: true, Color: p.ink},
	)
}

// clip returns the pieces of a path that lie in the box (Liang and Barsky's method).
func clip(path []XY, box Box) [][]XY {
	var pieces [][]XY
	open := false
	for i := 1; i < len(path); i++ {
		from, to := path[i-1], path[i]
		dx, dy := to.X-from.X, to.Y-from.Y
		enter, leave := 0.0, 1.0
		for _, edge := range [][2]float64{{-dx, from.X - box.Left}, {dx, box.Right - from.X}, {-dy, from.Y - box.Top}, {dy, box.Bottom - from.Y}} {
			switch toward, room := edge[0], edge[1]; {
			case toward < 0:
				enter = max(enter, room/toward)
			case toward > 0:
				leave = min(leave, room/toward)
			case room < 0:
				leave = -1
			}
		}
		if enter > leave {
			open = false
			continue
		}
		if !open || enter > 0 {
			pieces = append(pieces, []XY{{from.X + enter*dx, from.Y + enter*dy}})
		}
		last := len(pieces) - 1
		pieces[last] = append(pieces[last], XY{from.X + leave*dx, from.Y + leave*dy})
		open = leave == 1
	}
	return pieces
}
