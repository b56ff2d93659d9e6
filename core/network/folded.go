package network

import "simbias/core/vec"

// A foldedNet hands vec.Fold one 7-dimensional sub-cube of the inputs at a
// time. Its weights have scale 1, and its middle matrix has a row for each
// input, where all other matrices have one for each output.
type foldedNet struct {
	fold                  *vec.Fold
	first, second, output layer
	inputs                int
	plusMinus             bool
	biases                []float32 // the second layer's, scaled
}

func newFoldedNet(p Prior, layers []layer, fold *vec.Fold) *foldedNet {
	if p.PlusMinus {
		// Halve the whole network, so that inputs are ±1/2 and a bit still adds its weight once.
		for l := range layers {
			layers[l].scale.bias /= 2
		}
	}
	return &foldedNet{fold, layers[0], layers[1], layers[2], p.Shape[0], p.PlusMinus, make([]float32, p.Shape[2])}
}

func (n *foldedNet) evaluate(table []uint64) error {
	scale := float32(n.second.scale.bias)
	for k, b := range n.second.biases {
		n.biases[k] = scale * b
	}
	outputBias := float32(n.output.scale.bias) * n.output.biases[0]
	for cube := range len(table) / 2 {
		n.setUnits(cube)
		n.fold.Signs((*[2]uint64)(table[2*cube:]), n.second.weights, n.biases, n.output.weights, outputBias)
	}
	return nil
}

// setUnits describes the first layer on the sub-cube whose higher input bits are those of cube.
func (n *foldedNet) setUnits(cube int) {
	units, weights, scale := n.fold.Units, n.first.weights, float32(n.first.scale.bias)
	for j, b := range n.first.biases {
		u, w := &units[j], (*[vec.FoldBits]float32)(weights[j*n.inputs:])
		u[0], u[1], u[2], u[3], u[4], u[5], u[6], u[vec.FoldBits] = w[0], w[1], w[2], w[3], w[4], w[5], w[6], scale*b
	}
	for k := range n.inputs {
		x := float32(cube << vec.FoldBits >> k & 1)
		if n.plusMinus {
			x -= 0.5
		}
		if x == 0 {
			continue
		}
		for j := range units {
			units[j][vec.FoldBits] += float32(x * weights[j*n.inputs+k])
		}
	}
}
