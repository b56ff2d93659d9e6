// Package training holds what the experiments on trained networks share: the
// keys that describe a Boolean learner, the job that runs it, and the account
// of the runs that failed.
package training

import (
	"cmp"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/core/train"
)

func guessing(v settings.Values) bool { return v.Text("optimizer") == string(train.Guess) }

// Keys returns the keys that Read needs, given the defaults of two of them, with
// an experiment's own keys before the folded ones.
func Keys(target, m string, own ...settings.Key) []settings.Key {
	return slices.Concat([]settings.Key{
		experiment.Target.WithDefault(target),
		{
			Name: "m", Label: "Training inputs", Kind: settings.Count, Default: m, Min: 1, Max: 1 << boolfn.MaxInputs,
			Help: "How many inputs, picked at random, the network is shown with their right outputs.",
		},
		{
			Name: "optimizer", Label: "Optimizer", Kind: settings.Choice, Default: string(train.AdvSGD),
			Choices: []string{string(train.AdvSGD), string(train.SGD), string(train.Adam), string(train.Guess)},
			Help:    "advsgd favours the examples that it gets wrong. guess draws random networks until one fits, so it needs a small m.",
		},
	}, own, []settings.Key{experiment.Shape.Folded()}, experiment.LayerKeys(true), []settings.Key{
		experiment.Init.ShownWhen(descends),
		{
			Name: "rate", Label: "Learning rate", Kind: settings.Real, Min: 1e-9, Max: 1e6, Advanced: true, When: descends,
			Help: "The size of a step. If empty, 0.1 for sgd and 0.001 for advsgd and adam.",
		},
		{
			Name: "epochs", Label: "Most epochs", Kind: settings.Count, Default: "5000", Min: 1, Max: 1e7, Advanced: true, When: descends,
			Help: "A run that has not fitted after this many epochs is given up, and reported. An epoch is m/10 steps.",
		},
		{
			Name: "guesses", Label: "Most guesses", Kind: settings.Count, Default: "100000", Min: 1, Max: 1e9, When: guessing,
			Help: "A run of guess that has not fitted after this many networks is given up, and reported.",
		},
	})
}

// descends says whether some network is trained by gradient. A sweep tries every optimizer.
func descends(v settings.Values) bool { return !guessing(v) || v.Has("sweep") && v.Int("sweep") > 0 }

// A Setup is a learner, a target, and the size of a training set. It is plain data.
type Setup struct {
	train.Learner
	Design model.Design // of the Learner's network
	Target boolfn.Table
	M      int
	Seed   uint64
}

// Read checks the values of Keys against each other and against the memory.
func Read(v settings.Values, env experiment.Env) (Setup, error) {
	design := experiment.ReadNetwork(v, model.Shape{}, 0)
	if err := design.Check(); err != nil {
		return Setup{}, err
	}
	s := Setup{Design: design, M: v.Int("m"), Seed: v.Uint64("seed"), Learner: train.Learner{
		Net: design.Spec(), Optimizer: train.Optimizer(v.Text("optimizer")), FromPrior: v.Text("init") == "prior",
		Rate: v.Float("rate"), MaxEpochs: v.Int("epochs"), MaxGuesses: v.Int("guesses"),
	}}
	var err error
	if s.Target, err = boolfn.ParseTarget(v.Text("target"), s.Net.Inputs.Len()); err != nil {
		return s, err
	}
	if s.M > s.Target.Len() {
		return s, invalid.Errorf("m", "%s is not allowed; the shape has %d different inputs, so use a whole number from 1 to %[2]d",
			invalid.Quote(v.Text("m")), s.Target.Len())
	}
	return s, cmp.Or(env.Admit(s.bytes(), "shape", "training "+invalid.Quote(v.Text("shape")), "fewer or narrower layers"), s.Check())
}

// bytes is the memory of one run with the hungriest optimizer.
func (s Setup) bytes() float64 {
	s.Optimizer = train.Adam
	return s.Cost(s.M).Bytes
}

// Lesson returns the lesson with that training set.
func (s Setup) Lesson(set int) train.Lesson {
	return train.Lesson{Learner: s.Learner, Target: s.Target, Shown: train.TrainingSet(s.Target.Len(), s.M, s.Seed, uint64(set))}
}

// Picture shows a function with the shown inputs and its differences from the target marked.
func (s Setup) Picture(f boolfn.Table, shown []int) experiment.Picture {
	marks := make([]experiment.Cell, f.Len())
	for _, i := range shown {
		marks[i] = experiment.Trained
	}
	for i := range marks {
		if f.At(i) != s.Target.At(i) {
			marks[i] |= experiment.Mistake
		}
	}
	return experiment.Picture{Function: f.String(), Marks: marks}
}
