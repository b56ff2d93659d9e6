// Package csr lets random CNNs label images, and sets the probability of each
// labelling under the Gaussian process against two measures of its complexity.
package csr

import (
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/train"
)

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:  "csr",
	Menu:  "Random CNNs",
	Title: "Are probable functions simple on real images too?",
	Blurb: "Untrained CNNs label images. Labellings that a tiny nudge can flip are the improbable ones.",
	Keys: []settings.Key{
		{
			Name: "data", Label: "Images", Kind: settings.Choice, Default: dataset.MNIST, Choices: []string{dataset.MNIST, dataset.Fashion, dataset.CIFAR10},
			Help: "The images to label. Their true labels are not used. CIFAR-10 needs your own copy.",
		},
		experiment.DataPath.
			WithHelp("The CIFAR-10 binary archive, or one batch of it, from www.cs.toronto.edu/~kriz/cifar.html. Nothing leaves your machine.").
			ShownWhen(func(v settings.Values) bool { return v.Text("data") == dataset.CIFAR10 }),
		{
			Name: "m", Label: "Number of images", Kind: settings.Count, Default: "100", Min: 1, Max: 10000,
			Help: "How many images, picked at random, each network labels. The paper has 1,000.",
		},
		{
			Name: "nets", Label: "Networks", Kind: settings.Count, Default: "60", Min: 1, Max: 2000,
			Help: "How many random networks to draw. The paper has 250.",
		},
		{
			Name: "width", Label: "Filters", Kind: settings.Count, Default: "8", Min: 1, Max: 512,
			Help: "The filters in each of the four layers. The paper has 200; the time grows with the square.",
		},
		{
			Name: "radius", Label: "Largest nudge", Kind: settings.Real, Default: "0.03", Min: 1e-4, Max: train.MaxRadius,
			Help: "How far the search for a flip may move each pixel, on a scale from 0 to 1. The paper has 0.03.",
		},
		experiment.SigmaW.Folded(),
		experiment.SigmaB.Folded(),
	},
	Presets: []experiment.Preset{
		{Name: "mnist", Title: "Handwritten digits", Query: "data=mnist", Help: "Sixty small networks on a hundred MNIST images."},
		{Name: "fashion", Title: "Clothes", Query: "data=fashion", Help: "The same on Fashion-MNIST."},
		{
			Name: "gentle", Title: "Gentler nudges", Query: "radius=0.005&nets=40",
			Help: "With a sixth of the paper's nudge, the ratio no longer saturates at 1 and the points fall on a line.",
		},
		{Name: "entropy", Title: "Entropy beside it", Query: "figure=csr,entropy", Help: "A much cruder measure of complexity follows the probability too."},
	},
	Variation: variation,
	New:       newRun,
}
