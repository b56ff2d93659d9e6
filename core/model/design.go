package model

import (
	"math"
	"slices"

	"simbias/core/invalid"
)

// A Design is the few choices that make a Spec, as the settings offer them.
type Design struct {
	// Net is the architecture: cnn, transformer, table, or fully connected if it is fc or empty.
	Net    string
	Inputs Domain
	// Hidden is the width of each hidden layer. A CNN reads its number of filters from the first.
	Hidden     []int
	Activation string
	// Norm puts layer normalisation before each activation, and Residual a link around each hidden layer after the first.
	Norm, Residual bool

	// SigmaW and SigmaB are the standard deviations of weights and biases. WeightFanIn
	// and BiasFanIn divide them by the square root of a layer's number of inputs.
	SigmaW, SigmaB         float64
	WeightFanIn, BiasFanIn bool
	Uniform                bool
}

// Check says which setting rules the network out, or returns nil.
func (d Design) Check() error {
	const smallest = 9 // the CNN's filters shrink this side to one pixel
	if in := d.Inputs; d.Net == "cnn" && min(in.Height, in.Width) < smallest {
		return invalid.Errorf("net", "cnn needs images of at least %d×%[1]d pixels, not %d×%d; use fc", smallest, in.Height, in.Width)
	}
	switch {
	case d.Net == "table": // it reads nothing but the inputs
	case d.Net == "transformer":
		if len(d.Hidden) == 0 || slices.Min(d.Hidden) != slices.Max(d.Hidden) || d.Hidden[0] < 2 {
			return invalid.Errorf("shape", "a transformer has one block for each hidden width, and they must be equal and at least 2; use a shape such as %d,16,16,1", d.Inputs.Len())
		}
	case d.Norm && d.Net == "cnn":
		return invalid.Errorf("norm", "the paper's CNN has no layer norm; use net=fc, or norm=none")
	case d.Norm && slices.Contains(d.Hidden, 1):
		return invalid.Errorf("norm", "layer norm turns a layer of one unit into 0 on every input; use at least two units in each layer, or norm=none")
	case d.Residual && d.Net == "cnn":
		return invalid.Errorf("residual", "the CNN's layers differ in size, so none can be added to the next; use net=fc, or residual=off")
	case d.Residual && len(d.Hidden) > 0 && slices.Min(d.Hidden) != slices.Max(d.Hidden):
		return invalid.Errorf("residual", "a link adds one hidden layer to the next, so they need one width, and these have %d to %d units; use equal widths, or residual=off", slices.Min(d.Hidden), slices.Max(d.Hidden))
	}
	return nil
}

// Spec lays out the layers of a Design that passes Check.
func (d Design) Spec() Spec {
	switch d.Net {
	case "cnn":
		return d.cnn()
	case "transformer":
		return d.transformer()
	case "table":
		return Spec{Inputs: d.Inputs, Layers: []LayerSpec{{Kind: Lookup, Weight: 1}}}
	}
	return d.fullyConnected()
}

func (d Design) dense(fanIn, units int) LayerSpec {
	l := LayerSpec{Kind: Dense, Units: units, Weight: d.SigmaW, Bias: d.SigmaB}
	if d.WeightFanIn {
		l.Weight /= math.Sqrt(float64(fanIn))
	}
	if d.BiasFanIn {
		l.Bias /= math.Sqrt(float64(fanIn))
	}
	return l
}

func (d Design) fullyConnected() Spec {
	s, fanIn := Spec{Inputs: d.Inputs, Uniform: d.Uniform}, d.Inputs.Len()
	s.Inputs.Shape = Flat(fanIn)
	for i, units := range append(slices.Clone(d.Hidden), 1) {
		var block []LayerSpec
		if i > 0 && d.Norm {
			block = append(block, LayerSpec{Kind: Norm})
		}
		if i > 0 {
			block = append(block, LayerSpec{Kind: Elementwise, Activation: d.Activation})
		}
		block = append(block, d.dense(fanIn, units))
		if d.Residual && i > 0 && i < len(d.Hidden) {
			block = []LayerSpec{{Kind: Residual, Branch: block}}
		}
		s.Layers, fanIn = append(s.Layers, block...), units
	}
	s.ByInput = s.drawnByInput()
	return s
}

// drawnByInput is the rule for the order of θ in a fully connected network. Seeded counts depend on it, so it
// can never change. It picks ReLU and leaky networks with two wide hidden layers, whose biases float32 can hold beside the weights.
func (s Spec) drawnByInput() bool {
	stack, ok := s.Stack()
	dense, phi := stack.Dense, stack.Phi
	if !ok || stack.Norm || !phi.Homogeneous || phi.Linear() || len(dense) != 3 || s.Inputs.Len() < 7 || dense[0].Units < 32 || dense[1].Units < 20 {
		return false
	}
	within := func(x, factor float64) bool { return x > 1/factor && x < factor }
	if stack.Residual && !within(dense[1].Weight, 0x1p20) { // the link would drown the layer, or be lost beside it
		return false
	}
	gain := 1.0
	for _, l := range dense {
		if gain *= s.Scale(l.Weight); !within(gain, 0x1p900) || l.Bias > 0 && !within(s.Scale(l.Bias)/gain, 0x1p60) {
			return false
		}
	}
	return true
}

// cnn is the paper's: four ReLU layers with filters 5, 2, 5 and 2 wide, the narrow ones padded, and no pooling.
// In its scaling a filter's weights have variance σw²/channels, and each ReLU is multiplied by √2, which here is in the next weights.
func (d Design) cnn() Spec {
	s, gain, channels := Spec{Inputs: d.Inputs, ByInput: true}, 1.0, d.Inputs.Channels
	for _, side := range []int{5, 2, 5, 2} {
		s.Layers = append(s.Layers,
			LayerSpec{Kind: Convolution, Units: d.Hidden[0], Side: side, Padded: side == 2, Weight: gain * d.SigmaW / math.Sqrt(float64(channels)), Bias: d.SigmaB},
			LayerSpec{Kind: Elementwise, Activation: "relu"})
		gain, channels = math.Sqrt2, d.Hidden[0]
	}
	output := LayerSpec{Kind: Dense, Units: 1, Weight: gain * d.SigmaW / math.Sqrt(float64(s.chain().out.Len())), Bias: d.SigmaB}
	s.Layers = append(s.Layers, LayerSpec{Kind: Flatten}, output)
	return s
}

// transformer has a token for each input, and blocks that normalise before attention and before a layer twice as wide.
func (d Design) transformer() Spec {
	width, norm := d.Hidden[0], LayerSpec{Kind: Norm}
	s := Spec{Inputs: d.Inputs, Uniform: d.Uniform, ByInput: true, Layers: []LayerSpec{{Kind: Embedding, Units: width}}}
	for range d.Hidden {
		s.Layers = append(s.Layers,
			LayerSpec{Kind: Residual, Branch: []LayerSpec{norm, {Kind: Attention, Weight: d.dense(width, width).Weight}}},
			LayerSpec{Kind: Residual, Branch: []LayerSpec{norm, d.dense(width, 2*width), {Kind: Elementwise, Activation: d.Activation}, d.dense(2*width, width)}})
	}
	s.Layers = append(s.Layers, norm, LayerSpec{Kind: Mean}, d.dense(width, 1))
	return s
}
