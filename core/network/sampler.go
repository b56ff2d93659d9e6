// Package network draws fully connected networks from a prior, and finds the
// Boolean function that each computes.
//
// A draw fills one slice with random numbers that depend on (seed, draw number)
// alone: layer by layer, the weights and then the biases. It evaluates the
// network on every input by one of three methods, which plan.go chooses from
// the prior alone. None uses a fused multiply-add or a platform's maths
// library, so every machine finds the same function.
package network

import (
	"errors"
	"fmt"

	"simbias/core/vec"
)

// A Sampler draws networks from one prior. It is not safe for concurrent use.
type Sampler struct {
	seed     uint64
	inputs   int
	fill     func(x []float32, seed, stream uint64)
	numbers  []float32
	evaluate func(table []uint64) error
}

// A layer is a view of a Sampler's random numbers, with their scale.
type layer struct {
	weights, biases []float32
	scale           scale
}

var errOverflow = errors.New("sigma-w: this network's values overflowed; choose smaller sigmas, or fewer layers")

// NewSampler returns a Sampler, or an error that names the setting at fault.
func NewSampler(p Prior, seed uint64) (*Sampler, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	plan, err := p.plan()
	if err != nil {
		return nil, err
	}
	s := &Sampler{seed: seed, inputs: p.Shape[0], fill: vec.Normals}
	if p.Uniform {
		s.fill = vec.Uniforms
	}
	count := (p.parameters() + vec.RandomBlock - 1) / vec.RandomBlock * vec.RandomBlock
	s.numbers = make([]float32, count)
	switch plan.method {
	case folded:
		s.evaluate = newFoldedNet(p, s.layers(p, plan)).evaluate
	case dense:
		s.evaluate = newDenseNet(p, s.layers(p, plan)).evaluate
	case extended:
		s.evaluate = newExtendedNet(p, s.layers(p, plan)).evaluate
	}
	return s, nil
}

func (s *Sampler) layers(p Prior, plan plan) []layer {
	layers, rest := make([]layer, len(plan.scales)), s.numbers
	for l := range layers {
		weights, biases := p.Shape[l]*p.Shape[l+1], p.Shape[l+1]
		layers[l] = layer{rest[:weights], rest[weights:][:biases], plan.scales[l]}
		rest = rest[weights+biases:]
	}
	return layers
}

// Words is the length of a truth table.
func (s *Sampler) Words() int { return max(1, 1<<s.inputs/64) }

// Draw writes the function of the network with that number: bit i%64 of
// table[i/64] is set if its output on input i is above 0. Unused bits are 0.
func (s *Sampler) Draw(number uint64, table []uint64) error {
	if len(table) < s.Words() {
		return fmt.Errorf("a truth table needs %d words, not %d", s.Words(), len(table))
	}
	s.fill(s.numbers, s.seed, number)
	return s.evaluate(table[:s.Words()])
}
