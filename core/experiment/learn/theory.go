package learn

import (
	"simbias/core/bound"
	"simbias/core/experiment/training"
	"simbias/core/gp"
	"simbias/internal/job"
)

// A theory is what the prior alone says about a target, as means over the first few training sets.
type theory struct {
	bound, gibbsError mean
	failure           string // why a training set gave no figures, if one did not
	complete          bool
}

const (
	theorySets = 8
	// theorySeconds is the most that one training set may cost: the theory is a sideshow here.
	theorySeconds = 1.2
)

type theoryInput struct {
	setup training.Setup
	set   int
}

type theoryOutput struct {
	logPU, gibbsError float64
	failure           string
}

var theoryTask = job.Define("learn.theory", func(in theoryInput, _ job.Reporter) (theoryOutput, error) {
	out, err := in.compute()
	if err != nil {
		out.failure = err.Error()
	}
	return out, nil
})

func (in theoryInput) compute() (theoryOutput, error) {
	n, kernel, shown := in.setup.Target.Inputs(), gp.Kernel(in.setup.Net), in.setup.Lesson(in.set).Shown
	cube := kernel.Inputs.Cube()
	var seenX, unseenX []float32
	var seenY, unseenY []bool
	for i, label := range in.setup.Target.Labels() {
		if len(shown) > 0 && shown[0] == i {
			seenX, seenY, shown = append(seenX, cube[i*n:][:n]...), append(seenY, label), shown[1:]
		} else {
			unseenX, unseenY = append(unseenX, cube[i*n:][:n]...), append(unseenY, label)
		}
	}
	matrix, err := kernel.Gram(seenX)
	if err != nil {
		return theoryOutput{}, err
	}
	fit, err := gp.Fit(matrix, seenY, gp.Options{})
	if err != nil {
		return theoryOutput{}, err
	}
	rows, err := kernel.Block(unseenX, seenX)
	if err != nil {
		return theoryOutput{}, err
	}
	variances, err := kernel.Variances(unseenX)
	if err != nil {
		return theoryOutput{}, err
	}
	_, gibbsError := fit.Posterior.Errors(rows, variances, unseenY)
	return theoryOutput{logPU: fit.LogP, gibbsError: gibbsError}, nil
}

func (r *run) addTheory(c *job.Context, t *target) error {
	m := r.setup.M
	if r.unseen() == 0 || t.theory.complete {
		return nil
	}
	t.theory = theory{}
	if gp.Kernel(r.setup.Net).Cost(float64(m*t.table.Len())).Seconds+gp.FitCost(gp.EP, m, r.unseen()).Seconds > theorySeconds {
		t.theory.failure = "it would take too long at this m; the bound experiment can compute it"
		return nil
	}
	err := theoryTask.Each(c, job.Batch[theoryInput, theoryOutput]{
		Input: func(i int) (theoryInput, bool) { return theoryInput{r.setupFor(t, 0), i}, i < min(r.runs, theorySets) },
		Merge: func(_ int, out theoryOutput) error {
			if out.failure != "" {
				t.theory.failure = out.failure
				return nil
			}
			t.theory.bound.add(bound.PACBayes(out.logPU, m, bound.DefaultDelta))
			t.theory.gibbsError.add(out.gibbsError)
			return nil
		},
	})
	t.theory.complete = err == nil
	return err
}
