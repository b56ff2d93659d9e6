package train

import (
	"errors"
	"fmt"
)

// An Optimizer is a way to look for parameters that fit.
type Optimizer string

// The optimizers.
const (
	// SGD is plain gradient descent on shuffled batches.
	SGD Optimizer = "sgd"
	// Adam is that of Kingma and Ba (2015), on shuffled batches.
	Adam Optimizer = "adam"
	// AdvSGD is Adam on batches that favour the examples with the highest recent loss.
	AdvSGD Optimizer = "advsgd"
	// Guess draws networks from the prior until one fits. Only a Learner offers it.
	Guess Optimizer = "guess"
)

// A Plan says how to train. It is plain data, and decides the run together with the examples.
type Plan struct {
	Net       Net
	Optimizer Optimizer
	Rate      float64
	Batch     int
	// MaxEpochs is when to give up. An epoch is as many steps as it takes batches to cover the training set.
	MaxEpochs int
	// Seed and Run decide the first weights and the batches.
	Seed, Run uint64
}

func (p Plan) check(examples Examples, test []float32) error {
	if err := p.Net.Check(); err != nil {
		return err
	}
	switch inputs := p.Net.inputs(); {
	case p.Optimizer != SGD && p.Optimizer != Adam && p.Optimizer != AdvSGD:
		return fmt.Errorf("%q does not train by gradients; use sgd, adam or advsgd", p.Optimizer)
	case !(p.Rate > 0) || p.Batch < 1 || p.MaxEpochs < 1:
		return errors.New("the rate, the batch and the number of epochs must be above 0")
	case len(examples.Y) == 0:
		return errors.New("there are no examples to train on")
	case len(examples.X) != inputs*len(examples.Y) || len(test)%inputs != 0:
		return fmt.Errorf("the network needs %d numbers for each example", inputs)
	}
	return nil
}

// A Cost is a rough estimate of what a run needs.
type Cost struct {
	// EpochSeconds is the time of one epoch on one core, natively.
	EpochSeconds float64
	// Bytes is the memory of the run, without its examples.
	Bytes int64
}

// Rough speeds of one core, natively.
const (
	multiplyAddsPerSecond = 15e9
	valuesPerSecond       = 1e9 // of the loops that visit each activation or parameter once
	layerSeconds          = 1e-7
)

// passSeconds is the time of a forward pass for one example. Either half of a backward pass takes about as long.
func (n Net) passSeconds() (seconds float64) {
	for _, l := range n.layers() {
		s := l.sizes()
		wholeVectors := (s.units + 7) &^ 7
		seconds += float64(s.places)*float64(s.fanIn())*float64(wholeVectors)/multiplyAddsPerSecond + float64(s.outputs)/valuesPerSecond/4
	}
	return seconds
}

// footprint counts the parameters, and the values that one example leaves in the layers.
func (n Net) footprint() (parameters, values int64) {
	values = int64(n.inputs())
	for _, l := range n.layers() {
		parameters += int64(l.sizes().parameters())
		values += int64(l.sizes().outputs)
	}
	return parameters, values
}

// Cost estimates a run on m examples, for a Net that passes Check. It allocates next to nothing.
func (p Plan) Cost(m int) Cost {
	parameters, values := p.Net.footprint()
	batch := max(1, min(p.Batch, m))
	copies := int64(2) // the parameters and their transposes
	if p.Optimizer != SGD {
		copies += 3
	}
	step := float64(copies*parameters)/valuesPerSecond/4 + layerSeconds*float64(len(p.Net.layers()))
	if p.Optimizer == AdvSGD {
		step += float64(m) / valuesPerSecond
	}
	return Cost{
		EpochSeconds: 3*float64(m)*p.Net.passSeconds() + step*float64(m)/float64(batch),
		Bytes:        4 * (copies*parameters + 6*int64(batch)*values),
	}
}
