package sample

import (
	"strconv"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/invalid"
	"simbias/core/network"
	"simbias/core/settings"
	"simbias/core/tally"
)

// A recipe is a prior and a seed, as a value that can be compared and sent to a worker.
type recipe struct {
	shape, activation      string
	plusMinus, uniform     bool
	sigmaW, sigmaB         float64
	weightFanIn, biasFanIn bool
	seed                   uint64
}

func recipeOf(v settings.Values) recipe {
	return recipe{
		shape: v.Text("shape"), activation: v.Text("activation"),
		plusMinus: v.Text("inputs") == "pm1", uniform: v.Text("dist") == "uniform",
		sigmaW: v.Float("sigma-w"), sigmaB: v.Float("sigma-b"),
		weightFanIn: v.Text("weight-scale") == "fan-in", biasFanIn: v.Text("bias-scale") == "fan-in",
		seed: v.Uint64("seed"),
	}
}

func (r recipe) sizes() []int {
	var sizes []int
	for text := range strings.SplitSeq(r.shape, ",") {
		size, _ := strconv.Atoi(text) // checked on the way in
		sizes = append(sizes, size)
	}
	return sizes
}

func (r recipe) inputs() int { return r.sizes()[0] }

// length is the number of bits in a truth table.
func (r recipe) length() int { return 1 << r.inputs() }

func (r recipe) prior() network.Prior {
	activation, _ := network.ActivationNamed(r.activation)
	return network.Prior{
		Shape: r.sizes(), Activation: activation, PlusMinus: r.plusMinus, Uniform: r.uniform,
		SigmaW: r.sigmaW, SigmaB: r.sigmaB, WeightFanIn: r.weightFanIn, BiasFanIn: r.biasFanIn,
	}
}

// check returns a invalid.Error if the sampler refuses the prior.
func (r recipe) check() error {
	if _, err := network.NewSampler(r.prior(), r.seed); err != nil {
		return asSetting(err.Error())
	}
	return nil
}

// asSetting turns a message of the sampler, which starts with the key at fault, into a invalid.Error.
func asSetting(message string) error {
	key, reason, _ := strings.Cut(message, ": ")
	return &invalid.Error{Key: key, Reason: reason}
}

// An order asks for the draws of a recipe that are numbered from first up to, but without, end.
type order struct {
	recipe
	first, end uint64
}

func orderOf(v settings.Values) order { return order{recipeOf(v), 0, v.Uint64("draws")} }

func (o order) size() uint64 { return o.end - o.first }

// mostBytes is what the counts would take if no function came up twice.
func (o order) mostBytes() float64 {
	return float64(o.size()) * tally.BytesEach(boolfn.WordsFor(o.length()))
}
