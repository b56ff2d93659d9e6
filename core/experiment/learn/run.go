package learn

import (
	"slices"
	"strings"
	"time"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/experiment"
	"simbias/core/experiment/training"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/core/train"
	"simbias/internal/job"
)

type run struct {
	setup       training.Setup
	env         experiment.Env
	runs, sweep int
	slowMotion  bool // the first run is on screen

	// optimizers starts with the chosen one, and targets with the chosen target.
	optimizers []train.Optimizer
	targets    []*target
	outcomes   []training.Outcomes // by optimizer, over all targets
	done       int                 // runs

	frames []train.Frame // of the first run, as far as it has been shown
	ending string        // of the first run, once it has been shown
}

// A target is a function with what each optimizer made of it.
type target struct {
	name   string // empty for a rung of the sweep's ladder
	table  boolfn.Table
	lz     float64
	cells  []cell // by optimizer
	theory theory
}

// A cell is the runs of one optimizer on one target. Its means are over those that fitted.
type cell struct {
	training.Outcomes
	unseenError, learnedLZ, epochs mean
	mistakes                       map[int]int // runs by their number of mistakes on unseen inputs
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	setup, err := training.Read(v, env)
	if err != nil {
		return nil, err
	}
	r := &run{setup: setup, env: env, runs: v.Int("runs"), sweep: v.Int("sweep"), optimizers: []train.Optimizer{setup.Optimizer}}
	r.slowMotion = !env.Pinned && (v.Text("figure") == "" || strings.Contains(v.Text("figure"), "curve") || strings.Contains(v.Text("figure"), specimen.ID))
	if r.sweep > 0 {
		if r.unseen() == 0 {
			return nil, invalid.Errorf("m", "%s leaves no unseen input for a sweep; use at most %d", invalid.Quote(v.Text("m")), setup.M-1)
		}
		for _, o := range []train.Optimizer{train.AdvSGD, train.SGD, train.Adam} {
			learner := setup.Learner
			if learner.Optimizer = o; learner.Check() != nil {
				return nil, learner.Check()
			}
			if o != setup.Optimizer {
				r.optimizers = append(r.optimizers, o)
			}
		}
	}
	r.outcomes = make([]training.Outcomes, len(r.optimizers))
	r.addTarget("your target", setup.Target)
	return r, nil
}

func (r *run) unseen() int { return r.setup.Target.Len() - r.setup.M }

// addTarget skips a function that is there already.
func (r *run) addTarget(name string, table boolfn.Table) {
	if !slices.ContainsFunc(r.targets, func(t *target) bool { return t.table.Equal(table) }) {
		r.targets = append(r.targets, &target{name: name, table: table, lz: complexity.LZ(table), cells: make([]cell, len(r.optimizers))})
	}
}

// setupFor gives the chosen rate to the chosen optimizer alone, since a good rate for one ruins another.
func (r *run) setupFor(t *target, optimizer int) training.Setup {
	s := r.setup
	s.Target, s.Optimizer = t.table, r.optimizers[optimizer]
	if optimizer > 0 {
		s.Rate = 0
	}
	return s
}

type ladder struct {
	inputs, rungs int
	seed          uint64
}

// ladderTask makes parity, and targets whose complexity rises evenly from that of one input to that of coin flips.
var ladderTask = job.Define("learn.targets", func(l ladder, _ job.Reporter) ([]boolfn.Table, error) {
	parity, err := boolfn.ParseTarget("parity", l.inputs)
	tables, random := []boolfn.Table{parity}, boolfn.Random(l.inputs, l.seed)
	half := boolfn.FromFunc(random.Len(), func(i int) bool { return 2*i >= random.Len() })
	low, high := complexity.LZ(half), complexity.LZ(random)
	for i := range l.rungs - 1 {
		tables = append(tables, boolfn.NearLZ(l.inputs, low+(high-low)*float64(i)/float64(l.rungs-1), l.seed))
	}
	return append(tables, random), err
})

func (r *run) Execute(c *job.Context) error {
	began := time.Now()
	if r.sweep > 0 {
		tables, err := ladderTask.Do(c, ladder{r.setup.Target.Inputs(), r.sweep, r.setup.Seed})
		if err != nil {
			return err
		}
		r.addTarget("parity", tables[0])
		for _, table := range tables[1:] {
			r.addTarget("", table)
		}
	}
	var seconds float64
	for o := range r.optimizers {
		seconds += r.setupFor(r.targets[0], o).Seconds()
	}
	training.Forecast(c, r.env, seconds*float64(r.runs*len(r.targets)))

	if err := r.showFirstRun(c, began); err != nil {
		return err
	}
	for _, t := range r.targets {
		for o := range r.optimizers {
			if err := r.finishCell(c, t, o); err != nil {
				return err
			}
		}
		if err := r.addTheory(c, t); err != nil {
			return err
		}
	}
	return nil
}

// showFirstRun shows the first run. A small network fits in a blink, so the frames
// that nobody has seen yet are then played at a pace that an audience can follow.
func (r *run) showFirstRun(c *job.Context, began time.Time) error {
	const length, slowest = 4 * time.Second, 300 * time.Millisecond
	if r.ending != "" {
		return nil
	}
	r.frames = nil
	first, err := r.setup.Watch(c, func(f train.Frame) { r.frames = append(r.frames, f) })
	for i := 0; err == nil && r.slowMotion && i < len(first.Frames); i++ {
		if len(r.frames) > 0 && first.Frames[i].Epochs <= r.frames[len(r.frames)-1].Epochs {
			continue
		}
		c.Pace(time.Since(began) + min(slowest, length/time.Duration(len(first.Frames))))
		err = r.setup.Train(c, r.env, nil, nil) // no runs: it only waits out a pause
		r.frames = first.Frames[: i+1 : i+1]
	}
	if err != nil {
		return err
	}
	r.frames = first.Frames
	r.ending = map[train.Outcome]string{train.Fitted: "fitted", train.DidNotFit: "gave up", train.Diverged: "diverged"}[first.Outcome]
	r.count(r.targets[0], 0, first)
	return nil
}

// finishCell makes the runs that a cell lacks. Run i has training set i whatever the target
// and optimizer, so that differences between cells are not differences of luck.
func (r *run) finishCell(c *job.Context, t *target, optimizer int) error {
	var runs []training.Run
	for i := t.cells[optimizer].Total(); i < r.runs; i++ {
		runs = append(runs, training.Run{Set: i, Number: i})
	}
	return r.setupFor(t, optimizer).Train(c, r.env, runs, func(_ training.Run, a training.Attempt) { r.count(t, optimizer, a) })
}

func (r *run) count(t *target, optimizer int, a training.Attempt) {
	r.done++
	r.outcomes[optimizer].Add(a.Outcome)
	c := &t.cells[optimizer]
	if c.Add(a.Outcome); a.Outcome != train.Fitted {
		return
	}
	c.learnedLZ.add(complexity.LZ(a.Function))
	c.epochs.add(float64(a.Epochs))
	if r.unseen() > 0 {
		if c.mistakes == nil {
			c.mistakes = map[int]int{}
		}
		c.mistakes[a.Mistakes]++
		c.unseenError.add(float64(a.Mistakes) / float64(r.unseen()))
	}
}
