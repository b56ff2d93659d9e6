package vec

import (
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
	}{
		{"relu", Rectify, rectifyPlain, func(x float64) float64 { return max(x, 0) }},
		{"tanh", Tanh, func(x []float32) { sCurvePlain(&tanhCurve, x) }, math.Tanh},
		{"erf", Erf, func(x []float32) { sCurvePlain(&erfCurve, x) }, math.Erf},
	} {
		want := slices.Clone(points)
		c.plain(want)
		for i, x := range points {
			if exact := c.exact(float64(x)); !(math.Abs(float64(want[i])-exact) <= 5e-7*math.Abs(exact)) {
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
