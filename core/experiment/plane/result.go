package plane

import (
	"math"

	"simbias/core/bound"
	"simbias/core/experiment/training"
	"simbias/core/train"
)

type result struct {
	M int `json:"m"`
	// LogPU is null if no network fits, or if EP found no answer.
	LogPU *float64 `json:"log_pu"`
	Bound float64  `json:"bound"`
	// The errors are on a pattern's fresh points.
	GibbsError *float64 `json:"gibbs_error"`
	TestError  *float64 `json:"test_error"`
	training.Outcomes
	Examples []example `json:"examples"`
	// Guesses is how many each network of the second wall took, if they were guessed.
	Guesses []uint64 `json:"guesses,omitempty"`
}

type example struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Label int     `json:"label"`
	Bits  float64 `json:"bits"`
}

func (r *run) Result() any { return r.resultOf(r.answer) }

func (r *run) resultOf(a answer) result {
	res := result{M: len(r.dots), Bound: 1, Examples: []example{}, Guesses: efforts(a.guesses)}
	for i, d := range r.dots {
		e := example{X: d.X, Y: d.Y}
		if d.Label {
			e.Label = 1
		}
		if a.numbers != nil && len(a.numbers.costs) == len(r.dots) {
			e.Bits = math.Round(1e4*a.numbers.costs[i]/math.Ln2) / 1e4
		}
		res.Examples = append(res.Examples, e)
	}
	if n := a.numbers; n != nil && !n.failed {
		res.LogPU, res.Bound = new(n.logPU), bound.PACBayes(n.logPU, len(r.dots), bound.DefaultDelta)
		if r.pattern.name != "" {
			res.GibbsError = new(n.trueError)
		}
	}
	var errors float64
	for _, p := range a.pupils {
		if p.Ended() {
			res.Add(p.Outcome)
		}
		if p.Outcome == train.Fitted {
			errors += p.freshError
		}
	}
	if res.Fitted > 0 && r.pattern.name != "" {
		res.TestError = new(errors / float64(res.Fitted))
	}
	return res
}

func efforts(guesses []guess) (counts []uint64) {
	var tried uint64
	for _, g := range guesses {
		counts, tried = append(counts, g.number+1-tried), g.number+1
	}
	return counts
}
