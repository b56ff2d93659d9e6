// Package probability is the experiment that gives the probability of one
// Boolean function under the Gaussian process, by each method that applies.
package probability

import (
	"cmp"
	"fmt"
	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"slices"
)

// Spec is the experiment.
var Spec = &experiment.Spec{
	Name:  "probability",
	Menu:  "Probability",
	Title: "How likely is your function?",
	Blurb: "The Gaussian process gives a probability even to a function that sampling would never find.",
	Keys: slices.Concat([]settings.Key{
		experiment.Target.WithDefault("x1 & !x2 | x3"),
		experiment.Depth.WithDefault("2"),
	}, experiment.LayerKeys(false), []settings.Key{
		experiment.SigmaW,
		experiment.SigmaB,
		experiment.Method.Folded(),
		experiment.Likelihood.Folded(),
		{
			Name: "inputs", Label: "Inputs", Kind: settings.Choice, Default: "01", Choices: []string{"01", "pm1"}, Advanced: true,
			Help: "Whether each input is 0 or 1, or -1 or 1.",
		},
	}),
	Presets: []experiment.Preset{
		{Name: "formula", Title: "A short formula", Query: "target=x1%20%26%20!x2%20|%20x3", Help: "Simple, and vastly more likely than an unbiased prior would make it."},
		{Name: "constant", Title: "Always 0", Query: "target=x1%20%26%20!x1", Help: "The most likely function, and one on which EP is visibly off."},
		{Name: "random", Title: "Coin flips", Query: "target=random", Help: "A typical function is far less likely than under an unbiased prior."},
		{Name: "parity", Title: "Parity", Query: "target=parity", Help: "No sampling run will ever draw it, yet it gets a number."},
	},
	Variation: variation,
	New:       newRun,
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	target, err := boolfn.ParseTarget(v.Text("target"), 0)
	if err != nil {
		return nil, err
	}
	if n := target.Inputs(); n < 1 || n > boolfn.MaxInputs {
		return nil, invalid.Errorf("target", "a truth table has 2, 4, 8, ... up to %d bits (128 for 7 inputs), and this has %d", 1<<boolfn.MaxInputs, target.Len())
	}
	chosen := gp.Method(v.Text("method"))
	if chosen == gp.Exact && target.Len() > gp.MaxExact {
		return nil, invalid.Errorf("method", "exact takes truth tables of up to %d bits, and this has %d; use ep, laplace or variational", gp.MaxExact, target.Len())
	}
	design := experiment.ReadNetwork(v, model.Flat(target.Inputs()), experiment.AnyWidth)
	r := &run{
		question: question{
			kernel: gp.Kernel(design.Spec()), target: target,
			likelihood: gp.Likelihood(v.Text("likelihood")), seed: v.Uint64("seed"), threads: env.Threads,
		},
		methods: []gp.Method{chosen}, settings: v, env: env,
	}
	for _, method := range gp.Methods {
		if method != chosen && target.Len() <= gp.MaxExact {
			r.methods = append(r.methods, method)
		}
	}
	r.answers, r.shares = make([]*answer, len(r.methods)), make([]float64, len(r.methods))
	return r, cmp.Or(r.kernel.Check(), env.Admit(2*gp.MatrixBytes(target.Len()), "target", fmt.Sprintf("a function of %d inputs", target.Inputs()), "fewer"))
}
