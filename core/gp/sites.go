package gp

import (
	"math"

	"simbias/core/vec"
)

// sites is a Gaussian approximation to the posterior, in which label i is
// replaced by an observation of coordinate i with a given mean and precision.
// The methods differ only in how they choose those observations.
//
// With C the prior covariance and T the diagonal matrix of precisions, all the
// algebra goes through B = I + √T C √T, which is well conditioned even when C
// is singular (Rasmussen and Williams 2006, section 3.4.3).
type sites struct {
	*orthant
	prior           []float64 // the diagonal of C: 1, less any noise that a method treats as likelihood
	precision, mean []float64

	root           []float64 // √precision
	chol           cholesky  // of B
	alpha          []float64 // (C + 1/T)⁻¹ mean, so that the posterior mean is C alpha
	factorisations int
	loaded         bool
}

// Precisions stay above minPrecision so that they can be divided by. Past
// maxPrecision rounding in the kernel decides the answer.
const (
	minPrecision = 1e-40
	maxPrecision = 1e14
)

func newSites(p *orthant) *sites {
	vector := func() []float64 { return make([]float64, p.n) }
	s := &sites{orthant: p, prior: vector(), precision: vector(), mean: vector(), root: vector(), alpha: vector()}
	if p.options.Refill == nil {
		s.chol = newCholesky(p.n, p.options.Threads)
	} else {
		s.chol = cholesky{Matrix: p.k.Head(p.n), threads: p.options.Threads}
	}
	if p.options.Progress != nil && p.n > manyLabels {
		expected := fitFlops(p.options.Method, p.n)
		s.chol.meter = &meter{tell: func(flops float64) {
			// The number of sweeps is a guess, so the last tenth only nears its end.
			share := flops / expected
			p.report(min(share, 1-0.1*math.Exp(min(0, 0.9-share))))
		}}
	}
	for i := range s.prior {
		s.prior[i] = 1
	}
	return s
}

// factor brings chol and alpha up to date, and reports whether it could.
func (s *sites) factor() bool {
	s.factorisations++
	gain := make([]float64, s.n)
	for i, t := range s.precision {
		if !(t <= maxPrecision) {
			return false
		}
		s.precision[i] = max(t, minPrecision)
		s.root[i] = math.Sqrt(s.precision[i])
		gain[i] = s.root[i] * s.scale[i]
	}
	s.load(gain, func(i int) float64 { return 1 + s.precision[i]*s.prior[i] })
	if !s.chol.factor() {
		return false
	}
	s.solve(s.alpha, s.mean)
	return true
}

// load fills chol with the kernel, its rows and columns times gain, and a new diagonal.
func (s *sites) load(gain []float64, diagonal func(i int) float64) {
	if s.loaded && s.options.Refill != nil {
		s.options.Refill()
	}
	s.loaded = true
	for i, input := range s.kept {
		from, to := s.k.Row(input), s.chol.Row(i)
		if input != i { // an earlier input was dropped
			for j, other := range s.kept[:i] {
				to[j] = from[other]
			}
			from = to
		}
		vec.Multiply64(to[:i], from, gain[i], gain)
		to[i] = diagonal(i)
	}
}

// solve sets dst to (C + 1/T)⁻¹ x.
func (s *sites) solve(dst, x []float64) {
	for i, r := range s.root {
		dst[i] = r * x[i]
	}
	s.chol.solve(dst)
	for i, r := range s.root {
		dst[i] *= r
	}
}

// posteriorMean is that of coordinate i.
func (s *sites) posteriorMean(i int) float64 { return s.mean[i] - s.alpha[i]/s.precision[i] }

// cavityVariances sets v[i], for i from first to end-1, to the variance of that coordinate given every site but its own.
func (s *sites) cavityVariances(v []float64, first, end int) {
	for at, below := range s.chol.inverseColumnSquares(first, end) {
		i := first + at
		// With b the diagonal of B⁻¹ the answer is (1 - b)/(b T). For a weak site b
		// is nearly 1, so 1 - b is built from terms that never had 1 added to them.
		row := s.chol.Row(i)
		pivot := row[i] * row[i]
		excess := s.precision[i]*s.prior[i] - vec.Dot64(row[:i], row)
		v[i] = (excess/pivot - below) / ((1/pivot + below) * s.precision[i])
	}
}
