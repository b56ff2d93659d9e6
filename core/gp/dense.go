package gp

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"simbias/core/model"
	"simbias/core/vec"
)

// dense is the kernel of any network on flat inputs: their products, carried through the layers of package model.
type dense struct{ model.Spec }

// squares returns the mean square of each input. It rounds as fill does, so that the two agree to the last bit.
func (net dense) squares(x []float32) (v []float64) {
	for input := range slices.Chunk(x, net.Inputs.Len()) {
		var sum float64
		for _, value := range input {
			sum += float64(value) * float64(value)
		}
		v = append(v, sum*(1/float64(len(input))))
	}
	return v
}

func (net dense) variances(x []float32) []float64 {
	squares := model.Covariances{net.squares(x)}
	return net.Kernel(squares).Diagonal(squares)[0]
}

func (net dense) fill(x, y []float32, row func(int) []float64) {
	const span = 1024 // features, so that a panel stays in cache
	d := net.Inputs.Len()
	for from := 0; from < d; from += span {
		net.addProducts(x, y, from, min(from+span, d), row)
	}
	step := net.Kernel(model.Covariances{append(net.squares(x), net.squares(y)...)})
	for i := range len(x) / d {
		floats.Scale(1/float64(d), row(i))
		copy(row(i), step(model.Covariances{row(i)}, i, len(x)/d)[0])
	}
}

// addProducts adds x_i · y_j, over features from to to-1, to row(i)[j].
// It skips the zeros of x, which are four fifths of an MNIST image.
func (net dense) addProducts(x, y []float32, from, to int, row func(int) []float64) {
	const tall = 512
	d := net.Inputs.Len()
	xs, panel := make([]vec.Sparse, min(tall, len(x)/d)), make(vec.Panel, to-from)
	var ragged [vec.PanelWidth]float64
	for top := 0; top*d < len(x); top += tall {
		xs = xs[:min(tall, len(x)/d-top)]
		for i := range xs {
			xs[i].Set(x[(top+i)*d:][from:to])
		}
		for left, columns := 0, len(row(top+len(xs)-1)); left < columns; left += vec.PanelWidth {
			for j := range min(vec.PanelWidth, columns-left) {
				panel.Set(j, y[(left+j)*d:][from:to])
			}
			for i := range xs {
				if r := row(top + i); left+vec.PanelWidth <= len(r) {
					panel.AddProducts((*[vec.PanelWidth]float64)(r[left:]), &xs[i])
				} else if left < len(r) {
					copy(ragged[:], r[left:])
					panel.AddProducts(&ragged, &xs[i])
					copy(r[left:], ragged[:])
				}
			}
		}
	}
}
