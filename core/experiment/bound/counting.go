package bound

import (
	"math"

	"simbias/core/bound"
	"simbias/core/dataset"
	"simbias/core/figure"
	"simbias/core/numeral"
)

// parameters counts the weights and biases of the network that would be trained.
func (c config) parameters(s dataset.Shape) float64 {
	inputs, width, total := float64(s.Size()), float64(c.width), 0.0
	if c.conv {
		channels := float64(s.Channels)
		for _, side := range []float64{5, 2, 5, 2} {
			total += (side*side*channels + 1) * width
			channels = width
		}
		// Each of the two unpadded filters takes 4 pixels off a side.
		return total + float64((s.Height-8)*(s.Width-8))*width + 1
	}
	for range c.depth {
		total += (inputs + 1) * width
		inputs = width
	}
	return total + inputs + 1
}

// hypotheses returns log2 |H| for the counting bound, and what H is: the networks of 32-bit
// parameters, or all Boolean functions where those are fewer.
func (r *run) hypotheses(s *source) (bits float64, what string) {
	parameters := r.parameters(s.shape)
	if n := len(s.request.Truth); s.request.Name == dataset.Boolean && float64(n) < 32*parameters {
		return float64(n), "every function on " + whole(n) + " inputs"
	}
	return 32 * parameters, "every network of " + numeral.Number(parameters) + " 32-bit parameters"
}

func (r *run) countingBound(p *point) float64 {
	bits, _ := r.hypotheses(p.source)
	return bound.FiniteClass(bits*math.Ln2, p.m, r.delta)
}

func (r *run) countingFigure(by slicing) figure.Figure {
	tracks := r.tracks(by)
	f := figure.Figure{
		ID: "counting", Tab: "Counting bound", Title: "Counting hypotheses, and weighing them" + r.subject(by, tracks), X: r.xAxis(by),
		Y:       figure.Axis{Label: "Bound on the error", Help: "An error is at most 1, so a bound above 1 is vacuous.", Log: true, Min: 0.1, Max: 10},
		Caption: "Counting treats all hypotheses alike, so it is the same for true and random labels.",
	}
	if s := r.sources[0]; s.data != nil {
		_, what := r.hypotheses(s)
		f.Caption += " For " + s.title() + " it counts " + what + "."
	}
	counting := func(p *point) (figure.Point, bool) { return figure.Point{Y: r.countingBound(p)}, p.fit != nil }
	for i, t := range tracks {
		f.Series = append(f.Series,
			t.series(by, "Counting bound", figure.DashedRings, i, counting),
			t.series(by, "PAC-Bayes bound", figure.LineDots, i, boundOf))
	}
	f.Series = append(f.Series, figure.Series{
		Name: "Vacuous above this line", Mark: figure.Dashed, Color: figure.Neutral, Guide: true,
		Points: []figure.Point{{X: f.X.Min / 2, Y: 1}, {X: 2 * f.X.Max, Y: 1}},
	})
	return f
}
