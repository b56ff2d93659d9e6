package gp

import (
	"math"
	"slices"
)

const (
	maxSweeps = 200
	// epTolerance bounds the mismatch of propagation.mismatch, which is of the
	// order of the error that is left in ln P(U).
	epTolerance = 2e-4
	// meanSteps is the number of cheap updates between two factorisations.
	meanSteps = 6
)

// propagation is expectation propagation (Rasmussen and Williams 2006, section
// 3.6) with all sites updated at once. A sweep costs 2n³/3 operations, nearly
// all for the variances, so the means are settled between sweeps at n² a step.
type propagation struct {
	*sites
	cavity []float64 // variances
}

func propagate(s *sites) (Result, error) {
	e := propagation{sites: s}
	e.start()
	step, first, last := 1.0, 0.0, math.Inf(1)
	for sweep := range maxSweeps {
		if !s.factor() {
			return Result{}, notConverged(EP, ErrSingular)
		}
		e.cavity = s.cavityVariances()
		if !(slices.Min(e.cavity) > 0) {
			return Result{}, notConverged(EP, ErrSingular)
		}
		e.settleMeans()
		mismatch := e.mismatch()
		if mismatch < epTolerance {
			return Result{LogP: e.logP()}, nil
		}
		if sweep == 0 {
			first = mismatch
		}
		s.report(math.Log(first/mismatch) / math.Log(first/epTolerance))
		// Sites that say the same thing overshoot together: damp when that shows.
		if mismatch > 0.7*last {
			step = max(0.7*step, 0.2)
		} else {
			step = min(1.1*step, 1)
		}
		last = mismatch
		e.update(step)
	}
	return Result{}, notConverged(EP, ErrSingular)
}

// start guesses each cavity from the input's nearest neighbour. Starting from
// the prior instead would spend several sweeps on finding the scale.
func (e propagation) start() {
	nearest := make([]float64, e.n)
	for i, input := range e.kept {
		row := e.k.Row(input)
		for j, other := range e.kept[:i] {
			c := math.Abs(row[other] * e.scale[i] * e.scale[j])
			if c > nearest[i] {
				nearest[i] = c
			}
			if c > nearest[j] {
				nearest[j] = c
			}
		}
	}
	for i, c := range nearest {
		nearest[i] = 1 - c*c
	}
	typical := slices.Sorted(slices.Values(nearest))[e.n/2]
	for i := range nearest {
		v := max(nearest[i], typical, 1e-10)
		e.precision[i], e.mean[i] = 1/v, math.Sqrt(v)
	}
}

func (e propagation) cavityMean(i int) float64 { return e.posteriorMean(i) - e.cavity[i]*e.alpha[i] }

// wanted is the site that would match the moments of label i's cavity times its step.
func (e propagation) wanted(i int) (precision, mean float64) {
	sd := math.Sqrt(e.cavity[i])
	h := e.cavityMean(i)
	ratio, cut, variance := truncated(h / sd)
	return ratio * cut / (variance * e.cavity[i]), h + sd/cut
}

// gap is how far coordinate i's mean is from the one that its label asks for,
// in standard deviations, and the ratio of the two variances.
func (e propagation) gap(i int, alpha, mean float64) (shift, varianceRatio float64) {
	v, t := e.cavity[i], e.precision[i]
	sd := math.Sqrt(v)
	ratio, _, variance := truncated((mean - alpha/t - v*alpha) / sd)
	return (ratio - sd*alpha) * math.Sqrt(1+v*t), variance * (1 + v*t)
}

// mismatch sums, over the sites, about the divergence between the marginal that
// each has and the one that it asks for. It is 0 at a fixed point.
func (e propagation) mismatch() (sum float64) {
	for i := range e.n {
		shift, ratio := e.gap(i, e.alpha[i], e.mean[i])
		sum += (shift*shift + ratio - 1 - math.Log(ratio)) / 2
	}
	return sum
}

// settleMeans moves the sites' means, with their precisions held, for as long
// as that brings the posterior means nearer to what the labels ask for.
func (e propagation) settleMeans() {
	move, response := make([]float64, e.n), make([]float64, e.n)
	squares := func(step float64) (sum float64) {
		for i := range move {
			shift, _ := e.gap(i, e.alpha[i]+step*response[i], e.mean[i]+step*move[i])
			sum += shift * shift
		}
		return sum
	}
	now := squares(0)
	for range meanSteps {
		if now < epTolerance/10 {
			return
		}
		for i := range move {
			shift, _ := e.gap(i, e.alpha[i], e.mean[i])
			move[i] = shift * math.Sqrt(1/e.cavity[i]+e.precision[i]) / e.precision[i]
		}
		e.solve(response, move)
		step, next := 1.0, squares(1)
		for step > 0.1 {
			shorter := squares(0.7 * step)
			if shorter >= next {
				break
			}
			step, next = 0.7*step, shorter
		}
		if !(next < now) {
			return
		}
		for i := range move {
			e.alpha[i] += step * response[i]
			e.mean[i] += step * move[i]
		}
		now = next
	}
}

// update moves every site a share of the way to the one that it asks for.
func (e propagation) update(step float64) {
	for i, old := range e.precision {
		precision, mean := e.wanted(i)
		e.blend(i, (1-step)*old, step*precision, mean)
	}
}

// logP is equation 3.65 of Rasmussen and Williams, rearranged so that a site of
// almost no precision adds almost nothing.
func (e propagation) logP() float64 {
	sum := -e.chol.halfLogDet()
	for i, v := range e.cavity {
		h := e.cavityMean(i)
		sum += logPhi(h/math.Sqrt(v)) + math.Log1p(v*e.precision[i])/2 - e.alpha[i]*h/2
	}
	return sum
}

// blend makes site i the product of itself at precision kept and a new site.
func (s *sites) blend(i int, kept, precision, mean float64) {
	precision = max(precision, minPrecision)
	s.precision[i] = kept + precision
	s.mean[i] = (kept*s.mean[i] + precision*mean) / s.precision[i]
}
