package bound

import (
	"fmt"

	"gonum.org/v1/gonum/stat"

	"simbias/core/dataset"
	"simbias/core/numeral"
	"simbias/core/train"
)

// A point is one data set at one m and one corruption.
type point struct {
	source     *source
	m, tests   int
	corruption float64

	fit    *fitOutput // nil until it is computed
	bound  float64
	trials []trial
}

// A trial is one trained network. Its curve grows while it runs.
type trial struct {
	done      bool
	outcome   train.Outcome
	epochs    int
	testError float64
	curve     []train.Epoch
}

func (p *point) isSolved() bool { return p.fit != nil && p.fit.failure.Cause == "" }

// hasBound also holds where P(U) = 0, which gives the bound 1.
func (p *point) hasBound() bool { return p.isSolved() || p.fit != nil && p.fit.impossible != nil }

func (p *point) isTested() bool { return p.isSolved() && p.tests > 0 && p.fit.untested == "" }

// unseen is the share of all inputs that lie outside the training set. Only the Boolean cube is small enough
// for that to matter. Whatever fits makes no mistake on the rest, so this turns a test error into the one that is bounded.
func (p *point) unseen() float64 {
	if p.source.request.Name != dataset.Boolean {
		return 1
	}
	return 1 - float64(p.m)/float64(len(p.source.request.Truth))
}

func (p *point) boundedError() (float64, bool) {
	if !p.isSolved() {
		return 0, false
	}
	return p.fit.gibbsError * p.unseen(), p.isTested() || p.unseen() == 0
}

func (p *point) String() string {
	return fmt.Sprintf("%s, m = %s, corruption %s", p.source.title(), whole(p.m), numeral.Number(p.corruption))
}

// trained sums up the networks of a point that have finished. Only those that fit are averaged.
type trained struct {
	finished, fitted, diverged int
	// measured says that there is a mean test error; spread is its standard deviation over networks.
	measured             bool
	mean, spread, epochs float64
}

func (p *point) trained() (t trained) {
	var errors []float64
	for _, one := range p.trials {
		if !one.done {
			continue
		}
		t.finished++
		switch one.outcome {
		case train.Fitted:
			errors = append(errors, one.testError)
			t.epochs += float64(one.epochs)
		case train.Diverged:
			t.diverged++
		}
	}
	t.fitted = len(errors)
	t.measured = t.fitted > 0 && p.tests > 0
	t.epochs /= float64(max(1, t.fitted))
	if t.fitted > 0 {
		t.mean = stat.Mean(errors, nil)
	}
	if t.fitted > 1 {
		t.spread = stat.StdDev(errors, nil)
	}
	return t
}

// overAll has the errors over all inputs, which is how they compare with the bound.
func (t trained) overAll(p *point) trained {
	t.mean, t.spread = t.mean*p.unseen(), t.spread*p.unseen()
	return t
}

func whole(n int) string { return numeral.Whole(uint64(n)) }
