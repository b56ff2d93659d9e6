package tally

import "math"

// Interval returns a 95% confidence interval for the probability of what came up
// count times in that many draws. It is Wilson's, except for a count of 0, where
// the upper limit is the exact one-sided one, about 3/draws.
func Interval(count, draws uint64) (low, high float64) {
	if draws == 0 {
		return 0, 1
	}
	k, n := float64(count), float64(draws)
	if count == 0 {
		return 0, -math.Expm1(math.Log(0.05) / n)
	}
	const z = 1.959963984540054
	centre, half := k+z*z/2, z*math.Sqrt(k*(n-k)/n+z*z/4)
	return (centre - half) / (n + z*z), min(1, (centre+half)/(n+z*z))
}
