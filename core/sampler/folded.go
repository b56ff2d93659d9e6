package sampler

import (
	"simbias/core/model"
	"simbias/core/vec"
)

// A foldedNet hands vec.Fold one 7-dimensional sub-cube of the inputs at a time. Narrow layers
// are not folded: they gain little, and where one is wholly off its rounding errors would not cancel to exactly 0.
type foldedNet struct {
	fold                  *vec.Fold
	net                   vec.FoldNet
	first, second, output affine
	plusMinus             bool
}

func newFoldedNet(s model.Spec, p plan) *foldedNet {
	// Divide each layer by its weights' scale and each activation by its rise, which changes no sign as it is homogeneous.
	layers, gain := p.layers, 1.0
	rise, below := p.Phi.Bend()
	for i, l := range layers {
		gain *= l.weight
		if layers[i].bias /= gain; s.Inputs.PlusMinus {
			layers[i].bias /= 2 // inputs become ±1/2, so that a bit still adds its weight once
		}
		gain *= rise
	}
	net := vec.FoldNet{Origin: make([]float32, layers[0].units), Biases: make([]float32, layers[1].units), Leak: float32(below / rise)}
	if p.Residual {
		net.Link = float32(1 / (rise * layers[1].weight))
	}
	return &foldedNet{vec.NewFold(layers[0].units), net, layers[0], layers[1], layers[2], s.Inputs.PlusMinus}
}

func (n *foldedNet) evaluate(θ []float32, table []uint64) error {
	n.net.Steps, n.net.Weights, n.net.Readout = n.first.weights(θ), n.second.weights(θ), n.output.weights(θ)
	n.second.scaleBiases(n.net.Biases, θ)
	n.net.OutputBias = float32(n.output.bias) * n.output.biases(θ)[0]
	for cube := range len(table) / 2 {
		n.setOrigin(θ, cube<<vec.FoldBits)
		n.fold.Signs((*[2]uint64)(table[2*cube:]), &n.net)
	}
	return nil
}

// setOrigin finds the first layer's sums on the input with that number.
func (n *foldedNet) setOrigin(θ []float32, input int) {
	origin := n.net.Origin
	n.first.scaleBiases(origin, θ)
	if input == 0 && !n.plusMinus {
		return
	}
	for k := range n.first.inputs {
		x := float32(input >> k & 1)
		if n.plusMinus {
			x -= 0.5
		} else if x == 0 {
			continue
		}
		for j, w := range n.net.Steps[k*len(origin):][:len(origin)] {
			origin[j] += float32(x * w)
		}
	}
}

func (l *affine) scaleBiases(to, θ []float32) {
	scale, from := float32(l.bias), l.biases(θ)
	for ; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
		to[0], to[1], to[2], to[3] = scale*from[0], scale*from[1], scale*from[2], scale*from[3]
	}
	for j, b := range from {
		to[j] = scale * b
	}
}
