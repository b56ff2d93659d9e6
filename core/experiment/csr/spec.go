// Package csr lets random CNNs label images, and sets the probability of each
// labelling under the Gaussian process against two measures of its complexity.
package csr

import (
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/train"
)

const authors = "data=fashion&whiten=on&init=keras&likelihood=probit"

// Spec describes the experiment.
var Spec = &experiment.Spec{
	Name:  "csr",
	Menu:  "Real images",
	Topic: experiment.Checks,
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
			Help: "How far the search for a flip may move each pixel, on a scale from 0 to 1, or in deviations once whitened. The paper has 0.03.",
		},
		{
			Name: "whiten", Label: "Whiten the images", Kind: settings.Choice, Default: "off", Choices: []string{"off", "on"}, Optional: true,
			Help: "Makes the images nearly orthogonal, with each channel at mean 0 and spread 1, as the authors did for this figure.",
		},
		{
			Name: "init", Label: "Networks drawn from", Kind: settings.Choice, Default: "prior", Choices: []string{"prior", "keras"}, Optional: true, Advanced: true,
			Help: "The prior with σw and σb, or the authors' start in Keras: Glorot's weights and standard normal offsets. ln P is under the prior either way.",
		},
		experiment.Likelihood.Folded().Added(),
		experiment.SigmaW.Folded(),
		experiment.SigmaB.Folded(),
	},
	Presets: []experiment.Preset{
		{Name: "mnist", Title: "Handwritten digits", Query: "data=mnist", Help: "Sixty small networks on a hundred MNIST images."},
		{
			Name: "whitened", Title: "As the authors did", Query: authors + "&m=100&nets=80",
			Help: "Whitened images and networks that start as in Keras: the paper's figure, on a tenth of its images.",
		},
		{
			Name: "paper", Title: "The paper's figure", Query: authors + "&m=1000&nets=250",
			Help: "The same at the paper's size, which fills in over some tens of minutes. Drop CIFAR-10 on the page to use its images.",
		},
		{Name: "fashion", Title: "Clothes", Query: "data=fashion", Help: "The same on Fashion-MNIST."},
		{
			Name: "gentle", Title: "Gentler nudges", Query: "radius=0.005&nets=40",
			Help: "On images that are not whitened, a smaller nudge keeps the ratio from piling up at 1.",
		},
		{Name: "entropy", Title: "Entropy beside it", Query: "figure=csr,entropy", Help: "A much cruder measure of complexity follows the probability too."},
	},
	Variation: variation,
	New:       newRun,
}
