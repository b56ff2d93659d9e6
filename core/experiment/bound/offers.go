package bound

import (
	"slices"
	"strings"

	"simbias/core/dataset"
	"simbias/core/experiment"
)

// maxOptions is the most buttons that are easier than typing.
const maxOptions = 24

// offers lets the user pick the label column, and the classes that get label 1, from those in their file.
func offers(d *dataset.Data) []experiment.Offer {
	label, positive := experiment.Offer{Key: "label"}, experiment.Offer{Key: "positive"}
	if r := d.Reading; r != nil {
		for j, c := range r.Columns {
			// In a wide table the label is at one end, or else it was found by its name.
			if len(r.Columns) <= maxOptions || j == 0 || j == len(r.Columns)-1 || c.IsLabel {
				label.Options = append(label.Options, experiment.Option{Label: columnName(r, j), Value: columnName(r, j), Chosen: c.IsLabel})
			}
		}
	}
	if d.ClassLabels == nil || len(d.Classes) > maxOptions || slices.ContainsFunc(d.Classes, func(name string) bool { return strings.Contains(name, ",") }) {
		return []experiment.Offer{label}
	}
	for pressed, name := range d.Classes {
		var listed []string
		for class, other := range d.Classes {
			if (d.ClassLabels[class] == 1) != (class == pressed) {
				listed = append(listed, other)
			}
		}
		if len(listed) == 0 || len(listed) == len(d.Classes) {
			listed = []string{name} // both labels must keep a class
		}
		positive.Options = append(positive.Options, experiment.Option{Label: name, Value: strings.Join(listed, ","), Chosen: d.ClassLabels[pressed] == 1})
	}
	return []experiment.Offer{label, positive}
}
