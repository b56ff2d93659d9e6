package experiment

import (
	"slices"
	"strings"

	"simbias/core/settings"
)

// Keys that several experiments share. An experiment may change a copy's default, help or limits.
var (
	// Target is checked by the experiment, which knows how many inputs it must have.
	Target = settings.Key{
		Name: "target", Label: "Function", Kind: settings.Text, Control: settings.TargetControl,
		Allowed: "a string of 0s and 1s, a formula, or the name of a function",
		Help:    "Bits, a formula such as x1 & !x2 | x3, or a name: parity, majority, random:7, lz:60.",
	}
	Likelihood = settings.Key{
		Name: "likelihood", Label: "Likelihood", Kind: settings.Choice, Default: "step", Choices: []string{"step", "probit"},
		Help: "The theory needs step, where the label is the sign of the output. The authors ran probit, a smooth stand-in.",
	}
	Method = settings.Key{
		Name: "method", Label: "Method", Kind: settings.Choice, Default: "ep", Choices: []string{"ep", "laplace", "variational", "exact"},
		Help: "How the probability is estimated: expectation propagation, Laplace, a variational lower bound, or Monte Carlo.",
	}
	DataPath = settings.Key{
		Name: "data-path", Label: "Data file", Kind: settings.Text, Control: settings.FileControl, Choose: chooseData,
		Allowed: "the names of files, separated by commas",
		Help:    "The CIFAR-10 binary archive or one batch of it, a CSV file, or IDX images and labels. Nothing leaves your machine.",
	}
)

// Keys that every experiment has.
var (
	seedKey = settings.Key{
		Name: "seed", Label: "Seed", Kind: settings.Count, Default: "1", Max: 1<<53 - 1, Advanced: true,
		Help: "Decides every random number: the same settings and seed give the same result.",
	}
	workersKey = settings.Key{
		Name: "workers", Label: "Workers", Kind: settings.Count, Min: 1, Max: 256, Advanced: true, Local: true,
		Help: "How many jobs run at once; by the number of cores if empty. It never changes a result.",
	}
	figureKey = settings.Key{
		Name: "figure", Kind: settings.Text, Control: settings.NoControl, Local: true,
		Allowed: "the name of a figure, or two separated by a comma",
		Help:    "The figure to show or export; the first if empty. The page shows two side by side.",
	}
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
