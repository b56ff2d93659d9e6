// Package train fits networks with one output to binary labels, by backpropagation.
//
// Fit trains one seeded run on the cross-entropy until every training example
// is right. A Lesson does the same for a Boolean function, and can also guess.
// An Untrained network is probed through the gradient to its input.
package train

import (
	"errors"
	"fmt"

	"simbias/core/cost"
	"simbias/core/invalid"
	"simbias/core/model"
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
	Net       model.Spec
	Optimizer Optimizer
	// FromPrior starts from a draw of the network's prior, not from Glorot's weights.
	FromPrior bool
	Rate      float64
	Batch     int
	// MaxEpochs is when to give up. An epoch is as many steps as it takes batches to cover the training set.
	MaxEpochs int
	// Seed and Run decide the first weights and the batches.
	Seed, Run uint64
}

// CheckNet says which setting stops the network from being trained, or returns nil.
func (p Plan) CheckNet() error {
	if p.FromPrior && p.Net.CheckRange(0x1p-60, blownUp/100) != nil {
		return invalid.Errorf("init", "with these sigmas a network of the prior has values too large or too small to train from; choose a sigma-w and a sigma-b nearer 1, or init=glorot")
	}
	return p.Net.CheckGradient()
}

func (p Plan) check(examples Examples, test []float32) error {
	if err := p.CheckNet(); err != nil {
		return err
	}
	switch inputs := p.Net.Inputs.Len(); {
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

// visit is the operations that take as long as one value's share of a loop over activations or parameters.
const visit = 6

// passFlops is the work of a forward pass for one example. Either half of a backward pass takes about as long.
func passFlops(s model.Spec) float64 { return 1.7*float64(s.Products()) + visit*float64(s.Values()) }

// Cost estimates one epoch on m examples.
func (p Plan) Cost(m int) cost.Cost {
	batch, copies := max(1, min(p.Batch, m)), 2 // the parameters and their transposes
	if p.Optimizer != SGD {
		copies += 3
	}
	step := visit*copies*p.Net.Parameters() + 2500*len(p.Net.Layers)
	if p.Optimizer == AdvSGD {
		step += 4 * visit * m
	}
	return cost.Cost{
		Seconds: cost.Flops(float64(m) * (3*passFlops(p.Net) + float64(step)/float64(batch))),
		Bytes:   4 * float64(copies*p.Net.Parameters()+6*batch*p.Net.Values()),
	}
}
