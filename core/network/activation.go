package network

import (
	"math"

	"simbias/core/vec"
)

// An Activation is everything that the sampler, the trainer and the kernels
// need to know about a nonlinearity. A new one is one more entry in Activations.
type Activation struct {
	Name string
	// Value and Slope are the function and its derivative.
	Value, Slope func(x float64) float64
	// Apply is Value on every element, in place, with the same bits on every machine.
	Apply func(x []float32)
	// Covariance is E[φ(u)φ(v)] for centred Gaussian u and v with the given
	// variances and covariance. Where it is nil the kernel uses quadrature.
	Covariance func(kxx, kxy, kyy float64) float64
	// Rectifier marks max(x, 0), for which there are faster paths.
	Rectifier bool
}

// Activations lists the nonlinearities on offer, the default first.
var Activations = []Activation{
	{
		Name:      "relu",
		Rectifier: true,
		Apply:     vec.Rectify,
		Value:     func(x float64) float64 { return max(x, 0) },
		Slope: func(x float64) float64 {
			if x > 0 {
				return 1
			}
			return 0
		},
		// Cho and Saul (2009).
		Covariance: func(kxx, kxy, kyy float64) float64 {
			scale := math.Sqrt(kxx) * math.Sqrt(kyy)
			if scale == 0 {
				return 0
			}
			cos := max(-1, min(1, kxy/scale))
			return scale * (math.Sqrt(1-cos*cos) + math.Acos(-cos)*cos) / (2 * math.Pi)
		},
	},
	{
		Name:  "tanh",
		Apply: vec.Tanh,
		Value: math.Tanh,
		Slope: func(x float64) float64 { t := math.Tanh(x); return 1 - t*t },
	},
	{
		Name:  "erf",
		Apply: vec.Erf,
		Value: math.Erf,
		Slope: func(x float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) },
		// Williams (1997).
		Covariance: func(kxx, kxy, kyy float64) float64 {
			sin := 2 * kxy / (math.Sqrt(1+2*kxx) * math.Sqrt(1+2*kyy))
			return 2 / math.Pi * math.Asin(max(-1, min(1, sin)))
		},
	},
}

// ActivationNamed returns the entry of Activations with that name.
func ActivationNamed(name string) (Activation, bool) {
	for _, a := range Activations {
		if a.Name == name {
			return a, true
		}
	}
	return Activation{}, false
}
