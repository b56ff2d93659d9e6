package gp

import (
	"math"

	"simbias/core/network"
	"simbias/core/vec"
)

// A covariance is E[φ(u)φ(v)] for centred Gaussians u and v.
type covariance func(kxx, kxy, kyy float64) float64

// numericalCovariance serves an activation that has no closed form. A sigmoid
// such as tanh is projected once onto a few error functions, whose covariances
// are known at any variance. Anything else is integrated pair by pair.
func numericalCovariance(a network.Activation) covariance {
	if mix, ok := fitErfMixture(a.Value); ok {
		return mix.covariance()
	}
	return func(kxx, kxy, kyy float64) float64 { return integrateCovariance(a.Value, kxx, kxy, kyy) }
}

const (
	mixtureTerms     = 12
	mixtureTolerance = 1e-7
)

// An erfMixture is the function Σ weight[j] erf(slope[j] x).
type erfMixture struct{ weight, slope [mixtureTerms]float64 }

// fitErfMixture is a least-squares fit, and reports whether it is within mixtureTolerance.
func fitErfMixture(value func(float64) float64) (mix erfMixture, ok bool) {
	const points = 161
	sample := func(f func(float64) float64) []float64 {
		values := make([]float64, points)
		for i := range values {
			values[i] = f(math.Sinh(float64(i-points/2) / 20))
		}
		return values
	}
	// Modified Gram-Schmidt, with the target as the last column.
	var columns [mixtureTerms + 1][]float64
	for j := range mix.slope {
		mix.slope[j] = 0.23 * math.Pow(1.23, float64(j))
		columns[j] = sample(func(x float64) float64 { return math.Erf(mix.slope[j] * x) })
	}
	columns[mixtureTerms] = sample(value)
	var share [mixtureTerms][mixtureTerms + 1]float64
	for j, q := range columns[:mixtureTerms] {
		for later := j + 1; later <= mixtureTerms; later++ {
			share[j][later] = vec.Dot64(q, columns[later]) / vec.Dot64(q, q)
			for i := range q {
				columns[later][i] -= share[j][later] * q[i]
			}
		}
	}
	for j := mixtureTerms - 1; j >= 0; j-- {
		mix.weight[j] = share[j][mixtureTerms] - vec.Dot64(mix.weight[j+1:], share[j][j+1:])
	}
	for _, residual := range columns[mixtureTerms] {
		if !(math.Abs(residual) <= mixtureTolerance) {
			return mix, false
		}
	}
	return mix, true
}

// covariance sums the formula of Williams (1997) over pairs of terms.
func (mix erfMixture) covariance() covariance {
	const pairs = (mixtureTerms*mixtureTerms + vec.ArcsineBlock - 1) / vec.ArcsineBlock * vec.ArcsineBlock
	var weights, sines [pairs]float64
	for at := range mixtureTerms * mixtureTerms {
		weights[at] = 2 / math.Pi * mix.weight[at/mixtureTerms] * mix.weight[at%mixtureTerms]
	}
	return func(kxx, kxy, kyy float64) float64 {
		var gx, gy [mixtureTerms]float64
		for j, a := range &mix.slope {
			width := 0.5 / (a * a)
			gx[j], gy[j] = kxy/math.Sqrt(width+kxx), 1/math.Sqrt(width+kyy)
		}
		for j, x := range &gx {
			row := (*[mixtureTerms]float64)(sines[j*mixtureTerms:])
			for l, y := range &gy {
				row[l] = x * y
			}
		}
		vec.Arcsines(sines[:])
		return vec.Dot64(weights[:], sines[:])
	}
}

// integrateCovariance is slow and general. In polar coordinates the kinks and
// steps of an activation at 0 fall on four angles, between which the tanh-sinh
// rule applies; the radius takes the trapezoid rule on its logarithm.
func integrateCovariance(value func(float64) float64, kxx, kxy, kyy float64) float64 {
	const angleStep, radiusStep = 1.0 / 12, 0.2
	sx, sy, t := math.Sqrt(kxx), math.Sqrt(kyy), 0.0
	if sx*sy > 0 {
		t = math.Acos(max(-1, min(1, kxy/(sx*sy))))
	}
	var sum float64
	for _, arc := range [][2]float64{{0, t}, {t, math.Pi}} {
		middle, half := (arc[0]+arc[1])/2, (arc[1]-arc[0])/2
		for i := -36; i <= 36; i++ {
			s := float64(i) * angleStep
			inner := math.Pi / 2 * math.Sinh(s)
			angle := middle + half*math.Tanh(inner)
			weight := half * math.Pi / 2 * math.Cosh(s) / math.Pow(math.Cosh(inner), 2)
			u, v := sx*math.Sin(angle), sy*math.Sin(angle-t)
			for r := 8.0; r > 1e-5; r *= math.Exp(-radiusStep) {
				sum += weight * r * r * math.Exp(-r*r/2) * (value(r*u)*value(r*v) + value(-r*u)*value(-r*v))
			}
		}
	}
	return sum * angleStep * radiusStep / (2 * math.Pi)
}

// expectNormal calls add with the nodes and weights of a rule for E f(x), where
// x is N(mean, sd²) and f bends on a scale of 1 near 0, however large sd is.
func expectNormal(mean, sd float64, add func(x, weight float64)) {
	const reach = 7.5
	// Five-point Gauss-Legendre, on panels no wider than either scale.
	nodes := [...]float64{0, 0.5384693101056831, -0.5384693101056831, 0.906179845938664, -0.906179845938664}
	weights := [...]float64{0.5688888888888889, 0.4786286704993665, 0.4786286704993665, 0.2369268850561891, 0.2369268850561891}
	for z := -reach; z < reach; {
		half := max(min(1, (1+math.Abs(mean+sd*z)/2)/sd), 1e-12) / 2
		for i, node := range nodes {
			at := z + half*(1+node)
			add(mean+sd*at, half*weights[i]*math.Exp(-at*at/2-logRoot2Pi))
		}
		z += 2 * half
	}
}
