package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// A Reading records how a CSV file was understood.
type Reading struct {
	File     string
	Rows     int // of data, with those that have gaps
	Columns  []*Column
	GapLines []int
}

// Where returns the columns that pass a test.
func (r *Reading) Where(test func(*Column) bool) (columns []int) {
	for j, c := range r.Columns {
		if test(c) {
			columns = append(columns, j)
		}
	}
	return columns
}

// Index returns the column with a heading, in any case if none has it exactly, or else with a number from 1; or -1.
func (r *Reading) Index(name string) int {
	name = clean(name)
	number, _ := strconv.Atoi(name)
	found := slices.Concat(r.Where(func(c *Column) bool { return c.Heading == name }), r.Where(func(c *Column) bool { return strings.EqualFold(c.Heading, name) }))
	if found = append(found, number-1); name == "" || found[0] >= len(r.Columns) {
		return -1
	}
	return max(-1, found[0])
}

// Falls reports whether a column counts down through the file.
func (r *Reading) Falls(c *Column) bool { return c.trend == 1-r.Rows && r.Rows >= 5 }

// Names is how messages call some columns.
func (r *Reading) Names(columns ...int) string {
	names := make([]string, len(columns))
	for i, j := range columns {
		if names[i] = strconv.Itoa(j + 1); r.Columns[j].Heading != "" {
			names[i] = invalid.Quote(r.Columns[j].Heading)
		}
	}
	return joinSome(names)
}

func (f *csvFile) facts(rows int) []Fact {
	format := f.separator.name + map[string]string{",": ", with decimal commas"}[f.mark]
	if f.header.cells == nil {
		format += ", without a header"
	}
	var leftOut []string
	for _, j := range f.Where(func(c *Column) bool { return !c.IsLabel && !c.IsFeature && (c.Why != Empty || c.Heading != "") }) {
		leftOut = append(leftOut, "column "+f.Names(j)+" ("+f.Columns[j].Why+")")
	}
	for i, line := range slices.Concat(f.GapLines, f.asides) {
		leftOut = append(leftOut, fmt.Sprintf("row %d (%s)", line, map[bool]string{true: "a gap", false: "not data"}[i < len(f.GapLines)]))
	}
	return slices.DeleteFunc([]Fact{
		{"Read", fmt.Sprintf("%s and %s of %s, separated by %s", plural(rows, "row"), plural(f.width, "column"), shorten(f.File), format)},
		{"Label column", f.Names(f.label)},
		{"Features", fmt.Sprintf("%s (%s)", plural(len(f.features), "column"), f.Names(f.features...))},
		{"Left out", joinSome(leftOut)},
	}, func(fact Fact) bool { return fact.Value == "" })
}

// markGiveaways finds the features whose few values each go with one class, and those that make a one-hot code with the label.
func (f *csvFile) markGiveaways() {
	var siblings []int
	mark := func(columns []int, most int) {
		n := len(f.tally(columns...))
		decide := n <= min(most, len(f.sample)/4) && n == len(f.tally(append(columns, f.label)...)) && len(f.tally(f.label)) > 1
		for _, j := range columns {
			f.Columns[j].GivesAway = f.Columns[j].GivesAway || decide
		}
	}
	for _, j := range f.features {
		mark([]int{j}, 30)
		if f.Columns[j].distinct() == 2 && !slices.ContainsFunc(f.sample, func(row record) bool { return valueOf(row.cell(j))*valueOf(row.cell(f.label)) != 0 }) {
			siblings = append(siblings, j)
		}
	}
	mark(siblings, len(siblings)+1)
}

// spread is the range of the middle nine tenths of a column's numbers, or NaN if they are few or all alike.
func (f *csvFile) spread(j int) float64 {
	var xs []float64
	for _, row := range f.sample {
		if x, err := f.readNumber(row.cell(j)); err == nil && !math.IsNaN(x) {
			xs = append(xs, x)
		}
	}
	if slices.Sort(xs); len(xs) < 20 {
		return math.NaN()
	}
	return cmp.Or(xs[len(xs)-1-len(xs)/20]-xs[len(xs)/20], math.NaN())
}
