package figure

import (
	"image/color"
	"math"

	"simbias/core/numeral"
)

// heatColors run evenly from dark to light, and can be told apart without colour vision: viridis (van der Walt and Smith), at nine stops.
var heatColors = []color.NRGBA{
	rgb(0x440154), rgb(0x472d7b), rgb(0x3b528b), rgb(0x2c728e), rgb(0x21918c), rgb(0x28ae80), rgb(0x5ec962), rgb(0xaddc30), rgb(0xfde725),
}

func heatColor(share float64) color.NRGBA {
	at := max(0, min(1, share)) * float64(len(heatColors)-1)
	i := min(int(at), len(heatColors)-2)
	from, to := heatColors[i], heatColors[i+1]
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*(at-float64(i)) + 0.5) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// heatRange spans the values of the cells. Its From is above its To if there are none.
func (f *Figure) heatRange() Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, s := range f.Series {
		for _, p := range s.Points {
			if s.Mark == Cells && finite(f.Heat.position(p.Value)) {
				r.include(p.Value)
			}
		}
	}
	return r
}

// cell is the square of side 1 around a point, on whole pixels, which leave no seam between neighbours.
func (p *plot) cell(point Point) Box {
	return Box{
		math.Round(max(p.area.Left, p.x(point.X-0.5))), math.Round(p.clampY(p.y(point.Y + 0.5))),
		math.Round(min(p.area.Right, p.x(point.X+0.5))), math.Round(p.clampY(p.y(point.Y - 0.5))),
	}
}

func (p *plot) spot(at XY, s *Series, point Point) Spot {
	spot := Spot{At: at, Of: p.Figure, Series: s, Point: point}
	if p.Heat != nil {
		spot.Cell = p.cell(point)
	}
	return spot
}

// cells fills the cell of each point, and writes the value in it where there is room.
func (p *plot) cells(s *Series) {
	if p.Heat == nil {
		return
	}
	values := p.heatRange()
	from, to := p.Heat.position(values.From), p.Heat.position(values.To)
	size, widest := p.size*0.8, 0.0
	for _, point := range s.Points {
		widest = max(widest, textWidth(numeral.Number(point.Value), size))
	}
	for _, point := range s.Points {
		at, position := XY{p.x(point.X), p.y(point.Y)}, p.Heat.position(point.Value)
		if !p.area.contains(at) || !finite(position) {
			continue
		}
		share := 0.5
		if to > from {
			share = (position - from) / (to - from)
		}
		box := p.cell(point)
		p.scene.add(Fill{box, heatColor(share)})
		if box.width() > widest+size*0.6 && box.height() > size*1.4 {
			ink := light.paper
			if share > 0.5 {
				ink = rgb(0)
			}
			p.scene.add(Text{At: XY{at.X, at.Y + size*0.35}, Text: withMinus(numeral.Number(point.Value)), Size: size, Anchor: 0.5, Color: ink})
		}
	}
}

// colorBar draws the scale of a heat map along the top of outer, and returns the height that it takes.
func (p *plot) colorBar(outer Box) float64 {
	if p.Heat == nil {
		return 0
	}
	size, low, high := p.size*0.95, "", ""
	if values := p.heatRange(); values.From <= values.To {
		low, high = withMinus(numeral.Number(values.From)), withMinus(numeral.Number(values.To))
	}
	x, middle := outer.Left+size*0.3, outer.Top+size*0.72
	write := func(text string) {
		p.scene.add(Text{At: XY{x, middle + size*0.35}, Text: text, Size: size, Color: p.ink})
		x += textWidth(text, size) + size*0.5
	}
	label := p.Heat.Label
	if p.Heat.Log {
		label += " (log)"
	}
	write(shorten(label+":", size, outer.width()*0.4))
	write(low)
	const steps = 32
	step := max(1, math.Floor(min(12*size, outer.Right-x-textWidth(high, size)-size)/steps))
	x = math.Round(x)
	for i := range steps {
		p.scene.add(Fill{Box{x, middle - size*0.4, x + step, middle + size*0.4}, heatColor(float64(i) / (steps - 1))})
		x += step
	}
	x += size * 0.5
	write(high)
	return size * 1.45
}

// crosses marks the places that have no value: in their cells, or else along the foot of the plot.
func (p *plot) crosses(s *Series) {
	for _, point := range s.Points {
		at := XY{p.x(p.X.position(point.X)), p.area.Bottom - 8*p.unit}
		if p.Heat != nil {
			at.Y = p.y(point.Y)
		}
		if p.area.contains(at) {
			p.scene.Spots = append(p.scene.Spots, p.spot(at, s, point))
			p.cross(at)
		}
	}
}

func (p *plot) cross(at XY) {
	arm := 4.5 * p.unit
	for _, slope := range []float64{arm, -arm} {
		p.scene.add(Stroke{Points: []XY{{at.X - arm, at.Y - slope}, {at.X + arm, at.Y + slope}}, Width: 2 * p.unit, Color: p.ink})
	}
}

// nameStride is how many of the evenly spaced names of an axis share one label, if each label needs that much of its length.
func nameStride(names []string, each, length float64) int {
	return max(1, int(math.Ceil(each*float64(len(names))/max(1, length))))
}
