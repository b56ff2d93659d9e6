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

// Past manyLabels a sweep is dear. While the run is brisk, the tolerance grows with |ln P(U)|, up to looseTolerance, of which
// about a third is left as an error. The means get a step more for every labelsPerStep, and the last sweep is cut short.
const (
	manyLabels                        = MaxExact
	relativeTolerance, looseTolerance = 1.5e-4, 0.08
	sampledLabels                     = 1500 // with fewer, a third is too small a sample
	// gain is about the most by which a sweep divides the mismatch.
	gain          = 200.0
	labelsPerStep = 50
)

// propagation is expectation propagation (Rasmussen and Williams 2006, section
// 3.6) with all sites updated at once. A sweep costs 2n³/3 operations, nearly
// all for the variances, so the means are settled between sweeps at n² a step.
type propagation struct {
	*sites
	cavity    []float64 // variances
	tolerance float64
	// brisk says that the labels are many and every sweep has gained much. Sites that say the same
	// thing converge slowly, and their mismatch understates the error, so they get no shortcut.
	brisk bool
}

func propagate(s *sites) (Result, error) {
	e := &propagation{s, make([]float64, s.n), epTolerance, s.n > manyLabels}
	e.start()
	step, first, last, lastLogP := 1.0, 0.0, math.Inf(1), 0.0
	for sweep := range maxSweeps {
		if !s.factor() {
			break
		}
		stale := s.n
		if e.brisk && s.n >= sampledLabels && last < gain/3*e.tolerance {
			stale = s.n / 3 * 2
			if logP, ok := e.checkBySample(stale); ok {
				return e.finish(logP, stale)
			}
		}
		if s.cavityVariances(e.cavity, 0, stale); !(slices.Min(e.cavity) > 0) {
			break
		}
		e.settleMeans()
		mismatch, logP := e.mismatch(0), e.logP()
		if e.brisk, e.tolerance = e.brisk && mismatch < last/5, epTolerance; e.brisk {
			e.tolerance = max(epTolerance, min(-relativeTolerance*logP, looseTolerance))
		}
		// Many sites that say the same thing err together, which their mismatch understates.
		creeps := s.n > manyLabels && !e.brisk && math.Abs(logP-lastLogP) > step*max(epTolerance, -1e-5*logP) && sweep < maxSweeps/2
		switch {
		case mismatch < epTolerance && !creeps:
			return Result{LogP: logP}, nil
		case mismatch < e.tolerance && e.brisk:
			return e.finish(logP, 0)
		case sweep == 0:
			first = mismatch
		}
		if !e.brisk { // a brisk run makes the usual sweeps, and counting their operations tells its progress better
			s.report(math.Log(first/mismatch) / math.Log(first/e.tolerance))
		}
		// They also overshoot together: damp when that shows.
		if mismatch > 0.7*last {
			step = max(0.7*step, 0.2)
		} else {
			step = min(1.1*step, 1)
		}
		last, lastLogP = mismatch, logP
		e.update(step)
	}
	return Result{}, notConverged(EP, ErrSingular)
}

// checkBySample tests a run that has nearly converged at half the cost of a sweep. At a fixed point ln P(U) is
// stationary in the cavities too, so their variances from the sweep before leave an error of the second order.
// Those from one site on are renewed, as the last third costs a 27th of all, and stand for the others in measuring that error.
func (e *propagation) checkBySample(from int) (logP float64, ok bool) {
	e.settleMeans()
	logP, unsettled := e.logP(), e.mismatch(0)
	e.cavityVariances(e.cavity, from, e.n)
	// Old variances leave about three times the error for a given mismatch.
	return logP, 3*(unsettled+e.mismatch(from)*float64(e.n)/float64(e.n-from)) < e.tolerance
}

// finish takes the sites a step further if predictions are wanted, since their error is of the first order.
func (e *propagation) finish(logP float64, stale int) (Result, error) {
	if !e.options.OnlyLogP {
		e.cavityVariances(e.cavity, 0, stale)
		e.settleMeans()
		e.update(1)
		if !e.factor() {
			return Result{}, notConverged(EP, ErrSingular)
		}
		e.tolerance = epTolerance
		e.settleMeans()
	}
	return Result{LogP: logP}, nil
}

// start guesses each cavity from the input's nearest neighbour. Starting from
// the prior instead would spend several sweeps on finding the scale.
func (e *propagation) start() {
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

func (e *propagation) cavityMean(i int) float64 { return e.posteriorMean(i) - e.cavity[i]*e.alpha[i] }

// wanted is the site that would match the moments of label i's cavity times its step.
func (e *propagation) wanted(i int) (precision, mean float64) {
	sd := math.Sqrt(e.cavity[i])
	h := e.cavityMean(i)
	ratio, cut, variance := truncated(h / sd)
	return ratio * cut / (variance * e.cavity[i]), h + sd/cut
}

// gap is how far coordinate i's mean is from the one that its label asks for,
// in standard deviations, and the ratio of the two variances.
func (e *propagation) gap(i int, alpha, mean float64) (shift, varianceRatio float64) {
	v, t := e.cavity[i], e.precision[i]
	sd := math.Sqrt(v)
	ratio, _, variance := truncated((mean - alpha/t - v*alpha) / sd)
	return (ratio - sd*alpha) * math.Sqrt(1+v*t), variance * (1 + v*t)
}

// mismatch sums, over the sites from one on, about the divergence between the marginal that
// each has and the one that it asks for. It is 0 at a fixed point.
func (e *propagation) mismatch(from int) (sum float64) {
	for i := from; i < e.n; i++ {
		shift, ratio := e.gap(i, e.alpha[i], e.mean[i])
		sum += (shift*shift + ratio - 1 - math.Log(ratio)) / 2
	}
	return sum
}

// settleMeans moves the sites' means, with their precisions held, for as long
// as that brings the posterior means nearer to what the labels ask for.
func (e *propagation) settleMeans() {
	move, response := make([]float64, e.n), make([]float64, e.n)
	squares := func(step float64) (sum float64) {
		for i := range move {
			shift, _ := e.gap(i, e.alpha[i]+step*response[i], e.mean[i]+step*move[i])
			sum += shift * shift
		}
		return sum
	}
	now := squares(0)
	enough, steps := e.tolerance/10, meanSteps
	if e.brisk { // The next sweep undoes more than that.
		enough, steps = max(enough, (e.mismatch(0)-now/2)/gain), steps+e.n/labelsPerStep
	}
	for range steps {
		if now < enough {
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
func (e *propagation) update(step float64) {
	for i, old := range e.precision {
		precision, mean := e.wanted(i)
		e.blend(i, (1-step)*old, step*precision, mean)
	}
}

// logP is equation 3.65 of Rasmussen and Williams, rearranged so that a site of
// almost no precision adds almost nothing.
func (e *propagation) logP() float64 {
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
