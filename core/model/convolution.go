package model

import (
	"gonum.org/v1/gonum/floats"

	"simbias/core/vec"
)

// Convolution has Units square filters and stride 1. If it is Padded, zeros are added below and to the right.
var Convolution = define("convolution", func(l LayerSpec, in Shape) layer {
	padded := in
	if l.Padded {
		padded.Height, padded.Width = in.Height+l.Side-1, in.Width+l.Side-1
	}
	out := Shape{padded.Height - l.Side + 1, padded.Width - l.Side + 1, l.Units}
	return &convolution{affine: newAffine(l, in, out, l.Side*l.Side), padded: padded}
})

// With channels last, one row of a filter's window is contiguous, and the next
// pixel's starts one pixel on. So a row of the image already is a matrix of
// windows, with overlapping rows, and no patch is ever copied.
type convolution struct {
	affine
	padded          Shape
	x, cut, windows buffer // the padded input, its gradient without the padding, and that of one row of windows
}

// row returns a batch of images from row y of image i on.
func (s Shape) row(batch []float32, i, y int) []float32 {
	return batch[(i*s.Height+y)*s.Width*s.Channels:]
}

// reframe copies images into a larger or smaller frame.
func (c *convolution) reframe(dst *buffer, to Shape, src []float32, from Shape) []float32 {
	if !c.Padded {
		return src
	}
	n := len(src) / from.Len()
	clear(dst.sized(n * to.Len()))
	for i := range n {
		for y := range c.in.Height {
			copy(to.row(*dst, i, y), from.row(src, i, y)[:c.in.Width*c.in.Channels])
		}
	}
	return *dst
}

func (c *convolution) forward(w, x []float32) []float32 {
	n, span := len(x)/c.in.Len(), c.Side*c.in.Channels
	x, y := c.reframe(&c.x, c.padded, x, c.in), c.y.sized(n*c.out.Len())
	for i := range n {
		for top := range c.out.Height {
			out, base := rows(c.out.row(y, i, top), c.Units), c.biases(w)
			for r := range c.Side {
				windows := strided(c.padded.row(x, i, top+r), c.in.Channels, 1)
				vec.Product32(c.out.Width, span, c.Units, out, base, windows, rows(w[r*span*c.Units:], c.Units))
				base = out
			}
		}
	}
	return y
}

func (c *convolution) backward(w, x, dy, dw []float32, toInput bool) (dx []float32) {
	if toInput {
		dx = c.inputGradient(w, dy)
	}
	if dw == nil {
		return dx
	}
	if c.Padded {
		x = c.x
	}
	span := c.Side * c.in.Channels
	for i := range len(dy) / c.out.Len() {
		for top := range c.out.Height {
			for r := range c.Side {
				sum, windows := rows(dw[r*span*c.Units:], c.Units), strided(c.padded.row(x, i, top+r), 1, c.in.Channels)
				vec.Product32(span, c.out.Width, c.Units, sum, sum, windows, rows(c.out.row(dy, i, top), c.Units))
			}
		}
	}
	vec.AddRows32(len(dy)/c.Units, c.Units, c.biases(dw), rows(dy, c.Units))
	return dx
}

func (c *convolution) inputGradient(w, dy []float32) []float32 {
	n, span := len(dy)/c.out.Len(), c.Side*c.in.Channels
	dx, windows := c.dx.sized(n*c.padded.Len()), c.windows.sized(c.out.Width*c.fanIn)
	back, zeros := c.transpose(w)
	clear(dx)
	for i := range n {
		for top := range c.out.Height {
			vec.Product32(c.out.Width, c.Units, c.fanIn, rows(windows, c.fanIn), zeros, strided(c.out.row(dy, i, top), c.Units, 1), back)
			for r := range c.Side {
				vec.AddRows32(c.out.Width, span, rows(c.padded.row(dx, i, top+r), c.in.Channels), rows(windows[r*span:], c.fanIn))
			}
		}
	}
	return c.reframe(&c.cut, c.in, dx, c.padded)
}

// kernel is that of Garriga-Alonso et al. (2019). Without pooling, only pixels at the same place matter.
func (c *convolution) kernel(Covariances) KernelStep {
	return func(k Covariances, _, _ int) Covariances {
		sums := make(Covariances, c.out.places())
		for at := range sums {
			sums[at] = make([]float64, len(k[0]))
			for tap := range c.Side * c.Side {
				if y, x := at/c.out.Width+tap/c.Side, at%c.out.Width+tap%c.Side; y < c.in.Height && x < c.in.Width {
					floats.Add(sums[at], k[y*c.in.Width+x])
				}
			}
		}
		return c.shift(sums)
	}
}

// Flatten makes the values of all places the channels of one.
var Flatten = define("flatten", func(_ LayerSpec, in Shape) layer { return flatten{layout{in: in, out: Flat(in.Len())}} })

type flatten struct{ layout }

func (flatten) size(input float64) float64                       { return input }
func (flatten) forward(_, x []float32) []float32                 { return x }
func (flatten) backward(_, _, dy, _ []float32, _ bool) []float32 { return dy }

func (flatten) kernel(Covariances) KernelStep {
	return func(k Covariances, _, _ int) Covariances {
		for _, row := range k[1:] {
			floats.Add(k[0], row)
		}
		floats.Scale(1/float64(len(k)), k[0])
		return k[:1]
	}
}
