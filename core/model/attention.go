package model

import (
	"math"
	"slices"

	"simbias/core/invalid"
	"simbias/core/vec"
)

// Attention is O softmax(Q Kᵀ/√d) V over the places, with one head, no mask and no biases (Vaswani et al. 2017).
// Its blocks are those of Q, K, V and O.
var Attention = define("attention", func(l LayerSpec, in Shape) layer {
	square := Block{Rows: in.Channels, Columns: in.Channels, Deviation: l.Weight, Window: 1, Uses: in.places()}
	return &attention{layout: layout{
		in: in, out: in, blocks: slices.Repeat([]Block{square}, 4), scratch: 5 * in.Len(), noGradient: errTransformer, noKernel: errTransformer,
	}}
})

var errTransformer = invalid.Errorf("net", "a transformer can be sampled, but has no kernel or gradient here; use net=fc")

type attention struct {
	layout
	q, k, v, keys, scores, mixed, y, zeros buffer
}

func (a *attention) size(input float64) float64 {
	gain := a.blocks[0].Deviation * math.Sqrt(float64(a.in.Channels))
	if gain*input > 0x1p55 { // float32 could not hold the scores
		return math.Inf(1)
	}
	return gain * gain * input
}

func (a *attention) forward(w, x []float32) []float32 {
	n, d := a.in.places(), a.in.Channels
	// Scores are computed for whole vectors of keys, past the example's own.
	tokens, padded := len(x)/d, (n+7)/8*8
	zeros := rows(a.zeros.sized(max(d, padded)), 0)
	project := func(to *buffer, block int, from []float32) []float32 {
		vec.Product32(tokens, d, d, rows(to.sized(len(x)), d), zeros, strided(from, d, 1), rows(w[block*d*d:], d))
		return *to
	}
	q, v, scores, mixed := project(&a.q, 0, x), project(&a.v, 2, x), a.scores.sized(n*padded), a.mixed.sized(len(x))
	vec.Transpose32(tokens, d, a.keys.sized(len(x)+padded), project(&a.k, 1, x))
	for first := 0; first < tokens; first += n {
		vec.Product32(n, d, padded, rows(scores, padded), zeros, strided(q[first*d:], d, 1), rows(a.keys[first:], tokens))
		for row := range slices.Chunk(scores, padded) {
			softmax(row[:n], float32(1/math.Sqrt(float64(d))))
		}
		vec.Product32(n, n, d, rows(mixed[first*d:], d), zeros, strided(scores, padded, 1), rows(v[first*d:], d))
	}
	return project(&a.y, 3, mixed)
}

func softmax(x []float32, scale float32) {
	top := x[0]
	for _, v := range x {
		if v > top {
			top = v
		}
	}
	var sum float32
	for i, v := range x {
		x[i] = vec.Decay(scale * (top - v))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}
