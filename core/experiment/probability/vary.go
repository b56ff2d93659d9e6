package probability

import (
	"simbias/core/experiment"
)

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "log_p", Label: "ln P(f)", Help: "The log-probability of the function at infinite width, by the chosen method."},
}}
