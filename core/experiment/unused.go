package experiment

import (
	"fmt"
	"slices"
	"strings"

	"simbias/core/settings"
)

// Warnings has a sentence for each key that has no effect under the other settings, and yet has
// a value that is neither its default nor its preset's. Whether a default was written out makes
// no difference, since the command line of an export writes out every key.
func (s *Spec) Warnings(v settings.Values) (warnings []string) {
	for _, k := range v.Keys() {
		if k.When == nil || k.When(v) || s.isUsual(v, k.Name) {
			continue
		}
		warnings = append(warnings, noEffect(v, k))
	}
	return warnings
}

// gridWarnings is Warnings for the keys that have no effect in any run of a grid.
func (s *Spec) gridWarnings(v settings.Values, grid Grid, runs []settings.Values) (warnings []string) {
	for _, k := range Variable(v.Keys()) {
		if !slices.ContainsFunc(runs, k.Matters) && (grid.Index(k.Name) >= 0 || v.Has(k.Name) && !s.isUsual(v, k.Name)) {
			warnings = append(warnings, noEffect(runs[0], k))
		}
	}
	return warnings
}

func noEffect(v settings.Values, k settings.Key) string {
	warning := fmt.Sprintf("The key %s has no effect under these settings", k.Name)
	if remedies := remedies(v, k); len(remedies) > 0 {
		warning += "; it applies with " + strings.Join(remedies, " or ")
	}
	return warning + "."
}

func (s *Spec) isUsual(v settings.Values, key string) bool {
	if v.IsDefault(key) {
		return true
	}
	usual, err := s.Resolve(settings.Query{{Key: "preset", Value: v.Text("preset")}})
	return err == nil && usual.Text(key) == v.Text(key)
}

// remedies lists the changes of one other key under which this one matters.
func remedies(v settings.Values, unused settings.Key) (changes []string) {
	matters := func(key, value string) bool {
		changed, err := v.With(settings.Query{{Key: key, Value: value}})
		return err == nil && unused.When(changed)
	}
	for _, k := range v.Keys() {
		for _, choice := range k.Choices {
			if matters(k.Name, choice) {
				changes = append(changes, k.Name+"="+choice)
			}
		}
		switch {
		case k.Kind == settings.Count && v.Text(k.Name) == "0" && matters(k.Name, "1"):
			changes = append(changes, k.Name+" above 0")
		case k.Name == Depth.Name && matters(k.Name, "2"):
			changes = append(changes, k.Name+" above 1")
		case k.Name == Shape.Name && matters(k.Name, "1,2,2,1"):
			changes = append(changes, "more hidden layers in "+k.Name)
		case k.Name == DataPath.Name && matters(k.Name, "a.csv"):
			changes = append(changes, "a file in "+k.Name)
		case k.Name == VaryKey && matters(k.Name, "seed:1;2~sigma-w:1;2"):
			changes = append(changes, "two keys in "+k.Name)
		}
	}
	return changes
}
