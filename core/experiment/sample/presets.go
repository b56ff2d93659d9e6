package sample

import (
	"slices"
	"strings"

	"simbias/core/experiment"
)

const uniformPrior = "dist=uniform&sigma-w=1.41421356&sigma-b=1.41421356&bias-scale=fan-in"

// shapeOf returns the shape with 7 inputs and that many hidden layers of 40 units.
func shapeOf(depth int) string { return "7," + strings.Repeat("40,", depth) + "1" }

// runPresets are single runs, so a pin can name them too.
var runPresets = slices.Concat(paperPriors, failingPriors, otherNetworks)

// The aliases number the priors from 1 to 5.
var paperPriors = []experiment.Preset{
	{
		Name: "uniform", Aliases: []string{"2"}, Title: "Uniform, σ √2", Query: uniformPrior, Group: "The paper's priors",
		Help: "The paper's second prior: uniform weights and offsets, both scaled by fan-in. It lies on Zipf's line.",
	},
	{
		Name: "gaussian", Aliases: []string{"1"}, Title: "Large offsets", Query: "dist=gaussian",
		Help: "The paper's first prior: its offsets are not scaled down, so most networks are constant. It falls in steps below the line.",
	},
	{
		Name: "fan-in", Aliases: []string{"3"}, Title: "Gaussian, σ 1", Query: "bias-scale=fan-in",
		Help: "The paper's third prior: Gaussian weights and offsets, both scaled by fan-in.",
	},
	{
		Name: "unscaled", Aliases: []string{"4"}, Title: "Unscaled, σ 2.5", Query: "sigma-w=2.5&sigma-b=2.5&weight-scale=none",
		Help: "The paper's fourth prior: every weight and offset has standard deviation 2.5.",
	},
	{
		Name: "large", Aliases: []string{"5"}, Title: "Gaussian, σ 30", Query: "sigma-w=30&sigma-b=30&bias-scale=fan-in",
		Help: "The paper's fifth prior: weights thirty times as large, and still the same curve.",
	},
}

var failingPriors = []experiment.Preset{
	{
		Name: "tanh-ordered", Title: "Deep tanh, σw 1", Group: "Where it fails", Query: deepTanh + "&sigma-w=1&figure=rank,lz",
		Help: "Ten tanh layers with small weights favour simple functions, as ReLU networks do.",
	},
	{
		Name: "tanh-chaotic", Title: "Deep tanh, σw 8", Query: deepTanh + "&sigma-w=8&figure=rank,lz",
		Help: "With large weights ten tanh layers are chaotic: no function repeats, and all look like coin flips.",
	},
	{
		Name: "perceptron", Title: "Perceptron", Query: "shape=7,1&sigma-b=0&figure=ones",
		Help: "One unit without an offset gives each number of ones from 0 to 127 with exactly the same probability.",
	},
}

var otherNetworks = []experiment.Preset{
	{
		Name: "transformer", Title: "Transformer", Group: "Other networks", Query: "net=transformer&shape=7,16,16,1&sigma-b=0.1&draws=20000&figure=rank,simplicity",
		Help: "A transformer is biased too: a few simple functions take most of the draws.",
	},
	{
		Name: "table", Title: "Lookup table", Query: "net=table&draws=1e5&figure=rank,lz",
		Help: "With one parameter for each input, no function comes up twice and all look like coin flips. It has no bias at all.",
	},
}

var otherFigures = []experiment.Preset{
	{
		Name: "activations", Title: "Activations",
		Query: mildPrior + "&draws=1e5&figure=rank,lz&pins=" + pinEach("sigma-w:2~sigma-b:0.3~activation:", "gelu", "linear", "tanh", "sin", "sign"),
		Help:  "ReLU, GELU and linear networks strongly favour simple functions. With the same weights, sin and sign do so far less.",
	},
	{
		Name: "layer-norm", Title: "Layer norm", Query: deepTanh + "&sigma-w=8&norm=layer&figure=lz&pins=preset:tanh-chaotic",
		Help: "Layer norm tames the chaotic tanh network: with the same large weights, its functions are clearly simpler than coin flips again.",
	},
}

const mildPrior = "sigma-w=2&sigma-b=0.3"

var deepTanh = "shape=" + shapeOf(10) + "&activation=tanh&sigma-b=0.1&draws=20000"

var figurePresets = []experiment.Preset{
	{
		Name: "ten-decades", Title: "Ten decades", Group: "Figures",
		Query: uniformPrior + "&symmetry=on&draws=1e6&pins=" + pinEach("preset:", "1", "3", "4", "5"),
		Help:  "The paper's first figure, with all five priors down to a probability of 1e-10. Counting by class, a million draws do the work of ten billion.",
	},
	{
		Name: "class-check", Title: "Classes, checked", Query: "symmetry=on&draws=2e5&pins=symmetry:off~draws:2e6",
		Help: "A run by class under a plain run with ten times the draws: the curves agree as far as the plain one reaches.",
	},
	{
		Name: "simplicity", Title: "Simplicity", Query: uniformPrior + "&paper-line=on&figure=rank,simplicity",
		Help: "Probability against complexity beside the rank plot, with the paper's bound for comparison.",
	},
	{
		Name: "five-priors", Title: "All five priors",
		Query: uniformPrior + "&draws=1e6&pins=" + pinEach("preset:", "1", "3", "4", "5"),
		Help:  "The paper's rank figure: very different priors give nearly the same curve.",
	},
	{
		Name: "depth", Title: "Depth 1 to 8",
		Query: uniformPrior + "&draws=2e5&shape=" + shapeOf(1) + "&pins=" + pinEach("preset:uniform~shape:", shapeOf(2), shapeOf(5), shapeOf(8)),
		Help:  "One, two, five and eight hidden layers: deeper networks are constant more often.",
	},
	{
		Name: "tanh-sweep", Title: "Tanh, σw 1 to 8",
		Query: deepTanh + "&sigma-w=1&figure=rank,lz&pins=" + pinEach("preset:tanh-ordered~sigma-w:", "2", "4", "8"),
		Help:  "Ten tanh layers as σw goes from 1 to 8: the bias fades until the functions are like coin flips.",
	},
}

// pinEach returns a value of pins with one run for each ending.
func pinEach(start string, endings ...string) string {
	return start + strings.Join(endings, pinSeparator+start)
}
