package sampler

import (
	"math"
	"slices"

	"simbias/core/model"
)

// An extendedNet works in float64, without SIMD. It serves priors whose values
// span more than float32's range, such as a narrow, deep ReLU network with huge
// weights, where a bias 10^-180 of the typical value decides an output.
type extendedNet struct {
	plan
	cube    []float32
	buffers [2][][extendedBatch]float64
	scratch [extendedBatch + 2]float32
}

const extendedBatch = 4

func newExtendedNet(s model.Spec, p plan) *extendedNet {
	widest := slices.MaxFunc(p.layers, func(a, b affine) int { return a.inputs - b.inputs }).inputs
	return &extendedNet{plan: p, cube: s.Inputs.Cube(), buffers: [2][][extendedBatch]float64{make([][extendedBatch]float64, widest), make([][extendedBatch]float64, widest)}}
}

func (n *extendedNet) evaluate(θ []float32, table []uint64) error {
	clear(table)
	count := 1 << n.layers[0].inputs
	for first := 0; first < count; first += extendedBatch {
		for i, v := range n.outputs(θ, first)[:min(count, extendedBatch)] {
			if math.IsNaN(v) || math.IsInf(v, 0) {
				return errOverflow
			}
			if v > 0 {
				table[first/64] |= 1 << (first%64 + i)
			}
		}
	}
	return nil
}

// outputs evaluates the batch of inputs that starts at first.
func (n *extendedNet) outputs(θ []float32, first int) *[extendedBatch]float64 {
	values := n.buffers[1][:n.layers[0].inputs]
	for k := range values {
		for i := range values[k] {
			values[k][i] = float64(n.cube[((first+i)*len(values)+k)%len(n.cube)])
		}
	}
	for l, layer := range n.layers {
		sums := n.buffers[l%2][:layer.units]
		for u, bias := range layer.biases(θ) {
			var a, b, c, d float64
			for k, weight := range layer.weights(θ)[u*len(values):][:len(values)] {
				// The conversions stop the compiler from fusing multiplications and additions.
				w, x := float64(weight), &values[k]
				a, b, c, d = a+float64(w*x[0]), b+float64(w*x[1]), c+float64(w*x[2]), d+float64(w*x[3])
			}
			for i, sum := range [extendedBatch]float64{a, b, c, d} {
				sums[u][i] = float64(sum*layer.weight) + float64(float64(bias)*layer.bias)
			}
			if l < len(n.layers)-1 {
				n.Phi.Apply64(sums[u][:], n.scratch[:])
			}
		}
		values = sums
	}
	return &values[0]
}
