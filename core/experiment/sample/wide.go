package sample

import (
	"errors"
	"fmt"
	"math"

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

func wideLimitOf(r prior, f boolfn.Table) wideLimit {
	matrix, err := r.wideKernel()
	if err != nil {
		return wideLimit{whyNot: err.Error()}
	}
	fit, err := gp.Fit(matrix, f.Labels(), gp.Options{})
	if _, impossible := errors.AsType[*gp.ImpossibleError](err); impossible {
		return wideLimit{whyNot: "no such network gives it"}
	}
	if err != nil {
		return wideLimit{whyNot: "EP found no answer"}
	}
	return wideLimit{logP: fit.LogP, uniform: r.Spec().Uniform}
}

// wideKernel returns the covariance of the outputs on all inputs, or a few words on why there is none.
func (r prior) wideKernel() (gp.Matrix, error) {
	switch {
	case r.inputs() > maxWideInputs:
		return gp.Matrix{}, fmt.Errorf("needs at most %d inputs", maxWideInputs)
	case r.Spec().CheckKernel() != nil:
		return gp.Matrix{}, fmt.Errorf("a %s has no kernel here; use net=fc", r.Net)
	case len(r.Hidden) == 0 && r.Net != "table":
		return gp.Matrix{}, errors.New("needs a hidden layer")
	}
	cube, err := gp.NewCube(gp.Kernel(r.Spec()))
	if err != nil {
		err = errors.New("cannot be computed for this network")
	}
	return cube.Matrix, err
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
