package bound

import (
	"cmp"
	"fmt"
	"strconv"

	"simbias/core/dataset"
)

// A readingResult records what was read of a table. Columns go by their headings, or else by numbers from 1.
type readingResult struct {
	File     string   `json:"file"`
	Rows     int      `json:"rows"`
	Label    string   `json:"label"`
	Features []string `json:"features"`
	Warnings []string `json:"warnings"`
}

func columnName(r *dataset.Reading, j int) string {
	return cmp.Or(r.Columns[j].Heading, strconv.Itoa(j+1))
}

func resultOfReading(r *dataset.Reading) readingResult {
	out := readingResult{File: r.File, Rows: r.Rows - len(r.GapLines), Warnings: readingWarnings(r)}
	for j, c := range r.Columns {
		if c.IsLabel {
			out.Label = columnName(r, j)
		} else if c.IsFeature {
			out.Features = append(out.Features, columnName(r, j))
		}
	}
	return out
}

func leftOutAs(why string) func(*dataset.Column) bool {
	return func(c *dataset.Column) bool { return c.Why == why && !c.IsFeature && !c.IsLabel }
}

func hasOutlier(c *dataset.Column) bool { return c.OutlierRow > 0 }

// named calls the columns that pass a test by name, or is empty if none does.
func named(r *dataset.Reading, test func(*dataset.Column) bool) string {
	columns := r.Where(test)
	switch len(columns) {
	case 0:
		return ""
	case 1:
		return "column " + r.Names(columns...)
	}
	return "columns " + r.Names(columns...)
}

// readingWarnings has a sentence or two for whatever the owner of a table may have meant otherwise.
func readingWarnings(r *dataset.Reading) []string {
	warnings := []string{}
	warn := func(before string, test func(*dataset.Column) bool, after string) {
		if columns := named(r, test); columns != "" {
			warnings = append(warnings, before+columns+after)
		}
	}
	warn("Is "+named(r, func(c *dataset.Column) bool { return c.IsLabel })+" the label? That is a guess, and its rivals are ",
		func(c *dataset.Column) bool { return c.IsRival }, ". Say which with --label.")
	warn("The label is given away by ", func(c *dataset.Column) bool { return c.GivesAway },
		". Leave out with --ignore whatever is not known before the label is.")
	warn("Text is left out: ", leftOutAs(dataset.Text), ". Use it with --categories onehot.")
	warn("Row numbers and keys are left out: ", leftOutAs(dataset.RowNames), ". Name a real feature in --keep.")
	warn("The only features may just number the rows: ", func(c *dataset.Column) bool { return c.IsFeature && c.Why == dataset.RowNames && c.Asked == "" }, ".")
	warn("Dates are left out: ", leftOutAs(dataset.Dates), ".")
	warn("What is neither plain numbers nor a few categories is left out: ", leftOutAs(dataset.FreeText), ".")
	warn(fmt.Sprintf("Rows with a gap are left out, %s of %s, and nothing is filled in. The gaps are in ", whole(len(r.GapLines)), whole(r.Rows)),
		func(c *dataset.Column) bool { return c.Gaps > 0 }, ".")
	if outliers := outliers(r); outliers != "" {
		warnings = append(warnings, "There is "+outliers+", beside which the other values of its column look alike.")
	}
	return warnings
}

// outliers names the first outlier, and counts the other columns that have one.
func outliers(r *dataset.Reading) string {
	columns := r.Where(hasOutlier)
	if columns == nil {
		return ""
	}
	text := fmt.Sprintf("an outlier in row %d of column %s", r.Columns[columns[0]].OutlierRow, r.Names(columns[0]))
	if len(columns) > 1 {
		text += " (and others in " + r.Names(columns[1:]...) + ")"
	}
	return text
}
