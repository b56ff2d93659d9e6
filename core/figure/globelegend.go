package figure

import (
	"image/color"
	"slices"
	"strconv"
)

// legendGrid is how many regions the legend lists, and the height of each.
func (g *Globe) legendGrid(e easel) (columns, rows int, height float64) {
	columns, rows, height = max(1, int(e.Width/(8.6*e.em))), 1, 2.7*e.em
	if g.Unlit != "" {
		height += 1.05 * e.em
	}
	if e.Height > e.Width/2+3.6*height && e.Height > 7*height {
		rows = 2
	}
	return columns, rows, height
}

func (g *Globe) legendHeight(e easel) float64 {
	_, rows, height := g.legendGrid(e)
	total := float64(rows)*height + 0.3*e.em
	for _, line := range []bool{g.Levels != nil, g.Unlit != ""} {
		if line {
			total += 1.4 * e.em
		}
	}
	return total
}

func (g *Globe) listed(e easel) []Region {
	columns, rows, _ := g.legendGrid(e)
	return g.Regions[:min(len(g.Regions), columns*rows)]
}

func (g *Globe) drawLegend(e easel) {
	top := e.Height - g.legendHeight(e) + 0.3*e.em
	if g.Levels != nil {
		left, right := textWidth(g.Levels[0], 0.85*e.em)+0.5*e.em, textWidth(g.Levels[1], 0.85*e.em)+0.5*e.em
		width := max(e.em, min(14*e.em, e.Width-left-right))
		left += (e.Width - left - right - width) / 2
		e.mosaic(Box{left, top + 0.15*e.em, left + width, top + e.em}, levels, 1, func(i int) color.NRGBA { return palette[int(firstLevel)+i] })
		e.text(XY{left - 0.4*e.em, top + 0.9*e.em}, g.Levels[0], 0.85, 1, e.ink)
		e.text(XY{left + width + 0.4*e.em, top + 0.9*e.em}, g.Levels[1], 0.85, 0, e.ink)
		top += 1.4 * e.em
	}
	if g.Unlit != "" {
		greys := e.greys()
		e.mosaic(Box{0.1 * e.em, top + 0.15*e.em, 1.3 * e.em, top + e.em}, 17, 12, func(i int) color.NRGBA { return greys[(i%17+i/17)/3%2] })
		e.text(XY{1.7 * e.em, top + 0.9*e.em}, shorten(g.Unlit, 0.85*e.em, e.Width-1.7*e.em), 0.85, 0, e.ink)
		top += 1.4 * e.em
	}
	columns, rows, height := g.legendGrid(e)
	for i, r := range g.listed(e) {
		b := Box{0, top, e.Width, top + float64(rows)*height}.cell(columns, rows, i)
		e.badge(XY{b.Left + 0.75*e.em, b.Top + 0.8*e.em}, i, r.Tint)
		x := b.Left + 1.7*e.em
		table := Box{x, b.Top + 0.15*e.em, x + 2.9*e.em, b.Top + 1.45*e.em}.fitted(TableGrid(len(r.Function)))
		e.truthTable(table, r.Function)
		e.heading(XY{x + 3.2*e.em, b.Top + 1.15*e.em}, r.Share, 0.9, 0, e.ink)
		for line, text := range slices.DeleteFunc([]string{r.Name, r.Note}, func(text string) bool { return text == "" }) {
			e.text(XY{b.Left + 0.1*e.em, b.Top + (2.4+1.05*float64(line))*e.em}, shorten(text, 0.82*e.em, b.width()-0.4*e.em), 0.82, 0, e.muted)
		}
	}
}

// badge is the number that a region has both on the globe and in the legend.
func (e easel) badge(at XY, i int, tint Tint) {
	e.dots([]XY{at}, 0.58*e.em, palette[tint], light.ink)
	e.heading(XY{at.X, at.Y + 0.28*e.em}, strconv.Itoa(i+1), 0.78, 0.5, inkOn(palette[tint]))
}

// drawLabels writes on the regions that have room, and numbers the other listed ones.
func (g *Globe) drawLabels(e easel, faces [2]Face) {
	var taken []Box
	free := func(b Box) bool {
		if slices.ContainsFunc(taken, b.overlaps) {
			return false
		}
		taken = append(taken, b)
		return true
	}
	for _, f := range faces {
		regions := g.listed(e)
		if f.Zoom > 1 {
			regions = g.Details
		}
		for i, r := range regions {
			at, inside := f.Show(r.Middle)
			if !inside || r.Room == 0 {
				continue
			}
			// Near the rim the projection squeezes a region, and the rim may cut it.
			room := min(0.85*r.Room*f.Zoom*f.Radius, f.Radius-distance(at, f.Middle))
			ems := min(1.25, room/e.em/max(1.5, textWidth(r.Name, 0.56), textWidth(r.Share, 0.6)))
			ink := inkOn(palette[r.Tint])
			switch {
			case ems >= 0.72 && free(around(at, room, 1.3*ems*e.em)):
				if r.Name == "" {
					e.truthTable(around(XY{at.X, at.Y - 0.65*ems*e.em}, 1.3*ems*e.em, 0.6*ems*e.em).fitted(TableGrid(len(r.Function))), r.Function)
				} else {
					e.text(XY{at.X, at.Y - 0.2*ems*e.em}, r.Name, ems, 0.5, ink)
				}
				e.heading(XY{at.X, at.Y + ems*e.em}, r.Share, ems, 0.5, ink)
			case f.Zoom == 1 && free(around(at, 0.6*e.em, 0.6*e.em)):
				e.badge(at, i, r.Tint)
			}
		}
	}
}
