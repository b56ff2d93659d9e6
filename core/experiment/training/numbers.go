package training

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"simbias/core/numeral"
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
