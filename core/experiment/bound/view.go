package bound

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/experiment/reading"
	"simbias/core/gp"
	"simbias/core/numeral"
)

const unknown = "–"

func (r *run) View() experiment.View {
	v := experiment.View{Progress: r.work.share(), Status: r.status, Figures: r.figures(false), Notes: r.notes()}
	v.Extent = r.extent()
	focus := r.focus()
	v.Stats = r.stats(focus)
	if focus != nil {
		v.Formulas = []experiment.Formula{r.formula(focus), r.countingFormula(focus)}
	}
	for _, s := range r.sources {
		if s.request.Name == dataset.File {
			v.Sheet = s.sheet()
		}
		if s.data == nil {
			continue
		}
		if gallery := r.gallery(s); len(gallery.Pictures) > 0 {
			v.Galleries = append(v.Galleries, gallery)
		}
		if s.request.Name == dataset.File || s.request.Name == dataset.CIFAR10 {
			v.Tables = append(v.Tables, factsTable(s))
		}
		if s.reading != nil {
			v.Warnings = reading.Warnings(s.reading, r.settings)
		}
	}
	for _, table := range []experiment.Table{r.paperTable(), r.pointsTable()} {
		if len(table.Rows) > 0 {
			v.Tables = append(v.Tables, table)
		}
	}
	return v
}

func (r *run) extent() experiment.Extent {
	e := experiment.Extent{Unit: "points"}
	for _, p := range r.points() {
		if e.Planned++; p.fit != nil {
			e.Done++
		}
	}
	return e
}

// focus is the point whose numbers are written out: of the first data set that has
// any, the one with the least corruption and then the most examples.
func (r *run) focus() (best *point) {
	for _, s := range r.sources {
		for _, p := range s.points {
			if p.isSolved() && (best == nil || p.corruption < best.corruption || p.corruption == best.corruption && p.m > best.m) {
				best = p
			}
		}
		if best != nil {
			break
		}
	}
	return best
}

func share(x float64, ok bool) string {
	if !ok {
		return unknown
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

func (r *run) logPUText(p *point) string {
	switch {
	case p.fit.impossible != nil:
		return "P(U) = 0"
	case !p.isSolved():
		return "failed"
	case r.method == gp.Exact:
		return fmt.Sprintf("%.2f ± %.2f", p.fit.logPU, p.fit.standardError)
	}
	return strconv.FormatFloat(p.fit.logPU, 'f', 1, 64)
}

func (t trained) String() string {
	if t.measured && t.fitted > 1 {
		return fmt.Sprintf("%.3f ± %.3f", t.mean, t.spread)
	}
	return share(t.mean, t.measured)
}

func (r *run) stats(p *point) []experiment.Stat {
	stats := []experiment.Stat{
		{Label: "Bound", Value: unknown, Help: "The most that the true error can be, unless the training set was unlucky."},
		{Label: "True error", Value: unknown, Help: "The error on new examples of a random network that fits the training set."},
		{Label: "ln P(U)", Value: unknown, Help: "The logarithm of the chance that a random network fits the training set."},
		{Label: "Trained error, new examples", Value: unknown, Help: "The trained networks get every training example right. This is their mean error on new examples, ± its standard deviation."},
	}
	if p != nil && p.unseen() < 1 {
		stats[1].Label, stats[1].Help = "True error, all inputs", "The error of a random network that fits, over all inputs, the training ones too."
		stats[3].Label, stats[3].Help = "Trained error, all inputs", "The mean error of the trained networks that fit, over all inputs, ± its standard deviation."
	}
	if p != nil {
		for i, value := range []string{share(p.bound, true), share(p.boundedError()), r.logPUText(p), p.trained().overAll(p).String()} {
			stats[i].Value = value
			stats[i].Help += " For " + p.String() + "."
		}
	}
	if r.runs == 0 {
		stats = stats[:3]
	}
	if len(r.points()) > 1 {
		at := experiment.Stat{Label: "Shown for", Value: unknown, Help: "The point that these numbers belong to. The table has them all."}
		if p != nil {
			at.Label, at.Value = p.source.title()+", true labels", "m = "+whole(p.m)
			if p.corruption > 0 {
				at.Label = p.source.title() + ", corruption " + numeral.Number(p.corruption)
			}
		}
		stats = slices.Insert(stats, 0, at)
	}
	return stats
}

func (r *run) formula(p *point) experiment.Formula {
	surprise, confidence := math.Abs(p.fit.logPU), math.Log(2*float64(p.m)/r.delta)
	right := numeral.Digits((surprise+confidence)/float64(p.m-1), 4)
	return experiment.Formula{
		Title: "The bound for " + p.String(),
		Lines: []string{
			`-\ln(1 - ε) \le \frac{\ln \frac{1}{P(U)} + \ln \frac{2m}{δ}}{m - 1}`,
			fmt.Sprintf(`= \frac{%.1f + %.1f}{%d} = %s \quad \Rightarrow \quad ε \le %.3f`, surprise, confidence, p.m-1, right, p.bound),
		},
		Plain: fmt.Sprintf("-ln(1 - e) <= (ln 1/P(U) + ln(2m/delta)) / (m - 1) = (%.1f + %.1f) / %d = %s, so e <= %.3f",
			surprise, confidence, p.m-1, right, p.bound),
	}
}

func (r *run) countingFormula(p *point) experiment.Formula {
	bits, what := r.hypotheses(p.source)
	logH, confidence, value := numeral.Number(bits*math.Ln2), math.Log(1/r.delta), numeral.Number(r.countingBound(p))
	return experiment.Formula{
		Title: "For contrast, counting " + what,
		Lines: []string{fmt.Sprintf(`ε \le \frac{\ln |H| + \ln \frac{1}{δ}}{m} = \frac{\text{%s} + %.1f}{%d} = \text{%s}`, logH, confidence, p.m, value)},
		Plain: fmt.Sprintf("e <= (ln |H| + ln 1/delta) / m = (%s + %.1f) / %d = %s", logH, confidence, p.m, value),
	}
}

func factsTable(s *source) experiment.Table {
	t := experiment.Table{Title: "What was read", Columns: []string{s.title(), ""}}
	for _, fact := range s.data.Facts {
		t.Rows = append(t.Rows, []string{fact.Name, fact.Value})
	}
	return t
}

func (r *run) pointsTable() experiment.Table {
	t := experiment.Table{Title: "Bounds and errors", Columns: []string{"Data", "m", "Corruption", "ln P(U)", "Bound", "True error", "Error of the mean"}}
	if r.runs > 0 {
		t.Columns = append(t.Columns, "Fitted", "Trained error")
	}
	if r.onCube() {
		for i := 5; i < len(t.Columns); i++ {
			if t.Columns[i] != "Fitted" {
				t.Columns[i] += ", unseen"
			}
		}
		t.Columns = slices.Insert(t.Columns, 5, "True error, all inputs")
	}
	for _, p := range r.points() {
		if p.fit == nil {
			continue
		}
		row := []string{
			p.source.title(), whole(p.m), numeral.Number(p.corruption), r.logPUText(p),
			share(p.bound, p.hasBound()), share(p.fit.gibbsError, p.isTested()), share(p.fit.gpError, p.isTested()),
		}
		if networks := p.trained(); r.runs > 0 {
			row = append(row, fmt.Sprintf("%d of %d", networks.fitted, networks.finished), networks.String())
		}
		if r.onCube() {
			row = slices.Insert(row, 5, share(p.boundedError()))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
