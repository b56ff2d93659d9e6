package vec

import "math"

// Rectify replaces each x by max(x, 0).
func Rectify(x []float32) {
	for i := range x {
		x[i] = max(x[i], 0)
	}
}

// Tanh replaces each x by its hyperbolic tangent.
func Tanh(x []float32) {
	for i := range x {
		x[i] = float32(math.Tanh(float64(x[i])))
	}
}

// Erf replaces each x by its error function.
func Erf(x []float32) {
	for i := range x {
		x[i] = float32(math.Erf(float64(x[i])))
	}
}
