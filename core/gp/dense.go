package gp

import (
	"math"

	"simbias/core/network"
	"simbias/core/vec"
)

// dense is the kernel of a fully connected network (Lee et al. 2018).
type dense struct {
	features     int
	weight, bias []float64 // variances, for each linear layer
	activate     layerMap
}

// A layerMap replaces each covariance kxy[j] of two pre-activations, whose
// variances are kxx and kyy[j], by that of their activations.
type layerMap func(kxy []float64, kxx float64, kyy []float64)

func newDense(k Kernel) dense {
	a, _ := network.ActivationNamed(k.Activation)
	net := dense{features: k.Features(), activate: layerMapOf(a)}
	weight, bias, typical := k.SigmaW*k.SigmaW, k.SigmaB*k.SigmaB, 1.0
	for range k.Depth + 1 {
		scale := 1.0
		if typical = bias + weight*typical/2; a.Rectifier {
			scale = rescaling(typical)
		}
		typical, bias = typical*scale, bias*scale
		net.weight, net.bias = append(net.weight, weight*scale), append(net.bias, bias)
	}
	net.weight[0] /= float64(net.features)
	return net
}

func layerMapOf(a network.Activation) layerMap {
	if a.Rectifier {
		return rectifierMap()
	}
	covariance := a.Covariance
	if covariance == nil {
		covariance = numericalCovariance(a)
	}
	return func(kxy []float64, kxx float64, kyy []float64) {
		for j, v := range kxy {
			kxy[j] = covariance(min(kxx, kyy[j]), v, max(kxx, kyy[j]))
		}
	}
}

// rectifierMap is the arc-cosine kernel of Cho and Saul (2009), a row at a time.
func rectifierMap() layerMap {
	var angle, sine [8 * vec.ArcsineBlock]float64
	return func(kxy []float64, kxx float64, kyy []float64) {
		for len(kxy) > 0 {
			n := min(len(kxy), len(angle))
			vec.Cosines(angle[:], sine[:], kxy[:n], kxx, kyy)
			padded := angle[:roundUp(n, vec.ArcsineBlock)]
			clear(padded[n:])
			vec.Arcsines(padded)
			for j, v := range kxy[:n] {
				kxy[j] = (sine[j] + (math.Pi/2+angle[j])*v) * (0.5 / math.Pi)
			}
			kxy, kyy = kxy[n:], kyy[n:]
		}
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func (net dense) affine(values []float64, layer int) {
	weight, bias := net.weight[layer], net.bias[layer]
	for j, v := range values {
		values[j] = bias + weight*v
	}
}

// layerVariances returns the variance of each input after each linear layer. It
// takes the same steps as fill, so that the two agree to the last bit.
func (net dense) layerVariances(x []float32) [][]float64 {
	v := make([]float64, len(x)/net.features)
	for i := range v {
		var sum float64
		for _, value := range x[i*net.features:][:net.features] {
			sum += float64(value) * float64(value)
		}
		v[i] = sum
	}
	layers := make([][]float64, len(net.weight))
	for layer := range layers {
		if layer > 0 {
			for i, before := range layers[layer-1] {
				net.activate(v[i:i+1], before, layers[layer-1][i:])
			}
		}
		net.affine(v, layer)
		layers[layer] = append([]float64(nil), v...)
	}
	return layers
}

func (net dense) variances(x []float32) []float64 { return net.layerVariances(x)[len(net.weight)-1] }

func (net dense) fill(x, y []float32, row func(int) []float64) {
	const span = 1024 // features, so that a panel stays in cache
	for from := 0; from < net.features; from += span {
		net.addProducts(x, y, from, min(from+span, net.features), row)
	}
	kxx, kyy := net.layerVariances(x), net.layerVariances(y)
	for i := range kxx[0] {
		r := row(i)
		net.affine(r, 0)
		for layer := 1; layer < len(net.weight); layer++ {
			net.activate(r, kxx[layer-1][i], kyy[layer-1])
			net.affine(r, layer)
		}
	}
}

// addProducts adds x_i · y_j, over features from to to-1, to row(i)[j].
// It skips the zeros of x, which are four fifths of an MNIST image.
func (net dense) addProducts(x, y []float32, from, to int, row func(int) []float64) {
	const tall = 512
	d := net.features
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
