package sample

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"simbias/core/figure"
)

// An envelope is the simplicity bound P ≤ 2^(-A·K-B).
type envelope struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// paperEnvelope is read off the figure of Valle-Pérez, Camargo and Louis for their uniform prior.
var paperEnvelope = envelope{A: 0.30, B: 3.4}

func (e envelope) line(to float64) []figure.Point {
	// Far below any probability that can be sampled, and far above where floats end.
	const lowest = 200
	to = min(to, (lowest-e.B)/e.A)
	return []figure.Point{{X: 0, Y: math.Exp2(-e.B)}, {X: to, Y: math.Exp2(-e.A*to - e.B)}}
}

// leastForFit is the count from which a function's probability is known well enough to enter the fit.
const leastForFit = 5

// fitEnvelope takes the slope from least squares through the crest of the points, in log2 P,
// and then raises the line until no point is above it. It fails with a crest of under three points
// or one that does not fall.
func fitEnvelope(points []figure.Point) (envelope, bool) {
	top := crest(points)
	if len(top) < 3 {
		return envelope{}, false
	}
	var complexities, logs []float64
	for _, p := range top {
		complexities, logs = append(complexities, p.X), append(logs, math.Log2(p.Y/top[0].Y))
	}
	_, slope := stat.LinearRegression(complexities, logs, nil, false)
	e := envelope{A: -slope, B: math.Inf(1)}
	for _, p := range points {
		e.B = min(e.B, -math.Log2(p.Y)-e.A*p.X)
	}
	return e, e.A > 0
}

// crest returns the highest point in each of 48 equal stretches of the points' range, from the left.
func crest(points []figure.Point) []figure.Point {
	const stretches = 48
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.X), max(high, p.X)
	}
	top := make([]figure.Point, stretches)
	for _, p := range points {
		i := 0
		if high > low {
			i = min(stretches-1, int((p.X-low)/(high-low)*stretches))
		}
		if p.Y > top[i].Y {
			top[i] = p
		}
	}
	return slices.DeleteFunc(top, func(p figure.Point) bool { return p.Y == 0 })
}
