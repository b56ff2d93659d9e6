package sample

import (
	"math"
	"math/bits"
	"testing"

	"simbias/core/boolfn"
	"simbias/core/model"
)

// The kernel must be what the prior's own variances give, layer by layer.
func TestWideKernelFollowsThePrior(t *testing.T) {
	for _, query := range []string{"preset=1&shape=4,9,3,1", "preset=2&shape=4,40,40,1", "preset=4&shape=4,20,20,20,1", "preset=5&shape=4,6,1&activation=erf", "preset=3&shape=4,40,3,1"} {
		r := priorOf(resolve(t, query))
		matrix, err := r.wideKernel()
		if err != nil {
			t.Fatal(err)
		}
		covariance := model.ActivationNamed(r.Activation).Covariance
		variances := func(fanIn int) (weight, bias float64) {
			divisor := map[bool]float64{false: 1, true: float64(fanIn)}
			return r.SigmaW * r.SigmaW / divisor[r.WeightFanIn], r.SigmaB * r.SigmaB / divisor[r.BiasFanIn]
		}
		for pair := range 16 * 16 {
			x, y := uint(pair/16), uint(pair%16)
			weight, bias := variances(4)
			dot := func(both uint) float64 { return bias + weight*float64(bits.OnesCount(both)) }
			xx, xy, yy := dot(x), dot(x&y), dot(y)
			for _, width := range r.Hidden {
				weight, bias = variances(width)
				weight *= float64(width)
				xx, xy, yy = bias+weight*covariance(xx, xx, xx), bias+weight*covariance(xx, xy, yy), bias+weight*covariance(yy, yy, yy)
			}
			if got := matrix.At(int(x), int(y)); math.Abs(got/xy-1) > 1e-6 {
				t.Fatalf("%s: K(%d, %d) = %g, want %g", query, x, y, got, xy)
			}
		}
	}
}

// With one input there are two labels, whose probability has a closed form in the kernel.
func TestWideKernelPredictsSampledNetworks(t *testing.T) {
	const draws = 20000
	for _, query := range []string{"preset=3&shape=1,300,1&activation=tanh&inputs=pm1&sigma-w=2", "preset=4&shape=1,300,1&sigma-b=1"} {
		matrix, err := priorOf(resolve(t, query)).wideKernel()
		if err != nil {
			t.Fatal(err)
		}
		want := math.Acos(matrix.At(0, 1)/math.Sqrt(matrix.At(0, 0)*matrix.At(1, 1))) / math.Pi
		if got := float64(resultOf(t, query+"&draws=20000").Ones[1]) / draws; math.Abs(got-want) > 5*math.Sqrt(want*(1-want)/draws) {
			t.Errorf("%s: the two outputs differ in %g of the draws, want %g", query, got, want)
		}
	}
}

func TestWideLimitSaysWhenItDoesNotApply(t *testing.T) {
	for _, query := range []string{"preset=perceptron", "shape=11,4,1", "sigma-b=0", "sigma-w=0", "preset=3&sigma-w=1e-60"} {
		r := priorOf(resolve(t, query))
		f, _ := boolfn.ParseTarget("!x1", r.inputs())
		if got := wideLimitOf(r, f); got.whyNot == "" {
			t.Errorf("%s: ln P = %g", query, got.logP)
		}
	}
}
