package learn

import (
	"slices"

	"simbias/core/figure"
)

// Compared keeps the chosen optimizer and the bound, in one colour.
func (r *run) Compared() []figure.Figure {
	curve, spread, errors, learned := r.curveFigure(r.setup.Lesson(0)), r.spreadFigure(), r.errorFigure(), r.learnedFigure()
	curve.Series[1].Mark = map[figure.Mark]figure.Mark{figure.Line: figure.Dashed, figure.Dots: figure.Rings}[curve.Series[1].Mark]
	// Bars would hide each other, so the runs are added up.
	runs := &spread.Series[1]
	runs.Mark, runs.Name, spread.Y.Label, spread.Y.Help = figure.LineDots, "Runs", "Runs with at most this error", "How many runs ended with this error or a smaller one."
	for i := 1; i < len(runs.Points); i++ {
		runs.Points[i].Y += runs.Points[i-1].Y
	}
	figures := []figure.Figure{curve, spread, errors, learned}
	for i := range figures {
		f := &figures[i]
		if i >= 2 {
			f.Series = slices.DeleteFunc(f.Series, func(s figure.Series) bool {
				return s.Color != figure.Neutral && s.Color != boundColor && s.Color != colors[r.setup.Optimizer]
			})
		}
		for j := range f.Series {
			f.Series[j].Color = min(f.Series[j].Color, 0)
		}
	}
	if r.sweep > 0 {
		figures[2].Caption = "Each run's chosen optimizer, with standard errors. The bound is on the true error, that of a random network that fits, over all inputs."
	}
	return figures
}
