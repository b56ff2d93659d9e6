// Package network draws fully connected networks from a prior.
package network

import (
	"errors"
	"math"

	"simbias/core/vec"
)

// A Prior is a distribution over networks.
type Prior struct {
	Shape                  []int
	Activation             Activation
	PlusMinus, Uniform     bool
	SigmaW, SigmaB         float64
	WeightFanIn, BiasFanIn bool
}

// Cost is the rough time of one draw in WebAssembly, in microseconds.
func (p Prior) Cost() float64 { return 10 }

// A Sampler draws networks.
type Sampler struct {
	p    Prior
	seed uint64
}

// NewSampler checks the prior.
func NewSampler(p Prior, seed uint64) (*Sampler, error) {
	if len(p.Shape) < 2 || p.Shape[0] < 1 || p.Shape[0] > 12 {
		return nil, errors.New("shape: needs 1 to 12 inputs")
	}
	return &Sampler{p, seed}, nil
}

// Words is the length of a truth table.
func (s *Sampler) Words() int { return max(1, 1<<s.p.Shape[0]/64) }

// Draw writes the truth table of the network with that number.
func (s *Sampler) Draw(number uint64, table []uint64) error {
	p := s.p
	n := 1 << p.Shape[0]
	x := make([]float32, p.Shape[0]*n)
	for k := range x {
		if x[k] = float32(k % n >> (k / n) & 1); p.PlusMinus {
			x[k] = 2*x[k] - 1
		}
	}
	for l, out := range p.Shape[1:] {
		in := p.Shape[l]
		w, y := make([]float32, (in+1)*out), make([]float32, out*n)
		sw, sb := p.SigmaW, p.SigmaB
		if p.Uniform {
			vec.Uniforms(w, s.seed, number*64+uint64(l))
			sw, sb = sw*math.Sqrt(3), sb*math.Sqrt(3)
		} else {
			vec.Normals(w, s.seed, number*64+uint64(l))
		}
		if p.WeightFanIn {
			sw /= math.Sqrt(float64(in))
		}
		if p.BiasFanIn {
			sb /= math.Sqrt(float64(in))
		}
		for u := range out {
			row := y[u*n:][:n]
			for k := range in {
				c := w[k*out+u] * float32(sw)
				for i, v := range x[k*n:][:n] {
					row[i] += c * v
				}
			}
			for i := range row {
				row[i] += w[in*out+u] * float32(sb)
			}
		}
		if x = y; l+2 < len(p.Shape) {
			p.Activation.Apply(x)
		}
	}
	clear(table)
	for i, v := range x {
		if v > 0 {
			table[i/64] |= 1 << (i % 64)
		}
	}
	return nil
}
