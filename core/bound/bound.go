// Package bound turns the prior probability of a training set into a bound on
// the error, and gives the classical bounds that it is set against.
//
// Each bound holds with probability 1 - delta over a training set of m
// independent examples, for a prior chosen before the data was seen.
package bound

import "math"

// DefaultDelta is the paper's chance that a bound fails, 2^-10.
const DefaultDelta = 1.0 / 1024

// PACBayes bounds the expected error e of a function drawn from the prior
// restricted to U, the functions that fit the training set:
//
//	-ln(1 - e) <= (ln 1/P(U) + ln(2m/delta)) / (m - 1)
//
// It is 1, which says nothing, when m < 2 or P(U) = 0.
func PACBayes(logPU float64, m int, delta float64) float64 {
	if m < 2 {
		return 1
	}
	n := float64(m)
	return errorAt((-logPU + math.Log(2*n) - math.Log(delta)) / (n - 1))
}

// Authors is the form of PACBayes behind the table of Valle-Pérez, Camargo and
// Louis (2019), whose right-hand side is (ln 1/P(U) + 2 ln m + 1 + ln 1/delta)/m.
func Authors(logPU float64, m int, delta float64) float64 {
	if m < 1 {
		return 1
	}
	n := float64(m)
	return errorAt((-logPU + 2*math.Log(n) + 1 - math.Log(delta)) / n)
}

// Unbiased is PACBayes for a prior that favours no function, so that
// P(U) = 2^-m. It is always above 1/2, the error of guessing.
func Unbiased(m int, delta float64) float64 {
	return PACBayes(-float64(m)*math.Ln2, m, delta)
}

// FiniteClass is the counting bound (ln |H| + ln 1/delta)/m on the error of any
// of |H| hypotheses that fits m > 0 examples. It is not capped: a value above 1
// shows by how much the bound is vacuous.
func FiniteClass(logH float64, m int, delta float64) float64 {
	return (logH - math.Log(delta)) / float64(m)
}

// errorAt solves -ln(1 - e) = rate for e.
func errorAt(rate float64) float64 { return -math.Expm1(-rate) }
