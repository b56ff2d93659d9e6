// Package sphere is the geometry of the globe: points, and Lambert's azimuthal
// projection, in which equal areas of the sphere have equal areas on the page.
//
// Products are rounded before they are added, so that every machine finds the same points.
package sphere

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// A Point is a unit vector. Y is north, and longitude and latitude 0 is Z.
type Point struct{ X, Y, Z float64 }

const degree = math.Pi / 180

// At returns the point with that longitude and latitude, in degrees.
func At(longitude, latitude float64) Point {
	sinLon, cosLon := math.Sincos(longitude * degree)
	sinLat, cosLat := math.Sincos(latitude * degree)
	return Point{cosLat * sinLon, sinLat, cosLat * cosLon}
}

// Uniform turns two numbers that are uniform from 0 to 1 into a point that is uniform on the sphere.
func Uniform(a, b float64) Point { return At(360*a, math.Asin(2*b-1)/degree) }

// Degrees is the inverse of At.
func (p Point) Degrees() (longitude, latitude float64) {
	return math.Atan2(p.X, p.Z) / degree, math.Atan2(p.Y, math.Hypot(p.X, p.Z)) / degree
}

// Written says what Parse reads.
const Written = "a longitude from -180 to 180 and a latitude from -90 to 90, such as 30,-15"

// Parse reads a longitude and a latitude.
func Parse(text string) (Point, error) {
	first, second, _ := strings.Cut(text, ",")
	longitude, err1 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	latitude, err2 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err1 != nil || err2 != nil || !(math.Abs(longitude) <= 180 && math.Abs(latitude) <= 90) {
		return Point{}, fmt.Errorf("%s is not allowed; use %s", invalid.Quote(text), Written)
	}
	return At(longitude, latitude), nil
}

// Text writes the point for Parse, finely enough for a view with that zoom.
func (p Point) Text(zoom float64) string {
	scale := math.Pow(10, 2+math.Ceil(math.Log10(zoom)))
	write := func(x float64) string { return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64) }
	longitude, latitude := p.Degrees()
	return write(longitude) + "," + write(latitude)
}

// Dot is the cosine of the angle between two points.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) + float64(p.Z*q.Z) }

// A Disc is a round map of the sphere, with north up. At zoom 1 it holds a hemisphere.
// Places on it run from -1 to 1, rightward and upward.
type Disc struct {
	Right, Up, Centre Point
	Zoom              float64
}

// Around returns the disc with that centre.
func Around(centre Point, zoom float64) Disc {
	longitude, latitude := centre.Degrees()
	return Disc{At(longitude+90, 0), At(longitude, latitude+90), centre, zoom}
}

// Opposite returns the other hemisphere, which joins this one at the sides.
func (d Disc) Opposite() Disc {
	return Disc{Point{-d.Right.X, -d.Right.Y, -d.Right.Z}, d.Up, Point{-d.Centre.X, -d.Centre.Y, -d.Centre.Z}, d.Zoom}
}

// Point returns what lies at a place. The projection goes on past the rim, as far as the antipode.
func (d *Disc) Point(u, v float64) Point {
	u, v = u/d.Zoom, v/d.Zoom
	square := float64(u*u) + float64(v*v)
	stretch := math.Sqrt(math.Abs(2 - square))
	local := Point{u * stretch, v * stretch, 1 - square}
	return Point{
		local.Dot(Point{d.Right.X, d.Up.X, d.Centre.X}),
		local.Dot(Point{d.Right.Y, d.Up.Y, d.Centre.Y}),
		local.Dot(Point{d.Right.Z, d.Up.Z, d.Centre.Z}),
	}
}

// Find is the inverse of Point, and reports whether the place is inside the rim.
func (d *Disc) Find(p Point) (u, v float64, inside bool) {
	height := 1 + p.Dot(d.Centre)
	if height < 1e-6 {
		return 0, 0, false
	}
	scale := d.Zoom / math.Sqrt(height)
	u, v = scale*p.Dot(d.Right), scale*p.Dot(d.Up)
	return u, v, u*u+v*v <= 1
}

// A Grid cuts the square around a disc into Side×Side pixels, in reading order. All have the same area on the sphere.
type Grid struct {
	Disc
	Side int
}

// Hemispheres returns two grids that cover the sphere.
func Hemispheres(side int) [2]Grid {
	front := Disc{Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}, 1}
	return [2]Grid{{front, side}, {front.Opposite(), side}}
}

// Pixel returns the point at the centre of a pixel.
func (g *Grid) Pixel(column, row int) Point {
	return g.Point(float64(2*column+1-g.Side)/float64(g.Side), float64(g.Side-2*row-1)/float64(g.Side))
}

// Span returns the columns, from first up to but without end, whose centres in that row are at most a margin of pixels outside the rim.
func (g *Grid) Span(row, margin int) (first, end int) {
	y, radius := 2*row+1-g.Side, g.Side+2*margin
	reach := int(math.Sqrt(float64(max(0, radius*radius-y*y))))
	first = max(0, (g.Side-reach)/2)
	return first, g.Side - first
}

// Index returns the number of the pixel at a place of the square.
func (g *Grid) Index(u, v float64) int {
	half := float64(g.Side) / 2
	return min(int((1-v)*half), g.Side-1)*g.Side + min(int((1+u)*half), g.Side-1)
}
