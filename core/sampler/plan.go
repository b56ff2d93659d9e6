package sampler

import (
	"math"
	"slices"

	"simbias/core/cost"
	"simbias/core/invalid"
	"simbias/core/model"
)

// A method is a way to evaluate a network on every input.
type method int

const (
	general   method = iota // float32, by package model
	dense                   // float32, with the inputs across the vector lanes
	folded                  // float32, by vec.Fold
	collapsed               // float64, with the layers multiplied together
	extended                // float64, for values that float32 cannot hold
)

// An affine is a dense layer's place in θ, and the factors that turn its numbers into weights and biases.
type affine struct {
	start, inputs, units int
	weight, bias         float64
}

func (l *affine) weights(θ []float32) []float32 { return θ[l.start:][:l.inputs*l.units] }
func (l *affine) biases(θ []float32) []float32  { return θ[l.start+l.inputs*l.units:][:l.units] }

// A plan is a method and the scales that it uses. It depends on the Spec alone, through operations that round
// alike on every machine. Methods round differently, so moving a Spec to another would move a few of its counts.
type plan struct {
	method method
	layers []affine
	model.Stack
}

const (
	// A ReLU layer this wide is wholly off on an input with probability 2^-32,
	// far less than the chance that rounding changes the output's sign.
	neverAllOff = 32
	// Typical values stay within this factor of 1, which leaves float32 2^66 for untypical ones.
	room32 = 0x1p60
	room64 = 0x1p900
)

func planOf(s model.Spec) (plan, error) {
	if n := s.Parameters(); n > MaxParameters {
		return plan{}, invalid.Errorf("shape", "must have at most %d weights and offsets, not %d", MaxParameters, n)
	}
	stack, ok := s.Stack()
	if !ok {
		return plan{method: general}, s.CheckRange(1/room32, 0x1p100)
	}
	p, start, inputs := plan{method: dense, Stack: stack}, 0, s.Inputs.Len()
	for _, l := range stack.Dense {
		p.layers = append(p.layers, affine{start, inputs, l.Units, s.Scale(l.Weight), s.Scale(l.Bias)})
		start, inputs = start+(inputs+1)*l.Units, l.Units
	}
	if s.ByInput { // the order that a vec.Fold reads, and which only the Specs that suit one have
		p.method = folded
		return p, nil
	}
	if stack.Norm || stack.Residual {
		return p, s.CheckRange(1/room32, 0x1p100)
	}
	sizes := s.Sizes(1)
	switch {
	case !p.fits(sizes, room64):
		return p, model.ErrRange
	case p.Phi.Linear() && p.fits(sizes, room32):
		p.method = collapsed
	case p.Phi.Homogeneous && !p.rescale(sizes), !p.Phi.Homogeneous && !p.fits(sizes, room32):
		p.method = extended
	}
	return p, nil
}

// fits reports whether every value that can decide an output is within a factor room of 1.
func (p plan) fits(sizes []float64, room float64) bool {
	if sizes[0] == 0 {
		return true // every value is exactly 0
	}
	unlucky := 1.0 // in a narrow layer, all the weights may be small
	for i, l := range p.Dense {
		smallest := l.Bias
		if l.Bias == 0 {
			unlucky /= 1 + 3/float64(p.layers[i].inputs)
			smallest = sizes[2*i] * unlucky
		}
		if !(l.Weight < room && sizes[2*i] < room && smallest > 1/room) {
			return false
		}
	}
	return true
}

// rescale divides each layer of a homogeneous network by a power of two near its
// typical size, which changes neither signs nor rounding. It declines if a bias
// that float32 would then lose can decide an output. The first layer's biases
// do so on input 0, and any others after a layer that is wholly off.
func (p *plan) rescale(sizes []float64) bool {
	layers, previous, narrowest := slices.Clone(p.layers), 0, math.MaxInt
	for i := range layers {
		l := &layers[i]
		_, exponent := math.Frexp(sizes[2*i])
		l.weight, l.bias = math.Ldexp(l.weight, previous-exponent), math.Ldexp(l.bias, -exponent)
		if p.layers[i].bias > 0 && l.bias < 1/room32 {
			if i == 0 || narrowest < neverAllOff {
				return false
			}
			if l.bias < layers[0].bias*0x1p-40 {
				l.bias = 0 // too small to matter even on input 0, and subnormal numbers are slow
			}
		}
		previous, narrowest = exponent, min(narrowest, l.units)
	}
	p.layers = layers
	return true
}

// Cost estimates one draw.
func Cost(s model.Spec) cost.Cost {
	p, _ := planOf(s)
	perProduct, perValue := 0.7, 5.0
	switch {
	case p.method == folded:
		perProduct, perValue = perProduct/3, 0.5
	case p.method == collapsed:
		perProduct, perValue = 0.05, 0
	case p.method == extended:
		perProduct, perValue = 10, 100
	case p.method == general:
		perProduct, perValue = 2, 20
	case p.Phi.Homogeneous:
		perValue = 0.5
	}
	parameters, values, inputs := float64(s.Parameters()), float64(s.Values()), float64(max(64, int(1)<<s.Inputs.Len()))
	return cost.Cost{
		Seconds: cost.Flops(5000 + 20*parameters + inputs*(30+perProduct*float64(s.Products())+perValue*values)),
		Bytes:   8*parameters + 4*64*values,
	}
}
