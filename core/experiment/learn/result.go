package learn

import (
	"math"

	"simbias/core/experiment/training"
	"simbias/core/train"
)

// A mean is a running mean with its spread, by Welford's method.
type mean struct{ n, average, squares float64 }

func (m *mean) add(x float64) {
	m.n++
	step := x - m.average
	m.average += step / m.n
	m.squares += step * (x - m.average)
}

// value is nil for a mean of nothing.
func (m mean) value() *float64 {
	if m.n == 0 {
		return nil
	}
	return &m.average
}

// standardError is nil for a mean of under two values.
func (m mean) standardError() *float64 {
	if m.n < 2 {
		return nil
	}
	return new(math.Sqrt(m.squares / (m.n - 1) / m.n))
}

// A summary is one optimizer on one target. A figure is null if nothing goes into it.
type summary struct {
	training.Outcomes
	UnseenError   *float64        `json:"unseen_error"`
	StandardError *float64        `json:"standard_error"`
	Optimizer     train.Optimizer `json:"optimizer"`
	Function      string          `json:"function"`
	LZ            float64         `json:"lz"`
	LearnedLZ     *float64        `json:"learned_lz"`
	Epochs        *float64        `json:"epochs"`
	Bound         *float64        `json:"bound"`
	GibbsError    *float64        `json:"gibbs_error"`
}

type result struct {
	summary
	Sweep []summary `json:"sweep,omitempty"`
}

func (r *run) summarize(t *target, optimizer int) summary {
	c := t.cells[optimizer]
	return summary{
		Outcomes: c.Outcomes, UnseenError: c.unseenError.value(), StandardError: c.unseenError.standardError(),
		Optimizer: r.optimizers[optimizer], Function: t.table.String(), LZ: t.lz, LearnedLZ: c.learnedLZ.value(),
		Epochs: c.epochs.value(), Bound: t.theory.bound.value(), GibbsError: t.theory.gibbsError.value(),
	}
}

func (r *run) Result() any {
	res := result{summary: r.summarize(r.targets[0], 0)}
	if r.sweep == 0 {
		return res
	}
	for _, t := range r.targets {
		for o := range r.optimizers {
			res.Sweep = append(res.Sweep, r.summarize(t, o))
		}
	}
	return res
}
