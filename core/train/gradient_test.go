package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"simbias/core/network"
)

// naiveOutput is the network of one input in float64, written straight from the definitions.
func naiveOutput(net Net, w, x []float64) float64 {
	phi, _ := network.ActivationNamed(net.Activation)
	height, width, channels := net.Height, net.Width, net.Channels
	for l := 0; net.Filters > 0 && l < 4; l++ {
		size, shrink := []int{5, 2, 5, 2}[l], []int{4, 0, 4, 0}[l]
		weights := size * size * channels * net.Filters
		var y []float64
		for top := range height - shrink {
			for left := range width - shrink {
				for f := range net.Filters {
					sum := w[weights+f]
					for k := range size * size * channels {
						r, s, c := top+k/channels/size, left+k/channels%size, k%channels
						if r < height && s < width {
							sum += w[k*net.Filters+f] * x[(r*width+s)*channels+c]
						}
					}
					y = append(y, phi.Value(sum))
				}
			}
		}
		w, x, height, width, channels = w[weights+net.Filters:], y, height-shrink, width-shrink, net.Filters
	}
	for l, units := range append(slices.Clone(net.Hidden), 1) {
		y := slices.Clone(w[len(x)*units:][:units])
		for u := range y {
			for k := range x {
				y[u] += w[k*units+u] * x[k]
			}
			if l < len(net.Hidden) {
				y[u] = phi.Value(y[u])
			}
		}
		w, x = w[(len(x)+1)*units:], y
	}
	return x[0]
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	nets := map[string]Net{
		"perceptron": Dense(5, nil, ""),
		"dense":      Dense(7, []int{19, 1, 10}, ""),
		"sparse":     Dense(9, []int{70, 67}, ""),
		"cnn":        CNN(10, 11, 3, 9),
		"smallest":   CNN(9, 9, 1, 1),
	}
	for name, net := range nets {
		for _, phi := range network.Activations {
			net.Activation = phi.Name
			t.Run(name+"/"+phi.Name, func(t *testing.T) { checkGradients(t, net) })
		}
	}
}

func checkGradients(t *testing.T, net Net) {
	random := rand.New(rand.NewPCG(1, 2))
	dy := []float32{1, -0.5, 2}
	m := newModel(net, len(dy)+1) // a batch that is not full
	m.glorot(random)
	for i := range m.w {
		m.w[i] += 0.1 * random.Float32() // keeps narrow ReLU layers alive, and the biases off 0
	}
	x := make([]float32, len(dy)*m.inputs)
	for i := range x {
		x[i] = max(0, float32(random.NormFloat64())) * 0.3
	}
	w64, x64 := widen(m.w), widen(x)
	objective := func() (sum float64) {
		for i, weight := range dy {
			sum += float64(weight) * naiveOutput(net, w64, x64[i*m.inputs:][:m.inputs])
		}
		return sum
	}
	for i, y := range m.forward(x) {
		if want := naiveOutput(net, w64, x64[i*m.inputs:][:m.inputs]); math.Abs(float64(y)-want) > 1e-4*(1+math.Abs(want)) {
			t.Fatalf("output %d is %v, want %v", i, y, want)
		}
	}

	// The first and last elements of a part are always checked: they are a weight and a bias.
	check := func(what string, part int, got []float32, variables []float64) {
		const h = 1e-6
		largest := float64(max(slices.Max(got), -slices.Min(got)))
		if largest == 0 {
			t.Errorf("%s %d: the gradient is all 0, which tests nothing", what, part)
		}
		for _, i := range append(random.Perm(len(got))[:min(len(got), 25)], 0, len(got)-1) {
			variables[i] += h
			above := objective()
			variables[i] -= 2 * h
			below := objective()
			variables[i] += h
			if want := (above - below) / (2 * h); math.Abs(float64(got[i])-want) > 1e-3*largest+1e-8 {
				t.Errorf("%s %d, element %d: the gradient is %v, want %v", what, part, i, got[i], want)
			}
		}
	}
	check("input", 0, m.inputGradient(dy), x64)
	dw := make([]float32, len(m.w))
	m.addGradient(dy, dw)
	for l := range m.layers {
		if part := m.share(dw, l); len(part) > 0 {
			check("layer", l, part, w64[m.starts[l]:])
		}
	}

	m.addGradient(dy, m.w)
	for i, w := range m.w {
		if want := w64[i] + float64(dw[i]); math.Abs(float64(w)-want) > 1e-4*(1+math.Abs(want)) {
			t.Fatalf("a step straight into parameter %d gives %v, want %v", i, w, want)
		}
	}
}

func TestCrossEntropyAndItsSlope(t *testing.T) {
	for _, output := range []float64{-100, -31, -3, 0, 0.5, 29, 100} {
		for _, label := range []bool{false, true} {
			loss, slope := crossEntropy(output, label)
			want := math.Log(1 + math.Exp(output))
			if label {
				want = math.Log(1 + math.Exp(-output))
			}
			above, _ := crossEntropy(output+1e-5, label)
			below, _ := crossEntropy(output-1e-5, label)
			if math.Abs(loss-want) > 1e-9 || math.Abs(slope-(above-below)/2e-5) > 1e-6 {
				t.Errorf("output %v, label %v: loss %v and slope %v", output, label, loss, slope)
			}
		}
	}
}
