// Package reading words what the owner of a table should know of how it was read, for every experiment that takes one.
package reading

import (
	"fmt"

	"simbias/core/dataset"
	"simbias/core/numeral"
	"simbias/core/settings"
)

// LeftOutAs tests whether a column was left out for that reason.
func LeftOutAs(why string) func(*dataset.Column) bool {
	return func(c *dataset.Column) bool { return c.Why == why && !c.IsFeature && !c.IsLabel }
}

func hasOutlier(c *dataset.Column) bool { return c.OutlierRow > 0 }

// Named calls the columns that pass a test by name, or is empty if none does.
func Named(r *dataset.Reading, test func(*dataset.Column) bool) string {
	columns := r.Where(test)
	switch len(columns) {
	case 0:
		return ""
	case 1:
		return "column " + r.Names(columns...)
	}
	return "columns " + r.Names(columns...)
}

// Warnings has a sentence or two for whatever the owner of a table may have meant otherwise.
func Warnings(r *dataset.Reading, v settings.Values) []string {
	warnings := []string{}
	warn := func(before string, test func(*dataset.Column) bool, after string) {
		if columns := Named(r, test); columns != "" {
			warnings = append(warnings, before+columns+after)
		}
	}
	warn("Is "+Named(r, func(c *dataset.Column) bool { return c.IsLabel })+" the label? That is a guess, and its rivals are ",
		func(c *dataset.Column) bool { return c.IsRival }, ". Say which with --label.")
	warn("The label is given away by ", func(c *dataset.Column) bool { return c.GivesAway },
		". Leave out with --ignore whatever is not known before the label is.")
	warn("Text is left out: ", LeftOutAs(dataset.Text), map[bool]string{true: ". Use it with --categories onehot"}[v.Has("categories")]+".")
	warn("Every different value is a category of its own, and not a number, in ", func(c *dataset.Column) bool {
		return c.IsFeature && (c.Why == dataset.FreeText || c.Why == dataset.Dates)
	}, ".")
	warn("Whole numbers fall from each row to the next in ", func(c *dataset.Column) bool { return c.IsFeature && c.Asked == "" && r.Falls(c) },
		". Leave them out with --ignore if they number the rows.")
	warn("Row numbers and keys are left out: ", LeftOutAs(dataset.RowNames), ". Name a real feature in --keep.")
	warn("The only features may just number the rows: ", func(c *dataset.Column) bool { return c.IsFeature && c.Why == dataset.RowNames && c.Asked == "" }, ".")
	warn("Dates are left out: ", LeftOutAs(dataset.Dates), ".")
	warn("What is neither plain numbers nor a few categories is left out: ", LeftOutAs(dataset.FreeText), ".")
	warn(fmt.Sprintf("Rows with a gap are left out, %s of %s, and nothing is filled in. The gaps are in ", numeral.Whole(uint64(len(r.GapLines))), numeral.Whole(uint64(r.Rows))),
		func(c *dataset.Column) bool { return c.Gaps > 0 }, ".")
	if outliers := Outliers(r); outliers != "" {
		warnings = append(warnings, "There is "+outliers+", beside which the other values of its column look alike.")
	}
	return warnings
}

// Outliers names the first outlier, and counts the other columns that have one.
func Outliers(r *dataset.Reading) string {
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
