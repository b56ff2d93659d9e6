// Package model says what a network is: a Spec, which is a list of layers with
// the prior on their parameters. The sampler, the kernels and the trainer all take one.
//
// One file for each kind of layer holds all that is known about it: its parameters, its forward
// pass and, where it has them, its gradient and its kernel at infinite width. Together they are
// the general path, which the tuned shortcuts of other packages are tested against.
//
// Values are float32, one example after another. No loop fuses a multiplication with an
// addition or calls a platform's maths library, so a forward pass has the same bits everywhere.
package model

import (
	"math"

	"simbias/core/invalid"
)

// A Shape is that of one example's values: channels at each place, with channels last.
type Shape struct{ Height, Width, Channels int }

// Flat is the shape of n values at one place.
func Flat(n int) Shape { return Shape{1, 1, n} }

// Len is the number of values.
func (s Shape) Len() int { return s.places() * s.Channels }

func (s Shape) places() int { return s.Height * s.Width }

// A Domain is what a network is given: Boolean inputs, points, images or rows of a file.
type Domain struct {
	Shape
	// PlusMinus makes Boolean inputs -1 and 1, not 0 and 1.
	PlusMinus bool
}

// Cube returns all Boolean inputs in order. Input i has x_j = bit j of i.
func (d Domain) Cube() []float32 {
	n := d.Len()
	x := make([]float32, n<<n)
	for at := range x {
		if input, bit := at/n, at%n; input>>bit&1 == 1 {
			x[at] = 1
		} else if d.PlusMinus {
			x[at] = -1
		}
	}
	return x
}

// Square returns the centres of side×side pixels that cover the square from -1 to 1, in reading order.
func Square(side int) (x []float32) {
	for i := range side * side {
		x = append(x, float32(2*(i%side)+1-side)/float32(side), float32(side-2*(i/side)-1)/float32(side))
	}
	return x
}

// A Spec is a network with one output, and its prior. It is plain data, so it travels to workers.
//
// A draw θ has one random number for each parameter, standard normal or uniform from -1 to 1.
// They come layer by layer, the weights and then the biases. Seeded counts depend on that order.
type Spec struct {
	Inputs Domain
	Layers []LayerSpec
	// Uniform parameters have the same standard deviations as Gaussian ones.
	Uniform bool
	// ByInput says that θ has a row of weights for each of a layer's inputs, not for each of its units.
	ByInput bool
}

// A LayerSpec is one layer. Its kind says which of the other fields it reads.
type LayerSpec struct {
	Kind       Kind
	Units      int
	Activation string
	// Side is that of a filter, and Padded keeps the size of the image.
	Side   int
	Padded bool
	// Weight and Bias are the standard deviations of one weight and of one bias.
	Weight, Bias float64
	// Branch is the layers inside this one.
	Branch []LayerSpec
}

// A Block is a matrix of parameters with one standard deviation: a row for each
// input and a column for each unit, or a single row of biases.
type Block struct {
	Rows, Columns int
	Deviation     float64
	Bias          bool
	// Normal marks parameters that are Gaussian under a uniform prior too. They come first in θ.
	Normal bool
	// Window is the number of places that a unit sees, and Uses the number at which it is applied.
	Window, Uses int
}

// Len is the number of parameters.
func (b Block) Len() int { return b.Rows * b.Columns }

// Blocks lists the parameters in their order. Like the other methods it allocates next to nothing.
func (s Spec) Blocks() []Block { return s.chain().blocks }

// Parameters is the number of weights and biases.
func (s Spec) Parameters() int { return s.chain().parameters() }

// Values is the number of values that one example leaves in the layers.
func (s Spec) Values() int { return s.Inputs.Len() + s.chain().values() }

// Products is the number of multiplications by a weight for one example.
func (s Spec) Products() (n int) {
	for _, b := range s.Blocks() {
		n += b.Uses * b.Len()
	}
	return n
}

// Normals is the number of parameters, at the start of θ, that are standard normal. The rest are uniform.
func (s Spec) Normals() (n int) {
	for _, b := range s.Blocks() {
		if b.Normal || !s.Uniform {
			n += b.Len()
		}
	}
	return n
}

// Scale is the factor that gives a number of θ that standard deviation.
func (s Spec) Scale(deviation float64) float64 {
	if s.Uniform {
		return deviation * math.Sqrt(3)
	}
	return deviation
}

// A Stack is a fully connected network as the shortcuts and the pictures see it.
type Stack struct {
	Dense []LayerSpec
	// Phi is ReLU if there is no hidden layer.
	Phi            *Activation
	Norm, Residual bool
}

// Stack recognises a fully connected network.
func (s Spec) Stack() (stack Stack, ok bool) {
	stack.Phi = &Activations[0]
	for _, outer := range s.Layers {
		for _, l := range append([]LayerSpec{outer}, outer.Branch...) {
			switch l.Kind {
			case Dense:
				stack.Dense = append(stack.Dense, l)
			case Elementwise:
				stack.Phi = ActivationNamed(l.Activation)
			case Norm:
				stack.Norm = true
			case Residual:
				stack.Residual = true
			default:
				return Stack{}, false
			}
		}
	}
	return stack, true
}

// Plain is Stack for a network of nothing but dense layers and activations.
func (s Spec) Plain() (dense []LayerSpec, phi *Activation, ok bool) {
	stack, ok := s.Stack()
	return stack.Dense, stack.Phi, ok && !stack.Norm && !stack.Residual
}

// Sizes estimates the root mean square after each layer, given that of the inputs. It rounds alike on every machine.
func (s Spec) Sizes(input float64) (sizes []float64) {
	for _, l := range s.chain().layers {
		input = l.size(input)
		sizes = append(sizes, input)
	}
	return sizes
}

// ErrRange refuses a prior whose values would overflow, or underflow and so pass for exact zeros.
var ErrRange = invalid.Errorf("sigma-w", "with these sigmas the network's values are too large or too small to compute; choose a sigma-w and a sigma-b nearer 1, or fewer layers")

// CheckRange returns ErrRange unless the values stay between two sizes, on a typical input and on the one that is all zeros.
func (s Spec) CheckRange(low, high float64) error {
	for _, size := range append(s.Sizes(1), s.Sizes(0)...) {
		if size != 0 && !(size > low && size < high) {
			return ErrRange
		}
	}
	return nil
}

// Rescaled returns a network with the same signs whose values stay within 2^±150, where
// its activation allows that. Values that were huge or tiny stay so, for the probit likelihood.
func (s Spec) Rescaled() Spec {
	if _, phi, ok := s.Plain(); !ok || !phi.Homogeneous {
		return s
	}
	s.Layers = append([]LayerSpec(nil), s.Layers...)
	for i := 0; i < len(s.Layers); i += 2 {
		if _, exponent := math.Frexp(s.Sizes(1)[i]); exponent > 150 || exponent < -150 {
			shift := max(-100, min(exponent, 100)) - exponent
			s.Layers[i].Weight = math.Ldexp(s.Layers[i].Weight, shift)
			for later := i; later < len(s.Layers); later += 2 {
				s.Layers[later].Bias = math.Ldexp(s.Layers[later].Bias, shift)
			}
		}
	}
	return s
}

// hypot is math.Hypot, which rounds differently from one machine to another.
func hypot(a, b float64) float64 {
	a, b = max(math.Abs(a), math.Abs(b)), min(math.Abs(a), math.Abs(b))
	if a == 0 {
		return 0
	}
	ratio := b / a
	return a * math.Sqrt(1+float64(ratio*ratio))
}
