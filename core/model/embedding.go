package model

import "math"

// Embedding makes a token of Units values for each Boolean input: the sum of a row for its value and a row for its position.
var Embedding = define("embedding", func(l LayerSpec, in Shape) layer {
	return &embedding{layout: layout{in: in, out: Shape{1, in.Len(), l.Units}, noGradient: errTransformer, noKernel: errTransformer, blocks: []Block{
		{Rows: 2, Columns: l.Units, Deviation: 1, Normal: true},
		{Rows: in.Len(), Columns: l.Units, Deviation: 1, Normal: true},
	}}}
})

type embedding struct {
	layout
	y buffer
}

func (e *embedding) size(float64) float64 { return math.Sqrt2 }

func (e *embedding) forward(w, x []float32) []float32 {
	d := e.out.Channels
	y := e.y.sized(len(x) * d)
	for token, v := range x {
		value, position := w[:d], w[(2+token%e.in.Len())*d:][:d]
		if v > 0 {
			value = w[d : 2*d]
		}
		for i, p := range position {
			y[token*d+i] = value[i] + p
		}
	}
	return y
}
