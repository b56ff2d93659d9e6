package agreement

import (
	"simbias/core/experiment"
)

var variation = experiment.Variation{Point: "widths", Headlines: []experiment.Headline{
	{Name: "gap", Label: "Gap", Help: "The mean distance, in nats, between a labelling's frequency and its probability under the Gaussian process."},
	{Name: "r_log", Label: "Correlation", Help: "Pearson's r between the logarithms of the two."},
}}
