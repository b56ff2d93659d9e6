package model

import (
	"math"
	"slices"
)

// Norm is layer normalisation (Ba et al. 2016) of the channels at each place, with no gain or shift.
var Norm = define("norm", func(_ LayerSpec, in Shape) layer { return &norm{layout: layout{in: in, out: in, kernelFlops: 40}} })

// NormEpsilon is added to the variance, so that equal values give zeros.
const NormEpsilon = 1e-5

type norm struct {
	layout
	y, dx, gains buffer
}

func (n *norm) size(input float64) float64 {
	if input > 0x1p55 { // float32 could not hold the sum of squares
		return math.Inf(1)
	}
	return input / math.Sqrt(float64(input*input)+NormEpsilon)
}

func (n *norm) forward(_, x []float32) []float32 {
	y, share := n.y.sized(len(x)), 1/float32(n.in.Channels)
	n.gains = n.gains[:0]
	for z := range slices.Chunk(x, n.in.Channels) {
		var sum, squares float32
		for _, v := range z {
			sum += v
		}
		mean, centred := float32(sum*share), y[:len(z)]
		for i, v := range z {
			centred[i] = v - mean
			squares += float32(centred[i] * centred[i])
		}
		gain := 1 / float32(math.Sqrt(float64(float32(squares*share)+NormEpsilon)))
		for i := range centred {
			centred[i] *= gain
		}
		y, n.gains = y[len(z):], append(n.gains, gain)
	}
	return n.y
}

func (n *norm) backward(_, x, dy, _ []float32, _ bool) []float32 {
	dx, channels := n.dx.sized(len(x)), n.in.Channels
	for place, gain := range n.gains {
		y, d := n.y[place*channels:][:channels], dy[place*channels:][:channels]
		var mean, along float32
		for i, v := range d {
			mean, along = mean+v, along+float32(v*y[i])
		}
		mean, along = mean/float32(channels), along/float32(channels)
		for i, v := range d {
			dx[place*channels+i] = gain * (v - mean - float32(along*y[i]))
		}
	}
	return dx
}

// kernel rests on a wide layer having mean 0 over its units, and their variance.
func (n *norm) kernel(variances Covariances) KernelStep {
	return func(k Covariances, i, first int) Covariances {
		for place, row := range k {
			own := math.Sqrt(variances[place][i] + NormEpsilon)
			for j := range row {
				row[j] /= own * math.Sqrt(variances[place][first+j]+NormEpsilon)
			}
		}
		return k
	}
}
