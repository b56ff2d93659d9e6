package training

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"simbias/core/experiment"
	"simbias/core/numeral"
	"simbias/internal/job"
)

// Correlation is Pearson's r, or nil if there are under three points or either side is constant.
func Correlation(x, y []float64) *float64 {
	if len(x) < 3 || slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return nil
	}
	r := max(-1, min(1, stat.Correlation(x, y, nil)))
	if r != r { // the spread underflowed
		return nil
	}
	return &r
}

// Written shows a number that may not be defined.
func Written(x *float64) string {
	if x == nil {
		return "–"
	}
	return numeral.Number(*x)
}

// Forecast warns of a long run, given a rough time for it on one core, natively.
func Forecast(c *job.Context, env experiment.Env, seconds float64) {
	const long, century = 60, 100 * 365 * 24 * 3600
	if wall := seconds * env.Slowdown / float64(c.Workers()); wall > long {
		c.Announce("This may take as long as " + experiment.Roughly(time.Duration(min(wall, century)*float64(time.Second))) + ".")
	}
}
