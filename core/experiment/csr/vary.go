package csr

import (
	"simbias/core/experiment"
)

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "r", Label: "Correlation with CSR", Help: "Pearson's r between ln P and the critical sample ratio."},
	{Name: "r_entropy", Label: "Correlation with entropy", Help: "Pearson's r between ln P and the entropy of the labels."},
}}
