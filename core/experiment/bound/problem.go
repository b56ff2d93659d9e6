package bound

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/experiment/reading"
	"simbias/core/numeral"
	"simbias/core/train"
)

// problem says why a point that was computed has no ln P(U), naming what is to blame and what would help.
func (r *run) problem(p *point) string {
	failure, conflict, rows := p.fit.failure, p.fit.impossible, p.source.data.Train
	read := cmp.Or(p.source.data.Reading, &dataset.Reading{})
	isTwin := conflict != nil && conflict.I != conflict.J && slices.Equal(rows.Row(conflict.I), rows.Row(conflict.J))
	if outlier := reading.Outliers(read); outlier != "" && !isTwin {
		return fmt.Sprintf("%s: the network cannot tell the rows apart, because of %s; mend or delete that row.", p, outlier)
	}
	if conflict == nil {
		return p.String() + ": " + failure.Explain(r.settings) + "."
	}
	const outcome = ", so no network fits, P(U) = 0 and the bound is 1"
	i, j := rows.RowName(min(conflict.I, conflict.J)), rows.RowName(max(conflict.I, conflict.J))
	cause := i + " and " + j + " have different labels, but with these sigmas their outputs always have the same sign"
	switch text := reading.Named(read, reading.LeftOutAs(dataset.Text)); {
	case isTwin && text != "":
		cause = fmt.Sprintf("without the text in %s, %s and %s have the same features but different labels", text, i, j)
		return experiment.Advise(p.String()+": "+cause+outcome, r.settings, "categories=onehot") + "."
	case isTwin:
		cause = i + " and " + j + " have the same features but contradictory labels"
		if dropped := reading.Named(read, func(c *dataset.Column) bool {
			return !c.IsFeature && !c.IsLabel && c.Why != dataset.Empty && c.Why != dataset.Ignored
		}); dropped != "" {
			cause = "without " + dropped + ", " + cause
		}
		return experiment.Advise(p.String()+": "+cause+outcome, r.settings, "likelihood=probit") + "."
	case conflict.I == conflict.J:
		cause = i + " has label 1, but with these sigmas its output is always 0"
	case conflict.Opposite:
		cause = i + " and " + j + " have the same label, but with these sigmas their outputs are always opposite"
	}
	failure.Cause = p.String() + ": " + cause + outcome
	return failure.Explain(r.settings) + "."
}

func (r *run) problemNote(p *point) string {
	switch {
	case p.fit == nil:
		return ""
	case !p.isSolved():
		return r.problem(p)
	case p.fit.untested != "":
		return p.String() + ": the errors need expectation propagation, but " + p.fit.untested + "."
	}
	return ""
}

func (r *run) unfittedNote(p *point) string {
	t := p.trained()
	if t.fitted == t.finished {
		return ""
	}
	cause := fmt.Sprintf("%s: %d of %d networks did not fit, and are left out of the mean", p, t.finished-t.fitted, t.finished)
	usual := r.usualRate(p.source.shape)
	rate := func(x float64) string { return "rate=" + strings.ReplaceAll(numeral.Digits(x, 2), ",", "") }
	cures := []string{fmt.Sprintf("epochs=%d", min(max(10*r.epochs, 2000), 1e6))}
	switch {
	// Steps that are too long need not overflow: they can as well switch off every unit for good.
	case r.rate > usual:
		cause, cures = cause+". The rate is high enough to wreck training", []string{rate(usual)}
	case t.diverged > 0 && r.fromPrior: // a tenth of the rate is seldom enough for large weights
		cause, cures = cause+fmt.Sprintf(". %d diverged", t.diverged), []string{"init=glorot"}
	case t.diverged > 0:
		cause, cures = cause+fmt.Sprintf(". %d diverged", t.diverged), []string{rate(r.plan(p.source.shape, 0).Rate / 10)}
	case r.rate > 0 && r.rate < usual:
		cures = []string{rate(usual)}
	case r.optimizer != train.Adam && r.rate == 0:
		cures = append(cures, "optimizer=adam")
	}
	return experiment.Advise(cause, r.settings, cures...) + "."
}
