package sample

import (
	"fmt"
	"math"

	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/tally"
)

// probabilityAxis spans all that the finished run can resolve, so that the plot grows into fixed axes.
func (s scene) probabilityAxis() figure.Axis {
	help := "The share of the draws that gave this function."
	if s.main.byClass() {
		help = "The share of the draws that gave this function's class, divided by its size."
	}
	return figure.Axis{Label: "Probability", Log: true, Min: 1 / s.mostFunctions(), Max: 1, Help: help + " One drawn only once may be far rarer than it looks."}
}

// mostFunctions is the most that any of the runs can find.
func (s scene) mostFunctions() float64 {
	most := 10.0
	for _, c := range s.curves() {
		most = max(most, min(float64(c.size()*c.counted.Group.Order()), math.Ldexp(1, min(c.length(), 64))))
	}
	return most
}

func (s scene) rankFigure() figure.Figure {
	most, lnFunctions := s.mostFunctions(), float64(s.length)*math.Ln2
	f := figure.Figure{
		ID: rankID, Tab: "Rank", Title: "A few functions come up again and again",
		Caption: fmt.Sprintf("Functions in order of frequency. If no function were favoured, each would have probability %s. Zipf's line has no fitted constant.", numeral.Power(2, -s.length)),
		X:       figure.Axis{Label: "Rank", Log: true, Min: 1, Max: most, Help: "1 for the most frequent function, 2 for the next, and so on."},
		Y:       s.probabilityAxis(),
		Series: []figure.Series{{
			Name: fmt.Sprintf("Zipf's law: 1/(%s r)", numeral.Digits(lnFunctions, 4)), Mark: figure.Dashed, Color: figure.Neutral, Guide: true,
			Points: []figure.Point{{X: 1, Y: 1 / lnFunctions}, {X: most, Y: 1 / (lnFunctions * most)}},
		}},
	}
	if main := s.layers[0]; len(main.Ranks) > 0 && main.Draws >= 100 && main.Ranks[0].Count == 1 {
		f.Title = "No function has come up twice"
	}
	if s.main.byClass() {
		f.Caption = fmt.Sprintf("Functions that differ only %s are equally probable, so one draw speaks for up to %s. Zipf's line has no fitted constant.",
			movesText(s.main.counted.Group), numeral.Whole(s.main.counted.Group.Order()))
	}
	tailName := "Estimated tail"
	for i, l := range s.layers {
		var examples []tally.Function
		if i == 0 {
			examples = s.cloud
		}
		known, tail, once := rankPoints(l.Snapshot, examples)
		curve := figure.Series{Name: s.nameOf(l, l.legend("twice or more")), Mark: figure.LineDots, Color: l.color, Points: known}
		if s.overlaid() {
			curve.Mark = figure.Line
		}
		rings := figure.Series{Name: l.legend("only once"), Mark: figure.Rings, Color: figure.Neutral, Points: once}
		if i > 0 { // these rows would lie on top of each other, so a pinned run marks only its end
			rings = figure.Series{Mark: figure.Rings, Color: l.color, Points: once[max(0, len(once)-1):]}
		}
		f.Series = append(f.Series, rings, curve)
		if !l.Exact {
			f.Series = append(f.Series, figure.Series{Name: tailName, Mark: figure.Dashed, Color: l.color, Points: tail})
			tailName = ""
		}
	}
	if s.overlaid() {
		f.Caption += " A hollow mark in a pinned run's colour is the last that it drew only once." + s.whoseGrey()
	}
	if tailName == "" {
		f.Caption += " Ranks from the dashed tail on are estimated."
	}
	f.Series = append(f.Series, s.spotlight(rankID)...)
	return f
}

// rankPoints splits a rank curve into its exact part, its estimated part and the functions drawn
// once. A point stands for one of the examples, which are in order, if any has its count.
func rankPoints(s tally.Snapshot, examples []tally.Function) (known, tail, once []figure.Point) {
	score := func(f tally.Function) uint64 { return f.Count * (max(1, s.Order) / f.Size) }
	var used uint64 // of the first example's members
	for _, r := range s.Ranks {
		p := figure.Point{X: float64(r.Rank), Y: s.Probability(r.Count)}
		if s.Order == 0 {
			p.Label = drawnText(r.Count)
		} else {
			p.Label = "counted by class"
		}
		for len(examples) > 0 && score(examples[0]) > r.Count {
			examples = examples[1:]
		}
		if len(examples) > 0 && score(examples[0]) == r.Count && s.Once(r) == (examples[0].Count == 1) {
			f := examples[0]
			p.Function, p.Label = f.Table.String(), sharedText(f.Count, f.Size)
			if used++; used >= f.Size {
				examples, used = examples[1:], 0
			}
		}
		if r.Error > 0 {
			p.Label += "; rank estimated to ± " + numeral.Digits(r.Error, 2)
		}
		switch {
		case s.Once(r):
			// Rings any closer would run together.
			if len(once) == 0 || p.X > 1.2*once[len(once)-1].X || r == s.Ranks[len(s.Ranks)-1] {
				once = append(once, p)
			}
		case r.Error > 0:
			tail = append(tail, p)
		default:
			known = append(known, p)
		}
	}
	return known, tail, once
}
