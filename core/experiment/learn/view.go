package learn

import (
	"cmp"
	"fmt"
	"slices"

	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/figure"
	"simbias/core/model"
	"simbias/core/numeral"
	"simbias/core/specimen"
	"simbias/core/train"
)

func (r *run) View() experiment.View {
	chosen, lesson := r.summarize(r.targets[0], 0), r.setup.Lesson(0)
	network := r.network()
	total := r.runs * len(r.targets) * len(r.optimizers)
	view := experiment.View{
		Progress: float64(r.done) / float64(total), Status: "Training", Count: uint64(r.done), Unit: "runs",
		Stats: []experiment.Stat{
			{Label: "Error on unseen inputs", Value: training.Written(chosen.UnseenError), Help: "The mean over the runs on your target that fitted. Coin flips score 0.5."},
			{Label: "Runs that fitted", Value: chosen.Share(), Help: "The runs on your target that got every training input right."},
			{Label: "Complexity of target", Value: numeral.Number(chosen.LZ), Help: "The Lempel-Ziv complexity of its truth table."},
			{Label: "Complexity learned", Value: training.Written(chosen.LearnedLZ), Help: "The mean Lempel-Ziv complexity of the functions that the fitted runs ended with."},
		},
		Figures: []figure.Figure{r.curveFigure(lesson), r.spreadFigure(), r.errorFigure(), r.learnedFigure(), network.Outline()},
		Network: network, Featured: true, Lively: r.ending == "",
		Galleries: r.galleries(lesson),
		Notes:     r.notes(),
	}
	if chosen.StandardError != nil {
		view.Stats[0].Value += " ± " + numeral.Digits(*chosen.StandardError, 1)
		view.Stats[0].Help += " After the ± is its standard error."
	}
	if r.ending == "" {
		view.Status = "Showing the first run"
	}
	if r.sweep > 0 {
		view.Tables = []experiment.Table{r.table()}
	}
	return view
}

// network is that of the first run, as far as it has been shown.
func (r *run) network() *specimen.Specimen {
	if len(r.frames) == 0 {
		return specimen.Absent("The network appears once it starts to train.")
	}
	now := r.frames[len(r.frames)-1]
	if now.W == nil {
		return specimen.Absent("This network is too large to draw as it trains. Use fewer or narrower layers.")
	}
	design := r.setup.Design
	title := fmt.Sprintf("The first run's network at %s %s", r.effort(), numeral.Whole(uint64(now.Epochs)))
	if !r.setup.FromPrior && r.setup.Optimizer != train.Guess {
		design.SigmaW, design.SigmaB = 1.3, 0.2 // about the sizes that training from Glorot's weights leaves
	}
	return specimen.New(title, design.Spec(), 0, func(n *model.Network) { copy(n.W, now.W) })
}

// effort is what the first run's progress is counted in.
func (r *run) effort() string {
	if r.setup.Optimizer == train.Guess {
		return "guess"
	}
	return "epoch"
}

func (r *run) galleries(lesson train.Lesson) []experiment.Gallery {
	wanted := r.setup.Picture(lesson.Target, lesson.Shown)
	wanted.Detail = "The target, with a dot on each training input of the first run."
	galleries := []experiment.Gallery{{Title: "The target", Help: wanted.Detail, Pictures: []experiment.Picture{wanted}}}
	if len(r.frames) == 0 {
		return galleries
	}
	now := r.frames[len(r.frames)-1]
	shown, unseen := lesson.Mistakes(now.Function)
	learned := r.setup.Picture(now.Function, lesson.Shown)
	learned.Caption = r.effort() + " " + numeral.Whole(uint64(now.Epochs))
	if r.ending != "" {
		learned.Caption += ", " + r.ending
	}
	learned.Detail = fmt.Sprintf("Wrong on %d of %d training inputs and %d of %d unseen ones.", shown, r.setup.M, unseen, r.unseen())
	return slices.Insert(galleries, 0, experiment.Gallery{
		Title: "What the network says", Help: "The first run's truth table. Dots are training inputs, and crosses are mistakes.",
		Pictures: []experiment.Picture{learned},
	})
}

// byComplexity returns the targets, simplest first.
func (r *run) byComplexity() []*target {
	return slices.SortedStableFunc(slices.Values(r.targets), func(a, b *target) int { return cmp.Compare(a.lz, b.lz) })
}

func (r *run) table() experiment.Table {
	table := experiment.Table{Title: "Error on unseen inputs", Columns: []string{"Complexity of target"}}
	for _, o := range r.optimizers {
		table.Columns = append(table.Columns, string(o))
	}
	table.Columns = append(table.Columns, "True error", "Bound (all inputs)")
	for _, t := range r.byComplexity() {
		row := []string{numeral.Number(t.lz)}
		if t.name != "" {
			row[0] += " (" + t.name + ")"
		}
		for _, c := range t.cells {
			row = append(row, training.Written(c.unseenError.value())+c.shortfall())
		}
		table.Rows = append(table.Rows, append(row, training.Written(t.theory.gibbsError.value()), training.Written(t.theory.bound.value())))
	}
	return table
}

// shortfall says how many runs fitted, unless all did.
func (c cell) shortfall() string {
	if c.Fitted == c.Total() {
		return ""
	}
	return " (" + c.Share() + " fitted)"
}

func (r *run) notes() (notes []string) {
	for o, outcomes := range r.outcomes {
		notes = append(notes, outcomes.Notes(r.setupFor(r.targets[0], o).Learner)...)
	}
	if r.unseen() == 0 {
		return append(notes, "The network is shown every input, so there is no unseen error. Lower m to leave some out.")
	}
	if r.sweep > 0 && r.setup.Rate > 0 {
		notes = append(notes, fmt.Sprintf("Your rate is for %s. The other optimizers keep their usual ones.", r.setup.Optimizer))
	}
	if i := slices.IndexFunc(r.targets, func(t *target) bool { return t.theory.failure != "" }); i >= 0 {
		notes = append(notes, "The bound is missing for some or all training sets: "+r.targets[i].theory.failure+".")
	}
	return append(notes, fmt.Sprintf("The PAC-Bayes bound is not about a trained network or unseen inputs alone. It bounds the expected error, over all "+
		"inputs, of a function drawn from the prior among those that fit, and it assumes independent examples, where ours never repeat. "+
		"It and the true error are means over up to %d training sets, by EP, with σw = %g, σb = %g and δ = 1/1024.", theorySets, r.setup.Design.SigmaW, r.setup.Design.SigmaB))
}
