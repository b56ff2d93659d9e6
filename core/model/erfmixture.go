package model

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/mat"

	"simbias/core/vec"
)

// erfMixture returns the covariance of a sigmoid that has no closed form. The sigmoid is projected
// once onto a few error functions, whose covariances are known at any variance (Williams 1997).
func erfMixture(sigmoid func(float64) float64) func(p, k, q float64) float64 {
	const terms, points = 12, 161
	const pairs = (terms*terms + vec.ArcsineBlock - 1) / vec.ArcsineBlock * vec.ArcsineBlock
	var slopes [terms]float64
	for j := range slopes {
		slopes[j] = 0.23 * math.Pow(1.23, float64(j))
	}
	weights := sync.OnceValue(func() []float64 {
		basis, target, mix := mat.NewDense(points, terms, nil), mat.NewVecDense(points, nil), new(mat.VecDense)
		for i := range points {
			x := math.Sinh(float64(i-points/2) / 20)
			target.SetVec(i, sigmoid(x))
			for j, slope := range slopes {
				basis.Set(i, j, math.Erf(slope*x))
			}
		}
		_ = mix.SolveVec(basis, target) // the basis is fixed, and has full rank
		products := make([]float64, pairs)
		for at := range terms * terms {
			products[at] = 2 / math.Pi * mix.AtVec(at/terms) * mix.AtVec(at%terms)
		}
		return products
	})
	return func(p, k, q float64) float64 {
		var gx, gy [terms]float64
		for j, a := range &slopes {
			width := 0.5 / (a * a)
			gx[j], gy[j] = k/math.Sqrt(width+p), 1/math.Sqrt(width+q)
		}
		var sines [pairs]float64
		for j, x := range &gx {
			row := (*[terms]float64)(sines[j*terms:])
			for l, y := range &gy {
				row[l] = x * y
			}
		}
		vec.Arcsines(sines[:])
		return vec.Dot64(weights(), sines[:])
	}
}
