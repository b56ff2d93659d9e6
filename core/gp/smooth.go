package gp

import (
	"gonum.org/v1/gonum/integrate/quad"

	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// smoothLikelihood splits each coordinate into a latent part, whose variance it
// leaves in s.prior, and independent noise, whose standard deviation it returns.
// A step on the sum is then a probit on the latent part.
//
// With the probit likelihood the noise is its own. With the step likelihood it
// is borrowed from the kernel: for ε below the smallest eigenvalue, C - εI is
// a covariance too, and adding the noise back gives C. So P(U) is unchanged.
func (s *sites) smoothLikelihood() ([]float64, error) {
	sd := make([]float64, s.n)
	var borrowed float64
	if s.noise == 0 {
		if borrowed = s.spareVariance(); borrowed == 0 {
			return nil, notConverged(s.options.Method, ErrSharp)
		}
	}
	for i, scale := range s.scale {
		noise := borrowed + s.noise*scale*scale
		s.prior[i], sd[i] = max(1-noise, 0), math.Sqrt(noise)
	}
	return sd, nil
}

// spareVariance is a little less than the smallest eigenvalue of C, found by
// inverse iteration and confirmed by a factorisation, or 0 if C is singular.
func (s *sites) spareVariance() float64 {
	definite := func(less float64) bool {
		s.load(s.scale, func(int) float64 { return 1 - less })
		return s.chol.factor()
	}
	if !definite(0) {
		return 0
	}
	x := make([]float64, s.n)
	for i := range x {
		x[i] = math.Sin(float64(i*i + 1))
	}
	for range 30 {
		floats.Scale(1/floats.Norm(x, 2), x)
		s.chol.solve(x)
	}
	for spare := 0.9 / floats.Norm(x, 2); spare > 1e-13; spare *= 0.7 {
		if definite(spare) {
			return spare
		}
	}
	return 0
}

// laplace finds the posterior's mode by Newton's method, and fits a Gaussian
// there (Rasmussen and Williams 2006, algorithm 3.1).
func laplace(s *sites) (Result, error) {
	sd, err := s.smoothLikelihood()
	if err != nil {
		return Result{}, err
	}
	f, alpha := make([]float64, s.n), make([]float64, s.n) // f = C alpha
	toward := func(i int, step float64) (float64, float64) {
		return f[i] + step*(s.posteriorMean(i)-f[i]), alpha[i] + step*(s.alpha[i]-alpha[i])
	}
	objective := func(step float64) (sum float64) {
		for i := range f {
			f, alpha := toward(i, step)
			sum += logPhi(f/sd[i]) - f*alpha/2
		}
		return sum
	}
	last := math.Inf(1)
	for iteration := range maxSweeps {
		for i := range f {
			ratio, cut, _ := truncated(f[i] / sd[i])
			s.blend(i, 0, ratio*cut/(sd[i]*sd[i]), f[i]+sd[i]/cut)
		}
		if !s.factor() {
			break
		}
		var moved float64
		for i := range f {
			moved = max(moved, math.Abs(s.posteriorMean(i)-f[i])/(sd[i]+math.Abs(f[i])))
		}
		now, step := objective(0), 1.0
		// Near the mode each step is far shorter than the last, until rounding takes over.
		if moved < 1e-6 || moved < 1e-3 && moved > last/2 {
			return Result{LogP: now - s.chol.halfLogDet()}, nil
		}
		last = moved
		for moved > 1e-2 && step > 1e-3 && objective(step) < now {
			step /= 2
		}
		for i := range f {
			f[i], alpha[i] = toward(i, step)
		}
		s.report(1 - math.Pow(0.85, float64(iteration+1)))
	}
	return Result{}, notConverged(Laplace, ErrSharp)
}

// variational maximises the evidence lower bound over Gaussians (Opper and
// Archambeau 2009) by natural-gradient steps. Every iterate is a true lower bound.
func variational(s *sites) (Result, error) {
	sd, err := s.smoothLikelihood()
	if err != nil {
		return Result{}, err
	}
	for i := range sd {
		s.precision[i], s.mean[i] = 0.5/(sd[i]*sd[i]), 1.25*sd[i]
	}
	var from, to struct{ precision, mean []float64 }
	best, step, quiet := math.Inf(-1), 1.0, 0
	for iteration := range 5 * maxSweeps {
		if !s.factor() {
			break
		}
		bound, precision, mean := s.lowerBound(sd)
		if quiet++; !(math.Abs(bound-best) < 1e-4*step) {
			quiet = 0
		}
		if quiet == 2 {
			return Result{LogP: max(bound, best)}, nil
		}
		if bound > best {
			best, step = bound, min(1.2*step, 1)
			from.precision, from.mean = slices.Clone(s.precision), slices.Clone(s.mean)
			to.precision, to.mean = precision, mean
		} else if step /= 2; step < 1e-6 && best-bound < 1e-3 { // rounding has taken over
			return Result{LogP: best}, nil
		} else if step < 1e-6 || from.mean == nil {
			break
		}
		copy(s.mean, from.mean)
		for i, old := range from.precision {
			s.blend(i, (1-step)*old, step*to.precision[i], to.mean[i])
		}
		s.report(1 - math.Pow(0.93, float64(iteration+1)))
	}
	return Result{}, notConverged(Variational, ErrSharp)
}

// lowerBound is the bound at the present sites, and the sites that a full step gives.
func (s *sites) lowerBound(sd []float64) (bound float64, precision, mean []float64) {
	precision, mean = make([]float64, s.n), make([]float64, s.n)
	bound = -s.chol.halfLogDet()
	cavities := make([]float64, s.n)
	s.cavityVariances(cavities, 0, s.n)
	for i, cavity := range cavities {
		mu, variance := s.posteriorMean(i), max(cavity/(1+cavity*s.precision[i]), 0)
		var slope, bend float64
		expectNormal(mu/sd[i], math.Sqrt(variance)/sd[i], func(z, weight float64) {
			if z < 12 { // Past that all three are below 1e-30.
				ratio, cut, _ := truncated(z)
				bound += weight * logPhi(z)
				slope += weight * ratio
				bend += weight * ratio * cut
			}
		})
		bound += (s.precision[i]*variance - s.alpha[i]*mu) / 2
		precision[i], mean[i] = bend/(sd[i]*sd[i]), mu
		if bend > 0 {
			mean[i] += sd[i] * slope / bend
		}
	}
	return bound, precision, mean
}

// expectNormal calls add with the nodes and weights of a rule for E f(x), where
// x is N(mean, sd²) and f bends on a scale of 1 near 0, however large sd is.
func expectNormal(mean, sd float64, add func(x, weight float64)) {
	const reach = 7.5
	var nodes, weights [5]float64
	quad.Legendre{}.FixedLocations(nodes[:], weights[:], 0, 1)
	for z := -reach; z < reach; {
		panel := max(min(1, (1+math.Abs(mean+sd*z)/2)/sd), 1e-12) // no wider than either scale
		for i, node := range nodes {
			at := z + panel*node
			add(mean+sd*at, panel*weights[i]*math.Exp(-at*at/2-logRoot2Pi))
		}
		z += panel
	}
}
