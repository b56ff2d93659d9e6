package sample

import (
	"simbias/core/experiment"
	"simbias/core/settings"
)

var variation = experiment.Variation{Headlines: []experiment.Headline{
	{Name: "mean_lz", Label: "Mean complexity (LZ)", Help: "The mean Lempel-Ziv complexity of the functions drawn."},
	{Name: "p_constant", Label: "Share constant", Help: "The share of networks whose output is the same on every input."},
	{Name: "distinct", Label: "Distinct functions", Log: true, Help: "How many different truth tables came up or, by class, were reached."},
	{Name: "envelope.a", Label: "Slope of the bound", Help: "The a of the simplicity bound P ≤ 2^(−aK−b), where one could be fitted. It needs about a million draws to settle."},
	{
		Name: "target.probability", Label: "P of your function", Log: true, Help: "Its estimated probability, which is 0 if it never came up.",
		When: func(v settings.Values) bool { return v.Text("target") != "" },
	},
}}

var variedPresets = []experiment.Preset{
	{
		Name: "phase-diagram", Title: "Edge of chaos", Group: "Vary a setting",
		Query: "activation=tanh&sigma-b=0.1&draws=400&vary=sigma-w:0.5;0.7;1;1.4;2;2.8;4;5.6;8~depth:1;2;3;4;6;8;12;16;24",
		Help:  "The mean complexity of tanh networks over σw and depth. Below σw ≈ 1.2 depth makes the functions simpler, and above it more like coin flips.",
	},
	{
		Name: "width", Title: "Narrow to wide", Query: uniformPrior + "&draws=10000&figure=p_constant,mean_lz&vary=width:2;4;8;16;32;64;128~seed:1..3",
		Help: "How the bias changes with the width of the two hidden layers, with error bars from three seeds.",
	},
}
