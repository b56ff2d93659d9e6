package vec

import (
	"cmp"
	"math"
	"slices"
	"testing"
)

func TestActivationsMatchTwinsAndMath(t *testing.T) {
	points := []float32{0, math.MaxFloat32, -math.MaxFloat32}
	for x := float32(1e-30); x < 1e30; x *= 1.003 {
		points = append(points, x, -x)
	}
	for _, c := range []struct {
		name         string
		apply, plain func([]float32)
		exact        func(float64) float64
		slack        float64 // as a share of the input, where the error is not relative to the output
	}{
		{"relu", Rectify, rectifyPlain, func(x float64) float64 { return max(x, 0) }, 0},
		{"tanh", Tanh, func(x []float32) { sCurvePlain(&tanhCurve, x) }, math.Tanh, 0},
		{"erf", Erf, func(x []float32) { sCurvePlain(&erfCurve, x) }, math.Erf, 0},
		{"leaky", Leak, leakPlain, func(x float64) float64 { return max(x, x/10) }, 0},
		{"sign", Sign, signPlain, func(x float64) float64 { return float64(cmp.Compare(x, 0)) }, 0},
		{"sin", Sin, sinPlain, math.Sin, 2e-7},
		{"gelu", Gelu, geluPlain, func(x float64) float64 { return x * math.Erfc(-x/math.Sqrt2) / 2 }, 2e-6},
	} {
		points := slices.DeleteFunc(slices.Clone(points), func(x float32) bool { return c.name == "sin" && max(x, -x) > 1<<23 })
		want := slices.Clone(points)
		c.plain(want)
		for i, x := range points {
			if exact := c.exact(float64(x)); !(math.Abs(float64(want[i])-exact) <= 5e-7*math.Abs(exact)+c.slack*math.Abs(float64(x))) {
				t.Fatalf("%s(%v) = %v, want %v", c.name, x, want[i], exact)
			}
		}
		for _, n := range []int{0, 1, 15, 16, 33, 64, len(points)} {
			got := slices.Clone(points)
			c.apply(got[:n])
			requireSameBits(t, c.name, got, slices.Concat(want[:n], points[n:]))
		}
	}
}

func TestDecay(t *testing.T) {
	for x := float32(0); x < 100; x += 0.0137 {
		if got, want := float64(Decay(x)), math.Exp(-float64(x)); !(math.Abs(got-want) <= 1e-5*want+1e-34) {
			t.Fatalf("Decay(%v) = %v, want %v", x, got, want)
		}
	}
}
