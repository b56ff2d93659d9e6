package experiment

import (
	"fmt"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"slices"
	"strconv"
	"strings"
)

// The keys that describe a network.
var (
	Shape = settings.Key{
		Name: "shape", Label: "Shape", Kind: settings.Text, Default: "7,40,40,1", Check: checkShape, Allowed: allowedShapes, Control: settings.ShapeControl,
		Help: "The number of inputs, the width of each hidden layer, and 1 for the output.",
	}
	Activation = settings.Key{
		Name: "activation", Label: "Activation", Kind: settings.Choice, Default: model.Activations[0].Name, Choices: activationNames(), When: hasUnits,
		Help: "The nonlinear function that each hidden unit applies.",
	}
	SigmaW = settings.Key{
		Name: "sigma-w", Label: "Weight spread σw", Kind: settings.Real, Default: "1", Max: 1e6,
		Help: "The standard deviation of the weights, before any scaling by fan-in.",
	}
	SigmaB = settings.Key{
		Name: "sigma-b", Label: "Offset spread σb", Kind: settings.Real, Default: "1", Max: 1e6,
		Help: "The standard deviation of the offsets. A unit's offset, often called its bias, is the number that it adds to its weighted inputs.",
	}
	Init = settings.Key{
		Name: "init", Label: "Start from", Kind: settings.Choice, Default: "glorot", Choices: []string{"glorot", "prior"}, Advanced: true, Optional: true,
		Help: "Training starts from Glorot's small weights, or from a random network with the spreads σw and σb.",
	}
	Depth = settings.Key{
		Name: "depth", Label: "Hidden layers", Kind: settings.Count, Default: "1", Max: maxHiddenLayers,
		Help: "The number of hidden layers of the fully connected network.",
	}
)

// LayerKeys are the keys that say what a hidden layer does, for every experiment that has a network.
// The first is folded if that is asked for, and the others always are.
func LayerKeys(folded bool) []settings.Key {
	activation := Activation
	activation.Advanced = folded
	return []settings.Key{
		activation,
		{
			Name: "residual", Label: "Residual links", Kind: settings.Choice, Default: "off", Choices: []string{"off", "on"},
			Advanced: true, Optional: true,
			When: hasHidden(2),
			Help: "Each hidden layer after the first adds to the one before it. Their widths must be equal.",
		},
		{
			Name: "norm", Label: "Normalisation", Kind: settings.Choice, Default: "none", Choices: []string{"none", "layer"},
			Advanced: true, Optional: true, When: hasHidden(1),
			Help: "With layer, each hidden layer's sums are brought to mean 0 and spread 1 before the activation.",
		},
	}
}

// PriorKeys describe a random network on Boolean inputs.
var PriorKeys = slices.Concat([]settings.Key{
	{
		Name: "net", Label: "Architecture", Kind: settings.Choice, Default: "fc", Choices: []string{"fc", "transformer", "table"}, Advanced: true, Optional: true,
		Help: "Fully connected; a transformer with one block for each hidden width; or a table with one parameter for each input, which favours no function.",
	},
	Shape,
}, LayerKeys(false), []settings.Key{
	SigmaW.ShownWhen(hasWeights),
	SigmaB.ShownWhen(hasWeights),
	{
		Name: "dist", Label: "Distribution", Kind: settings.Choice, Default: "gaussian", Choices: []string{"gaussian", "uniform"}, Advanced: true, When: hasWeights,
		Help: "The distribution of the weights and offsets. Both have the same standard deviation.",
	},
	{
		Name: "weight-scale", Label: "Weight scale", Kind: settings.Choice, Default: "fan-in", Choices: []string{"fan-in", "none"}, Advanced: true, When: hasWeights,
		Help: "With fan-in, σw is divided by the square root of the number of inputs to the layer.",
	},
	{
		Name: "bias-scale", Label: "Offset scale", Kind: settings.Choice, Default: "none", Choices: []string{"none", "fan-in"}, Advanced: true, When: hasWeights,
		Help: "With fan-in, σb is divided by the square root of the number of inputs to the layer.",
	},
	{
		Name: "inputs", Label: "Input values", Kind: settings.Choice, Default: "01", Choices: []string{"01", "pm1"}, Advanced: true, When: isNet("fc"),
		Help: "Whether the network sees each input as 0 or 1, or as -1 or 1.",
	},
})

var hasWeights = isNet("fc", "transformer")

// HasLayers reports whether the hidden widths of a shape count. A table reads only its inputs.
func HasLayers(v settings.Values) bool { return hasWeights(v) }

func hasUnits(v settings.Values) bool { return hasWeights(v) && len(hiddenOf(v, 0)) > 0 }

// hasHidden is the condition that the network is fully connected, with at least that many hidden layers.
func hasHidden(layers int) func(settings.Values) bool {
	return func(v settings.Values) bool { return isNet("fc")(v) && len(hiddenOf(v, 0)) >= layers }
}

func hiddenOf(v settings.Values, width int) []int {
	if v.Has("shape") {
		sizes := v.Ints("shape")
		return sizes[1 : len(sizes)-1]
	} else if v.Has("depth") && isNet("fc")(v) {
		return slices.Repeat([]int{width}, v.Int("depth"))
	}
	return []int{width}
}

// isNet is the condition that the network is of one of these kinds.
func isNet(kinds ...string) func(settings.Values) bool {
	return func(v settings.Values) bool { return !v.Has("net") || slices.Contains(kinds, v.Text("net")) }
}

// AnyWidth stands for the width of a network of which only the kernel is wanted.
const AnyWidth = 256

// ReadNetwork is the one place where settings become a network. The key shape gives its sizes if
// the experiment has it, and otherwise it has depth layers of that width on those inputs.
func ReadNetwork(v settings.Values, inputs model.Shape, width int) model.Design {
	text := func(key, absent string) string {
		if !v.Has(key) {
			return absent
		}
		return v.Text(key)
	}
	if v.Has("shape") {
		inputs = model.Flat(v.Ints("shape")[0])
	}
	return model.Design{
		Net: text("net", "fc"), Inputs: model.Domain{Shape: inputs, PlusMinus: text("inputs", "") == "pm1"},
		Hidden: hiddenOf(v, width), Activation: text("activation", Activation.Default),
		Norm: text("norm", "") == "layer", Residual: text("residual", "") == "on",
		SigmaW: v.Float("sigma-w"), SigmaB: v.Float("sigma-b"), Uniform: text("dist", "") == "uniform",
		WeightFanIn: text("weight-scale", "") != "none", BiasFanIn: text("bias-scale", "") == "fan-in",
	}
}

const (
	maxInputs       = 12
	maxHiddenLayers = 32
	maxWidth        = 1024
)

var allowedShapes = fmt.Sprintf("1 to %d inputs, up to %d hidden widths from 1 to %d, then 1, separated by commas",
	maxInputs, maxHiddenLayers, maxWidth)

func checkShape(text string) (string, error) {
	refusal := fmt.Errorf("%s is not allowed; use %s", invalid.Quote(text), allowedShapes)
	sizes := strings.Split(text, ",")
	if len(sizes) < 2 || len(sizes) > maxHiddenLayers+2 {
		return "", refusal
	}
	for i, size := range sizes {
		most := maxWidth
		switch i {
		case 0:
			most = maxInputs
		case len(sizes) - 1:
			most = 1
		}
		n, err := strconv.Atoi(strings.TrimSpace(size))
		if err != nil || n < 1 || n > most {
			return "", refusal
		}
		sizes[i] = strconv.Itoa(n)
	}
	return strings.Join(sizes, ","), nil
}

func activationNames() []string {
	names := make([]string, len(model.Activations))
	for i, a := range model.Activations {
		names[i] = a.Name
	}
	return names
}
