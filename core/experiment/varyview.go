package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/settings"
)

// An ended is a cell whose run is over, with all its numbers.
type ended struct {
	cell
	all Numbers
}

func (r *varied) View() View {
	var results []ended
	for _, c := range r.over() {
		top, more := r.numbersOf(c)
		maps.Copy(top, more)
		results = append(results, ended{c, top})
	}
	v := View{
		Progress: r.progress(), Status: fmt.Sprintf("%d of %s", len(results), runsText(len(r.cells))),
		Extent:   Extent{Done: uint64(len(results)), Planned: uint64(len(r.cells)), Unit: "runs"},
		Warnings: slices.Clone(r.warnings), Replaced: r.replaced,
	}
	chart := newChart(r.values, r.grid, results)
	for _, h := range r.headlines {
		v.Figures = append(v.Figures, chart.figure(h))
	}
	v.Stats, v.Tables, v.Runs = r.stats(chart), []Table{r.table(chart)}, r.tidy(results)
	r.remark(&v, chart)
	return v
}

// progress weighs the runs by their forecasts.
func (r *varied) progress() float64 {
	usual, known := 0.0, 0.0
	for _, c := range r.cells {
		if c.cost.Seconds > 0 {
			usual, known = usual+c.cost.Seconds, known+1
		}
	}
	usual = cmp.Or(usual/max(1, known), 1)
	var total, left float64
	for _, c := range r.cells {
		weight, share := cmp.Or(c.cost.Seconds, usual), 0.0
		if c.busy && c.run != nil {
			share = min(0.99, c.run.View().Progress)
		}
		if total += weight; !c.done {
			left += weight * (1 - share)
		}
	}
	if left > 0 {
		return min(1-left/total, 0.999)
	}
	return 1
}

// stats sum up one headline.
func (r *varied) stats(c chart) []Stat {
	stats := []Stat{{Label: "Runs", Value: fmt.Sprintf("%d of %d", len(c.results), len(r.cells)), Help: "One run for each combination of the varied values."}}
	if len(r.headlines) > 0 {
		h := r.headlines[r.quoted]
		results := slices.DeleteFunc(slices.Clone(c.results), func(e ended) bool { _, ok := e.all[h.Name]; return !ok })
		byNumber := func(a, b ended) int { return cmp.Compare(a.all[h.Name], b.all[h.Name]) }
		if len(results) > 0 {
			low, high := slices.MinFunc(results, byNumber), slices.MaxFunc(results, byNumber)
			stats = append(stats,
				Stat{Label: h.Label + ", lowest", Value: numeral.Number(low.all[h.Name]), Help: "At " + c.describe(low.cell) + "."},
				Stat{Label: "Highest", Value: numeral.Number(high.all[h.Name]), Help: "At " + c.describe(high.cell) + "."})
		}
		if mean, spread := meanOf(results, h.Name); len(r.grid) == 1 && r.grid[0].Key == SeedKey && len(results) > 1 {
			stats = append(stats, Stat{Label: "Mean", Value: numeral.Number(mean) + " ± " + numeral.Digits(spread, 2), Help: "The mean over the seeds, with its standard error."})
		}
	}
	if failed := len(c.failures()); failed > 0 {
		stats = append(stats, Stat{Label: "Failed", Value: strconv.Itoa(failed), Help: "The runs that were refused or ended in an error."})
	}
	return stats
}

// meanOf returns the mean of a number that all the results have, and its standard error, which is 0 for a single one.
func meanOf(results []ended, name string) (mean, standardError float64) {
	numbers := make([]float64, len(results))
	for i, e := range results {
		numbers[i] = e.all[name]
	}
	if len(numbers) < 2 {
		return append(numbers, 0)[0], 0
	}
	mean, deviation := stat.MeanStdDev(numbers, nil)
	return mean, stat.StdErr(deviation, float64(len(numbers)))
}

func (r *varied) table(c chart) Table {
	t := Table{Title: "Each run"}
	for _, a := range r.grid {
		t.Columns = append(t.Columns, a.Key)
	}
	for _, h := range r.headlines {
		t.Columns = append(t.Columns, h.Label)
	}
	for _, e := range c.results {
		var row []string
		for _, p := range e.at {
			row = append(row, p.Value)
		}
		for _, h := range r.headlines {
			text := "–"
			if x, ok := e.all[h.Name]; ok {
				text = numeral.Digits(x, 4)
			}
			row = append(row, text)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// tidy has a row for each run that has ended, with every number in full.
func (r *varied) tidy(results []ended) *figure.Sheet {
	others := Numbers{}
	for _, e := range results {
		maps.Copy(others, e.all)
	}
	var names []string
	for _, h := range r.headlines {
		names = append(names, h.Name)
		delete(others, h.Name)
	}
	// A number such as m repeats the varied key of its name, and one such as epochs does not.
	names = slices.DeleteFunc(append(names, slices.Sorted(maps.Keys(others))...), func(name string) bool {
		return r.grid.Index(name) >= 0 && !slices.ContainsFunc(results, func(e ended) bool {
			x, given := e.all[name]
			asked, _ := strconv.ParseFloat(e.at.Get(name), 64)
			return given && x != asked
		})
	})

	sheet := new(figure.Sheet)
	for _, a := range r.grid {
		sheet.Columns = append(sheet.Columns, a.Key)
	}
	for _, name := range names {
		if r.grid.Index(name) >= 0 {
			name += "_result"
		}
		sheet.Columns = append(sheet.Columns, name)
	}
	for _, e := range results {
		var row []string
		for _, p := range e.at {
			if r.values.Has(p.Key) && r.values.Key(p.Key).Control == settings.TargetControl && strings.Trim(p.Value, "01") == "" {
				p.Value = figure.TextMark + p.Value
			}
			row = append(row, p.Value)
		}
		for _, name := range names {
			text := string(e.numbers[name])
			if x, ok := e.all[name]; ok && text == "" {
				text = strconv.FormatFloat(x, 'g', -1, 64)
			}
			row = append(row, text)
		}
		if row = append(row, ""); e.err != nil {
			row[len(row)-1] = e.err.Error()
		}
		sheet.Rows = append(sheet.Rows, row)
	}
	return sheet
}

// remark adds the failures, and what the runs themselves had to say.
func (r *varied) remark(v *View, c chart) {
	const most = 6
	collect := func(of func(ended) []string) (texts []string) {
		var order []string
		where := map[string][]cell{}
		for _, e := range c.results {
			for _, text := range of(e) {
				if where[text] = append(where[text], e.cell); len(where[text]) == 1 {
					order = append(order, text)
				}
			}
		}
		for _, text := range order[:min(len(order), most)] {
			switch cells := where[text]; {
			case len(cells) == len(c.results)-len(c.failures()) && cells[0].err == nil:
			case len(cells) == 1:
				text = fmt.Sprintf("At %s: %s", c.describe(cells[0]), text)
			default:
				text = fmt.Sprintf("At %s and in %d more: %s", c.describe(cells[0]), len(cells)-1, text)
			}
			texts = append(texts, text)
		}
		if len(order) > most {
			texts = append(texts, fmt.Sprintf("There are %d more of this kind; open a run to see its own.", len(order)-most))
		}
		return texts
	}
	v.Notes = collect(func(e ended) []string {
		if e.err == nil {
			return nil
		}
		return []string{"no result (" + e.err.Error() + ")."}
	})
	v.Notes = append(v.Notes, collect(func(e ended) []string { return e.notes })...)
	v.Warnings = append(v.Warnings, collect(func(e ended) []string { return e.warnings })...)
	if slices.ContainsFunc(c.results, func(e ended) bool { return e.points > 1 }) {
		v.Warnings = append(v.Warnings, fmt.Sprintf("A run has several %s, and only the last is plotted. Give each list one value, or vary it.", r.spec.Variation.Point))
	}
}
