package model

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestCovariancesMatchQuadrature(t *testing.T) {
	for _, a := range Activations {
		layer := Spec{Inputs: Domain{Shape: Flat(1)}, Layers: []LayerSpec{{Kind: Elementwise, Activation: a.Name}}}
		for _, variance := range []float64{1e-6, 1, 100, 1e12} {
			if a.Name == "sin" && variance > 1 {
				continue // the quadrature cannot follow it
			}
			for _, c := range []float64{-0.9, 0.2, 0.999, 1} {
				kxy := 2 * c * variance
				want := integrateCovariance(a.Value, variance, kxy, 4*variance)
				if got := layer.Kernel(Covariances{{variance, 4 * variance}})(Covariances{{kxy}}, 0, 1)[0][0]; !(math.Abs(got-want) <= 2e-6*math.Abs(want)) {
					t.Errorf("%s at variance %g and correlation %g: %g, want %g", a.Name, variance, c, got, want)
				}
			}
		}
	}
}

// pairKernel returns the variance of the output on the first of two inputs, and that of the two outputs' difference.
func pairKernel(s Spec, x []float32) (variance, distance float64) {
	squares, products := make(Covariances, s.Inputs.places()), make(Covariances, s.Inputs.places())
	for place := range squares {
		squares[place], products[place] = make([]float64, 2), make([]float64, 1)
		for c, n := 0, s.Inputs.Channels; c < n; c++ {
			a, b := float64(x[place*n+c]), float64(x[s.Inputs.Len()+place*n+c])
			squares[place][0], squares[place][1] = squares[place][0]+a*a/float64(n), squares[place][1]+b*b/float64(n)
			products[place][0] += a * b / float64(n)
		}
	}
	step := s.Kernel(squares)
	own := step.Diagonal(squares)[0]
	return own[0], own[0] + own[1] - 2*step(products, 0, 1)[0][0]
}

// checkWide compares a kernel with finite networks. Their last layer is averaged exactly, given its inputs.
func checkWide(t *testing.T, d Design, x []float32, nets int) {
	s, random := d.Spec(), rand.New(rand.NewPCG(5, 6))
	net, last := New(s), s.Layers[len(s.Layers)-1]
	var variances, distances []float64
	for range nets {
		net.draw(random).Forward(x)
		features := widen(net.chain.inputs[len(s.Layers)-1])
		var squares, gaps float64
		for i, a := range features[:len(features)/2] {
			gap := a - features[len(features)/2+i]
			squares, gaps = squares+a*a, gaps+gap*gap
		}
		variances, distances = append(variances, last.Bias*last.Bias+last.Weight*last.Weight*squares), append(distances, last.Weight*last.Weight*gaps)
	}
	variance, distance := pairKernel(s, x)
	for want, samples := range map[float64][]float64{variance: variances, distance: distances} {
		// Finite width leaves a bias of a per cent or two.
		if mean, sd := stat.MeanStdDev(samples, nil); !(math.Abs(mean-want) <= 4*sd/math.Sqrt(float64(nets))+0.02*want) {
			t.Errorf("%+v: finite networks give %g, and the kernel %g", d, mean, want)
		}
	}
}

func TestKernelsMatchWideNetworks(t *testing.T) {
	for _, a := range Activations {
		checkWide(t, fc(a.Name, 3, 200, 200), []float32{1, 0, 0.5, -0.3, 1, 1}, 100)
	}
	for _, d := range append(linked(fc("relu", 3, 200, 200, 200)), linked(fc("tanh", 3, 200, 200, 200))...) {
		checkWide(t, d, []float32{1, 0, 0.5, -0.3, 1, 1}, 100)
	}
	images, random := make([]float32, 2*10*9*2), rand.New(rand.NewPCG(1, 2))
	for i := range images {
		images[i] = random.Float32()
	}
	checkWide(t, cnn(Shape{10, 9, 2}, 48), images, 100)
}
