package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	nets := map[string]Design{"perceptron": fc("relu", 5), "cnn": cnn(Shape{10, 11, 3}, 9), "smallest": cnn(Shape{9, 9, 1}, 1)}
	for _, phi := range Activations {
		if phi.Slope == nil {
			continue
		}
		nets["dense/"+phi.Name], nets["sparse/"+phi.Name] = fc(phi.Name, 7, 19, 1, 10), fc(phi.Name, 9, 70, 67)
	}
	for _, d := range append(linked(fc("tanh", 5, 9, 9, 9)), linked(fc("relu", 5, 70, 70))...) {
		nets[fmt.Sprintf("%s/residual=%v/norm=%v", d.Activation, d.Residual, d.Norm)] = d
	}
	for name, net := range nets {
		t.Run(name, func(t *testing.T) { checkGradients(t, net) })
	}
}

func checkGradients(t *testing.T, net Design) {
	random := rand.New(rand.NewPCG(1, 2))
	dy := []float32{1, -0.5, 2}
	m, inputs := New(net.Spec()), net.Inputs.Len()
	m.Fill(func(b Block) float32 {
		if b.Bias || b.Columns == 1 {
			return 0.1 + 0.2*random.Float32() // keeps narrow ReLU layers alive
		}
		return float32(b.Deviation * random.NormFloat64())
	})
	x := make([]float32, len(dy)*inputs)
	for i := range x {
		x[i] = max(0, float32(random.NormFloat64())) * 0.3
	}
	w64, x64 := widen(m.W), widen(x)
	objective := func() (sum float64) {
		for i, weight := range dy {
			sum += float64(weight) * naiveOutput(net, w64, x64[i*inputs:][:inputs])
		}
		return sum
	}
	for i, y := range m.Forward(x) {
		if want := naiveOutput(net, w64, x64[i*inputs:][:inputs]); math.Abs(float64(y)-want) > 1e-4*(1+math.Abs(want)) {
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
	check("input", 0, m.InputGradient(dy), x64)
	dw := make([]float32, len(m.W))
	m.AddGradient(dy, dw)
	for l := range m.chain.layers {
		if part := m.chain.share(dw, l); len(part) > 0 {
			check("layer", l, part, w64[m.chain.starts[l]:])
		}
	}

	m.AddGradient(dy, m.W)
	for i, w := range m.W {
		if want := w64[i] + float64(dw[i]); math.Abs(float64(w)-want) > 1e-4*(1+math.Abs(want)) {
			t.Fatalf("a step straight into parameter %d gives %v, want %v", i, w, want)
		}
	}
}
