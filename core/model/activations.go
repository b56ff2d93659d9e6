package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"simbias/core/vec"
)

// An Activation is everything that the sampler, the trainer and the kernels
// need to know about a nonlinearity. A new one is one more entry in Activations.
type Activation struct {
	Name string
	// Value and Slope are the function and its derivative, which is nil if it is of no use for training.
	Value, Slope func(x float64) float64
	// Apply is Value on every element, in place, with the same bits on every machine.
	Apply func(x []float32)
	// Covariance is E[φ(u)φ(v)] for centred Gaussian u and v with variances p ≤ q and covariance k.
	Covariance func(p, k, q float64) float64
	// Homogeneous says that φ(cx) = cφ(x) for c > 0, so that scaling a layer changes no sign.
	Homogeneous bool

	// straight marks a Value that is made of straight lines, and so rounds alike on every machine.
	straight bool
	// reach, if not 0, is the typical input past which float32 no longer tells what the output is.
	reach float64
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
	{
		Name: "leaky", Apply: vec.Leak, Homogeneous: true, straight: true,
		Value:      func(x float64) float64 { return max(x, x/10) },
		Slope:      func(x float64) float64 { return 0.1 + 0.9*heaviside(x) },
		Covariance: func(p, k, q float64) float64 { return k/10 + 0.81*arcCosine(p, k, q) },
	},
	{
		Name: "gelu", Apply: vec.Gelu,
		Value: func(x float64) float64 { return x * distuv.UnitNormal.CDF(x) },
		Slope: func(x float64) float64 { return distuv.UnitNormal.CDF(x) + x*distuv.UnitNormal.Prob(x) },
		Covariance: func(p, k, q float64) float64 {
			// With B = (1+p)(1+q) and D = B - k², in a form that neither overflows nor cancels.
			root := math.Sqrt(1+p) * math.Sqrt(1+q)
			cos, both := k/root, p/(1+p)*(q/(1+q))
			sin := math.Sqrt(max(0, both-cos*cos) + (1+p+q)/root/root)
			return k/4 + (k*math.Atan2(cos, sin)+cos*cos/(root*sin)+both*root*sin)/(2*math.Pi)
		},
	},
	{
		Name: "sin", Apply: vec.Sin, Value: math.Sin, Slope: math.Cos, reach: 0x1p21,
		Covariance: func(p, k, q float64) float64 {
			return math.Copysign(math.Exp(min(0, math.Abs(k)-(p+q)/2))*math.Expm1(-2*math.Abs(k))/2, k)
		},
	},
	{
		Name: "sign", Apply: vec.Sign, straight: true,
		Value: func(x float64) float64 { return heaviside(x) - heaviside(-x) },
		Covariance: func(p, k, q float64) float64 {
			if p == 0 {
				return 0
			}
			return arcSine(k / p * math.Sqrt(p/q)) // exactly 1 for equal inputs
		},
	},
	{
		Name: "linear", Apply: func([]float32) {}, Homogeneous: true, straight: true, kernelFlops: 10,
		Value:      func(x float64) float64 { return x },
		Slope:      func(float64) float64 { return 1 },
		Covariance: func(_, k, _ float64) float64 { return k },
	},
}

// ActivationNamed returns the entry of Activations with that name, which must exist.
func ActivationNamed(name string) *Activation {
	return &Activations[slices.IndexFunc(Activations, func(a Activation) bool { return a.Name == name })]
}

// Rectifier reports whether this is max(x, 0), for which there are faster paths.
func (a *Activation) Rectifier() bool { return a.Name == "relu" }

// Bend describes a homogeneous activation as rise·max(x, 0) + below·x.
func (a *Activation) Bend() (rise, below float64) { return a.Slope(1) - a.Slope(-1), a.Slope(-1) }

// Linear reports whether this is one straight line through 0.
func (a *Activation) Linear() bool { return a.Homogeneous && a.Slope(-1) == a.Slope(1) }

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
