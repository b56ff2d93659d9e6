package figure

import (
	"image"
	"image/color"
	"math/bits"
)

// A Picture is drawn in place of a figure's axes. One of its fields is set.
// The figure's series still hold its numbers, for the table and the CSV.
type Picture struct {
	Globe   *Globe
	Network *Network
	Plane   *Plane
}

func (p *Picture) layout(style Style) Scene {
	e := newEasel(style)
	switch {
	case p.Globe != nil:
		p.Globe.draw(e)
	case p.Network != nil:
		p.Network.draw(e)
	case p.Plane != nil:
		p.Plane.draw(e)
	}
	return *e.Scene
}

func (p *Picture) leastHeight(style Style) float64 {
	switch {
	case p.Plane != nil && p.Plane.narrow(style):
		return p.Plane.narrowHeight(style)
	case style.Width < 30*style.TextSize:
		return 1.1 * style.Width
	}
	return 280
}

// A Raster is pixels, which are painted at the size that the screen or the file needs.
type Raster struct {
	Box
	// Key, unless it is empty, changes whenever the pixels do.
	Key string
	// Fine asks for at least two pixels to each of the scene's, which smooths edges.
	Fine  bool
	Paint func(*image.RGBA)
}

func (Raster) shape() {}

// An easel is a picture being drawn into a scene.
type easel struct {
	*Scene
	Style
	theme
	em, unit float64 // the size of text, and of lines
}

func newEasel(style Style) easel {
	return easel{new(Scene), style, style.theme(), style.TextSize, style.TextSize / 15}
}

// text adds a line whose size is given in ems.
func (e easel) text(at XY, text string, ems, anchor float64, c color.NRGBA) {
	e.add(Text{At: at, Text: text, Size: ems * e.em, Anchor: anchor, Color: c})
}

func (e easel) heading(at XY, text string, ems, anchor float64, c color.NRGBA) {
	e.add(Text{At: at, Text: text, Size: ems * e.em, Anchor: anchor, Bold: true, Color: c})
}

// dots are discs with a rim, which show on any ground.
func (e easel) dots(at []XY, radius float64, fill, rim color.NRGBA) {
	if len(at) > 0 {
		e.add(Markers{At: at, Radius: radius + 1.2*e.unit, Color: rim}, Markers{At: at, Radius: radius, Color: fill})
	}
}

func (e easel) frame(b Box, width float64, c color.NRGBA) {
	e.add(Stroke{Points: []XY{{b.Left, b.Top}, {b.Right, b.Top}, {b.Right, b.Bottom}, {b.Left, b.Bottom}, {b.Left, b.Top}}, Width: width, Color: c})
}

// mosaic fills a box with cells in reading order.
func (e easel) mosaic(b Box, columns, rows int, cell func(i int) color.NRGBA) {
	e.add(Raster{Box: b, Paint: cells(columns, rows, cell)})
}

func cells(columns, rows int, cell func(i int) color.NRGBA) func(*image.RGBA) {
	return func(img *image.RGBA) {
		width, height := img.Rect.Dx(), img.Rect.Dy()
		for y := range height {
			line, row := img.Pix[y*img.Stride:][:4*width], y*rows/height
			if y > 0 && row == (y-1)*rows/height {
				copy(line, img.Pix[(y-1)*img.Stride:])
				continue
			}
			for x := range width {
				c := cell(row*columns + x*columns/width)
				line[4*x], line[4*x+1], line[4*x+2], line[4*x+3] = c.R, c.G, c.B, 255
			}
		}
	}
}

// TableGrid lays n entries out in rows whose length is a power of two, so that each input is a pattern of stripes.
func TableGrid(n int) (columns, rows int) {
	n = max(n, 1)
	columns = min(n, 1<<(bits.Len(uint(n-1))/2+1))
	return columns, (n + columns - 1) / columns
}

// fitted returns the largest box of that shape that is centred in b.
func (b Box) fitted(columns, rows int) Box {
	cell := min(b.width()/float64(columns), b.height()/float64(rows))
	dx, dy := (b.width()-cell*float64(columns))/2, (b.height()-cell*float64(rows))/2
	return Box{b.Left + dx, b.Top + dy, b.Right - dx, b.Bottom - dy}
}

// cell returns part i of a box that is cut into a grid.
func (b Box) cell(columns, rows, i int) Box {
	width, height := b.width()/float64(columns), b.height()/float64(rows)
	left, top := b.Left+float64(i%columns)*width, b.Top+float64(i/columns)*height
	return Box{left, top, left + width, top + height}
}

// cellAt is the inverse of cell, and is -1 outside the box.
func (b Box) cellAt(columns, rows int, p XY) int {
	if !b.contains(p) {
		return -1
	}
	column, row := int((p.X-b.Left)/b.width()*float64(columns)), int((p.Y-b.Top)/b.height()*float64(rows))
	return max(0, min(row, rows-1))*columns + max(0, min(column, columns-1))
}

func (b Box) centre() XY { return XY{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

func (b Box) grown(by float64) Box { return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by} }

func (b Box) overlaps(c Box) bool {
	return b.Left < c.Right && c.Left < b.Right && b.Top < c.Bottom && c.Top < b.Bottom
}

func around(p XY, halfWidth, halfHeight float64) Box {
	return Box{p.X - halfWidth, p.Y - halfHeight, p.X + halfWidth, p.Y + halfHeight}
}

// truthTable draws a function's bits, in a box of TableGrid's shape, with a filled cell for each 1.
func (e easel) truthTable(b Box, function string) {
	columns, rows := TableGrid(len(function))
	e.mosaic(b, columns, rows, func(i int) color.NRGBA { return e.bit(i < len(function) && function[i] == '1') })
	if b.width() < 4*float64(columns) {
		return
	}
	for i := 1; i < columns; i++ {
		x := b.cell(columns, 1, i).Left
		e.add(Fill{Box{x - 0.5, b.Top, x + 0.5, b.Bottom}, faded(e.paper, 0.8)})
	}
	for i := 1; i < rows; i++ {
		y := b.cell(1, rows, i).Top
		e.add(Fill{Box{b.Left, y - 0.5, b.Right, y + 0.5}, faded(e.paper, 0.8)})
	}
}

func (t theme) bit(one bool) color.NRGBA {
	if one {
		return t.series[0]
	}
	return blend(t.grid, t.neutral, 0.12)
}
