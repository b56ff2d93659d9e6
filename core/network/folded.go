package network

import "simbias/core/vec"

// A foldedNet hands vec.Fold one 7-dimensional sub-cube of the inputs at a
// time. Its weights have scale 1, and it reads its matrices with a row for each
// input, where the other methods have one for each output.
type foldedNet struct {
	fold                  *vec.Fold
	net                   vec.FoldNet
	first, second, output layer
	inputs                int
	plusMinus             bool
}

func newFoldedNet(p Prior, layers []layer) *foldedNet {
	if p.PlusMinus {
		// Halve the whole network, so that inputs are ±1/2 and a bit still adds its weight once.
		for l := range layers {
			layers[l].scale.bias /= 2
		}
	}
	net := vec.FoldNet{
		Steps: layers[0].weights, Origin: make([]float32, p.Shape[1]),
		Weights: layers[1].weights, Biases: make([]float32, p.Shape[2]),
		Readout: layers[2].weights,
	}
	return &foldedNet{vec.NewFold(p.Shape[1]), net, layers[0], layers[1], layers[2], p.Shape[0], p.PlusMinus}
}

func (n *foldedNet) evaluate(table []uint64) error {
	n.second.scaleBiases(n.net.Biases)
	n.net.OutputBias = float32(n.output.scale.bias) * n.output.biases[0]
	for cube := range len(table) / 2 {
		n.setOrigin(cube << vec.FoldBits)
		n.fold.Signs((*[2]uint64)(table[2*cube:]), &n.net)
	}
	return nil
}

// setOrigin finds the first layer's sums on the input with that number.
func (n *foldedNet) setOrigin(input int) {
	origin := n.net.Origin
	n.first.scaleBiases(origin)
	if input == 0 && !n.plusMinus {
		return
	}
	for k := range n.inputs {
		x := float32(input >> k & 1)
		if n.plusMinus {
			x -= 0.5
		} else if x == 0 {
			continue
		}
		for j, w := range n.first.weights[k*len(origin):][:len(origin)] {
			origin[j] += float32(x * w)
		}
	}
}

func (l *layer) scaleBiases(to []float32) {
	scale, from := float32(l.scale.bias), l.biases
	for ; len(from) >= 4 && len(to) >= 4; from, to = from[4:], to[4:] {
		to[0], to[1], to[2], to[3] = scale*from[0], scale*from[1], scale*from[2], scale*from[3]
	}
	for j, b := range from {
		to[j] = scale * b
	}
}
