package complexity

import (
	"simbias/core/complexity"
	"simbias/core/experiment"
)

var variation = experiment.Variation{Headlines: func() (headlines []experiment.Headline) {
	for _, m := range complexity.Measures {
		headlines = append(headlines, experiment.Headline{Name: m.Name, Label: m.Label, Help: m.Help})
	}
	return append(headlines, experiment.Headline{Name: "class_size", Label: "Class size", Log: true, Help: "The functions that differ from it only by the order of their inputs or by negation."})
}()}
