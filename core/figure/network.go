package figure

import (
	"image/color"
	"math"
)

// A Network is a picture of units and weights, with the function that they compute.
type Network struct {
	Matrices []Matrix
	// Values, if an input is lit, are what it leaves in each column of units, the output last.
	Values [][]float32
	// Inputs names the first column.
	Inputs []string

	// Function is a truth table or, if Side is above 0, a square picture. Cells that differ from Before are marked.
	Function, Before string
	Side             int
	// Input is the lit entry of the function, or -1. Heading stands over the function, and Lines under it.
	Input   int
	Heading string
	Lines   []string

	// Weight counts through the matrices to the chosen one, or is -1.
	Weight int
	Sweep  Sweep
	// Small leaves out all but the units and weights.
	Small bool
}

// A Matrix has a row for each unit before it, and a column for each after it. A last row of offsets is extra.
type Matrix struct {
	Rows, Columns int
	Offsets       bool
	// Weights are in standard deviations of the prior.
	Weights []float32
	// Apart marks a block that does not join two columns of units.
	Apart bool
}

func (m *Matrix) rows() int { return len(m.Weights) / m.Columns }

// A Sweep is a line through parameter space: the functions as one weight goes from -Reach to Reach.
type Sweep struct {
	Tints        []Tint
	Reach, Value float64
	Text         string
}

// A Diagram is where the parts of a network lie in the scene.
type Diagram struct {
	*Network
	units, table, text, sweep Box
	radius                    float64
}

// Diagram puts the function beside the units, or under them in a narrow box.
func (n *Network) Diagram(style Style) Diagram {
	e, d := newEasel(style), Diagram{Network: n}
	all := Box{0, 0, style.Width, style.Height}
	if !n.Small {
		all.Bottom -= 4.3 * e.em
		d.sweep = Box{0.6 * e.em, all.Bottom + 2.9*e.em, all.Right - 0.6*e.em, all.Bottom + 3.9*e.em}
	}
	columns, rows := n.grid()
	switch side := min(0.32*all.width(), 20*e.em); {
	case n.Small:
		d.units = all
	case all.width() > 30*e.em:
		d.units = Box{0, 0, all.Right - side - e.em, all.Bottom}
		height := min(side*float64(rows)/float64(columns), all.Bottom-7*e.em)
		top := max(1.6*e.em, (all.Bottom-height)/2-2*e.em)
		d.table = Box{all.Right - side, top, all.Right, top + height}.fitted(columns, rows)
		d.text = Box{all.Right - side, d.table.Bottom + 0.3*e.em, all.Right, all.Bottom}
	default:
		d.units = Box{0, 0, all.Right, all.Bottom - 6.4*e.em}
		d.table = Box{0, all.Bottom - 4.8*e.em, 0.44 * all.Right, all.Bottom - 0.2*e.em}.fitted(columns, rows)
		d.text = Box{0.47 * all.Right, d.units.Bottom + 0.2*e.em, all.Right, all.Bottom}
	}
	d.radius = max(1.2, min(0.62*e.em, d.units.height()/float64(d.tallest())*0.36, d.units.width()/float64(len(n.Matrices))/9))
	d.units = d.units.grown(-d.radius - 1)
	if n.Small {
		d.units.Right -= d.radius
	} else {
		d.units.Left, d.units.Right = d.units.Left+1.5*e.em, d.units.Right-0.3*e.em
	}
	return d
}

func (n *Network) grid() (columns, rows int) {
	if n.Side > 0 {
		return n.Side, n.Side
	}
	return TableGrid(len(n.Function))
}

// drawnAsLines reports whether a matrix has few enough weights to follow. Others are heat maps.
func (m *Matrix) drawnAsLines() bool {
	return !m.Apart && len(m.Weights) <= 400 && max(m.Rows, m.Columns) <= 48
}

func (d Diagram) tallest() (units int) {
	for _, m := range d.Matrices {
		units = max(units, min(m.rows(), 48), 2)
	}
	return units
}

// unit returns the place of unit i in a column. The offsets come from a unit below the others, which is always 1.
func (d Diagram) unit(column, i int) XY {
	count := 1
	if column < len(d.Matrices) {
		count = d.Matrices[column].rows()
	}
	step := min(d.units.height()/float64(max(1, count-1)), max(7*d.radius, d.units.height()/9))
	return XY{d.units.Left + d.units.width()*float64(column)/float64(len(d.Matrices)), d.units.centre().Y + step*(float64(i)-float64(count-1)/2)}
}

func (d Diagram) heatMap(at int) Box {
	m := &d.Matrices[at]
	b := Box{d.unit(at, 0).X + d.radius + 2, d.units.Top, d.unit(at+1, 0).X - d.radius - 2, d.units.Bottom}
	if m.Apart {
		// The blocks stand in reading order.
		count := len(d.Matrices)
		columns := min(count, int(math.Ceil(math.Sqrt(float64(count)*d.units.width()/d.units.height()))))
		cell := d.units.cell(columns, (count+columns-1)/columns, at)
		return cell.grown(-0.05*cell.width()).fitted(max(m.Columns, 4), min(m.rows(), 8*max(m.Columns, 4)))
	}
	// Each row lies level with the unit that it leaves.
	first, last := d.unit(at, 0).Y, d.unit(at, m.rows()-1).Y
	half := (last - first) / float64(max(1, m.rows()-1)) / 2
	return around(b.centre(), max(1, min(0.9*b.width(), 14*float64(m.Columns))/2), min((last-first)/2+half, b.height()/2+d.radius))
}

func (d Diagram) ends(at, weight int) []XY {
	columns := d.Matrices[at].Columns
	return []XY{d.unit(at, weight/columns), d.unit(at+1, weight%columns)}
}

// InputAt returns the entry of the function at a place, or -1.
func (d Diagram) InputAt(p XY) int {
	columns, rows := d.grid()
	return d.table.cellAt(columns, rows, p)
}

// SweepAt returns the value of the chosen weight that lies level with a place, and whether the place is on its line.
func (d Diagram) SweepAt(p XY) (float64, bool) {
	return d.Sweep.Reach * max(-1, min(1, 2*(p.X-d.sweep.Left)/d.sweep.width()-1)), d.Weight >= 0 && d.sweep.grown(12).contains(p)
}

// WeightAt returns the weight that is nearest to a place, or -1. Among lines that cross there, a strong one wins.
func (d Diagram) WeightAt(p XY) int {
	nearest, reach, first := -1, 16.0, 0
	for at, m := range d.Matrices {
		if i := d.heatMap(at).cellAt(m.Columns, m.rows(), p); i >= 0 && !m.drawnAsLines() {
			return first + i
		}
		for i := 0; i < len(m.Weights) && m.drawnAsLines(); i++ {
			ends := d.ends(at, i)
			from, dx, dy := ends[0], ends[1].X-ends[0].X, ends[1].Y-ends[0].Y
			t := max(0, min(1, ((p.X-from.X)*dx+(p.Y-from.Y)*dy)/(dx*dx+dy*dy)))
			if gap := distance(p, XY{from.X + t*dx, from.Y + t*dy}) - strength(m.Weights[i]); gap < reach {
				nearest, reach = first+i, gap
			}
		}
		first += len(m.Weights)
	}
	return nearest
}

// Weights is their number.
func (n *Network) Weights() (count int) {
	for _, m := range n.Matrices {
		count += len(m.Weights)
	}
	return count
}

// ValueOf returns a weight, or 0 if there is no such one.
func (n *Network) ValueOf(weight int) float64 {
	for _, m := range n.Matrices {
		if weight >= 0 && weight < len(m.Weights) {
			return float64(m.Weights[weight])
		}
		weight -= len(m.Weights)
	}
	return 0
}

// strength takes a size, in standard deviations, to the range from 0 to 1.
func strength(x float32) float64 { return min(1, math.Abs(float64(x))/2.5) }

// signed is blue for what is positive, and orange for what is negative.
func (t theme) signed(x float32) color.NRGBA {
	if x < 0 {
		return t.series[1]
	}
	return t.series[0]
}

// glow is how strongly a unit passes the lit input on, from 0 to 1.
func (n *Network) glow(column, i int) float64 {
	if n.Values == nil || i >= len(n.Values[column]) {
		return 1
	}
	return min(1, math.Abs(float64(n.Values[column][i])))
}

func (n *Network) draw(e easel) {
	if len(n.Matrices) == 0 {
		for i, line := range wrap(n.Heading, e.em, e.Width-2*e.em) {
			e.text(XY{e.Width / 2, e.Height*0.4 + 1.4*e.em*float64(i)}, line, 1, 0.5, e.muted)
		}
		return
	}
	d, first := n.Diagram(e.Style), 0
	for at, m := range n.Matrices {
		d.drawMatrix(e, at, n.Weight-first)
		first += len(m.Weights)
	}
	d.drawUnits(e)
	if !n.Small {
		d.drawFunction(e)
		d.drawSweep(e)
	}
}

func (d Diagram) drawMatrix(e easel, at, chosen int) {
	m := &d.Matrices[at]
	isChosen := chosen >= 0 && chosen < len(m.Weights)
	if !m.drawnAsLines() {
		b := d.heatMap(at)
		e.mosaic(b, m.Columns, m.rows(), func(i int) color.NRGBA {
			return blend(e.paper, e.signed(m.Weights[i]), strength(1.3*m.Weights[i])*(0.15+0.85*d.glow(at, i/m.Columns)))
		})
		if e.frame(b, 1, e.grid); isChosen {
			e.frame(b.cell(m.Columns, m.rows(), chosen).grown(2), 2*e.unit, e.ink)
		}
		return
	}
	thickest := min(5*e.unit, max(1.6, d.radius*0.6))
	line := func(i int) Stroke {
		w := m.Weights[i]
		s := Stroke{Points: d.ends(at, i), Width: 0.6 + thickest*strength(w), Color: faded(e.signed(w), (0.2+0.75*strength(w))*(0.08+0.92*d.glow(at, i/m.Columns)))}
		if w < 0 && len(m.Weights) <= 120 { // so that the sign shows without colour
			s.Dash = 7 * e.unit
		}
		return s
	}
	for i := range m.Weights {
		e.add(line(i))
	}
	if isChosen {
		s := line(chosen)
		s.Color.A = 255
		e.add(Stroke{Points: s.Points, Width: s.Width + 7*e.unit, Color: e.ink}, Stroke{Points: s.Points, Width: s.Width + 4*e.unit, Color: e.paper}, s)
	}
}

func (d Diagram) drawUnits(e easel) {
	for column := 0; column <= len(d.Matrices) && !d.Matrices[0].Apart; column++ {
		count := 1
		if column < len(d.Matrices) {
			m := d.Matrices[column]
			if count = m.Rows; m.Offsets && count <= 48 {
				at := d.unit(column, count)
				if e.add(Fill{around(at, 0.7*d.radius, 0.7*d.radius), e.neutral}); column == 0 && !d.Small {
					e.text(XY{at.X - d.radius - 0.3*e.em, at.Y + 0.3*e.em}, "1", 0.85, 1, e.muted)
				}
			}
		}
		for i := 0; i < count; i += 1 + (count-1)/48 {
			at, fill, radius := d.unit(column, i), e.paper, d.radius
			if d.Values != nil {
				fill = blend(e.paper, e.signed(d.Values[column][i]), d.glow(column, i))
			}
			if column == len(d.Matrices) {
				radius = max(radius, min(0.6*e.em, 2*radius))
			}
			e.add(Markers{At: []XY{at}, Radius: radius + min(1.2*e.unit, radius/3), Color: e.muted}, Markers{At: []XY{at}, Radius: radius, Color: fill})
			if column == 0 && !d.Small && i < len(d.Inputs) {
				e.text(XY{at.X - d.radius - 0.3*e.em, at.Y + 0.3*e.em}, d.Inputs[i], 0.85, 1, e.ink)
			}
		}
	}
}

func (d Diagram) drawFunction(e easel) {
	columns, rows := d.grid()
	e.heading(XY{d.table.Left, d.table.Top - 0.45*e.em}, d.Heading, 0.9, 0, e.ink)
	if grounds := e.grounds(); d.Side > 0 {
		e.mosaic(d.table, columns, rows, func(i int) color.NRGBA { return grounds[d.Function[i]&1] })
	} else {
		e.truthTable(d.table, d.Function)
	}
	var changed []XY
	for i := range min(len(d.Before), len(d.Function)) {
		if d.Before[i] != d.Function[i] {
			changed = append(changed, d.table.cell(columns, rows, i).centre())
		}
	}
	e.add(Markers{At: changed, Symbol: cross, Radius: max(1, d.table.width()/float64(columns)*0.22), Color: e.series[1]})
	if d.Input >= 0 {
		e.frame(d.table.cell(columns, rows, d.Input).grown(1), 2.4*e.unit, e.ink)
	}
	y := d.text.Top
	for _, sentence := range d.Lines {
		for _, line := range wrap(sentence, 0.85*e.em, d.text.width()) {
			if y += 1.1 * e.em; y <= d.text.Bottom+0.3*e.em {
				e.text(XY{d.text.Left, y}, line, 0.85, 0, e.muted)
			}
		}
		y += 0.15 * e.em
	}
}

const cross Symbol = 6

func (d Diagram) drawSweep(e easel) {
	lines := firstLines(d.Sweep.Text, 0.88*e.em, d.sweep.width())
	for i, line := range lines {
		e.text(XY{d.sweep.Left, d.sweep.Top - (0.55+1.1*float64(len(lines)-1-i))*e.em}, line, 0.88, 0, e.ink)
	}
	if d.Weight < 0 {
		return
	}
	e.mosaic(d.sweep, len(d.Sweep.Tints), 1, func(i int) color.NRGBA {
		if i > 0 && d.Sweep.Tints[i] != d.Sweep.Tints[i-1] && len(d.Sweep.Tints) > 100 {
			return blend(palette[d.Sweep.Tints[i]], light.ink, 0.3)
		}
		return palette[d.Sweep.Tints[i]]
	})
	e.frame(d.sweep, 1, e.muted)
	x := d.sweep.centre().X + max(-1, min(1, d.Sweep.Value/d.Sweep.Reach))*d.sweep.width()/2
	e.dots([]XY{{x, d.sweep.centre().Y}}, 0.5*e.em, light.paper, light.ink)
}
