package bound

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/settings"
)

// maxButtons is the most columns, or classes, that are easier to click than to type.
const maxButtons = 40

// sheet shows the user's file, even one that was refused, with the buttons that read it otherwise.
func (s *source) sheet() *experiment.Sheet {
	sheet := &experiment.Sheet{Title: "How your file was read", ClassesTitle: "Classes with label 1:"}
	if r := s.reading; r != nil {
		for j, c := range r.Columns {
			// In a wide table the label is at one end, or else it was found by its name.
			if len(r.Columns) <= maxButtons || j < maxButtons/4 || j >= len(r.Columns)-maxButtons/4 || c.IsLabel {
				sheet.Columns = append(sheet.Columns, sheetColumn(r, j))
			}
		}
		if hidden := len(r.Columns) - len(sheet.Columns); hidden > 0 {
			sheet.Note = fmt.Sprintf("%s columns in the middle are not shown. The settings can name any of them.", whole(hidden))
		}
	}
	if d := s.data; d != nil && len(d.ClassLabels) <= maxButtons {
		for class := range d.ClassLabels {
			sheet.Classes = append(sheet.Classes, classButton(d, class))
		}
	}
	if sheet.Columns == nil && sheet.Classes == nil {
		return nil
	}
	return sheet
}

func sheetColumn(r *dataset.Reading, j int) experiment.SheetColumn {
	c := r.Columns[j]
	// becomes is the settings under which this column is named by a key, or by none, and the others are as they were.
	becomes := func(key string) settings.Query {
		named := map[string][]string{}
		for other, column := range r.Columns {
			if other == j {
				named[key] = append(named[key], columnKey(r, j))
			} else if column.Asked != "" && (column.Asked != "label" || key != "label") {
				named[column.Asked] = append(named[column.Asked], columnKey(r, other))
			}
		}
		var changes settings.Query
		for _, name := range []string{"label", "ignore", "keep"} {
			changes = append(changes, settings.Pair{Key: name, Value: strings.Join(named[name], ",")})
		}
		if c.IsLabel != (key == "label") {
			changes = append(changes, settings.Pair{Key: "positive"}) // the classes are others
		}
		return changes
	}
	column := experiment.SheetColumn{Name: columnName(r, j), Cells: c.Head, Roles: []experiment.Button{
		{Label: "Label", Chosen: c.IsLabel, Changes: becomes("label")},
		{Label: "Feature", Chosen: c.IsFeature, Changes: becomes("keep")},
		{Label: "Left out", Chosen: !c.IsLabel && !c.IsFeature, Changes: becomes("ignore")},
	}}
	switch {
	case c.IsLabel && slices.ContainsFunc(r.Columns, func(c *dataset.Column) bool { return c.IsRival }):
		column.Note = "a guess"
	case c.IsLabel:
	case c.GivesAway:
		column.Note = "gives the label away"
	case c.IsRival:
		column.Note = "could be the label"
	case !c.IsFeature:
		column.Note = c.Why
	case c.Gaps > 0:
		column.Note = "gaps: " + whole(c.Gaps)
	case c.Why == dataset.Text:
		column.Note = "categories"
	}
	return column
}

// columnKey is how settings call a column: by its heading if that is safe, and else by a number that is no heading.
func columnKey(r *dataset.Reading, j int) string {
	key := r.Columns[j].Heading
	if strings.ContainsAny(key, ",\n") || r.Index(key) != j {
		for key = strconv.Itoa(j + 1); r.Index(key) != j; {
			key = "0" + key
		}
	}
	return key
}

// classButton gives a class the other label.
func classButton(d *dataset.Data, pressed int) experiment.Button {
	var listed []string
	for class, name := range d.Classes {
		if (d.ClassLabels[class] == 1) != (class == pressed) {
			listed = append(listed, name)
		}
	}
	// Both labels must keep a class, and a name with a comma can only stand alone.
	if len(listed) == 0 || len(listed) == len(d.Classes) || slices.ContainsFunc(listed, func(name string) bool { return strings.Contains(name, ",") }) {
		listed = d.Classes[pressed : pressed+1]
	}
	return experiment.Button{
		Label: d.Classes[pressed], Count: whole(d.ClassSizes[pressed]), Chosen: d.ClassLabels[pressed] == 1,
		Changes: settings.Query{{Key: "positive", Value: strings.Join(listed, ",")}},
	}
}
