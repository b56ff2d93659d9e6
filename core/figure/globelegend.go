package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"simbias/core/sphere"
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
	for _, line := range []bool{g.Levels != nil, g.Unlit != "", g.Unlit != "" && !g.noteFits(e)} {
		if line {
			total += 1.4 * e.em
		}
	}
	return total
}

// noteFits reports whether the note has room on the line of what is unlit.
func (g *Globe) noteFits(e easel) bool { return e.Width > 27*e.em }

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
		if !g.noteFits(e) {
			top += 1.4 * e.em
		}
		e.heading(XY{e.Width, top + 0.9*e.em}, g.Note, 0.85, 1, e.ink)
		top += 1.4 * e.em
	}
	columns, rows, height := g.legendGrid(e)
	for i, r := range g.listed(e) {
		b := Box{0, top, e.Width, top + float64(rows)*height}.cell(columns, rows, i)
		e.badge(XY{b.Left + 0.75*e.em, b.Top + 0.8*e.em}, i, Tint(r.Cell))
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

// A clearing is the place in a region that is furthest from its border, with that distance in pixels.
type clearing struct {
	at   XY
	room float64
}

// clearings finds those of all regions on a face, by a distance transform of a coarse copy of it.
func (g *Globe) clearings(f Face) map[Cell]clearing {
	const side, n = 96, 96 + 2 // with a border of no cell
	grid, cells, depth := sphere.Grid{Disc: f.Disc, Side: side}, make([]Cell, n*n), make([]float32, n*n)
	for y := range side {
		for x, end := grid.Span(y, 0); x < end; x++ {
			cells[(y+1)*n+x+1], depth[(y+1)*n+x+1] = g.CellAt(grid.Pixel(x, y)), n
		}
	}
	for _, way := range []int{1, -1} {
		for step := range n * n {
			at := max(way*step, way*(step+1-n*n))
			for k := 0; k < 4 && cells[at] != 0; k++ {
				other, gap := at-way*[4]int{1, n, n - 1, n + 1}[k], [4]float32{1, 1, 1.41, 1.41}[k]
				if cells[other] == cells[at] {
					gap += depth[other]
				}
				depth[at] = min(depth[at], gap)
			}
		}
	}
	found, pixel := map[Cell]clearing{}, 2*f.Radius/side
	for at, cell := range cells {
		if room := float64(depth[at]-0.5) * pixel; depth[at] > 1 && room > found[cell].room {
			found[cell] = clearing{XY{f.Middle.X + (float64(at%n)-0.5)*pixel - f.Radius, f.Middle.Y + (float64(at/n)-0.5)*pixel - f.Radius}, room}
		}
	}
	return found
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
	clearings := [2]map[Cell]clearing{g.clearings(faces[0]), g.clearings(faces[1])}
	for face, f := range faces {
		regions := g.listed(e)
		if f.Zoom > 1 {
			regions = g.Details
		}
		for i, r := range regions {
			c := clearings[face][r.Cell]
			if c.room == 0 || g.Zoom == 1 && c.room < clearings[1-face][r.Cell].room+float64(face)*1e-6 && c.room < 2.5*e.em {
				continue // it is labelled on the other face, or is too thin to point at
			}
			if g.Place != nil { // its ring would hide the words
				if at, shown := f.Show(*g.Place); shown && c.room > 6*e.em && math.Abs(at.Y-c.at.Y) < 2.2*e.em && math.Abs(at.X-c.at.X) < 4*e.em {
					shift := at.Y - c.at.Y + math.Copysign(2.2*e.em, c.at.Y-at.Y)
					c.at.Y, c.room = c.at.Y+shift, c.room-math.Abs(shift)
				}
			}
			ems := min(1.25, c.room/e.em/max(1.5, textWidth(r.Name, 0.62), textWidth(r.Share, 0.6)))
			ink := inkOn(palette[Tint(r.Cell)])
			switch {
			case ems >= 0.72 && free(around(c.at, c.room, 1.3*ems*e.em)):
				if len(g.Darts) > 0 { // they would hide the words
					e.add(Fill{around(c.at, ems*e.em*max(1.4, textWidth(r.Name, 0.54)), 1.2*ems*e.em), palette[Tint(r.Cell)]})
				}
				if r.Name == "" {
					e.truthTable(around(XY{c.at.X, c.at.Y - 0.65*ems*e.em}, 1.3*ems*e.em, 0.6*ems*e.em).fitted(TableGrid(len(r.Function))), r.Function)
				} else {
					e.text(XY{c.at.X, c.at.Y - 0.2*ems*e.em}, r.Name, ems, 0.5, ink)
				}
				// A share is of the whole globe, so it is written once.
				if g.Zoom > 1 || c.room >= clearings[1-face][r.Cell].room {
					e.heading(XY{c.at.X, c.at.Y + ems*e.em}, r.Share, ems, 0.5, ink)
				}
			case f.Zoom == 1 && free(around(c.at, 0.6*e.em, 0.6*e.em)):
				e.badge(c.at, i, Tint(r.Cell))
			}
		}
	}
}
