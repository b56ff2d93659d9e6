// Package learn trains networks on part of a Boolean function and tests them on the rest.
//
// It shows one run, repeats it on fresh training sets, and in a sweep does the
// same for targets of rising complexity with every optimizer.
package learn

import (
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/settings"
)

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:  "learn",
	Menu:  "Learn",
	Title: "What does a network make of inputs it has never seen?",
	Blurb: "Train a network until it fits part of a truth table, and count its mistakes on the rest.",
	Keys: training.Keys("majority", "64",
		settings.Key{
			Name: "runs", Label: "Runs", Kind: settings.Count, Default: "100", Min: 1, Max: 1e5,
			Help: "How many networks to train for each target and optimizer, each on a fresh training set.",
		},
		settings.Key{
			Name: "sweep", Label: "Sweep targets", Kind: settings.Count, Default: "0", Max: 32,
			Help: "If above 0, also train on this many targets of rising complexity and on parity, with advsgd, sgd and adam.",
		},
	),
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
	},
	New: newRun,
}
