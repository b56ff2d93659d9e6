package model

import (
	"math"
	"slices"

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
	// Covariance is E[φ(u)φ(v)] for centred Gaussian u and v with variances p ≤ q and covariance k.
	Covariance func(p, k, q float64) float64
	// Homogeneous says that φ(cx) = cφ(x) for c > 0, so that scaling a layer changes no sign.
	Homogeneous bool

	// straight marks a Value that is made of straight lines, and so rounds alike on every machine.
	straight bool
	// kernelFlops is the cost of Covariance, where that is not the usual one.
	kernelFlops float64
}

// Activations lists the nonlinearities on offer, the default first.
var Activations = []Activation{
	{
		Name: "relu", Apply: vec.Rectify, Homogeneous: true, straight: true, kernelFlops: 150,
		Value:      func(x float64) float64 { return max(x, 0) },
		Slope:      heaviside,
		Covariance: arcCosine,
	},
	{
		Name: "tanh", Apply: vec.Tanh, Value: math.Tanh, kernelFlops: 8000,
		Slope:      func(x float64) float64 { t := math.Tanh(x); return 1 - t*t },
		Covariance: erfMixture(math.Tanh),
	},
	{
		Name: "erf", Apply: vec.Erf, Value: math.Erf,
		Slope: func(x float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) },
		// Williams (1997).
		Covariance: func(p, k, q float64) float64 { return arcSine(2 * k / (math.Sqrt(1+2*p) * math.Sqrt(1+2*q))) },
	},
}

// ActivationNamed returns the entry of Activations with that name, which must exist.
func ActivationNamed(name string) *Activation {
	return &Activations[slices.IndexFunc(Activations, func(a Activation) bool { return a.Name == name })]
}

// Rectifier reports whether this is max(x, 0), for which there are faster paths.
func (a *Activation) Rectifier() bool { return a.Name == "relu" }

func heaviside(x float64) float64 {
	if x > 0 {
		return 1
	}
	return 0
}

// arcCosine is ReLU's covariance (Cho and Saul 2009).
func arcCosine(p, k, q float64) float64 {
	scale := math.Sqrt(p) * math.Sqrt(q)
	if scale == 0 {
		return 0
	}
	cos := max(-1, min(1, k/scale))
	return scale * (math.Sqrt(1-cos*cos) + math.Acos(-cos)*cos) / (2 * math.Pi)
}

// arcSine is the covariance of the signs of two Gaussians with that correlation.
func arcSine(correlation float64) float64 {
	return 2 / math.Pi * math.Asin(max(-1, min(1, correlation)))
}
