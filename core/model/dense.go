package model

import (
	"math"

	"simbias/core/vec"
)

// Dense connects each of its Units to all the channels at a place.
var Dense = define("dense", func(l LayerSpec, in Shape) layer {
	return &dense{affine: newAffine(l, in, Shape{in.Height, in.Width, l.Units}, 1)}
})

// An affine layer has weights, with a row for each value in a unit's window, and then biases.
type affine struct {
	layout
	LayerSpec
	fanIn                    int
	y, dx, transposed, zeros buffer
}

func newAffine(l LayerSpec, in, out Shape, window int) affine {
	return affine{LayerSpec: l, fanIn: window * in.Channels, layout: layout{in: in, out: out, blocks: []Block{
		{Rows: window * in.Channels, Columns: l.Units, Deviation: l.Weight, Window: window, Uses: out.places()},
		{Rows: 1, Columns: l.Units, Deviation: l.Bias, Bias: true},
	}}}
}

func (a *affine) size(input float64) float64 {
	return hypot(a.Weight*math.Sqrt(float64(a.fanIn))*input, a.Bias)
}

// biases returns that part of the parameters, or of their gradient, as rows that are all the same.
func (a *affine) biases(w []float32) vec.Rows32 { return rows(w[a.fanIn*a.Units:], 0) }

// transpose returns the weights with a row for each unit, and rows of zeros to add them to.
func (a *affine) transpose(w []float32) (transposed, zeros vec.Rows32) {
	if a.Units > 1 {
		vec.Transpose32(a.fanIn, a.Units, a.transposed.sized(a.fanIn*a.Units), w)
		w = a.transposed
	}
	return rows(w, a.fanIn), rows(a.zeros.sized(a.fanIn), 0)
}

// shift is the kernel of the weights and biases, given sums of covariances over a window.
func (a *affine) shift(k Covariances) Covariances {
	weight, bias := a.Weight*a.Weight*float64(a.in.Channels), a.Bias*a.Bias
	for _, row := range k {
		for j, v := range row {
			row[j] = bias + weight*v
		}
	}
	return k
}

func rows(data []float32, stride int) vec.Rows32 { return vec.Rows32{Data: data, Stride: stride} }

func strided(data []float32, row, column int) vec.Strided32 {
	return vec.Strided32{Data: data, Row: row, Column: column}
}

type dense struct {
	affine
	sparse vec.Sparse32
}

func (d *dense) forward(w, x []float32) []float32 {
	n := len(x) / d.fanIn
	d.sparse.Product(n, d.fanIn, d.Units, rows(d.y.sized(n*d.Units), d.Units), d.biases(w), strided(x, d.fanIn, 1), rows(w, d.Units))
	return d.y
}

func (d *dense) backward(w, x, dy, dw []float32, toInput bool) []float32 {
	n, in, out := len(x)/d.fanIn, d.fanIn, d.Units
	if toInput {
		back, zeros := d.transpose(w)
		d.sparse.Product(n, out, in, rows(d.dx.sized(len(x)), in), zeros, strided(dy, out, 1), back)
	}
	switch {
	case dw == nil:
		return d.dx
	case out == 1: // a single column is also a row, which fills the vectors
		vec.Product32(1, n, in, rows(dw, 0), rows(dw, 0), strided(dy, 0, 1), rows(x, in))
	default:
		d.sparse.Product(in, n, out, rows(dw, out), rows(dw, out), strided(x, 1, in), rows(dy, out))
	}
	vec.AddRows32(n, out, d.biases(dw), rows(dy, out))
	return d.dx
}

// kernel is that of Lee et al. (2018).
func (d *dense) kernel(Covariances) KernelStep {
	return func(k Covariances, _, _ int) Covariances { return d.shift(k) }
}
