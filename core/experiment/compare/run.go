package compare

import (
	"errors"
	"fmt"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/core/train"
	"simbias/internal/job"
)

type run struct {
	setup  training.Setup
	values settings.Values
	env    experiment.Env
	runs   int // on each set

	sets     []trainingSet
	outcomes training.Outcomes
	found    map[string]*finding
	repeated []*finding // found more than once, in the order of their second finds
	weighed  int        // how many of those have been to the Gaussian process
}

type trainingSet struct {
	shown  []int
	logPU  float64
	fitted int // runs
}

// A finding is a function that training ended with.
type finding struct {
	function boolfn.Table
	foundOn  []int // a training set for each find
	fits     []int // every training set that it fits
	prior    probability
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	setup, err := training.Read(v, env)
	if setup.Net.Inputs.Len() > maxInputs {
		return nil, invalid.Errorf("shape", "%s is not allowed here; use at most %d inputs, as each function's probability takes all of them",
			invalid.Quote(v.Text("shape")), maxInputs)
	}
	if err != nil {
		return nil, err
	}
	sets, runs := v.Int("sets"), v.Int("runs")
	if sets*runs > maxRuns {
		return nil, invalid.Errorf("runs", "%s is not allowed; with %d sets use at most %d", invalid.Quote(v.Text("runs")), sets, maxRuns/sets)
	}
	return &run{setup: setup, values: v, env: env, runs: runs, sets: make([]trainingSet, sets), found: map[string]*finding{}}, nil
}

// Execute goes round all the training sets a few runs at a time, so that the plot is a fair picture throughout.
func (r *run) Execute(c *job.Context) error {
	training.Forecast(c, r.env, r.setup.Seconds()*float64(r.runs*len(r.sets)))
	cube, err := cubeTask.Do(c, gp.Kernel(r.setup.Net))
	if err != nil {
		return err
	}
	if err := r.weighSets(c, cube); err != nil {
		return err
	}
	for done := 0; done < r.runs; {
		next := min(r.runs, done+2+done/10)
		var runs []training.Run
		for ; done < next; done++ {
			for set := range r.sets {
				runs = append(runs, training.Run{Set: set, Number: set*maxRuns + done})
			}
		}
		if err := r.setup.Train(c, r.env, runs, r.count); err != nil {
			return err
		}
		if err := r.weighFindings(c, cube); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) count(which training.Run, a training.Attempt) {
	if r.outcomes.Add(a.Outcome); a.Outcome != train.Fitted {
		return
	}
	r.sets[which.Set].fitted++
	key := a.Function.String()
	if r.found[key] == nil {
		r.found[key] = &finding{function: a.Function}
	}
	f := r.found[key]
	if f.foundOn = append(f.foundOn, which.Set); len(f.foundOn) != 2 {
		return
	}
	r.repeated = append(r.repeated, f)
	for i, set := range r.sets {
		if wrong, _ := (train.Lesson{Target: r.setup.Target, Shown: set.shown}).Mistakes(f.function); wrong == 0 {
			f.fits = append(f.fits, i)
		}
	}
}

var cubeTask = job.Define("compare.kernel", func(k gp.Kernel, _ job.Reporter) (gp.Cube, error) { return gp.NewCube(k) })

// A question asks for the prior probability of agreeing with a function on some inputs, or on all if there are none.
type question struct {
	cube     gp.Cube
	function boolfn.Table
	inputs   []int
}

type probability struct {
	log        float64
	impossible bool
	failure    experiment.Failure // why there is no figure, if there is none
}

var probabilityTask = job.Define("compare.probability", func(q question, _ job.Reporter) (probability, error) {
	if len(q.inputs) == 0 {
		q.inputs = nil // whatever an empty slice became on its way to the worker
	}
	fit, err := q.cube.LogP(q.function.Labels(), q.inputs, gp.Options{})
	if _, impossible := errors.AsType[*gp.ImpossibleError](err); impossible {
		return probability{impossible: true}, nil
	} else if err != nil {
		return probability{failure: experiment.FailureOf(err)}, nil
	}
	return probability{log: fit.LogP}, nil
})

func (r *run) weighSets(c *job.Context, cube gp.Cube) error {
	return probabilityTask.Each(c, job.Batch[question, probability]{
		Input: func(i int) (question, bool) {
			if i == len(r.sets) {
				return question{}, false
			}
			r.sets[i].shown = r.setup.Lesson(i).Shown
			return question{cube, r.setup.Target, r.sets[i].shown}, true
		},
		Merge: func(i int, p probability) error {
			switch {
			case p.impossible && r.setup.Design.SigmaW == 0:
				return invalid.Errorf("sigma-w", `"0" gives only constant functions, and none fits training set %d; use a number above 0`, i+1)
			case p.impossible:
				return invalid.Errorf("sigma-b", `"%v" leaves no network of the prior that fits training set %d; use a larger number`, r.setup.Design.SigmaB, i+1)
			case p.failure.Cause != "":
				return fmt.Errorf("the probability of training set %d: %s", i+1, p.failure.Explain(r.values))
			}
			r.sets[i].logPU = p.log
			return nil
		},
	})
}

func (r *run) weighFindings(c *job.Context, cube gp.Cube) error {
	waiting := r.repeated[r.weighed:]
	return probabilityTask.Each(c, job.Batch[question, probability]{
		Input: func(i int) (question, bool) {
			if i == len(waiting) {
				return question{}, false
			}
			return question{cube: cube, function: waiting[i].function}, true
		},
		Merge: func(i int, p probability) error {
			waiting[i].prior = p
			r.weighed++
			return nil
		},
	})
}
