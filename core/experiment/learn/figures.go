package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"simbias/core/figure"
	"simbias/core/train"
)

var (
	targetAxis = figure.Axis{Label: "Complexity of the target (LZ)", Help: "Roughly how many bits its truth table takes once compressed."}
	errorAxis  = figure.Axis{Label: "Error on unseen inputs", Help: "The share of the inputs outside the training set that the network gets wrong.", Max: 1}
)

// colors keeps an optimizer's colour whichever is chosen.
var colors = map[train.Optimizer]int{train.AdvSGD: 0, train.SGD: 1, train.Adam: 2, train.Guess: 3}

const gpColor, boundColor = 4, 5

// far is beyond the end of any axis, for guides.
const far = 1e10

func chance() figure.Series {
	return figure.Series{
		Name: "Unbiased learner", Mark: figure.Dashed, Color: figure.Neutral, Guide: true,
		Points: []figure.Point{{X: 0, Y: 0.5}, {X: far, Y: 0.5}},
	}
}

func (r *run) curveFigure(lesson train.Lesson) figure.Figure {
	seen := figure.Series{Name: "Training inputs", Mark: figure.Line, Color: 0}
	unseen := figure.Series{Name: "Unseen inputs", Mark: figure.Line, Color: 1}
	loss := figure.Series{Mark: figure.Line, Color: 0}
	for _, frame := range r.frames {
		x := float64(frame.Epochs)
		wrongSeen, wrongUnseen := lesson.Mistakes(frame.Function)
		seen.Points = append(seen.Points, figure.Point{X: x, Y: float64(wrongSeen) / float64(r.setup.M)})
		if r.unseen() > 0 {
			unseen.Points = append(unseen.Points, figure.Point{X: x, Y: float64(wrongUnseen) / float64(r.unseen())})
		}
		if frame.Epochs > 0 {
			loss.Points = append(loss.Points, figure.Point{X: x, Y: frame.Loss})
		}
	}
	f := figure.Figure{
		ID: "curve", Tab: "One run", Title: "One network learning, with " + string(r.setup.Optimizer),
		Caption: "Training stops once every training input is right. Nothing forces the error on the other inputs down: that comes from the network's bias towards simple functions.",
		X:       figure.Axis{Label: "Epoch", Help: "An epoch is as many steps, of 10 examples each, as cover the training set.", Max: 5},
		Y:       figure.Axis{Label: "Error", Help: "The share of inputs that the network gets wrong.", Max: 0.8},
		Series:  []figure.Series{chance(), seen, unseen},
	}
	if r.setup.Optimizer == train.Guess {
		f.Caption = "Each guess is a fresh random network, until one gets every training input right. A long run shows only some of its guesses."
		f.X.Label, f.X.Help = "Guess", "The number of random networks drawn so far."
		f.Series[1].Mark, f.Series[2].Mark = figure.Dots, figure.Dots
		return f
	}
	f.Inset = &figure.Figure{
		ID: "loss", Title: "Training loss", X: figure.Axis{Label: "Epoch", Max: 5},
		Y:      figure.Axis{Label: "Loss", Help: "The mean cross-entropy of the epoch's batches.", Max: 0.7},
		Series: []figure.Series{loss},
	}
	return f
}

func (r *run) spreadFigure() figure.Figure {
	c := r.targets[0].cells[0]
	bars := figure.Series{Name: string(r.setup.Optimizer), Mark: figure.Bars, Color: colors[r.setup.Optimizer]}
	for _, mistakes := range slices.Sorted(maps.Keys(c.mistakes)) {
		bars.Points = append(bars.Points, figure.Point{
			X: float64(mistakes) / float64(r.unseen()), Y: float64(c.mistakes[mistakes]), Label: fmt.Sprintf("%d of %d wrong", mistakes, r.unseen()),
		})
	}
	half := chance()
	half.Points = []figure.Point{{X: 0.5, Y: 0}, {X: 0.5, Y: far}}
	return figure.Figure{
		ID: "spread", Tab: "All runs", Title: "The errors of all runs on your target",
		Caption: "Each run has a fresh training set and fresh weights. Only the runs that fitted are counted.",
		X:       errorAxis, Y: figure.Axis{Label: "Runs", Help: "How many runs ended with this error.", Max: 5},
		Series: []figure.Series{half, bars},
	}
}

func (r *run) errorFigure() figure.Figure {
	f := figure.Figure{
		ID: "error", Tab: "Error", Title: "Error against the complexity of the target",
		Caption: r.sweepCaption("Simple targets are learned, whatever the optimizer. The true error is that of a random network that fits, and the bound is on it over all inputs."),
		X:       targetAxis, Y: errorAxis, Series: []figure.Series{chance()},
	}
	f.Series = append(f.Series, r.series("PAC-Bayes bound", boundColor, true, func(t *target) (mean, string) { return t.theory.bound, "" })...)
	f.Series = append(f.Series, r.series("True error", gpColor, true, func(t *target) (mean, string) { return t.theory.gibbsError, "" })...)
	f.Series = append(f.Series, r.optimizerSeries(func(c cell) mean { return c.unseenError })...)
	return f
}

func (r *run) learnedFigure() figure.Figure {
	diagonal := figure.Series{
		Name: "As complex as the target", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: []figure.Point{{}, {X: far, Y: far}},
	}
	return figure.Figure{
		ID: "learned", Tab: "Complexity", Title: "The complexity of what was learned",
		Caption: r.sweepCaption("Below the diagonal, the network explains its training set by something simpler than the truth."),
		X:       targetAxis,
		Y:       figure.Axis{Label: "Complexity learned (LZ)", Help: "The mean complexity of the functions that the fitted runs ended with."},
		Series:  append([]figure.Series{diagonal}, r.optimizerSeries(func(c cell) mean { return c.learnedLZ })...),
	}
}

func (r *run) sweepCaption(caption string) string {
	if r.sweep == 0 {
		return "This is your target alone. Set sweep above 0 to add targets from simple to random, and the other optimizers."
	}
	return caption + " Bars are standard errors."
}

// optimizerSeries plots a mean for every optimizer, and names the targets that have names.
func (r *run) optimizerSeries(of func(cell) mean) (series []figure.Series) {
	for o, optimizer := range r.optimizers {
		series = append(series, r.series(string(optimizer), colors[optimizer], false, func(t *target) (mean, string) {
			return of(t.cells[o]), t.cells[o].shortfall()
		})...)
	}
	names := figure.Series{Mark: figure.Spotlight, Color: figure.Neutral}
	for _, t := range r.targets {
		if m := of(t.cells[0]); t.name != "" && m.n > 0 {
			names.Points = append(names.Points, figure.Point{X: t.lz, Y: m.average, Label: t.name, Function: t.table.String()})
		}
	}
	return append(series, names)
}

// series plots a mean against complexity. A line joins the rungs of the ladder,
// which are alike but for their complexity; the named targets stand alone.
func (r *run) series(name string, color int, hollow bool, of func(*target) (m mean, remark string)) []figure.Series {
	joined, alone := figure.Series{Name: name, Mark: figure.LineDots, Color: color}, figure.Series{Mark: figure.Dots, Color: color}
	if hollow {
		joined.Mark, alone.Mark = figure.DashedRings, figure.Rings
	}
	for _, t := range r.byComplexity() {
		m, remark := of(t)
		if m.n == 0 {
			continue
		}
		p := figure.Point{X: t.lz, Y: m.average, Function: t.table.String(), Label: strings.TrimSpace(name + " on " + cmp.Or(t.name, "a sweep target") + remark)}
		if se := m.standardError(); se != nil {
			p.Low, p.High = p.Y-*se, p.Y+*se
		}
		if t.name == "" {
			joined.Points = append(joined.Points, p)
		} else {
			alone.Points = append(alone.Points, p)
		}
	}
	return []figure.Series{joined, alone}
}
