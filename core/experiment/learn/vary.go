package learn

import (
	"simbias/core/experiment"
)

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "unseen_error", Label: "Unseen error", Help: "The mean error, on the inputs that they did not see, of the networks that fitted."},
	{Name: "learned_lz", Label: "Complexity learned", Help: "The mean Lempel-Ziv complexity of the functions that they found."},
	{Name: "epochs", Label: "Epochs", Log: true, Help: "How long they took to fit, on average."},
	{Name: "fitted", Label: "Runs that fitted", Help: "The networks that got every training example right."},
	{Name: "bound", Label: "Bound", Help: "The PAC-Bayes bound on the error over all inputs, averaged over training sets."},
}}
