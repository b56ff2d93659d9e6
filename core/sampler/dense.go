package sampler

import (
	"math"
	"slices"
	"unsafe"

	"simbias/core/model"
	"simbias/core/vec"
)

// A denseNet passes 64 inputs, one word of the truth table, through each layer in turn.
type denseNet struct {
	plan
	inputs  [][]vec.Batch // for each word
	buffers [3][]vec.Batch
	used    uint64 // the bits of a word that stand for inputs
}

func newDenseNet(s model.Spec, p plan) *denseNet {
	n, cube := s.Inputs.Len(), s.Inputs.Cube()
	widest := slices.MaxFunc(p.layers, func(a, b affine) int { return a.units - b.units }).units
	net := &denseNet{plan: p, used: uint64(1)<<(1<<n) - 1}
	for i := range net.buffers {
		net.buffers[i] = make([]vec.Batch, widest)
	}
	for part := range slices.Chunk(cube, n*vec.LayerBatch) {
		batches := make([]vec.Batch, n)
		for at := range n * vec.LayerBatch {
			batches[at%n][at/n] = part[at%len(part)]
		}
		net.inputs = append(net.inputs, batches)
	}
	return net
}

func flat(batches []vec.Batch) []float32 {
	return unsafe.Slice(&batches[0][0], len(batches)*vec.LayerBatch)
}

func (n *denseNet) evaluate(θ []float32, table []uint64) error {
	for word, values := range n.inputs {
		for i, l := range n.layers {
			sums := n.buffers[i%2][:l.units]
			layer := vec.Layer{Weights: l.weights(θ), WeightScale: float32(l.weight), Biases: l.biases(θ), BiasScale: float32(l.bias)}
			if i == 0 {
				layer.ForwardOnCube(sums, values)
			} else {
				layer.Forward(sums, values)
			}
			if values = sums; i == len(n.layers)-1 {
				break
			}
			if n.Residual {
				// The sums stay for the next layer's link, so the activation works on a copy.
				if i > 0 {
					vec.AddRows32(1, len(flat(sums)), vec.Rows32{Data: flat(sums)}, vec.Rows32{Data: flat(n.buffers[1-i%2])})
				}
				if values = n.buffers[2][:l.units]; !n.Norm {
					copy(values, sums)
				}
			}
			if n.Norm {
				vec.Normalize(values, sums, model.NormEpsilon)
			}
			n.Phi.Apply(flat(values))
		}
		signs, finite := packSigns(&values[0])
		if !finite {
			return errOverflow
		}
		table[word] = signs & n.used
	}
	return nil
}

// packSigns sets bit i if outputs[i] is above 0. It works on the bits because branches would mispredict.
func packSigns(outputs *vec.Batch) (signs uint64, finite bool) {
	const exponent, exponentUnit = 0xff << 23, 1 << 23
	var carry uint32 // reaches bit 31 from the largest exponent, that of infinities and NaNs
	for _, v := range outputs {
		bits := math.Float32bits(v)
		signs = signs>>1 | uint64(-int64(int32(bits)))&(1<<63)
		carry |= bits&exponent + exponentUnit
	}
	return signs, carry>>31 == 0
}
