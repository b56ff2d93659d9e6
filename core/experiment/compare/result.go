package compare

import (
	"cmp"
	"math"
	"slices"

	"simbias/core/experiment/training"
)

type point struct {
	Function string  `json:"function"`
	PSGD     float64 `json:"p_sgd"`
	PBayes   float64 `json:"p_bayes"`
	Count    int     `json:"count"`
	finding  *finding
}

// A result has its most frequent function first. A correlation is null where it is not defined.
type result struct {
	Points []point  `json:"points"`
	R      *float64 `json:"r"`
	RLog   *float64 `json:"r_log"`
	training.Outcomes
	Distinct int `json:"distinct"`
}

func (r *run) Result() any { return r.result() }

// result averages both probabilities over the same training sets: those on which some run has fitted.
func (r *run) result() result {
	res := result{Points: []point{}, Outcomes: r.outcomes, Distinct: len(r.found)}
	var sets float64
	for _, set := range r.sets {
		sets += float64(min(1, set.fitted))
	}
	for _, f := range r.repeated[:r.weighed] {
		if f.prior.failure.Cause != "" {
			continue
		}
		p := point{Function: f.function.String(), Count: len(f.foundOn), finding: f}
		for _, set := range f.foundOn {
			p.PSGD += 1 / float64(r.sets[set].fitted)
		}
		for _, set := range f.fits {
			if r.sets[set].fitted > 0 && !f.prior.impossible {
				// EP's error can put P(f) above P(U), which holds it.
				p.PBayes += min(1, math.Exp(f.prior.log-r.sets[set].logPU))
			}
		}
		p.PSGD, p.PBayes = min(1, p.PSGD/sets), p.PBayes/sets
		if r.outcomes.Fitted == r.outcomes.Total() && r.outcomes.Total() == r.runs*len(r.sets) {
			p.PSGD = float64(p.Count) / float64(r.outcomes.Fitted) // the same, without the sum's rounding
		}
		res.Points = append(res.Points, p)
	}
	slices.SortStableFunc(res.Points, func(a, b point) int { return cmp.Compare(b.PSGD, a.PSGD) })

	var x, y, logX, logY []float64
	for _, p := range res.Points {
		if x, y = append(x, p.PSGD), append(y, p.PBayes); p.PBayes > 0 {
			logX, logY = append(logX, math.Log(p.PSGD)), append(logY, math.Log(p.PBayes))
		}
	}
	res.R, res.RLog = training.Correlation(x, y), training.Correlation(logX, logY)
	return res
}
