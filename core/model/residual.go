package model

import (
	"gonum.org/v1/gonum/floats"

	"simbias/core/vec"
)

// Residual adds to its inputs what its Branch makes of them (He et al. 2016).
var Residual = define("residual", func(l LayerSpec, in Shape) layer { return &residual{chain: newChain(l.Branch, in)} })

type residual struct {
	*chain
	y, dx buffer
}

func (r *residual) size(input float64) float64 { return hypot(input, r.chain.size(input)) }

func add(to *buffer, a, b []float32) []float32 {
	copy(to.sized(len(a)), a)
	vec.AddRows32(1, len(a), rows(*to, 0), rows(b, 0))
	return *to
}

func (r *residual) forward(w, x []float32) []float32 { return add(&r.y, x, r.chain.forward(w, x)) }

func (r *residual) backward(w, x, dy, dw []float32, _ bool) []float32 {
	return add(&r.dx, dy, r.chain.backward(w, x, dy, dw, true))
}

// kernel adds the two covariances, as the branch ends in weights of mean 0.
func (r *residual) kernel(variances Covariances) KernelStep {
	branch, kept := r.chain.kernel(variances), make(Covariances, len(variances))
	return func(k Covariances, i, first int) Covariances {
		for place, row := range k {
			kept[place] = append(kept[place][:0], row...)
		}
		k = branch(k, i, first)
		for place, row := range k {
			floats.Add(row, kept[place])
		}
		return k
	}
}
