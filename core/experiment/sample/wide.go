package sample

import (
	"errors"
	"fmt"
	"math"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/gp"
)

// A wideLimit is a function's log-probability as the hidden layers grow infinitely
// wide, where the prior is a Gaussian process; or why there is none.
type wideLimit struct {
	logP   float64
	whyNot string
}

// maxWideInputs keeps the answer within about a second.
const maxWideInputs = 10

func wideLimitOf(r recipe, f boolfn.Table) wideLimit {
	if r.inputs() > maxWideInputs {
		return wideLimit{whyNot: fmt.Sprintf("not computed above %d inputs", maxWideInputs)}
	}
	if !r.weightFanIn || r.biasFanIn {
		return wideLimit{whyNot: "needs weight-scale fan-in and bias-scale none"}
	}
	labels := make([]bool, f.Len())
	for i := range labels {
		labels[i] = f.At(i)
	}
	fit, err := gp.TableLogP(r.kernel(), r.plusMinus, labels, nil, gp.Options{})
	var impossible *gp.ImpossibleError
	switch {
	case errors.As(err, &impossible):
		return wideLimit{whyNot: "no such network gives it"}
	case err != nil:
		return wideLimit{whyNot: "no estimate: EP found none"}
	}
	return wideLimit{logP: fit.LogP}
}

func (r recipe) kernel() gp.Kernel {
	sizes := r.sizes()
	return gp.FC(r.activation, len(sizes)-2, r.sigmaW, r.sigmaB, sizes[0])
}

func (w wideLimit) stat() experiment.Stat {
	stat := experiment.Stat{
		Label: "ln P at infinite width", Value: w.whyNot,
		Help: "The Gaussian process with the same variance in each layer, by expectation propagation: an approximation that needs no draws.",
	}
	if w.whyNot == "" {
		stat.Value = fmt.Sprintf("%s (P about %s)", figure.Digits(w.logP, 4), roughly(w.logP))
	}
	return stat
}

// roughly writes e^x, also where a float cannot hold it.
func roughly(x float64) string {
	if x > -700 {
		return figure.Digits(math.Exp(x), 2)
	}
	return fmt.Sprintf("1e%.0f", x/math.Ln10)
}
