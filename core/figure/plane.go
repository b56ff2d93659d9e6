package figure

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
)

// A Plane is labelled points in a square over the average of some functions, beside walls of small pictures of functions.
type Plane struct {
	Dots []Dot
	// Mean is, for each of Side×Side pixels, the share of the functions that are 1 there, out of 255. It may be nil.
	Mean    []uint8
	Side    int
	Heading string
	// Message stands over the square, if there is something to say.
	Message string
	Walls   []Wall

	// NoCosts leaves the costs of the dots out.
	NoCosts bool
	// Tick counts the beats at which a wall with spare tiles swaps one.
	Tick int
	// Cursor is where the keyboard is, Chosen the dot whose cost is shown, and Focus the tile that the keyboard is on.
	Cursor        *XY
	Chosen, Focus int
}

// A Dot is a labelled point of the square from -1 to 1.
type Dot struct {
	X, Y  float64
	Label bool
	// Bits is what its label costs, given the others.
	Bits float64
}

// A Wall is a set of functions.
type Wall struct {
	Title, Note string
	Tiles       []Tile
	// Message stands in place of the tiles. Stale ones are of earlier points, and Flows says that spare ones take turns.
	Message      string
	Stale, Flows bool
}

// A Tile is a function as Side×Side bits. Address, if it has a network, says which.
type Tile struct{ Bits, Caption, Address string }

// A Floor is where the parts of a plane lie in the scene.
type Floor struct {
	*Plane
	Square Box
	walls  []Box
	// Each wall shows columns×rows tiles.
	columns, rows int
}

// narrow reports whether the walls are better put below the square.
func (p *Plane) narrow(style Style) bool {
	return style.Width < (24.5+4.5*float64(len(p.Walls)))*style.TextSize
}

// headings is the height of a wall's title and note, in ems. Narrow walls need a line more.
func (p *Plane) headings() float64 { return min(3.5, 1.35+float64(len(p.Walls))*1.1) }

const (
	headEms  = 1.5
	mostTile = 12
)

func (p *Plane) narrowHeight(style Style) float64 {
	height := min(style.Width, 22*style.TextSize) + headEms*style.TextSize
	if len(p.Walls) > 0 {
		height += (p.headings()+0.4)*style.TextSize + style.Width/3
	}
	return height
}

// Floor lays the plane out.
func (p *Plane) Floor(style Style) Floor {
	f, em, count := Floor{Plane: p}, style.TextSize, float64(len(p.Walls))
	top, gap := headEms*em, 0.9*em
	var rest Box
	switch {
	case count == 0:
		f.Square = Box{0, top, style.Width, style.Height - 2}.fitted(1, 1)
	case p.narrow(style) && style.Height > 0.9*style.Width:
		gap = 0.6 * em
		side := min(style.Width-4, max(0.5*style.Height, style.Height-top-(p.headings()+0.4)*em-style.Width/3))
		f.Square = Box{(style.Width - side) / 2, top, (style.Width + side) / 2, top + side}
		rest = Box{0, f.Square.Bottom + 0.4*em, style.Width, style.Height}
	default:
		side := min(style.Height-top-2, style.Width*(0.665-0.085*count))
		f.Square = Box{2, top, 2 + side, top + side}
		rest = Box{f.Square.Right + 1.3*gap, 0, style.Width, style.Height}
	}
	width := (rest.width() - gap*(count-1)) / max(1, count)
	for i := range p.Walls {
		left := rest.Left + float64(i)*(width+gap)
		f.walls = append(f.walls, Box{left, rest.Top + p.headings()*em, left + width, rest.Bottom})
	}
	// The grid that covers most of a wall, with tiles of a fair size.
	height, best := rest.height()-p.headings()*em, 0.0
	f.columns, f.rows = 1, 1
	for columns := 1; columns <= 6; columns++ {
		for rows := 1; columns*rows <= mostTile; rows++ {
			side := min(width/float64(columns), height/float64(rows))
			if score := math.Pow(float64(columns*rows), 1.25) * side * side; score > best && side > 2.8*em {
				f.columns, f.rows, best = columns, rows, score
			}
		}
	}
	return f
}

// Show returns the place in the scene of a point of the square.
func (f Floor) Show(x, y float64) XY {
	return XY{f.Square.Left + (x+1)/2*f.Square.width(), f.Square.Top + (1-y)/2*f.Square.height()}
}

// Under is the inverse of Show, and reports whether the place is in the square.
func (f Floor) Under(p XY) (x, y float64, inside bool) {
	return 2*(p.X-f.Square.Left)/f.Square.width() - 1, 1 - 2*(p.Y-f.Square.Top)/f.Square.height(), f.Square.contains(p)
}

// DotAt returns the nearest dot within reach of a place, or -1.
func (f Floor) DotAt(p XY, reach float64) int {
	nearest := -1
	for i, d := range f.Dots {
		if gap := distance(f.Show(d.X, d.Y), p); gap <= reach {
			nearest, reach = i, gap
		}
	}
	return nearest
}

// A Hung tile is one in its place.
type Hung struct {
	Tile
	Box
	stale bool
}

// Tiles lists those on show, wall by wall.
func (f Floor) Tiles() (tiles []Hung) {
	for i, w := range f.Walls {
		b, shown := f.walls[i], f.columns*f.rows
		side := min(b.width()/float64(f.columns), b.height()/float64(f.rows))
		b = Box{b.Left, b.Top, b.Left + side*float64(f.columns), b.Top + side*float64(f.rows)}
		for at := 0; at < min(shown, len(w.Tiles)) && w.Message == ""; at++ {
			number := at
			if w.Flows { // a stride that shares no factor with the count scatters the turns
				number = (at + shown*((f.Tick+at*13%shown)/shown)) % len(w.Tiles)
			}
			cell := b.cell(f.columns, f.rows, at)
			tiles = append(tiles, Hung{w.Tiles[number], Box{cell.Left, cell.Top, cell.Right - 3, cell.Bottom - 3}, w.Stale})
		}
	}
	return tiles
}

// TileAt returns the tile at a place.
func (f Floor) TileAt(p XY) (Tile, bool) {
	for _, t := range f.Tiles() {
		if t.contains(p) {
			return t.Tile, true
		}
	}
	return Tile{}, false
}

// grounds are the colours of a function where it is 0 and 1. They differ in lightness too.
func (e easel) grounds() [2]color.NRGBA {
	if e.Dark {
		return [2]color.NRGBA{rgb(0xe8b283), rgb(0x2f6bb3)}
	}
	return [2]color.NRGBA{rgb(0xfbd3ab), rgb(0x4f93d9)}
}

func (p *Plane) draw(e easel) {
	f, grounds := p.Floor(e.Style), e.grounds()
	e.heading(XY{f.Square.Left, f.Square.Top - 0.5*e.em}, shorten(p.Heading, 0.94*e.em, f.headingRoom(e)), 0.9, 0, e.ink)
	if p.Mean != nil {
		e.add(Raster{Box: f.Square, Key: string(p.Mean) + fmt.Sprint(e.Dark), Paint: func(img *image.RGBA) { p.paintMean(img, e) }})
	}
	e.frame(f.Square, 1, e.muted)
	f.drawDots(e)
	f.say(e, f.Square, p.Message, 1)
	for i, w := range p.Walls {
		b := f.walls[i]
		size := max(0.74, min(0.9, b.width()/e.em/10))
		title, y := firstLines(w.Title, 1.07*size*e.em, b.width()), b.Top-(p.headings()-1)*e.em
		for _, line := range title {
			e.heading(XY{b.Left, y}, line, size, 0, e.ink)
			y += 1.05 * e.em
		}
		note := firstLines(w.Note, 0.88*size*e.em, b.width())
		for _, line := range note[:min(3-len(title), len(note))] {
			e.text(XY{b.Left, y}, line, 0.88*size, 0, e.muted)
			y += 1.0 * e.em
		}
		f.say(e, b, w.Message, 0.8)
	}
	for i, t := range f.Tiles() {
		e.add(Raster{Box: t.Box, Key: t.Bits + fmt.Sprint(e.Dark), Paint: cells(p.Side, p.Side, func(at int) color.NRGBA { return grounds[t.Bits[at]&1] })})
		f.drawSmallDots(e, t)
		if t.stale {
			e.add(Fill{t.Box, faded(e.paper, 0.6)})
		}
		if t.Caption != "" {
			size := min(0.72*e.em, t.width()/4.2)
			text := shorten(t.Caption, size, t.width()-3)
			e.add(Fill{Box{t.Left, t.Bottom - 1.2*size, t.Left + textWidth(text, size) + 4, t.Bottom}, faded(e.paper, 0.85)}, Text{At: XY{t.Left + 2, t.Bottom - 0.27*size}, Text: text, Size: size, Color: e.ink})
		}
		if i == p.Focus {
			e.frame(t.grown(1), 3*e.unit, e.ink)
		}
	}
}

func (f Floor) headingRoom(e easel) float64 {
	if len(f.walls) == 0 || f.walls[0].Top > f.Square.Bottom {
		return e.Width - f.Square.Left
	}
	return f.walls[0].Left - f.Square.Left
}

func (f Floor) say(e easel, b Box, message string, ems float64) {
	lines := wrap(message, ems*e.em, b.width()-1.2*e.em)
	if len(lines) == 0 {
		return
	}
	step := 1.25 * ems * e.em
	top := b.Top + max(0, min(b.height()*0.42-step*float64(len(lines))/2, b.height()-step*float64(len(lines))))
	e.add(Fill{Box{b.Left + 0.3*e.em, top, b.Right - 0.3*e.em, top + step*(float64(len(lines))+0.4)}, faded(e.paper, 0.88)})
	for i, line := range lines {
		e.text(XY{b.centre().X, top + step*float64(i+1)}, line, ems, 0.5, e.ink)
	}
}

// paintMean is pale where the functions disagree.
func (p *Plane) paintMean(img *image.RGBA, e easel) {
	var ramp [256]color.NRGBA
	for i := range ramp {
		lean := 2*float64(i)/255 - 1
		ramp[i] = blend(blend(e.paper, light.paper, 0.9), e.grounds()[i/128], math.Abs(lean))
	}
	width, height, n := img.Rect.Dx(), img.Rect.Dy(), p.Side
	// at returns the two pixels around a place, and the share of the second out of 256.
	at := func(i, size int) (first, second, share int) {
		place := max(0, (2*i+1)*n*128/size-128)
		return place >> 8, min(place>>8+1, n-1), place & 255
	}
	row := make([]int, n)
	for y := range height {
		above, below, share := at(y, height)
		for x := range row {
			row[x] = int(p.Mean[above*n+x])*(256-share) + int(p.Mean[below*n+x])*share
		}
		for x := range width {
			left, right, share := at(x, width)
			c, pixel := ramp[(row[left]*(256-share)+row[right]*share)>>16], img.Pix[y*img.Stride+4*x:][:4]
			pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, 255
		}
	}
}

// The two labels differ in shape as well as in colour.
var dotLooks = [2]struct {
	symbol Symbol
	color  color.NRGBA
}{{1, rgb(0xd95b00)}, {Circle, rgb(0x0d4a94)}}

func (f Floor) byLabel() (at [2][]XY) {
	for _, d := range f.Dots {
		label := 0
		if d.Label {
			label = 1
		}
		at[label] = append(at[label], f.Show(d.X, d.Y))
	}
	return at
}

func (f Floor) drawSmallDots(e easel, t Hung) {
	if !strings.HasPrefix(t.Address, "random") && len(f.Dots) <= 30 {
		f.Square = t.Box
		for label, at := range f.byLabel() {
			e.add(Markers{At: at, Symbol: dotLooks[label].symbol, Radius: max(1.2, t.width()/42), Color: dotLooks[label].color})
		}
	}
}

// drawDots rings each dot by the cost of its label, and writes out the costs that stand out.
func (f Floor) drawDots(e easel) {
	radius := max(3, min(6, f.Square.width()/math.Sqrt(float64(len(f.Dots)+1))/9)) * max(1, e.unit)
	var costs []float64
	if f.NoCosts {
		plain := *f.Plane
		plain.Dots, plain.Chosen = slices.Clone(f.Dots), -1
		for i := range plain.Dots {
			plain.Dots[i].Bits = 0
		}
		f.Plane = &plain
	}
	for _, d := range f.Dots {
		if costs = append(costs, d.Bits); d.Bits >= 0.5 {
			size := math.Round(radius + min(4.2, 1.5*math.Sqrt(d.Bits))*radius*0.62)
			e.add(Markers{At: []XY{f.Show(d.X, d.Y)}, Radius: size, Color: faded(light.ink, 0.16)})
		}
	}
	for label, at := range f.byLabel() {
		look := dotLooks[label]
		e.add(Markers{At: at, Symbol: look.symbol, Radius: radius + 1.3, Color: light.paper}, Markers{At: at, Symbol: look.symbol, Radius: radius, Color: look.color})
	}
	slices.Sort(costs)
	var taken []Box
	for _, d := range f.Dots {
		taken = append(taken, around(f.Show(d.X, d.Y), radius, radius))
	}
	for i, d := range f.Dots {
		if at := f.Show(d.X, d.Y); i == f.Chosen || d.Bits >= 2 && d.Bits >= costs[max(0, len(costs)-4)] {
			text := fmt.Sprintf("%.1f bits", d.Bits)
			half := textWidth(text, 0.8*e.em)/2 + 3
			x, rise, aside := max(f.Square.Left+half, min(at.X, f.Square.Right-half)), radius+0.85*e.em, radius+half+3
			places := slices.DeleteFunc([]XY{{x, at.Y - rise}, {x, at.Y + rise}, {at.X + aside, at.Y}, {at.X - aside, at.Y}}, func(c XY) bool {
				return c.Y-0.6*e.em < f.Square.Top || c.Y+0.6*e.em > f.Square.Bottom || c.X < f.Square.Left+half || c.X > f.Square.Right-half
			})
			// A label covers no point, unless it is that of the chosen one and has nowhere else to go.
			free := slices.IndexFunc(places, func(c XY) bool { return !slices.ContainsFunc(taken, around(c, half, 0.55*e.em).overlaps) })
			if free >= 0 || i == f.Chosen && len(places) > 0 {
				centre := places[max(0, free)]
				taken = append(taken, around(centre, half, 0.55*e.em))
				e.add(Fill{taken[len(taken)-1], faded(e.paper, 0.88)})
				e.text(XY{centre.X, centre.Y + 0.28*e.em}, text, 0.8, 0.5, e.ink)
			}
		}
	}
	if c := f.Cursor; c != nil {
		at := []XY{f.Show(c.X, c.Y)}
		e.add(Markers{At: at, Radius: 10 * e.unit, Outline: 4.5 * e.unit, Color: light.paper}, Markers{At: at, Radius: 10 * e.unit, Outline: 2 * e.unit, Color: light.ink})
	}
}
