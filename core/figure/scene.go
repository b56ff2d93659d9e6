package figure

import (
	"image/color"
	"math"
)

// XY is a place in a scene, in CSS pixels from its top left corner.
type XY struct{ X, Y float64 }

func distance(a, b XY) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// A Box is a rectangle in a scene.
type Box struct{ Left, Top, Right, Bottom float64 }

func (b Box) width() float64  { return b.Right - b.Left }
func (b Box) height() float64 { return b.Bottom - b.Top }

func (b Box) contains(p XY) bool {
	const slack = 0.5
	return p.X >= b.Left-slack && p.X <= b.Right+slack && p.Y >= b.Top-slack && p.Y <= b.Bottom+slack
}

// A Scene is a figure laid out: shapes to paint in order, already clipped.
type Scene struct {
	Shapes []Shape
	// Spots are the points that were drawn, for finding the one under a pointer.
	Spots []Spot
}

// A Spot is where a point was drawn.
type Spot struct {
	At     XY
	Of     *Figure // the figure or its inset
	Series *Series
	Point  Point
	// Cell, in a heat map, is the box in which the spot is the nearest, however far.
	Cell Box
}

// A Shape is a Fill, Stroke, Markers, Text or Raster.
type Shape interface{ shape() }

// Fill is a solid rectangle.
type Fill struct {
	Box
	Color color.NRGBA
}

// Stroke is a line through points. Dash, if above 0, is the length of its dashes and of two gaps.
type Stroke struct {
	Points      []XY
	Width, Dash float64
	Color       color.NRGBA
}

// Markers are copies of one symbol. With an Outline width above 0 they are hollow.
type Markers struct {
	At              []XY
	Symbol          Symbol
	Radius, Outline float64
	Color           color.NRGBA
}

// Text is one line, placed by its baseline. Upright text is turned to read from below.
type Text struct {
	At      XY
	Text    string
	Size    float64
	Anchor  float64 // 0 puts the start at At, 0.5 the middle, 1 the end
	Bold    bool
	Upright bool
	Color   color.NRGBA
}

func (Fill) shape()    {}
func (Stroke) shape()  {}
func (Markers) shape() {}
func (Text) shape()    {}

// A Symbol is the shape of a marker.
type Symbol int

// Circle is the first symbol. The others are polygons.
const Circle Symbol = 0

var polygons = []struct {
	corners     int
	turn, scale float64
	dent        float64 // how far every other corner is pulled in
}{
	{4, 0.125, 1.25, 0}, // square
	{3, 0, 1.4, 0},      // triangle
	{4, 0, 1.35, 0},     // diamond
	{3, 0.5, 1.4, 0},    // triangle, point down
	{10, 0, 1.55, 0.52}, // star
	{8, 0.125, 1.6, .6}, // cross
	{5, 0, 1.15, 0},     // pentagon
}

func symbolOf(color int) Symbol { return Symbol(max(color, 0) % (len(polygons) + 1)) }

// Corners returns the polygon of a symbol other than Circle, around the origin.
func (s Symbol) Corners(radius float64) []XY {
	p := polygons[s-1]
	corners := make([]XY, p.corners)
	for i := range corners {
		r := radius * p.scale * (1 - p.dent*float64(i%2))
		sin, cos := math.Sincos(2 * math.Pi * (p.turn + float64(i)/float64(p.corners)))
		corners[i] = XY{r * sin, -r * cos}
	}
	return corners
}

// Nearest returns the index of the spot closest to p, or -1 if none is within reach.
func (s Scene) Nearest(p XY, reach float64) int {
	nearest := -1
	for i, spot := range s.Spots {
		if d := distance(spot.At, p); d < reach {
			nearest, reach = i, d
		}
		if spot.Cell.width() > 0 && spot.Cell.contains(p) {
			return i
		}
	}
	return nearest
}

func (s *Scene) add(shapes ...Shape) { s.Shapes = append(s.Shapes, shapes...) }
