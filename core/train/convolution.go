package train

import "simbias/core/vec"

type volume struct{ height, width, channels int }

func (v volume) len() int { return v.height * v.width * v.channels }

// row returns a batch of volumes from row y of volume i on.
func (v volume) row(batch []float32, i, y int) []float32 {
	return batch[(i*v.height+y)*v.width*v.channels:]
}

// A convolution has square filters, stride 1 and no padding.
//
// With channels last, one row of a filter's window is contiguous, and the next
// pixel's starts one pixel on. So a row of the image already is a matrix of
// windows, with overlapping rows, and no patch is ever copied.
type convolution struct {
	in, out volume
	size    int
	transposer
	windows []float32 // the gradient to each window of one row of the output
}

func (c *convolution) sizes() sizes {
	return sizes{
		outputs: c.out.len(), places: c.out.height * c.out.width,
		units: c.out.channels, window: c.size * c.size, channels: c.in.channels,
	}
}

func (c *convolution) forward(n int, w, x, y []float32) {
	span, filters := c.size*c.in.channels, c.out.channels
	for i := range n {
		for top := range c.out.height {
			out, base := rows(c.out.row(y, i, top), filters), rows(w[c.size*span*filters:], 0)
			for r := range c.size {
				windows := strided(c.in.row(x, i, top+r), c.in.channels, 1)
				vec.Product32(c.out.width, span, filters, out, base, windows, rows(w[r*span*filters:], filters))
				base = out
			}
		}
	}
}

func (c *convolution) inputGradient(n int, w, _, dy, dx []float32) {
	span, filters := c.size*c.in.channels, c.out.channels
	fanIn := c.size * span
	if c.windows == nil {
		c.windows = make([]float32, c.out.width*fanIn)
	}
	back, zeros := c.transpose(w, fanIn, filters)
	clear(dx)
	for i := range n {
		for top := range c.out.height {
			vec.Product32(c.out.width, filters, fanIn, rows(c.windows, fanIn), zeros, strided(c.out.row(dy, i, top), filters, 1), back)
			for r := range c.size {
				vec.AddRows32(c.out.width, span, rows(c.in.row(dx, i, top+r), c.in.channels), rows(c.windows[r*span:], fanIn))
			}
		}
	}
}

func (c *convolution) addGradient(n int, x, dy, dw []float32) {
	span, filters := c.size*c.in.channels, c.out.channels
	for i := range n {
		for top := range c.out.height {
			for r := range c.size {
				sum, windows := rows(dw[r*span*filters:], filters), strided(c.in.row(x, i, top+r), 1, c.in.channels)
				vec.Product32(span, c.out.width, filters, sum, sum, windows, rows(c.out.row(dy, i, top), filters))
			}
		}
	}
	vec.AddRows32(n*c.out.height*c.out.width, filters, rows(dw[c.size*span*filters:], 0), rows(dy, filters))
}

// A padding adds zeros below and to the right.
type padding struct{ in, out volume }

func (p padding) sizes() sizes { return sizes{outputs: p.out.len()} }

func (p padding) forward(n int, _, x, y []float32) {
	clear(y)
	p.copyRows(n, y, p.out, x, p.in)
}

func (p padding) inputGradient(n int, _, _, dy, dx []float32) { p.copyRows(n, dx, p.in, dy, p.out) }

func (p padding) copyRows(n int, dst []float32, to volume, src []float32, from volume) {
	for i := range n {
		for y := range p.in.height {
			copy(to.row(dst, i, y), from.row(src, i, y)[:p.in.width*p.in.channels])
		}
	}
}

func (padding) addGradient(_ int, _, _, _ []float32) {}
