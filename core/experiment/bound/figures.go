package bound

import (
	"fmt"
	"math"
	"slices"

	"simbias/core/bound"
	"simbias/core/dataset"
	"simbias/core/figure"
	"simbias/core/numeral"
)

var errorAxis = figure.Axis{Label: "Error", Help: "The share of new examples that get the wrong label. Guessing gives 0.5.", Max: 0.6}

// figures puts first the slicing along which the run has more to show.
func (r *run) figures(compared bool) []figure.Figure {
	main := slicing{byCorruption: len(r.corruptions) >= len(r.sizes)}
	return []figure.Figure{
		r.errorFigure(main, compared), r.errorFigure(slicing{!main.byCorruption}, compared),
		r.paperFigure(main), r.countingFigure(main), r.trainingFigure(),
	}
}

// Compared leaves the colours to tell runs apart.
func (r *run) Compared() []figure.Figure { return r.figures(true) }

// xAxis spans all the points from the start, so that it stands still while they fill in.
func (r *run) xAxis(by slicing) figure.Axis {
	if by.byCorruption {
		axis := figure.Axis{Label: "Label corruption", Help: "The chance that a label was replaced by a coin flip.", Max: 1}
		if len(r.corruptions) > 1 {
			axis.Max = slices.Max(r.corruptions)
		}
		return axis
	}
	axis := figure.Axis{Label: "Training examples m", Help: "The size of the training set.", Log: true, Min: math.Inf(1)}
	for _, p := range r.points() {
		axis.Min, axis.Max = min(axis.Min, float64(p.m)), max(axis.Max, float64(p.m))
	}
	return axis
}

func (r *run) netName() string {
	if r.conv {
		return "CNN"
	}
	return "fully connected"
}

// subject names what all the tracks share, for a title.
func (r *run) subject(by slicing, tracks []track) string {
	text := r.netName()
	if len(r.sources) == 1 {
		text = r.sources[0].title() + ", " + text
	}
	first := tracks[0].points[0]
	differs := func(t track) bool { return by.fixed(t.points[0]) != by.fixed(first) }
	if !slices.ContainsFunc(tracks, differs) && by.fixed(first) != 0 {
		text += ", " + by.fixedName(first)
	}
	return " (" + text + ")"
}

// ourSeries tells tracks apart by colour, and quantities by mark. A single track has colours to spare.
func (r *run) ourSeries(by slicing, tracks []track, compared bool) (series []figure.Series) {
	for i, t := range tracks {
		spare := 0
		if len(tracks) == 1 && !compared {
			spare = 1
		}
		series = append(series, t.series(by, "Bound", figure.LineDots, i, boundOf))
		if t.points[0].source.tests == 0 {
			continue
		}
		series = append(series, t.series(by, "True error", figure.DashedRings, i+spare, gibbsErrorOf))
		switch {
		case r.runs > 0:
			series = append(series, t.series(by, "Trained networks", figure.Dots, i+2*spare, trainedErrorOf))
		case spare > 0:
			series = append(series, t.series(by, "Error of the mean function", figure.DashedRings, 3, gpErrorOf))
		}
	}
	return series
}

func (r *run) errorFigure(by slicing, compared bool) figure.Figure {
	tracks := r.tracks(by)
	f := figure.Figure{
		ID: "curve", Tab: "Learning curve", Title: "Bound and error against m", X: r.xAxis(by), Y: errorAxis,
		Caption: "The bound is on the true error: the error on new examples of a random network that fits the training set.",
		Series:  r.ourSeries(by, tracks, compared),
	}
	if by.byCorruption {
		f.ID, f.Tab, f.Title = "corruption", "Corruption", "Bound and error against corruption"
		f.Inset = &figure.Figure{X: f.X, Y: figure.Axis{Label: "ln P(U)", Help: "The logarithm of the chance that a random network fits the training set."}}
		for i, t := range tracks {
			f.Inset.Series = append(f.Inset.Series, t.series(by, "", figure.LineDots, i, logPUOf))
		}
	}
	f.Title += r.subject(by, tracks)
	if r.onCube() {
		f.Y.Help = "The share of inputs that get the wrong label."
		f.Caption = "The bound is on the true error, that of a random network that fits. On the Boolean cube errors are over all inputs, the training ones too."
	}
	if r.runs > 0 {
		f.Caption += " Trained networks: the same error for those that fitted, with its standard deviation."
	}
	f.Series = append(f.Series, r.unbiasedSeries(by, tracks))
	return f
}

// unbiasedSeries is the bound for a prior under which every labelling is as likely, at the largest m if m is fixed.
func (r *run) unbiasedSeries(by slicing, tracks []track) figure.Series {
	s := figure.Series{Name: "Bound with an unbiased prior", Mark: figure.Dashed, Color: figure.Neutral}
	axis, largest := r.xAxis(by), 0
	for _, t := range tracks {
		largest = max(largest, t.points[0].m)
	}
	if by.byCorruption {
		y := bound.Unbiased(largest, r.delta)
		s.Points = []figure.Point{{X: 0, Y: y}, {X: axis.Max, Y: y}}
		return s
	}
	const steps = 24
	for i := range steps + 1 {
		m := math.Round(axis.Min * math.Pow(axis.Max/axis.Min, float64(i)/steps))
		s.Points = append(s.Points, figure.Point{X: m, Y: bound.Unbiased(int(m), r.delta)})
	}
	s.Points = slices.Compact(s.Points)
	return s
}

// paperFigure lays the published points over ours.
func (r *run) paperFigure(by slicing) figure.Figure {
	if r.isTable1() {
		return r.table1Figure()
	}
	tracks := r.tracks(by)
	f := figure.Figure{
		ID: "paper", Tab: "With the paper", Title: "This run" + r.subject(by, tracks) + " and the paper's", X: r.xAxis(by), Y: errorAxis,
		Caption: "Hollow points are quoted from Valle-Pérez, Camargo and Louis (2019), not computed here.",
	}
	if by.byCorruption {
		f.Title += " at m = " + whole(paperM)
		f.Caption += " They used 10,000 images; fewer give a looser bound."
	}
	for i, t := range tracks {
		f.Series = append(f.Series, t.series(by, "Bound", figure.LineDots, i, boundOf))
		if r.runs > 0 {
			f.Series = append(f.Series, t.series(by, "Trained networks", figure.Dots, i, trainedErrorOf))
		} else {
			f.Series = append(f.Series, t.series(by, "True error", figure.Dots, i, gibbsErrorOf))
		}
		if s := t.points[0].source; i == 0 || s != tracks[i-1].points[0].source {
			f.Series = append(f.Series, r.paperSeries(by, s.request.Name, i)...)
		}
	}
	if !slices.ContainsFunc(r.data, func(name string) bool { return r.paperSeries(by, name, 0) != nil }) {
		f.Caption = "The paper has points for MNIST, Fashion-MNIST and CIFAR-10 only."
	}
	return f
}

func (r *run) paperSeries(by slicing, data string, color int) []figure.Series {
	prefix := "Paper"
	if len(r.sources) > 1 {
		prefix += ", " + dataset.Title(data)
	}
	bounds := figure.Series{Name: prefix + ": Bound", Mark: figure.DashedRings, Color: color}
	errors := figure.Series{Name: prefix + ": Trained", Mark: figure.Rings, Color: color}
	for _, p := range paperPoints() {
		if p.conv != r.conv || p.data != data || by.byCorruption && p.m != paperM || !by.byCorruption && p.corruption != 0 {
			continue
		}
		x := by.x(p.m, p.corruption)
		label := fmt.Sprintf("The paper's figure for m = %s, corruption %s, where ln P(U) = %.1f", whole(p.m), numeral.Number(p.corruption), p.logPU)
		bounds.Points = append(bounds.Points, figure.Point{X: x, Y: p.bound, Label: label})
		if !math.IsNaN(p.testError) {
			errors.Points = append(errors.Points, figure.Point{X: x, Y: p.testError, Label: label})
		}
	}
	if bounds.Points == nil {
		return nil
	}
	return []figure.Series{bounds, errors}
}
