// Package learn trains networks on part of a Boolean function and tests them on the rest.
//
// It shows one run, repeats it on fresh training sets, and in a sweep does the
// same for targets of rising complexity with every optimizer.
package learn

import (
	"net/url"
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/settings"
	"strings"
)

var deepTanh = "shape=7," + strings.Repeat("40,", 10) + "1&activation=tanh&sigma-b=0.1&init=prior&optimizer=adam&runs=12&target=" + url.QueryEscape("x1&!x2|x3")

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:  "learn",
	Menu:  "Learn",
	Topic: experiment.Learning,
	Title: "What does a network make of inputs it has never seen?",
	Blurb: "Train a network until it fits part of a truth table, and count its mistakes on the rest.",
	Keys: append(training.Keys("majority", "64",
		settings.Key{
			Name: "runs", Label: "Runs", Kind: settings.Count, Default: "100", Min: 1, Max: 1e5,
			Help: "How many networks to train for each target and optimizer, each on a fresh training set.",
		},
		settings.Key{
			Name: "sweep", Label: "Sweep targets", Kind: settings.Count, Default: "0", Max: 32,
			Help: "If above 0, also train on this many targets of rising complexity and on parity, with advsgd, sgd and adam.",
		},
		experiment.SigmaW.WithDefault("10").WithHelp("The spread of the weights in the prior, which guess, init=prior and the bound use.").Folded().Added(),
		experiment.SigmaB.WithDefault("10").WithHelp("The spread of the offsets in that prior.").Folded().Added(),
	), experiment.NetworkKeys()...),
	Presets: []experiment.Preset{
		{
			Name: "watch", Title: "Watch it learn", Query: "target=lz84&runs=20&sweep=7",
			Help: "One run in slow motion on a fairly simple function, then many runs on many functions.",
		},
		{
			Name: "sweep", Title: "Simple to random", Query: "target=lz84&runs=30&sweep=8&figure=error,learned",
			Help: "Three optimizers on targets from simple to random. They generalize alike.",
		},
		{
			Name: "parity", Title: "Worse than chance", Query: "target=parity&figure=curve,spread",
			Help: "Parity is easy to state, but the network's bias points the wrong way.",
		},
		{
			Name: "guess", Title: "Just guessing", Query: "target=half&m=8&optimizer=guess&runs=30&sweep=4&figure=error",
			Help: "No gradients at all: draw random networks until one fits eight examples.",
		},
		{
			Name: "ordered-start", Title: "Ordered start", Group: "Training inherits the bias", Query: deepTanh + "&sigma-w=1",
			Help: "Ten tanh layers that start from small random weights learn a short formula almost perfectly.",
		},
		{
			Name: "chaotic-start", Title: "Chaotic start", Query: deepTanh + "&sigma-w=8",
			Help: "The same layers start from large weights. They still fit every example, but do no better than a coin on the rest.",
		},
	},
	Variation:  variation,
	PinsFollow: []string{"target", "m", "runs", "sweep"},
	New:        newRun,
}
