package training

import (
	"math"
	"testing"
)

func TestCorrelation(t *testing.T) {
	if r := Correlation([]float64{1, 2, 3}, []float64{1, 3, 2}); r == nil || math.Abs(*r-0.5) > 1e-12 {
		t.Errorf("r = %s, want 0.5", Written(r))
	}
	for _, y := range [][]float64{{}, {1, 2}, {0.1, 0.1, 0.1}} {
		if r := Correlation([]float64{1, 2, 3}[:len(y)], y); r != nil {
			t.Errorf("with y = %v, r = %v, which is not defined", y, *r)
		}
	}
}
