package vec

import "math"

// LayerBatch is the number of inputs that a Layer takes at once.
const LayerBatch = 64

// A Batch holds one unit's value on each input of a batch.
type Batch = [LayerBatch]float32

// A Layer is the affine part of a fully connected layer. Its parameters are
// kept as they were drawn, and scaled as they are used.
type Layer struct {
	Weights                []float32 // one row for each output
	Biases                 []float32
	WeightScale, BiasScale float32
}

// Forward sets out[u] to WeightScale·Σ Weights[u][k]·in[k] + BiasScale·Biases[u],
// summed in the order of k, with the same bits on every machine.
func (l *Layer) Forward(out, in []Batch) {
	if len(l.Biases) != len(out) || len(l.Weights) != len(out)*len(in) || len(l.Weights) == 0 {
		panic("vec: layer and batches differ in size")
	}
	if enabled {
		fastLayer(l, out, in)
	} else {
		layerPlain(l, out, in)
	}
}

// ForwardOnCube is Forward where in holds 64 corners of a cube in counting order. It gives the same bits.
func (l *Layer) ForwardOnCube(out, in []Batch) {
	if !enabled || len(l.Weights) != len(out)*len(in) || len(l.Biases) != len(out) || !fastCubeLayer(l, out, in) {
		l.Forward(out, in)
	}
}

func layerPlain(l *Layer, out, in []Batch) {
	for u := range out {
		weights := l.Weights[u*len(in):][:len(in)]
		bias := float32(l.BiasScale * l.Biases[u])
		for i := 0; i < LayerBatch; i += 4 {
			var a, b, c, d float32
			for k, w := range weights {
				x := (*[4]float32)(in[k][i:])
				a, b, c, d = timesPlus(w, x[0], a), timesPlus(w, x[1], b), timesPlus(w, x[2], c), timesPlus(w, x[3], d)
			}
			for j, sum := range [4]float32{a, b, c, d} {
				out[u][i+j] = timesPlus(sum, l.WeightScale, bias)
			}
		}
	}
}

// Normalize is layer normalisation: it brings the units of in to mean 0 and variance 1 on
// each input, with epsilon added to the variance. out may be in.
func Normalize(out, in []Batch, epsilon float32) {
	if _ = out[len(in)-1]; enabled {
		normalizeSIMD(out, in, epsilon)
	} else {
		normalizePlain(out, in, epsilon)
	}
}

func normalizePlain(out, in []Batch, epsilon float32) {
	share := 1 / float32(len(in))
	for i := range LayerBatch {
		var sum, squares float32
		for u := range in {
			sum += in[u][i]
		}
		for u := range in {
			out[u][i] = in[u][i] - float32(sum*share)
			squares = timesPlus(out[u][i], out[u][i], squares)
		}
		gain := 1 / float32(math.Sqrt(float64(timesPlus(squares, share, epsilon))))
		for u := range in {
			out[u][i] *= gain
		}
	}
}
