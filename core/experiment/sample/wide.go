package sample

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/numeral"
)

// A wideLimit is a function's log-probability as the hidden layers grow infinitely
// wide, where the prior is a Gaussian process; or why there is none.
type wideLimit struct {
	logP   float64
	whyNot string
	// uniform weights are treated as Gaussian ones.
	uniform bool
}

// maxWideInputs keeps the answer within about a second.
const maxWideInputs = 10

func wideLimitOf(r recipe, f boolfn.Table) wideLimit {
	matrix, err := r.wideKernel()
	if err != nil {
		return wideLimit{whyNot: err.Error()}
	}
	labels := make([]bool, f.Len())
	for i := range labels {
		labels[i] = f.At(i)
	}
	fit, err := gp.Fit(matrix, labels, gp.Options{})
	if _, impossible := errors.AsType[*gp.ImpossibleError](err); impossible {
		return wideLimit{whyNot: "no such network gives it"}
	}
	if err != nil {
		return wideLimit{whyNot: "EP found no answer"}
	}
	return wideLimit{logP: fit.LogP, uniform: r.uniform}
}

// variances returns those of one weight and one bias of a layer with that many inputs.
func (r recipe) variances(fanIn int) (weight, bias float64) {
	weight, bias = r.sigmaW*r.sigmaW, r.sigmaB*r.sigmaB
	if r.weightFanIn {
		weight /= float64(fanIn)
	}
	if r.biasFanIn {
		bias /= float64(fanIn)
	}
	return weight, bias
}

// wideKernel returns the covariance of the outputs on all inputs, or a few words on why there is none.
//
// Package gp has one σw and σb for all layers, while the first layer here may have its own. So the
// inputs are stretched to make up its weights, and get a constant feature that makes up its biases.
func (r recipe) wideKernel() (gp.Matrix, error) {
	sizes := r.sizes()
	n, hidden := sizes[0], sizes[1:len(sizes)-1]
	switch {
	case n > maxWideInputs:
		return gp.Matrix{}, fmt.Errorf("needs at most %d inputs", maxWideInputs)
	case len(hidden) == 0:
		return gp.Matrix{}, errors.New("needs a hidden layer")
	case (r.biasFanIn || !r.weightFanIn) && slices.Min(hidden) != slices.Max(hidden):
		return gp.Matrix{}, errors.New("needs hidden layers of one width")
	}
	firstWeight, firstBias := r.variances(n)
	weight, bias := r.variances(hidden[0])
	if firstBias < bias {
		return gp.Matrix{}, errors.New("needs layers as wide as the input")
	}
	weight *= float64(hidden[0])
	stretch, constant := 0.0, 0.0
	if perFeature := weight / float64(n+1); perFeature > 0 {
		stretch, constant = math.Sqrt(firstWeight/perFeature), math.Sqrt((firstBias-bias)/perFeature)
	}
	if constant > math.MaxFloat32 {
		return gp.Matrix{}, errors.New("needs a larger σw")
	}
	var features []float32
	for input := range slices.Chunk(gp.CubeInputs(n, r.plusMinus), n) {
		for _, x := range input {
			features = append(features, x*float32(stretch))
		}
		features = append(features, float32(constant))
	}
	return gp.FC(r.activation, len(hidden), math.Sqrt(weight), math.Sqrt(bias), n+1).Gram(features)
}

func (w wideLimit) stat() experiment.Stat {
	stat := experiment.Stat{
		Label: "ln P at infinite width", Value: w.whyNot,
		Help: "The Gaussian process with the same variance in each layer, by expectation propagation: an approximation that needs no draws.",
	}
	if w.uniform {
		stat.Help += " It treats the uniform weights as Gaussian."
	}
	if w.whyNot == "" {
		stat.Value = fmt.Sprintf("%s (P about %s)", numeral.Digits(w.logP, 4), roughly(w.logP))
	}
	return stat
}

// roughly writes e^x, also where a float cannot hold it.
func roughly(x float64) string {
	if x > -700 {
		return numeral.Digits(math.Exp(x), 2)
	}
	return fmt.Sprintf("1e%.0f", x/math.Ln10)
}
