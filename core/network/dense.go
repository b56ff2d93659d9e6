package network

import (
	"math"
	"slices"
	"unsafe"

	"simbias/core/vec"
)

// A denseNet passes 64 inputs, one word of the truth table, through each layer in turn.
type denseNet struct {
	layers  []vec.Layer
	apply   func([]float32)
	inputs  [][]vec.Batch // for each word
	buffers [2][]vec.Batch
	used    uint64 // the bits of a word that stand for inputs
}

func newDenseNet(p Prior, layers []layer) *denseNet {
	count, widest := 1<<p.Shape[0], slices.Max(p.Shape[1:])
	n := &denseNet{
		apply:   p.Activation.Apply,
		buffers: [2][]vec.Batch{make([]vec.Batch, widest), make([]vec.Batch, widest)},
		used:    uint64(1)<<count - 1,
	}
	for _, l := range layers {
		n.layers = append(n.layers, vec.Layer{
			Weights: l.weights, WeightScale: float32(l.scale.weight),
			Biases: l.biases, BiasScale: float32(l.scale.bias),
		})
	}
	for first := 0; first < count; first += vec.LayerBatch {
		batches := make([]vec.Batch, p.Shape[0])
		for k := range batches {
			for i := range batches[k] {
				batches[k][i] = p.input(first+i, k)
			}
		}
		n.inputs = append(n.inputs, batches)
	}
	return n
}

func (n *denseNet) evaluate(table []uint64) error {
	for word, values := range n.inputs {
		for l := range n.layers {
			sums := n.buffers[l%2][:len(n.layers[l].Biases)]
			n.layers[l].Forward(sums, values)
			if l < len(n.layers)-1 {
				n.apply(unsafe.Slice(&sums[0][0], len(sums)*vec.LayerBatch))
			}
			values = sums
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
