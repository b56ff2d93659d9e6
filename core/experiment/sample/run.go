package sample

import (
	"slices"

	"simbias/core/cost"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

type run struct {
	plan plan
	env  experiment.Env
	main *curve
	pins []*curve // one that orders the same as another curve is that curve

	coinFlips  []uint64                  // coin-flip functions by lz76.BothWays, once drawn
	measured   map[plottedKey][]sighting // of the plotted functions that are slow to measure
	details    map[string]details        // of the target and of the functions last inspected
	sources    map[string]source
	introduced string // the function of the draw that a newcomer is being shown
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	p, err := planOf(v)
	if err != nil {
		return nil, err
	}
	if err := p.fits(env); err != nil {
		return nil, err
	}
	r := &run{env: env}
	r.adopt(p, newCurve(p.main, p.memory), nil)
	return r, nil
}

// fits refuses a run whose counts could outgrow the machine.
func (p plan) fits(env experiment.Env) error {
	for _, o := range append([]order{p.main}, p.pins...) {
		needed := min(float64(p.memory), o.mostBytes())
		if env.Memory > 0 && needed > float64(env.Memory) {
			return invalid.Errorf("memory", "%s is more than can be used here; use at most %d", invalid.Quote(p.values.Text("memory")), env.Memory>>20)
		}
	}
	return nil
}

// adopt takes up a plan, with those of the old curves that it pins.
func (r *run) adopt(p plan, main *curve, old []*curve) {
	if r.main == nil || !main.equal(r.main.prior) {
		r.coinFlips, r.details, r.sources = nil, map[string]details{}, nil
	}
	if p.measure.Name != r.plan.measure.Name {
		r.measured = map[plottedKey][]sighting{}
	}
	if main.file.Done {
		p.target, _ = p.aimAt(main.length()) // Adjust has checked it
	}
	r.plan, r.main, r.pins = p, main, nil
	r.watchTarget()
	for _, o := range p.pins {
		c := find(slices.Concat(r.curves(), old), o)
		if c == nil {
			c = newCurve(o, p.memory)
		}
		r.pins = append(r.pins, c)
		r.releaseIfFinished(c)
	}
}

// watchTarget keeps the target's count exact even once the tail is sampled.
func (r *run) watchTarget() {
	if r.plan.target.Len() > 0 {
		r.main.tally.Watch(r.plan.target)
	}
}

func find(curves []*curve, o order) *curve {
	if i := slices.IndexFunc(curves, func(c *curve) bool { return c.is(o) }); i >= 0 {
		return curves[i]
	}
	return nil
}

// curves lists each curve once, the main one first.
func (r *run) curves() []*curve {
	curves := []*curve{r.main}
	for _, c := range r.pins {
		if !slices.Contains(curves, c) {
			curves = append(curves, c)
		}
	}
	return curves
}

func (r *run) releaseIfFinished(c *curve) {
	if c != r.main && c.tally != nil && c.finished() {
		c.release()
	}
}

// Adjust keeps every count that the new settings can use.
func (r *run) Adjust(v settings.Values) bool {
	p, err := planOf(v)
	if err != nil || p.fits(r.env) != nil || p.memory != r.plan.memory || p.shard != r.plan.shard {
		return false
	}
	old := r.curves()
	if !p.main.equal(r.main.prior) || p.main.first != r.main.first || !p.main.isFile() && p.main.size() < r.main.draws() {
		if !slices.ContainsFunc(p.pins, func(o order) bool { return find(old, o) != nil }) {
			return false
		}
		r.adopt(p, newCurve(p.main, p.memory), old)
		return true
	}

	if _, err := p.aimAt(r.main.length()); err != nil && r.main.file.Done {
		return false
	}
	// The main run goes on, and a pin can keep it as it stands.
	reached := r.main.order
	reached.end = reached.first + r.main.draws()
	old = append(old[1:], &curve{order: reached, cost: r.main.cost, counted: r.main.counted, file: r.main.file, kept: r.main.summary()})
	used := r.main.tally.Fullness() * float64(p.memory)
	needsRoom := func(o order) bool {
		return !o.is(p.main) && find(old, o) == nil && used+o.mostBytes() > 1.25*float64(p.memory)
	}
	if r.main.tally.Fullness() > 0.25 && slices.ContainsFunc(p.pins, needsRoom) {
		return false // a new run draws the pin first, and needs memory for one tally at a time
	}
	r.main.order = p.main
	r.adopt(p, r.main, old)
	return true
}

// Execute does whatever remains to be done.
func (r *run) Execute(c *job.Context) error {
	const leastSeconds = 0.005
	r.env.Expect(cost.Cost{
		Seconds: (leastSeconds + float64(r.main.size())*r.main.cost/microseconds(cost.Cost{Seconds: 1})) / float64(c.Workers()),
		Bytes:   min(float64(r.plan.memory), r.main.mostBytes()),
	})
	for _, each := range slices.Backward(r.curves()) { // the pins first, which give their memory back
		if each.isFile() && !each.finished() {
			if err := r.read(c, each); err != nil {
				return err
			}
		}
	}
	if r.plan.target.Len() > 0 {
		if _, err := r.detailsOf(c, r.plan.target); err != nil {
			return err
		}
	}
	if r.coinFlips == nil && !r.env.Unseen {
		flips, err := coinTask.Do(c, coinInput{r.main.length(), r.main.seed})
		if err != nil {
			return err
		}
		r.coinFlips = flips
	}
	if err := r.introduce(c); err != nil {
		return err
	}
	if err := r.draw(c); err != nil {
		return err
	}
	return r.measureTheRest(c)
}

// Step makes the next draw of the main run.
func (r *run) Step(c *job.Context) (string, error) {
	if r.main.finished() || r.main.isFile() {
		return "", nil
	}
	number := r.main.first + r.main.draws()
	out, err := drawTask.Do(c, drawInput{order: order{r.main.prior, number, number + 1}})
	if err != nil {
		return "", err
	}
	r.main.tally.Add(out.batch)
	r.remember(out.last, source{number, true})
	return out.last.String(), nil
}
