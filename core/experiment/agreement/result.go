package agreement

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

type point struct {
	Function  string  `json:"function"`
	Count     uint64  `json:"count"`
	Frequency float64 `json:"frequency"`
	LogP      float64 `json:"log_p"`
}

type comparison struct {
	Width  int     `json:"width"`
	Draws  uint64  `json:"draws"`
	Points []point `json:"points"`
	// Gap is the mean of |ln frequency - ln P| over the points, and RLog their correlation.
	Gap  *float64 `json:"gap,omitempty"`
	RLog *float64 `json:"r_log,omitempty"`
	// Failed counts the labellings that the method gave no figure for; Problem says why for one.
	Failed  int    `json:"failed,omitempty"`
	Problem string `json:"problem,omitempty"`
}

type result struct {
	Widths []comparison `json:"widths"`
}

func (r *run) Result() any { return result{r.comparisons()} }

func (r *run) comparisons() (list []comparison) {
	for _, s := range r.samples {
		c := comparison{Width: s.width, Draws: s.drawn, Points: []point{}}
		var predicted, seen []float64
		var gaps float64
		for _, l := range s.shown {
			f, known := r.fits[l]
			if f.problem.Cause != "" {
				c.Failed, c.Problem = c.Failed+1, f.problem.Explain(r.settings)
			} else if known {
				frequency := float64(s.counts[l]) / float64(s.drawn)
				c.Points = append(c.Points, point{l.text(r.matrix.N), s.counts[l], frequency, f.logP})
				predicted, seen = append(predicted, f.logP), append(seen, math.Log(frequency))
				gaps += math.Abs(math.Log(frequency) - f.logP)
			}
		}
		if len(seen) > 0 {
			c.Gap = new(gaps / float64(len(seen)))
		}
		if len(seen) > 2 {
			if correlation := stat.Correlation(predicted, seen, nil); math.Abs(correlation) < 2 {
				c.RLog = &correlation
			}
		}
		list = append(list, c)
	}
	return list
}

func (l labelling) text(length int) string {
	text := make([]byte, length)
	for i := range text {
		if text[i] = '0'; l.at(i) {
			text[i] = '1'
		}
	}
	return string(text)
}
