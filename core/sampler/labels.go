package sampler

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"simbias/core/model"
	"simbias/core/vec"
)

// A Labeller sets bit i of words if the network with that number gives input i the label 1.
type Labeller func(seed, number uint64, words []uint64) error

// OnInputs returns the labeller of up to 64 inputs of any kind, such as images, or of all Boolean inputs if there are none.
func OnInputs(s model.Spec, inputs []float32) (Labeller, error) {
	if len(inputs) == 0 {
		m, err := Compile(s)
		return func(seed, number uint64, words []uint64) error { return m.Sample(seed, number, words[:m.Words()]) }, err
	}
	s = s.Rescaled()
	layers, phi, plain := s.Plain()
	if !plain {
		m := newMap(s)
		m.path = generalNet{model.New(s), inputs}
		return m.Sample, Check(s)
	}
	net := &sumsNet{layers: layers, phi: phi}
	var pixels [][]float64
	for input := range slices.Chunk(inputs, s.Inputs.Len()) {
		row := make([]float64, len(input))
		for i, x := range input {
			row[i] = float64(x)
		}
		pixels, net.values, net.normals = append(pixels, row), append(net.values, nil), append(net.normals, nil)
		net.first, net.later = append(net.first, make([]float64, len(pixels))), append(net.later, make([]float64, len(pixels)))
	}
	factor(net.first, layers[0], pixels)
	return net.label, s.CheckRange(0x1p-400, 0x1p400)
}

// A sumsNet draws the units' sums in place of their weights.
//
// Given one layer's values on the m inputs, each unit of the next is an
// independent Gaussian vector whose covariance is made from their m by m
// products. Drawing that vector has exactly the distribution that drawing the
// unit's weights has, and takes m random numbers, not one for each pixel.
type sumsNet struct {
	layers          []model.LayerSpec
	phi             *model.Activation
	first, later    [][]float64 // Cholesky factors
	values, normals [][]float64 // by input, then unit
}

// factor sets l to the Cholesky factor of the covariance of a unit fed these
// values, which is singular after a layer narrower than m.
func factor(l [][]float64, layer model.LayerSpec, values [][]float64) {
	for i, row := range l {
		for j, other := range l[:i+1] {
			covariance := layer.Bias*layer.Bias + layer.Weight*layer.Weight*vec.Dot64(values[i], values[j])
			rest := covariance - vec.Dot64(row[:j], other)
			switch {
			case j < i && other[j] > 0:
				row[j] = rest / other[j]
			case j == i && rest > 1e-13*covariance:
				row[j] = math.Sqrt(rest)
			default:
				row[j] = 0
			}
		}
	}
}

func (net *sumsNet) label(seed, number uint64, words []uint64) error {
	random, l := rand.New(rand.NewPCG(seed, (number+1)*0x9e3779b97f4a7c15)), net.first
	for at, layer := range net.layers {
		if at > 0 {
			for _, values := range net.values {
				for u, x := range values {
					values[u] = net.phi.Value(x)
				}
			}
			l = net.later
			factor(l, layer, net.values)
		}
		for i, weights := range l {
			net.values[i], net.normals[i] = net.values[i][:0], net.normals[i][:0]
			for range layer.Units {
				net.values[i], net.normals[i] = append(net.values[i], 0), append(net.normals[i], random.NormFloat64())
			}
			for j, weight := range weights {
				floats.AddScaled(net.values[i], weight, net.normals[j])
			}
		}
	}
	words[0] = 0
	for i, values := range net.values {
		if values[0] > 0 {
			words[0] |= 1 << i
		}
	}
	return nil
}
