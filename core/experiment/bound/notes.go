package bound

import (
	"fmt"
	"slices"
	"strings"

	"simbias/core/dataset"
	"simbias/core/gp"
	"simbias/core/numeral"
)

// maxAlike limits the notes of one kind.
const maxAlike = 4

var methodNotes = map[gp.Method]string{
	gp.EP:          "ln P(U) and the errors are those of an infinitely wide network, approximated by expectation propagation.",
	gp.Laplace:     "ln P(U) and the errors are those of an infinitely wide network, by Laplace's approximation, which is the roughest of the methods.",
	gp.Variational: "ln P(U) is a variational lower bound for an infinitely wide network, so the bound errs on the safe side. The errors are approximate.",
	gp.Exact:       "ln P(U) is a Monte Carlo estimate for an infinitely wide network. The errors come from expectation propagation.",
}

// notes puts what went wrong before what always holds.
func (r *run) notes() []string {
	notes := slices.Concat(r.atPoints(problemNote), r.atPoints(unfittedNote), r.atPoints(exceededNote))
	for _, s := range r.sources {
		notes = append(notes, r.sourceNotes(s)...)
	}
	notes = append(notes,
		"The bound is on the Gibbs error, that of a random function that fits, and not on the mean function or a trained network. "+
			"Each point's bound fails with a chance of at most δ = "+numeral.Number(r.delta)+", if the prior was chosen before the data was seen.",
		methodNotes[r.method])
	if r.likelihood == gp.Probit {
		notes = append(notes, "Probit adds noise to the output. It is near the step that the theory needs only where the sigmas are large.")
	}
	if r.conv && (r.design.Activation != "relu" || r.depth != 1) {
		notes = append(notes, "The CNN always has four ReLU layers: depth and activation do not apply to it.")
	}
	if r.request.Path != "" && !slices.Contains(r.data, dataset.File) && !slices.Contains(r.data, dataset.CIFAR10) {
		notes = append(notes, "The file in data-path is not used: set data to file or cifar10 to read it.")
	}
	if r.runs > 0 {
		notes = append(notes, r.trainingNote())
	}
	return notes
}

func (r *run) atPoints(note func(*point) string) (notes []string) {
	for _, p := range r.points() {
		if text := note(p); text != "" {
			notes = append(notes, text)
		}
	}
	if more := len(notes) - maxAlike; more > 1 {
		notes = append(notes[:maxAlike], fmt.Sprintf("The like holds at %d more points.", more))
	}
	return notes
}

func problemNote(p *point) string {
	if p.fit == nil || p.isSolved() {
		return ""
	}
	return p.problem()
}

func unfittedNote(p *point) string {
	t := p.trained()
	if t.fitted == t.finished {
		return ""
	}
	cure := "More epochs, more width or optimizer=adam may help."
	if t.diverged > 0 {
		cure = fmt.Sprintf("%d diverged: lower the rate.", t.diverged)
	}
	return fmt.Sprintf("%s: %d of %d networks did not fit, and are left out of the mean. %s", p, t.finished-t.fitted, t.finished, cure)
}

func exceededNote(p *point) string {
	switch t := p.trained(); {
	case p.isTested() && p.fit.gibbsError > p.bound:
		return fmt.Sprintf("%s: the measured Gibbs error, %.3f, is above the bound, %.3f.", p, p.fit.gibbsError, p.bound)
	case p.hasBound() && t.measured && t.mean > p.bound:
		return fmt.Sprintf("%s: the error of the trained networks, %.3f, is above the bound, %.3f.", p, t.mean, p.bound)
	}
	return ""
}

func (r *run) sourceNotes(s *source) (notes []string) {
	if s.data == nil {
		return nil
	}
	for _, note := range s.data.Notes {
		notes = append(notes, s.title()+": "+note)
	}
	if labels := s.data.Train.Labels; !slices.Contains(labels, 1-labels[0]) {
		notes = append(notes, fmt.Sprintf("%s: all %d training examples have the true label %d.", s.title(), len(labels), labels[0]))
	}
	switch {
	case s.request.Name == dataset.Boolean:
		notes = append(notes, "Boolean: errors are measured on the inputs outside the training set. The bound concerns all inputs, and assumes independent draws where these have no repeats.")
	case s.request.Name == dataset.File && !s.request.Random:
		notes = append(notes, "Your data: the bound assumes independent rows, which the first rows of a sorted file are not.")
	}
	return notes
}

func (r *run) trainingNote() string {
	layers := fmt.Sprintf("%d × %d hidden units", r.depth, r.width)
	if r.conv {
		layers = fmt.Sprintf("%d filters a layer", r.width)
	}
	var rates []string
	for _, s := range r.sources {
		rates = append(rates, numeral.Number(r.plan(s.shape, 0).Rate))
	}
	return fmt.Sprintf("The trained networks have %s and start from Glorot weights, whatever the sigmas. They learn by %s at rate %s.",
		layers, r.optimizer, strings.Join(distinct(rates), " or "))
}
