package figure

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"simbias/core/sphere"
)

// A Globe is a sphere of functions, shown as two discs of equal area: the near side, and
// the far side or, when zoomed, a lens on the middle of the near one.
type Globe struct {
	// Charts are the two hemispheres, and then any finer chart of a part. Version changes with their cells.
	Charts  []Chart
	Version string
	// Centre and Zoom are the view. Moving says that the picture is about to change, so it is drawn quickly.
	Centre sphere.Point
	Zoom   float64
	Moving bool
	// Aiming marks the centre.
	Aiming bool

	// Regions are the largest, for the legend. Details are the largest in the lens.
	Regions, Details []Region
	// Levels, when the colours are those of complexity, are the labels at the ends of their scale.
	Levels []string
	// Unlit names what is greyed out, if anything can be, and Note goes with it.
	Unlit, Note string

	Darts, Path []sphere.Point
	Place       *sphere.Point
}

// A Chart is a grid with a cell for each pixel.
type Chart struct {
	sphere.Grid
	Cells []Cell
}

// A Cell has a Tint in its low byte. The other bits tell neighbours of one tint apart. It is 0 while unknown.
type Cell uint16

const unlit Cell = 1 << 8

// CellOf returns the cell of a function with that hash.
func CellOf(tint Tint, hash uint64, lit bool) Cell {
	if lit {
		return Cell(tint) | Cell(hash>>8)<<9
	}
	return Cell(tint) | Cell(hash>>8)<<9 | unlit
}

// A Region is a function's part of the globe.
type Region struct {
	Function string
	Cell     Cell
	// Name is a short formula, if it has one. Note is one more line for the legend.
	Name, Share, Note string
}

// CellAt returns the finest cell that is known at a point.
func (g *Globe) CellAt(p sphere.Point) Cell {
	if len(g.Charts) > 2 {
		if u, v, inside := g.Charts[2].Find(p); inside {
			if cell := g.Charts[2].Cells[g.Charts[2].Index(u, v)]; cell != 0 {
				return cell
			}
		}
	}
	if len(g.Charts) == 0 {
		return 0
	}
	// This is Find, for discs that face along the Z axis.
	chart := &g.Charts[0]
	if p.Z < 0 {
		chart, p.X, p.Z = &g.Charts[1], -p.X, -p.Z
	}
	scale := 1 / math.Sqrt(1+p.Z)
	return chart.Cells[chart.Index(p.X*scale, p.Y*scale)]
}

// Busiest returns the place near the centre that has the most borders around it.
func (g *Globe) Busiest() sphere.Point {
	const side, reach = 48, 2
	grid, best, most := sphere.Grid{Disc: sphere.Around(g.Centre, 1.5), Side: side}, g.Centre, 0
	for at := range side * side {
		x, y, cells := at%side, at/side, map[Cell]bool{}
		for near := range (2*reach + 1) * (2*reach + 1) {
			cells[g.CellAt(grid.Pixel(x+near%(2*reach+1)-reach, y+near/(2*reach+1)-reach))] = true
		}
		if score := 12*len(cells) - max(x-side/2, side/2-x, y-side/2, side/2-y); len(cells) > 1 && score > most {
			best, most = grid.Pixel(x, y), score
		}
	}
	return best
}

// A Face is one of the two discs, in its place in the scene.
type Face struct {
	sphere.Disc
	Middle XY
	Radius float64
}

// Faces lays the discs out side by side or, in a squarer box, from corner to corner.
func (g *Globe) Faces(style Style) [2]Face {
	e := newEasel(style)
	b := Box{0, 0, style.Width, style.Height - g.legendHeight(e)}.grown(-2)
	long, short := max(b.width(), b.height(), 1), max(min(b.width(), b.height()), 1)
	gap := 0.5 * e.em
	diameter := max(1, min(short, (long-gap)/2))
	along, across := (diameter+gap)/2, 0.0
	if long < 1.65*short {
		diameter = max(1, long+short-math.Sqrt(2*long*short)-gap/2)
		along, across = (long-diameter)/2, (short-diameter)/2
	}
	if b.height() > b.width() {
		along, across = across, along
	}
	c, near := b.centre(), sphere.Around(g.Centre, 1)
	second := near.Opposite()
	if g.Zoom > 1 {
		second = sphere.Around(g.Centre, g.Zoom)
	}
	return [2]Face{{near, XY{c.X - along, c.Y - across}, diameter / 2}, {second, XY{c.X + along, c.Y + across}, diameter / 2}}
}

// Under returns the point at a place of the scene, and whether that is on the disc.
func (f Face) Under(at XY) (sphere.Point, bool) {
	u, v := (at.X-f.Middle.X)/f.Radius, (f.Middle.Y-at.Y)/f.Radius
	return f.Point(u, v), u*u+v*v <= 1
}

// Show is the inverse of Under.
func (f Face) Show(p sphere.Point) (XY, bool) {
	u, v, inside := f.Find(p)
	return XY{f.Middle.X + u*f.Radius, f.Middle.Y - v*f.Radius}, inside
}

func (g *Globe) draw(e easel) {
	faces := g.Faces(e.Style)
	for _, f := range faces {
		e.add(Raster{
			Box: around(f.Middle, f.Radius, f.Radius), Key: fmt.Sprint(g.Version, f.Disc, e.Dark), Fine: !g.Moving,
			Paint: func(img *image.RGBA) { g.paint(img, f.Disc, e) },
		}, Stroke{Points: circle(f.Middle, f.Radius), Width: 1.4 * e.unit, Color: e.muted})
	}
	g.drawLens(e, faces)
	for _, f := range faces {
		if n := len(g.Darts); n > 0 {
			e.dots(f.shown(g.Darts...), max(1, min(3.5, f.Radius/math.Sqrt(float64(n))/4.5))*e.unit, light.paper, light.ink)
		}
	}
	g.drawLabels(e, faces)
	for _, f := range faces {
		g.drawMarks(e, f)
	}
	g.drawLegend(e)
}

func circle(centre XY, radius float64) []XY {
	points := make([]XY, 97)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)-1))
		points[i] = XY{centre.X + radius*cos, centre.Y + radius*sin}
	}
	return points
}

// greys are the ground and the stripes of what is unlit.
func (e easel) greys() [2]color.NRGBA {
	return [2]color.NRGBA{blend(e.paper, e.neutral, 0.2), blend(e.paper, e.neutral, 0.3)}
}

// paint fills a square image with a disc. Regions that are wide enough get a border.
func (g *Globe) paint(img *image.RGBA, d sphere.Disc, e easel) {
	side := img.Rect.Dx()
	grid, greys, stripe := sphere.Grid{Disc: d, Side: side}, e.greys(), max(3, side/90)
	clear(img.Pix)
	// A border is drawn where a run of one cell ends, across or down, that is longer than a pixel of the chart.
	type run struct {
		cell   Cell
		length int
	}
	long, down := 3, make([]run, side)
	if len(g.Charts) > 0 {
		long = max(long, 2*side/g.Charts[0].Side+1)
	}
	ends := func(r *run, cell Cell) bool {
		if r.cell == cell {
			r.length++
			return false
		}
		border := r.length >= long
		*r = run{cell, 1}
		return border
	}
	for y := range min(side, img.Rect.Dy()) {
		var across run
		for x, end := grid.Span(y, 0); x < end; x++ {
			cell := g.CellAt(grid.Pixel(x, y))
			c := palette[Tint(cell)]
			if cell == 0 {
				c = e.grid
			} else if cell&unlit != 0 {
				c = greys[(x+y)/stripe%2]
			}
			// The rim is a little darker, as on a ball.
			dx, dy := 2*x+1-side, 2*y+1-side
			out := 256 * (dx*dx + dy*dy) / (side * side)
			light := 256 - out*out*out/(256*256*9)
			if left := ends(&across, cell); ends(&down[x], cell) || left {
				light -= 56 - 36*int(cell&unlit>>8)
			}
			pixel := img.Pix[y*img.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(int(c.R)*light>>8), uint8(int(c.G)*light>>8), uint8(int(c.B)*light>>8), 255
		}
	}
}

// drawLens marks what the second disc magnifies, or names the two sides.
func (g *Globe) drawLens(e easel, faces [2]Face) {
	near, second := faces[0], faces[1]
	names := []string{"Near side", "Far side"}
	if g.Zoom > 1 {
		names[1] = fmt.Sprintf("Zoom %.3g×", g.Zoom)
		if g.Zoom >= 100 {
			names[1] = fmt.Sprintf("Zoom %.0f×", g.Zoom)
		}
		radius := max(near.Radius/g.Zoom, 4*e.unit)
		dx, dy := second.Middle.X-near.Middle.X, second.Middle.Y-near.Middle.Y
		lines := [][]XY{circle(near.Middle, radius)}
		for _, side := range []float64{-1, 1} {
			sin, cos := math.Sincos(math.Atan2(dy, dx) + side*math.Acos((radius-second.Radius)/math.Hypot(dx, dy)))
			lines = append(lines, []XY{{near.Middle.X + radius*cos, near.Middle.Y + radius*sin}, {second.Middle.X + second.Radius*cos, second.Middle.Y + second.Radius*sin}})
		}
		for i, line := range lines {
			width := []float64{1.8, 0.8, 0.8}[i] * e.unit
			e.add(Stroke{Points: line, Width: 2.2 * width, Color: faded(light.paper, 0.8)}, Stroke{Points: line, Width: width, Color: light.ink})
		}
	}
	if near.Radius > 7.5*e.em {
		e.text(XY{near.Middle.X - near.Radius, near.Middle.Y - near.Radius + 0.8*e.em}, names[0], 0.8, 0, e.muted)
	}
	if near.Radius > 7.5*e.em || g.Zoom > 1 {
		e.text(XY{second.Middle.X + second.Radius, second.Middle.Y - second.Radius + 0.8*e.em*min(1, near.Radius/(7.5*e.em)*2-1)}, names[1], 0.8, 1, e.muted)
	}
}

// shown returns the places of those points that are on the disc.
func (f Face) shown(points ...sphere.Point) (at []XY) {
	for _, p := range points {
		if place, inside := f.Show(p); inside {
			at = append(at, place)
		}
	}
	return at
}

// drawMarks draws the path of a descent and the chosen place.
func (g *Globe) drawMarks(e easel, f Face) {
	shown := f.shown
	for rest := g.Path; len(rest) > 0; {
		n := 1
		for n < len(rest) && len(shown(rest[n-1], rest[n])) == 2 {
			n++
		}
		if line := shown(rest[:n]...); len(line) > 1 {
			e.add(Stroke{Points: line, Width: 5.5 * e.unit, Color: light.ink}, Stroke{Points: line, Width: 2.8 * e.unit, Color: light.paper})
		}
		rest = rest[n:]
	}
	if at := shown(g.Centre); g.Aiming {
		e.add(Markers{At: at, Symbol: cross, Radius: 6 * e.unit, Color: light.ink}, Markers{At: at, Symbol: cross, Radius: 4 * e.unit, Color: light.paper})
	}
	if g.Place != nil {
		at := shown(*g.Place)
		e.add(Markers{At: at, Radius: 6.5 * e.unit, Outline: 5 * e.unit, Color: light.ink}, Markers{At: at, Radius: 6.5 * e.unit, Outline: 2.4 * e.unit, Color: light.paper})
	}
	if n := len(g.Path); n > 1 {
		end := shown(g.Path[n-1])
		e.add(Markers{At: end, Symbol: star, Radius: 8 * e.unit, Color: light.ink}, Markers{At: end, Symbol: star, Radius: 5.2 * e.unit, Color: rgb(0xffe14d)})
	}
}

const star Symbol = 5
