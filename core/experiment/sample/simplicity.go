package sample

import (
	"fmt"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/tally"
)

// cloud returns the functions of the main run that are plotted: fewer if they are long.
func (r *run) cloud() []tally.Function {
	const mostPoints, mostBits = 1500, 1 << 19
	most := min(mostPoints, mostBits/r.main.length())
	if r.main.byClass() { // each gives up to three points
		most /= 2
	}
	return r.main.tally.Scatter(most)
}

// simplicity is the main run's probability against complexity.
type simplicity struct {
	constant       []figure.Point // the more frequent constant function, which lies above the bound
	repeated, once []figure.Point
	fit            envelope
	fitted         bool
	// Of the cloud's functions, so many still lack their complexity, and so many have only an upper bound.
	waiting, bounded int
}

// points places a function or a class of a run, as far as its complexity is known yet.
func (s scene) points(f tally.Function, of layer) (points []figure.Point, final, bounded bool) {
	seen, final := s.sightingsOf(f, of.group)
	for _, member := range seen {
		p := figure.Point{X: member.value.Number, Y: f.Probability(of.Draws), Label: sharedText(f.Count, f.Size)}
		if f.Table.Len() == s.length {
			p.Function = member.function.String()
		}
		if member.value.AtMost {
			p.Label, bounded = p.Label+"; complexity "+member.value.String(), true
		}
		points = append(points, p)
	}
	return points, final, bounded
}

func (s scene) simplicity() (plot simplicity) {
	var trusted []figure.Point
	for _, f := range s.cloud {
		points, final, bounded := s.points(f, s.layers[0])
		if f.Count == 1 {
			plot.once = append(plot.once, points...)
		} else {
			plot.repeated = append(plot.repeated, points...)
		}
		if !final {
			plot.waiting++
		}
		if bounded {
			plot.bounded++
		}
		switch {
		case f.Count < leastForFit || len(points) == 0:
		case f.Table.Ones()%f.Table.Len() != 0:
			trusted = append(trusted, points...)
		case plot.constant == nil:
			points[0].Label = "Constant: not fitted"
			plot.constant = points[:1]
		}
	}
	plot.fit, plot.fitted = fitEnvelope(trusted)
	return plot
}

func (s scene) simplicityFigure(plot simplicity) figure.Figure {
	measure := s.plan.measure
	f := figure.Figure{
		ID: simplicityID, Tab: "Simplicity", Title: "Probability against complexity",
		Caption: "The most frequent functions, and a sample of the rest.",
		X:       figure.Axis{Label: measure.Label, Help: measure.Help},
		Y:       s.probabilityAxis(),
		Series: []figure.Series{
			{Name: s.layers[0].legend("only once") + ": shown too high", Mark: figure.Rings, Color: figure.Neutral, Points: plot.once},
			{Name: s.nameOf(s.layers[0], s.layers[0].legend("twice or more")), Mark: figure.Dots, Points: plot.repeated},
		},
	}
	if s.main.byClass() {
		f.Caption = "The most probable classes, and a sample of the rest."
		if measure.Name == "lz" {
			f.Caption += " Complexity differs within a class, so each shows up to three members."
		}
	}
	for _, l := range s.layers[1:] {
		var points []figure.Point
		for _, peak := range l.peaks {
			if l.Order == 0 || peak.Count > 1 { // a small class drawn once would stand far too high
				members, _, _ := s.points(peak, l)
				points = append(points, members...)
			}
		}
		if measure.Name != "lz" || l.Order > 0 {
			points = crest(points)
		}
		f.Series = append(f.Series, figure.Series{Name: l.name, Mark: figure.LineDots, Color: l.color, Points: points})
	}
	right := 1.0
	for _, p := range slices.Concat(plot.once, plot.repeated) {
		right = max(right, p.X)
	}
	if plot.fitted {
		name := fmt.Sprintf("Fitted bound: a = %s, b = %s", numeral.Digits(plot.fit.A, 2), numeral.Digits(plot.fit.B, 2))
		f.Series = append(f.Series, figure.Series{Name: name, Mark: figure.Line, Guide: true, Points: plot.fit.line(right)},
			figure.Series{Mark: figure.Spotlight, Guide: true, Points: plot.constant})
		f.Caption += fmt.Sprintf(" The line is fitted to the upper edge of those drawn %d times or more, the two constants aside.", leastForFit)
		if len(plot.once) > 0 {
			f.Caption += " Hollow dots can lie above it: one lucky draw makes a rare function look far more probable than it is."
		}
	} else {
		f.Caption += " No bound is fitted until the frequent ones show a falling edge."
	}
	if s.plan.paperLine {
		name := fmt.Sprintf("The paper's: a = %.2f, b = %.1f", paperEnvelope.A, paperEnvelope.B)
		f.Series = append(f.Series, figure.Series{Name: name, Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: paperEnvelope.line(right)})
	}
	if s.overlaid() {
		f.Caption += " Pinned runs show their edge."
	}
	f.Series = append(f.Series, s.spotlight(simplicityID)...)
	return f
}

func (plot simplicity) formulas() []experiment.Formula {
	if !plot.fitted {
		return nil
	}
	sign, b := "-", plot.fit.B
	if b < 0 {
		sign, b = "+", -b
	}
	exponent := fmt.Sprintf("-%s K %s %s", numeral.Digits(plot.fit.A, 2), sign, numeral.Digits(b, 2))
	return []experiment.Formula{{
		Title: "The simplicity bound on a function of complexity K, fitted to this run",
		Lines: []string{`P(f) \le 2^{-aK-b} = 2^{` + exponent + `}`},
		Plain: "P(f) <= 2^(" + exponent + ")",
	}}
}
