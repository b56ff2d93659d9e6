package compare

import (
	"fmt"
	"reflect"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/figure"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/train"
)

const mostPlotted, mostPictured = 2000, 8

func (r *run) View() experiment.View {
	res := r.result()
	linear := r.scatter(res.Points)
	linear.ID, linear.Tab = "linear", "Linear axes"
	linear.X.Max, linear.Y.Max = 0.1, 0.1
	logs := r.scatter(res.Points)
	logs.ID, logs.Tab, logs.X.Log, logs.Y.Log = "scatter", "Log axes", true, true
	logs.X.Min, logs.X.Max, logs.Y.Min, logs.Y.Max = 0.01, 1, 0.01, 1

	gallery := experiment.Gallery{Title: "Commonest mistakes", Help: "The functions that training found most often. A filled cell is an input on which one differs from the target."}
	table := experiment.Table{Title: "Found most often", Columns: []string{"Differs from the target on", "Found", "P by training", "P by Bayes"}}
	for _, p := range res.Points[:min(mostPictured, len(res.Points))] {
		// The functions differ from the target in a cell or two, so whole truth tables would all look alike.
		wrong := boolfn.FromFunc(r.setup.Target.Len(), func(x int) bool { return p.finding.function.At(x) != r.setup.Target.At(x) })
		differences := wrong.Ones()
		picture := experiment.Picture{Function: wrong.String(), Caption: numeral.Digits(100*p.PSGD, 2) + "%"}
		if differences == 0 {
			picture.Caption = "none: " + picture.Caption
		}
		picture.Detail = fmt.Sprintf("Training gives it probability %s, and Bayes' rule %s.", numeral.Number(p.PSGD), numeral.Number(p.PBayes))
		gallery.Pictures = append(gallery.Pictures, picture)
		table.Rows = append(table.Rows, []string{
			fmt.Sprintf("%d of %d inputs", differences, r.setup.Target.Len()), numeral.Whole(uint64(p.Count)), numeral.Number(p.PSGD), numeral.Number(p.PBayes),
		})
	}
	target := experiment.Gallery{
		Title: "The target", Pictures: []experiment.Picture{{Function: r.setup.Target.String()}},
		Help: fmt.Sprintf("Each network is trained on %d of these %d inputs, and makes up the rest.", r.setup.M, r.setup.Target.Len()),
	}
	return experiment.View{
		Progress: float64(r.outcomes.Total()) / float64(r.runs*len(r.sets)), Status: "Training", Count: uint64(r.outcomes.Total()), Unit: "runs",
		Stats: []experiment.Stat{
			{Label: "Correlation", Value: training.Written(res.R), Help: "Pearson's r of the two probabilities. The top point dominates it."},
			{Label: "Correlation of logs", Value: training.Written(res.RLog), Help: "Pearson's r of their logarithms, in which the rare functions count too."},
			{Label: "Runs that fitted", Value: r.outcomes.Share(), Help: "The runs that got every training input right."},
			{
				Label: "Functions plotted", Value: numeral.Whole(uint64(len(res.Points))) + " of " + numeral.Whole(uint64(res.Distinct)),
				Help: "Of the different functions found, those that came more than once.",
			},
		},
		Figures: []figure.Figure{logs, linear}, Galleries: []experiment.Gallery{target, gallery}, Tables: []experiment.Table{table},
		Notes: r.notes(res),
	}
}

func (r *run) scatter(points []point) figure.Figure {
	dots := figure.Series{Name: "Functions found more than once", Mark: figure.Dots}
	target := figure.Series{Name: "The target itself", Mark: figure.Dots, Color: 2}
	for _, p := range points[:min(mostPlotted, len(points))] {
		series := &dots
		if p.finding.function.Equal(r.setup.Target) {
			series = &target
		}
		series.Points = append(series.Points, figure.Point{X: p.PSGD, Y: p.PBayes, Function: p.Function, Label: fmt.Sprintf("found %d times", p.Count)})
	}
	f := figure.Figure{
		Title: "Training with " + string(r.setup.Optimizer) + " against Bayes' rule",
		Caption: "Each point is a function. Across is how often training ended with it, and up how often random weights that fit would give it " +
			"(an EP estimate at infinite width). On the diagonal the two agree.",
		X: figure.Axis{Label: "Probability by training", Help: "The share of fitted runs that ended with the function, averaged over the training sets."},
		Y: figure.Axis{Label: "Probability by Bayes' rule", Help: "P(f)/P(U) if the function fits a training set and 0 if not, averaged over the training sets."},
		Series: []figure.Series{
			{Name: "Equal", Mark: figure.Dashed, Color: figure.Neutral, Guide: true, Points: []figure.Point{{X: 1e-12, Y: 1e-12}, {X: 1, Y: 1}}},
			dots, target,
		},
	}
	if r.isThePapers() {
		f.Series = append(f.Series, figure.Series{
			Name: "The paper's top point", Mark: figure.Rings, Color: 1,
			Points: []figure.Point{{X: 0.58, Y: 0.48, Label: "read off the figure of Valle-Pérez, Camargo and Louis (2019)"}},
		})
	}
	return f
}

func (r *run) isThePapers() bool {
	s := r.setup
	lz84, err := boolfn.ParseTarget("lz84", s.Target.Inputs())
	papers := model.Design{Net: "fc", Inputs: model.Domain{Shape: model.Flat(7)}, Hidden: []int{40, 40}, Activation: "relu", SigmaW: 10, SigmaB: 10, WeightFanIn: true}
	return err == nil && s.Target.Equal(lz84) && s.M == 118 && reflect.DeepEqual(s.Design, papers) && s.Optimizer == train.AdvSGD && !s.FromPrior
}

func (r *run) notes(res result) []string {
	notes := r.outcomes.Notes(r.setup.Learner)
	if r.isThePapers() {
		notes = append(notes, "The top point depends on which training sets were drawn. With ten of them, another seed "+
			"moves it along the diagonal by 0.1 or 0.2, which covers the paper's point.")
	}
	if res.Distinct > 0 && len(res.Points) < 3 && r.outcomes.Total() == r.runs*len(r.sets) {
		notes = append(notes, "Under three functions came more than once, too few for a correlation. Try more runs, or an m that leaves about ten inputs unseen.")
	}
	if len(res.Points) > mostPlotted {
		notes = append(notes, fmt.Sprintf("The plot shows the %d most frequent functions. The correlations use all of them.", mostPlotted))
	}
	if slices.ContainsFunc(res.Points, func(p point) bool { return p.PBayes == 0 }) {
		notes = append(notes, "Some functions have probability 0 under the prior. They are left out of the log axes and of the correlation of logs.")
	}
	weighed := r.repeated[:r.weighed]
	if i := slices.IndexFunc(weighed, func(f *finding) bool { return f.prior.failure.Cause != "" }); i >= 0 {
		notes = append(notes, fmt.Sprintf("Functions left out for want of a probability: %d (%s).", len(weighed)-len(res.Points), weighed[i].prior.failure.Cause))
	}
	return notes
}
