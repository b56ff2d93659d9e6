package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"time"

	"simbias/core/cost"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/job"
)

// Start is how a front end gets a run: the experiment's own with any pins or, with the key vary, a grid of them.
func (s *Spec) Start(v settings.Values, env Env) (Run, error) {
	if GridOf(v) == nil && s.PinsFollow != nil {
		r := &overlaid{spec: s, env: env}
		if err := r.adopt(v); err != nil {
			return nil, err
		}
		return r, nil
	}
	if GridOf(v) == nil {
		return s.New(v, env)
	}
	r := &varied{spec: s, env: env, trials: map[string]*trial{}}
	if err := r.adopt(v); err != nil {
		return nil, err
	}
	return r, nil
}

// A varied is a grid of runs of one experiment.
type varied struct {
	spec *Spec
	env  Env
	gridPlan
	// trials holds the runs by their settings, also those of earlier grids, so that none is made twice.
	trials    map[string]*trial
	announced bool
}

// A gridPlan is what the settings decide.
type gridPlan struct {
	values settings.Values
	grid   Grid
	cells  []cell // the last axis changes fastest
	// headlines are plotted in place of the figures of a single run, which have these IDs.
	headlines []Headline
	quoted    int // the headline that is summed up
	replaced  []string
	warnings  []string
	derive    func(settings.Values, Numbers) Numbers
}

// A cell is one place in the grid.
type cell struct {
	index []int // on each axis
	// at has the value of each axis, and changes the same in the experiment's keys.
	at, changes settings.Query
	*trial
}

// A trial is one run.
type trial struct {
	values settings.Values
	cost   cost.Cost // zero if it is not known
	run    Run       // while it is under way
	busy   bool
	done   bool
	outcome
}

// mostTrials bounds the outcomes that are remembered.
const mostTrials = 10 * MaxVaried

// adopt takes up settings, unless every run of their grid is refused.
func (r *varied) adopt(v settings.Values) error {
	p := gridPlan{values: v, grid: GridOf(v)}
	// Pinned runs change no number, and would be made again in every cell.
	single := settings.Query{{Key: VaryKey}, {Key: PlotKey}}
	if pins, _ := v.Find(settings.PinsControl); pins.Name != "" {
		single = single.Set(pins.Name, "")
	}
	var (
		sound   []settings.Values
		blank   Run
		refusal error
	)
	trials := map[string]*trial{}
	for i := range p.grid.size() {
		c := cell{index: make([]int, len(p.grid)), trial: new(trial)}
		for a, axis := range slices.Backward(p.grid) {
			c.index[a], i = i%len(axis.Values), i/len(axis.Values)
			c.at = slices.Insert(c.at, 0, settings.Pair{Key: axis.Key, Value: axis.Values[c.index[a]]})
		}
		if c.changes, c.err = changesAt(v, c.at); c.err == nil {
			c.values, c.err = v.With(slices.Concat(single, c.changes))
		}
		if c.err == nil && blank == nil {
			if blank, c.err = r.spec.New(c.values, r.env); c.err != nil {
				blank = nil
			}
		}
		if c.done = c.err != nil; c.done {
			refusal = cmp.Or(refusal, c.err)
		} else {
			name := c.values.Query().String()
			c.trial = cmp.Or(trials[name], r.trials[name], c.trial)
			trials[name], sound = c.trial, append(sound, c.values)
		}
		p.cells = append(p.cells, c)
	}
	if blank == nil {
		return refusal
	}

	p.headlines, p.warnings = r.spec.Variation.headlines(sound, blank), r.spec.gridWarnings(v, p.grid, sound)
	for _, f := range blank.View().Figures {
		p.replaced = append(p.replaced, f.ID)
	}
	if review := r.spec.Variation.Review; review != nil {
		var warning string
		if warning, p.derive = review(sound); warning != "" {
			p.warnings = append(p.warnings, warning)
			p.quoted = max(0, slices.IndexFunc(p.headlines, func(h Headline) bool { return h.Name == r.spec.Variation.Quoted }))
		}
	}
	for name, t := range r.trials {
		if t.done && t.err == nil && len(trials) < mostTrials {
			trials[name] = t
		}
	}
	r.gridPlan, r.trials = p, trials
	return nil
}

// Adjust keeps every finished run.
func (r *varied) Adjust(v settings.Values) bool { return GridOf(v) != nil && r.adopt(v) == nil }

// isBusy reports whether a run is under way, whose work a stop might lose.
func (r *varied) isBusy() bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return c.busy })
}

// inherit takes over the finished runs of another grid.
func (r *varied) inherit(from *varied) {
	for name, t := range from.trials {
		if t.done && t.err == nil {
			r.trials[name] = t
		}
	}
	_ = r.adopt(r.values) // they were accepted once
}

// pending lists the trials that remain. A coarse grid comes first and is then filled in, so that the whole shape shows early.
func (r *varied) pending() (trials []*trial) {
	fineness := func(c cell) (most int) {
		for a, i := range c.index {
			if last := len(r.grid[a].Values) - 1; r.grid[a].Key == SeedKey {
				most += i * 64
			} else if i != 0 && i != last {
				most = most&^63 | max(most&63, bits.Len(uint(last))-bits.TrailingZeros(uint(i)))
			}
		}
		return most
	}
	for _, c := range slices.SortedStableFunc(slices.Values(r.cells), func(a, b cell) int { return fineness(a) - fineness(b) }) {
		if !c.done && !slices.Contains(trials, c.trial) {
			trials = append(trials, c.trial)
		}
	}
	return trials
}

// Execute makes the runs that remain, as many at a time as there are workers and memory for.
func (r *varied) Execute(c *job.Context) error {
	queue := r.pending()
	largest := r.forecast(c, queue)
	lanes := max(1, min(c.Workers(), len(queue)))
	if r.env.Memory > 0 && largest > 0 {
		lanes = min(lanes, r.env.AtOnce(0, 2*largest))
	}
	env := r.env
	env.Threads, env.Unseen = max(1, env.Threads/lanes), true
	// What the first run says of a file that it has read stands for them all.
	c.Together(lanes, func(text string) {
		if !r.announced {
			r.announced = true
			c.Announce(text)
		}
	}, func(c *job.Context) {
		for len(queue) > 0 && c.Err() == nil {
			next := queue[0]
			queue = queue[1:]
			r.try(c, next, env)
			c.Unlocked(func() {}) // shows the point
		}
	})
	if c.Err() != nil || slices.ContainsFunc(r.cells, func(c cell) bool { return c.err == nil }) {
		return c.Err()
	}
	return r.cells[0].err
}

// try takes a trial to its end, unless the run is stopped. Its failure is its own.
func (r *varied) try(c *job.Context, t *trial, env Env) {
	t.busy = true
	err := guarded(func() (err error) {
		if t.run == nil {
			run, err := r.spec.New(t.values, env)
			if err != nil {
				return err
			}
			t.run = run
		}
		if err = t.run.Execute(c); err == nil {
			t.outcome, err = r.spec.Variation.outcomeOf(t.run)
			view := t.run.View()
			t.notes, t.warnings = view.Notes, view.Warnings
		}
		return err
	})
	t.busy, t.done = false, err == nil || c.Err() == nil
	if t.done {
		t.err = err
	}
	if _, goesOn := t.run.(Adjuster); t.done || !goesOn {
		t.run = nil
	}
}

// forecast says how long the trials will take, and returns the most memory that one needs.
// Each is begun without workers, as far as its own forecast. If that gets slow, the rest count as average.
func (r *varied) forecast(c *job.Context, trials []*trial) (largest float64) {
	const patience = 500 * time.Millisecond
	began, sum, known := time.Now(), 0.0, 0
	for _, t := range trials {
		if t.cost.Seconds == 0 && time.Since(began) < patience && c.Err() == nil {
			env := r.env
			env.rehearsal = func(expected cost.Cost) { t.cost = expected }
			_ = guarded(func() error { // the real run meets any error again
				run, err := r.spec.New(t.values, env)
				if err != nil {
					return err
				}
				return run.Execute(c.Rehearsal())
			})
		}
		if t.cost.Seconds > 0 {
			sum, known, largest = sum+t.cost.Seconds, known+1, max(largest, t.cost.Bytes)
		}
	}
	if known > 0 {
		total := cost.Cost{Seconds: sum * float64(len(trials)) / float64(known), Bytes: largest}
		r.env.Forecast(c, total, fmt.Sprintf("That is for %s of the grid; each is shown as it ends.", runsText(len(trials))))
	}
	return largest
}

func runsText(n int) string {
	if n == 1 {
		return "1 run"
	}
	return numeral.Whole(uint64(n)) + " runs"
}

// over lists the cells whose runs have ended. One that did not run at its place in the grid counts as failed.
func (r *varied) over() (cells []cell) {
	key := r.spec.Variation.Yielding
	for _, c := range r.cells {
		if taken, yielded := r.spec.Variation.yielded(c.values, c.outcome); yielded && r.grid.Index(key) >= 0 {
			c.trial = &trial{done: true, outcome: outcome{err: invalid.Errorf(key, "%s is more than there is, and alone this run would take %s", c.values.Text(key), taken)}}
		}
		if c.done {
			cells = append(cells, c)
		}
	}
	return cells
}

// numbersOf returns all that is known of a cell.
func (r *varied) numbersOf(c cell) (top, more Numbers) {
	top, more = Numbers{}, Numbers{}
	for name, number := range c.numbers {
		top[name], _ = number.Float64()
	}
	maps.Copy(more, c.inner)
	if r.derive != nil && c.done && c.err == nil {
		maps.Copy(more, r.derive(c.values, top))
	}
	return top, more
}

type variedEntry struct {
	Settings map[string]any         `json:"settings"`
	Numbers  map[string]json.Number `json:"numbers"`
	More     Numbers                `json:"more,omitempty"`
	Error    string                 `json:"error,omitempty"`
}

// Result lists the runs that have ended, in the order of the grid.
func (r *varied) Result() any {
	entries, keys := []variedEntry{}, Variable(r.values.Keys())
	for _, c := range r.over() {
		entry := variedEntry{Settings: map[string]any{}, Numbers: c.numbers}
		if _, entry.More = r.numbersOf(c); c.err != nil {
			entry.Numbers, entry.Error = map[string]json.Number{}, c.err.Error()
		}
		for _, p := range c.at {
			entry.Settings[p.Key] = p.Value
			if x, ok := numberOf(keys[keyNamed(keys, p.Key)], p.Value); ok {
				entry.Settings[p.Key] = x
			}
		}
		entries = append(entries, entry)
	}
	return map[string]any{"varied": entries}
}

func numberOf(k settings.Key, value string) (float64, bool) {
	x, err := strconv.ParseFloat(value, 64)
	return x, err == nil && math.Abs(x) < 1e300 && (k.Kind == settings.Count || k.Kind == settings.Real)
}
