package network

import (
	"fmt"
	"math"
	"slices"

	"simbias/core/vec"
)

// A method is a way to evaluate a network on every input.
type method int

const (
	dense    method = iota // float32, layer by layer
	folded                 // float32, by vec.Fold
	extended               // float64, for values that float32 cannot hold
)

// A scale turns a layer's random numbers into its weights and biases.
type scale struct{ weight, bias float64 }

// A plan is a method and the scales that it uses. It depends on the prior
// alone, through operations that round alike on every machine.
type plan struct {
	method method
	scales []scale
}

const (
	// A ReLU layer this wide is wholly off on an input with probability 2^-32,
	// far less than the chance that rounding changes the output's sign.
	neverAllOff = 32
	// Typical values stay within this factor of 1, which leaves float32 2^66 for untypical ones.
	room32 = 0x1p60
	room64 = 0x1p900
)

func (p Prior) plan() (plan, error) {
	scales := make([]scale, len(p.Shape)-1)
	for l := range scales {
		weight, bias := p.deviations(l)
		if p.Uniform {
			weight, bias = weight*math.Sqrt(3), bias*math.Sqrt(3)
		}
		scales[l] = scale{weight, bias}
	}
	if s, ok := p.foldedScales(scales); ok {
		return plan{folded, s}, nil
	}
	sizes := p.typicalSizes()
	if !p.fits(sizes, room64) {
		return plan{}, fmt.Errorf("sigma-w: %g with sigma-b %g makes this network's values too large or too small to compute; choose sigmas nearer 1, or fewer layers", p.SigmaW, p.SigmaB)
	}
	if p.Activation.Rectifier {
		if s, ok := p.rescaled(scales, sizes); ok {
			return plan{dense, s}, nil
		}
	} else if p.fits(sizes, room32) {
		return plan{dense, scales}, nil
	}
	return plan{extended, scales}, nil
}

// foldedScales divides each layer by its weights' scale, which changes no sign
// as ReLU is homogeneous. Narrow layers are not folded: they gain little, and
// where one is wholly off its rounding errors would not cancel to exactly 0.
func (p Prior) foldedScales(scales []scale) ([]scale, bool) {
	if !p.Activation.Rectifier || p.Shape[0] < vec.FoldBits || len(p.hidden()) != 2 ||
		p.Shape[1] < neverAllOff || p.Shape[2] < 20 || p.SigmaW == 0 {
		return nil, false
	}
	relative, gain := make([]scale, len(scales)), 1.0
	for l, s := range scales {
		gain *= s.weight
		relative[l] = scale{1, s.bias / gain}
		if !within(gain, room64) || p.SigmaB > 0 && !within(relative[l].bias, room32) {
			return nil, false
		}
	}
	return relative, true
}

// typicalSizes estimates the root mean square of each layer's sums.
func (p Prior) typicalSizes() []float64 {
	sizes, size := make([]float64, len(p.Shape)-1), 1.0
	for l := range sizes {
		weight, bias := p.deviations(l)
		sizes[l] = hypot(weight*math.Sqrt(float64(p.Shape[l]))*size, bias)
		if p.Activation.Rectifier {
			size = sizes[l] / math.Sqrt2
			continue
		}
		both := []float64{sizes[l], -sizes[l]}
		p.Activation.applyExtended(both, make([]float32, 4))
		size = hypot(both[0], both[1]) / math.Sqrt2
	}
	return sizes
}

// fits reports whether every value that can decide an output is within a factor room of 1.
func (p Prior) fits(sizes []float64, room float64) bool {
	if p.SigmaW == 0 && p.SigmaB == 0 {
		return true // every value is exactly 0
	}
	unlucky := 1.0 // in a narrow layer, all the weights may be small
	for l, size := range sizes {
		weight, bias := p.deviations(l)
		smallest := bias
		if p.SigmaB == 0 {
			unlucky /= 1 + 3/float64(p.Shape[l])
			smallest = size * unlucky
		}
		if !(weight < room && size < room && smallest > 1/room) {
			return false
		}
	}
	return true
}

// rescaled divides each layer of a ReLU network by a power of two near its
// typical size, which changes neither signs nor rounding. It fails if a bias
// that float32 would then lose can decide an output. The first layer's biases
// do so on input 0, and any others after a layer that is wholly off.
func (p Prior) rescaled(scales []scale, sizes []float64) ([]scale, bool) {
	result, previous := make([]scale, len(scales)), 0
	for l, s := range scales {
		_, exponent := math.Frexp(sizes[l])
		s = scale{math.Ldexp(s.weight, previous-exponent), math.Ldexp(s.bias, -exponent)}
		if p.SigmaB > 0 && s.bias < 1/room32 {
			if l == 0 || slices.Min(p.Shape[1:l+1]) < neverAllOff {
				return nil, false
			}
			if s.bias < result[0].bias*0x1p-40 {
				s.bias = 0 // too small to matter even on input 0, and subnormal numbers are slow
			}
		}
		result[l], previous = s, exponent
	}
	return result, true
}

func within(x, factor float64) bool { return x > 1/factor && x < factor }

// hypot is math.Hypot, which rounds differently from one machine to another.
func hypot(a, b float64) float64 {
	a, b = max(math.Abs(a), math.Abs(b)), min(math.Abs(a), math.Abs(b))
	if a == 0 {
		return 0
	}
	ratio := b / a
	return a * math.Sqrt(1+float64(ratio*ratio))
}
