package network

import (
	"math"
	"slices"
)

// An extendedNet works in float64, without SIMD. It serves priors whose values
// span more than float32's range, such as a narrow, deep ReLU network with huge
// weights, where a bias 10^-180 of the typical value decides an output.
type extendedNet struct {
	prior   Prior
	layers  []layer
	buffers [2][][extendedBatch]float64
	scratch [extendedBatch + 2]float32
}

const extendedBatch = 4

func newExtendedNet(p Prior, layers []layer) *extendedNet {
	n := &extendedNet{prior: p, layers: layers}
	for i := range n.buffers {
		n.buffers[i] = make([][extendedBatch]float64, slices.Max(p.Shape))
	}
	return n
}

func (n *extendedNet) evaluate(table []uint64) error {
	clear(table)
	count := 1 << n.prior.Shape[0]
	for first := 0; first < count; first += extendedBatch {
		for i, v := range n.outputs(first)[:min(count, extendedBatch)] {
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
func (n *extendedNet) outputs(first int) *[extendedBatch]float64 {
	values := n.buffers[1][:n.prior.Shape[0]]
	for k := range values {
		for i := range values[k] {
			values[k][i] = float64(n.prior.input(first+i, k))
		}
	}
	for l, layer := range n.layers {
		sums := n.buffers[l%2][:len(layer.biases)]
		for u, bias := range layer.biases {
			var a, b, c, d float64
			for k, weight := range layer.weights[u*len(values):][:len(values)] {
				// The conversions stop the compiler from fusing multiplications and additions.
				w, x := float64(weight), &values[k]
				a, b, c, d = a+float64(w*x[0]), b+float64(w*x[1]), c+float64(w*x[2]), d+float64(w*x[3])
			}
			for i, sum := range [extendedBatch]float64{a, b, c, d} {
				sums[u][i] = float64(sum*layer.scale.weight) + float64(float64(bias)*layer.scale.bias)
			}
			if l < len(n.layers)-1 {
				n.prior.Activation.applyExtended(sums[u][:], n.scratch[:])
			}
		}
		values = sums
	}
	return &values[0]
}

// applyExtended is Apply over the range of float64, taking the activation to be
// a straight line on each side very near 0 and very far from it. scratch is two longer than x.
func (a *Activation) applyExtended(x []float64, scratch []float32) {
	if a.Rectifier {
		for i, v := range x {
			x[i] = max(v, 0)
		}
		return
	}
	const near, far = 0x1p-40, 0x1p40
	for i, v := range x {
		scratch[i] = float32(v)
	}
	a.Apply(scratch[:len(x)])
	ends := scratch[len(x):]
	for i, v := range x {
		var from, to float64
		switch size := math.Abs(v); {
		case size < near:
			from, to = 0, math.Copysign(near, v)
		case size > far:
			from, to = math.Copysign(far/2, v), math.Copysign(far, v)
		default:
			x[i] = float64(scratch[i])
			continue
		}
		ends[0], ends[1] = float32(from), float32(to)
		a.Apply(ends)
		x[i] = float64(ends[0]) + float64((v-from)*(float64(ends[1]-ends[0])/(to-from)))
	}
}
