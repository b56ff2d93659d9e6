package sampler

import (
	"slices"

	"simbias/core/model"
)

// A collapsedNet multiplies the layers of a linear network into one unit, from the output back.
type collapsedNet struct {
	layers    []affine
	plusMinus bool
	// effects are what one layer's values add to the output, and earlier the same for the layer before it.
	effects, earlier []float64
	outputs          []float64
}

func newCollapsedNet(s model.Spec, p plan) *collapsedNet {
	widest := slices.MaxFunc(p.layers, func(a, b affine) int { return a.inputs - b.inputs }).inputs
	return &collapsedNet{p.layers, s.Inputs.PlusMinus, make([]float64, widest), make([]float64, widest), make([]float64, 1<<s.Inputs.Len())}
}

// The conversions keep each product apart from its sum, which some processors would fuse.
func (n *collapsedNet) evaluate(θ []float32, table []uint64) error {
	offset := 0.0
	n.effects[0] = 1
	for _, l := range slices.Backward(n.layers) {
		earlier, biases := n.earlier[:l.inputs], l.biases(θ)
		clear(earlier)
		for u, effect := range n.effects[:l.units] {
			offset += float64(effect * l.bias * float64(biases[u]))
			effect *= l.weight
			for k, w := range l.weights(θ)[u*l.inputs:][:len(earlier)] {
				earlier[k] += float64(effect * float64(w))
			}
		}
		n.effects, n.earlier = n.earlier, n.effects
	}
	n.outputs[0] = offset
	for k, effect := range n.effects[:n.layers[0].inputs] {
		for i, output := range n.outputs[:1<<k] {
			if n.outputs[1<<k+i] = output + effect; n.plusMinus {
				n.outputs[i] = output - effect
			}
		}
	}
	clear(table)
	for i, output := range n.outputs {
		if output-output != 0 {
			return errOverflow
		} else if output > 0 {
			table[i/64] |= 1 << (i % 64)
		}
	}
	return nil
}
