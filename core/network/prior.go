package network

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// The largest networks that a Sampler draws.
const (
	MaxInputs       = 12
	MaxHiddenLayers = 32
	MaxWidth        = 1024
	MaxParameters   = 1 << 23
)

// A Prior is a distribution over fully connected networks on Boolean inputs.
type Prior struct {
	Shape      []int // the number of inputs, the hidden widths, and 1
	Activation Activation
	PlusMinus  bool // inputs are -1 and 1, not 0 and 1
	Uniform    bool // parameters are uniform, not Gaussian, with the same standard deviation
	// SigmaW and SigmaB are the standard deviations of weights and biases.
	SigmaW, SigmaB float64
	// WeightFanIn and BiasFanIn divide them by the square root of a layer's number of inputs.
	WeightFanIn, BiasFanIn bool
}

// check's errors start with the key of the setting at fault.
func (p Prior) check() error {
	if len(p.Shape) < 2 || p.Shape[len(p.Shape)-1] != 1 {
		return errors.New("shape: must list the inputs, any hidden widths and then 1 output, like 7,40,40,1")
	}
	if n := p.Shape[0]; n < 1 || n > MaxInputs {
		return fmt.Errorf("shape: must have 1 to %d inputs, not %d", MaxInputs, n)
	}
	if n := len(p.hidden()); n > MaxHiddenLayers {
		return fmt.Errorf("shape: must have at most %d hidden layers, not %d", MaxHiddenLayers, n)
	}
	for _, width := range p.hidden() {
		if width < 1 || width > MaxWidth {
			return fmt.Errorf("shape: widths must be from 1 to %d, not %d", MaxWidth, width)
		}
	}
	if n := p.parameters(); n > MaxParameters {
		return fmt.Errorf("shape: must have at most %d weights and biases, not %d", MaxParameters, n)
	}
	if p.Activation.Apply == nil {
		return errors.New("activation: none was chosen")
	}
	return cmp.Or(checkSigma("sigma-w", p.SigmaW), checkSigma("sigma-b", p.SigmaB))
}

func checkSigma(key string, sigma float64) error {
	if sigma >= 0 && sigma <= math.MaxFloat64 {
		return nil
	}
	return fmt.Errorf("%s: must be a number from 0 up, not %g", key, sigma)
}

func (p Prior) hidden() []int { return p.Shape[1 : len(p.Shape)-1] }

func (p Prior) parameters() (n int) {
	for l, width := range p.Shape[1:] {
		n += (p.Shape[l] + 1) * width
	}
	return n
}

// deviations returns the standard deviations of the weights and biases of layer l, counted from 0.
func (p Prior) deviations(l int) (weight, bias float64) {
	weight, bias = p.SigmaW, p.SigmaB
	root := math.Sqrt(float64(p.Shape[l]))
	if p.WeightFanIn {
		weight /= root
	}
	if p.BiasFanIn {
		bias /= root
	}
	return weight, bias
}

// input is the value of input k at input number i.
func (p Prior) input(i, k int) float32 {
	bit := float32(i >> k & 1)
	if p.PlusMinus {
		return bit + bit - 1
	}
	return bit
}

// Cost is the rough time of one draw in WebAssembly, in microseconds, for sizing jobs.
func (p Prior) Cost() float64 {
	if p.check() != nil {
		return 1
	}
	plan, err := p.plan()
	if err != nil {
		return 1
	}
	units := 0
	for _, width := range p.hidden() {
		units += width
	}
	perParameter, perUnit := 0.00007, 0.0001
	if !p.Activation.Rectifier {
		perUnit = 0.001
	}
	switch plan.method {
	case folded:
		perParameter /= 3
	case extended:
		perParameter, perUnit = 0.001, 0.02
	}
	parameters, inputs := float64(p.parameters()), float64(max(64, int(1)<<p.Shape[0]))
	return 0.5 + 0.002*parameters + inputs*(0.003+perParameter*parameters+perUnit*float64(units))
}
