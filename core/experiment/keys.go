package experiment

import (
	"fmt"
	"strconv"
	"strings"

	"simbias/core/invalid"
	"simbias/core/network"
	"simbias/core/settings"
)

// Keys that several experiments share. An experiment may change a copy's default, help or limits.
var (
	Shape = settings.Key{
		Name: "shape", Label: "Shape", Kind: settings.Text, Default: "7,40,40,1", Check: checkShape, Allowed: allowedShapes, Control: settings.ShapeControl,
		Help: "The number of inputs, the width of each hidden layer, and 1 for the output.",
	}
	Activation = settings.Key{
		Name: "activation", Label: "Activation", Kind: settings.Choice, Default: network.Activations[0].Name, Choices: activationNames(),
		Help: "The nonlinear function that each hidden unit applies.",
	}
	SigmaW = settings.Key{
		Name: "sigma-w", Label: "Weight spread σw", Kind: settings.Real, Default: "1", Max: 1e6,
		Help: "The standard deviation of the weights, before any scaling by fan-in.",
	}
	SigmaB = settings.Key{
		Name: "sigma-b", Label: "Bias spread σb", Kind: settings.Real, Default: "1", Max: 1e6,
		Help: "The standard deviation of the biases.",
	}
	Depth = settings.Key{
		Name: "depth", Label: "Hidden layers", Kind: settings.Count, Default: "1", Max: maxHiddenLayers,
		Help: "The number of hidden layers of the fully connected network.",
	}
	// Target is checked by the experiment, which knows how many inputs it must have.
	Target = settings.Key{
		Name: "target", Label: "Function", Kind: settings.Text, Control: settings.TargetControl,
		Allowed: "a string of 0s and 1s, a formula, or the name of a function",
		Help:    "Bits, a formula such as x1 & !x2 | x3, or a name: parity, majority, random:7, lz:60.",
	}
	Likelihood = settings.Key{
		Name: "likelihood", Label: "Likelihood", Kind: settings.Choice, Default: "step", Choices: []string{"step", "probit"},
		Help: "The theory needs step, where the label is the sign of the output. The authors ran probit, a smooth stand-in.",
	}
	Method = settings.Key{
		Name: "method", Label: "Method", Kind: settings.Choice, Default: "ep", Choices: []string{"ep", "laplace", "variational", "exact"},
		Help: "How the probability is estimated: expectation propagation, Laplace, a variational lower bound, or Monte Carlo.",
	}
	DataPath = settings.Key{
		Name: "data-path", Label: "Data file", Kind: settings.Text, Control: settings.FileControl, Choose: chooseData,
		Allowed: "the names of files, separated by commas",
		Help:    "The CIFAR-10 binary archive or one batch of it, a CSV file, or IDX images and labels. Nothing leaves your machine.",
	}
)

// Keys that every experiment has.
var (
	seedKey = settings.Key{
		Name: "seed", Label: "Seed", Kind: settings.Count, Default: "1", Max: 1<<53 - 1, Advanced: true,
		Help: "Decides every random number: the same settings and seed give the same result.",
	}
	workersKey = settings.Key{
		Name: "workers", Label: "Workers", Kind: settings.Count, Min: 1, Max: 256, Advanced: true, Local: true,
		Help: "How many jobs run at once; by the number of cores if empty. It never changes a result.",
	}
	figureKey = settings.Key{
		Name: "figure", Kind: settings.Text, Control: settings.NoControl, Local: true,
		Allowed: "the name of a figure, or two separated by a comma",
		Help:    "The figure to show or export; the first if empty. The page shows two side by side.",
	}
)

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
	names := make([]string, len(network.Activations))
	for i, a := range network.Activations {
		names[i] = a.Name
	}
	return names
}
