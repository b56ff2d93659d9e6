package gp

import "math"

// farTail is where the direct formulas give way to a continued fraction.
const farTail = -5

var logRoot2Pi = math.Log(2*math.Pi) / 2

// phi is Φ, the standard normal distribution function.
func phi(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// logPhi is ln Φ(z), accurate in both tails.
func logPhi(z float64) float64 {
	switch {
	case z > 0:
		return math.Log1p(-phi(-z))
	case z > -30:
		return math.Log(phi(z))
	}
	ratio, _, _ := truncated(z)
	return -z*z/2 - logRoot2Pi - math.Log(ratio)
}

// truncated describes N(z, 1) restricted to positive values: the ratio
// φ(z)/Φ(z) by which its mean has risen, that mean, and its variance.
func truncated(z float64) (ratio, mean, variance float64) {
	if z > farTail {
		ratio = math.Exp(-z*z/2-logRoot2Pi) / phi(z)
		return ratio, z + ratio, 1 - ratio*(z+ratio)
	}
	// Laplace's continued fraction for Mills' ratio gives all three without cancellation.
	var rest float64
	for n := 40.0; n >= 2; n-- {
		rest = n / (rest - z)
	}
	mean = 1 / (rest - z)
	return mean - z, mean, mean * (rest - mean)
}
