package model

import "simbias/core/vec"

// Mean averages each channel over the places.
var Mean = define("mean", func(_ LayerSpec, in Shape) layer {
	return &mean{layout: layout{in: in, out: Flat(in.Channels), noGradient: errTransformer, noKernel: errTransformer}}
})

type mean struct {
	layout
	y buffer
}

func (m *mean) size(input float64) float64 { return input }

func (m *mean) forward(_, x []float32) []float32 {
	n, d := m.in.places(), m.in.Channels
	y := m.y.sized(len(x) / n)
	clear(y)
	for place := range n {
		vec.AddRows32(len(y)/d, d, rows(y, d), rows(x[place*d:], n*d))
	}
	for i := range y {
		y[i] /= float32(n)
	}
	return y
}
