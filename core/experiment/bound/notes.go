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
	gp.EP: "ln P(U) and the errors are those of an infinitely wide network, approximated by expectation propagation.",
	gp.Laplace: "ln P(U) is that of an infinitely wide network, by Laplace's approximation, which is the roughest of the methods. " +
		"The true error comes from expectation propagation, since a Gaussian at the mode says little of how much the functions that fit differ.",
	gp.Variational: "ln P(U) is a variational lower bound for an infinitely wide network, so the bound errs on the safe side. The errors are approximate.",
	gp.Exact:       "ln P(U) is a Monte Carlo estimate for an infinitely wide network. The errors come from expectation propagation.",
}

// notes puts what went wrong before what always holds.
func (r *run) notes() []string {
	notes := slices.Concat(r.atPoints(r.problemNote), r.atPoints(r.unfittedNote), r.atPoints(exceededNote))
	for _, s := range r.sources {
		notes = append(notes, r.sourceNotes(s)...)
	}
	notes = append(notes,
		"The bound is on the true error, that of a random network that fits, and not on the mean function or a trained network. "+
			"Each point's bound fails with a chance of at most δ = "+numeral.Number(r.delta)+", if the prior was chosen before the data was seen.",
		methodNotes[r.method])
	if r.likelihood == gp.Probit {
		notes = append(notes, "Probit adds noise to the output. It is near the step that the theory needs only where the sigmas are large.")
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

func exceededNote(p *point) string {
	gibbs, tested := p.boundedError()
	switch t := p.trained(); {
	case tested && gibbs > p.bound:
		return fmt.Sprintf("%s: the measured true error, %.3f, is above the bound, %.3f.", p, gibbs, p.bound)
	case p.hasBound() && t.measured && t.mean*p.unseen() > p.bound:
		return fmt.Sprintf("%s: the error of the trained networks, %.3f, is above the bound, %.3f.", p, t.mean*p.unseen(), p.bound)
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
		notes = append(notes, "Boolean: the bound is about all inputs, those of the training set too, and so are the errors beside it. "+
			"The table also has the errors on unseen inputs, which are larger. The bound assumes independent draws, where these have no repeats.")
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
	start := "Glorot weights, whatever the sigmas"
	if r.fromPrior {
		start = "the prior"
	}
	return fmt.Sprintf("The trained networks have %s and start from %s. They learn by %s at rate %s.",
		layers, start, r.optimizer, strings.Join(distinct(rates), " or "))
}
