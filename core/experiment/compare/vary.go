package compare

import (
	"simbias/core/experiment"
)

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "r_log", Label: "Correlation of logs", Help: "Pearson's r between the logarithms of the optimizer's and of Bayes's probabilities."},
	{Name: "r", Label: "Correlation", Help: "Pearson's r between the probabilities themselves, which the top function dominates."},
	{Name: "distinct", Label: "Distinct functions", Help: "How many different functions the runs found."},
	{Name: "fitted", Label: "Runs that fitted", Help: "The networks that got every training example right."},
}}
