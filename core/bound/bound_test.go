package bound

import (
	"math"
	"testing"
)

func TestKnownValues(t *testing.T) {
	for _, c := range []struct {
		what              string
		got, want, within float64
	}{
		{"the NumPy reference on 1,000 MNIST images", PACBayes(-381.611, 1000, DefaultDelta), 0.32736, 1e-5},
		{"the paper's CNN on 10,000 MNIST images", Authors(-1415.6, 10000, DefaultDelta), 0.1343, 1e-4},
		{"no bias, in the limit", Unbiased(1e9, DefaultDelta), 0.5, 1e-6},
		{"2^90 hypotheses", FiniteClass(90*math.Ln2, 50, DefaultDelta), 2 * math.Ln2, 1e-12},
		{"one example", PACBayes(-1, 1, DefaultDelta), 1, 0},
		{"impossible labels", PACBayes(math.Inf(-1), 100, DefaultDelta), 1, 0},
	} {
		if !(math.Abs(c.got-c.want) <= c.within) {
			t.Errorf("%s: got %v, want %v", c.what, c.got, c.want)
		}
	}
}
