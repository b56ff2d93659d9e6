package bound

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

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

func (p *point) isSolved() bool { return p.fit != nil && p.fit.failure == "" }

// hasBound also holds where P(U) = 0, which gives the bound 1.
func (p *point) hasBound() bool { return p.isSolved() || p.fit != nil && p.fit.impossible != nil }

func (p *point) isTested() bool { return p.isSolved() && p.tests > 0 }

func (p *point) String() string {
	return fmt.Sprintf("%s, m = %s, corruption %s", p.source.title(), whole(p.m), numeral.Number(p.corruption))
}

// problem says why a point that was computed has no ln P(U), naming the rows that are to blame.
func (p *point) problem() string {
	conflict := p.fit.impossible
	if conflict == nil {
		return p.String() + ": " + p.fit.failure
	}
	rows := p.source.data.Train
	i, j := rows.RowName(min(conflict.I, conflict.J)), rows.RowName(max(conflict.I, conflict.J))
	cause := i + " and " + j + " have different labels, but with these sigmas their outputs always have the same sign"
	switch {
	case conflict.I == conflict.J:
		cause = i + " has label 1, but with these sigmas its output is always 0"
	case conflict.Opposite:
		cause = i + " and " + j + " have the same label, but with these sigmas their outputs are always opposite"
	case slices.Equal(rows.Row(conflict.I), rows.Row(conflict.J)):
		cause = i + " and " + j + " have the same features but contradictory labels"
	}
	return fmt.Sprintf("%s: %s, so no network fits, P(U) = 0 and the bound is 1. likelihood=probit allows for noisy labels.", p, cause)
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

func whole(n int) string { return numeral.Whole(uint64(n)) }
