// Package compare sets how often training finds a function against the
// function's probability under the Gaussian process, given the training set.
package compare

import (
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/settings"
)

const (
	// maxInputs keeps the probability of one function, which is EP on all 2^n inputs, to about a second.
	maxInputs = 9
	// maxRuns, over all training sets, bounds the table of functions found.
	maxRuns = 200_000
)

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:  "compare",
	Menu:  "Real training",
	Topic: experiment.Checks,
	Title: "Does training pick functions as Bayes' rule would?",
	Blurb: "Train many networks on the same examples. Do they end with the functions that random weights would give, if those happened to fit?",
	Keys: training.Keys("lz84", "118",
		settings.Key{
			Name: "sets", Label: "Training sets", Kind: settings.Count, Default: "10", Min: 1, Max: 1000,
			Help: "How many random training sets to average over.",
		},
		settings.Key{
			Name: "runs", Label: "Runs on each", Kind: settings.Count, Default: "100", Min: 1, Max: maxRuns,
			Help: "How many networks to train on each training set. The paper has 1,000.",
		},
		experiment.SigmaW.WithDefault("10").Folded(),
		experiment.SigmaB.WithDefault("10").Folded(),
	),
	Presets: []experiment.Preset{
		{
			Name: "many-sets", Title: "40 training sets", Query: "sets=40&runs=40",
			Help: "The paper's set-up with more training sets and fewer runs on each, which finds more functions sooner.",
		},
		{Name: "paper", Title: "The paper's size", Query: "runs=1000", Help: "Ten training sets and 1,000 runs on each. It takes a minute or two."},
		{Name: "sgd", Title: "Plain SGD", Query: "optimizer=sgd&sets=40&runs=40", Help: "Ordinary stochastic gradient descent in place of advSGD."},
		{
			Name: "guess", Title: "Exact sampling", Query: "optimizer=guess&shape=3,40,40,1&target=half&m=4&runs=300&guesses=10000",
			Help: "Guessing samples the posterior exactly, so what scatter is left comes from counting, finite width and EP.",
		},
	},
	Variation: variation,
	New:       newRun,
}
