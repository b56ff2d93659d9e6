package model

// Lookup has one parameter for each Boolean input, which is its output there. It is the unbiased learner.
var Lookup = define("lookup", func(l LayerSpec, in Shape) layer {
	return &lookup{layout: layout{in: in, out: Flat(1), kernelFlops: 2, blocks: []Block{{Rows: 1 << in.Len(), Columns: 1, Deviation: l.Weight}}}}
})

type lookup struct {
	layout
	y, dx buffer
}

func (t *lookup) size(float64) float64 { return t.blocks[0].Deviation }

// entry returns the number of an example's input.
func (t *lookup) entry(x []float32, example int) (number int) {
	for bit, v := range x[example*t.in.Len():][:t.in.Len()] {
		if v > 0 {
			number |= 1 << bit
		}
	}
	return number
}

func (t *lookup) forward(w, x []float32) []float32 {
	for i := range t.y.sized(len(x) / t.in.Len()) {
		t.y[i] = w[t.entry(x, i)]
	}
	return t.y
}

func (t *lookup) backward(_, x, dy, dw []float32, _ bool) []float32 {
	for i := 0; dw != nil && i < len(dy); i++ {
		dw[t.entry(x, i)] += dy[i]
	}
	clear(t.dx.sized(len(x)))
	return t.dx
}

// kernel is the identity. Two inputs are the same if their product is the square of each.
func (t *lookup) kernel(variances Covariances) KernelStep {
	return func(k Covariances, i, first int) Covariances {
		for j, v := range k[0] {
			k[0][j] = 0
			if v == variances[0][i] && v == variances[0][first+j] {
				k[0][j] = t.size(0) * t.size(0)
			}
		}
		return k
	}
}
