package bound

import (
	"fmt"
	"math"

	"simbias/core/bound"
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/model"
	"simbias/core/settings"
)

var variation = experiment.Variation{
	Point: "points", Review: payForTheChoice, Yielding: "m", Quoted: "corrected_bound",
	Headlines: []experiment.Headline{
		{Name: "bound", Label: "Bound", Help: "The PAC-Bayes bound on the error, for a prior that was fixed in advance."},
		{Name: "corrected_bound", Label: "Corrected bound", Help: "The bound with δ divided by the number of priors tried, which holds for all of them at once."},
		{Name: "log_pu", Label: "ln P(U)", Help: "The log-probability that a random network fits the training set."},
		{Name: "gibbs_error", Label: "True error", When: tests, Help: "The error on new examples of a random network that fits."},
		{Name: "bounded_error", Label: "True error, all inputs", When: uses(dataset.Boolean), Help: "The error that is bounded: that of a random network that fits, on the training inputs too."},
		{Name: "gp_error", Label: "Error of the mean", When: tests, Help: "The error on new examples of the mean output of the networks that fit."},
		{Name: "test_error", Label: "Error of trained networks", When: trains, Help: "The mean error on new examples of the trained networks that fitted."},
	},
}

func tests(v settings.Values) bool { return v.Int("test") > 0 }

// payForTheChoice shares δ among the priors of a grid, so that by the union bound the best of them may be picked.
func payForTheChoice(runs []settings.Values) (warning string, derive func(settings.Values, experiment.Numbers) experiment.Numbers) {
	priors := map[string]bool{}
	for _, v := range runs {
		priors[fmt.Sprint(experiment.ReadNetwork(v, model.Shape{}, experiment.AnyWidth), v.Text("likelihood"), v.Text("scale"), v.Text("ignore"), v.Text("keep"), v.Text("categories"))] = true
	}
	if len(priors) > 1 {
		warning = fmt.Sprintf("The bound holds for a prior chosen before the data was seen. One that is picked from these %d must pay for the choice: "+
			"quote the corrected bound, which divides δ by %[1]d.", len(priors))
	}
	return warning, func(v settings.Values, numbers experiment.Numbers) experiment.Numbers {
		if _, bounded := numbers["bound"]; !bounded {
			return nil
		}
		logPU, possible := numbers["log_pu"]
		if !possible {
			logPU = math.Inf(-1)
		}
		return experiment.Numbers{"corrected_bound": bound.PACBayes(logPU, int(numbers["m"]), v.Float("delta")/float64(len(priors)))}
	}
}
