package experiment

import (
	"slices"
	"strings"

	"simbias/core/settings"
)

// The names of the keys that the frame adds to every experiment and a front end acts on.
const PresetKey, FigureKey, WorkersKey = "preset", "figure", "workers"

// chooseData picks the data set that reads files of these names.
func chooseData(v settings.Values, names []string) (changes settings.Query, ok bool) {
	source := "file"
	if name := strings.ToLower(names[0]); strings.HasSuffix(name, ".bin") || strings.Contains(name, ".tar") || strings.HasSuffix(name, ".tgz") {
		source = "cifar10"
	}
	if !slices.Contains(v.Key("data").Choices, source) {
		return nil, false
	}
	if !slices.Contains(v.Texts("data"), source) {
		changes = changes.Set("data", source)
	}
	if source == "file" && !slices.Equal(v.Texts("data-path"), names) {
		changes = changes.Set("m", v.Key("m").Default) // the one value that shrinks to fit a small file
	}
	return changes, true
}
