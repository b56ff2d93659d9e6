package sample

import (
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/internal/job"
)

// A slow measure is computed by the workers, for the plotted functions alone.

type measureInput struct {
	measure   string
	functions []boolfn.Table
}

func (in measureInput) values() []complexity.Value {
	values := make([]complexity.Value, len(in.functions))
	for i, f := range in.functions {
		values[i] = measureNamed(in.measure).Of(f)
	}
	return values
}

var measureTask = job.Define("sample.measure", func(in measureInput, _ job.Reporter) ([]complexity.Value, error) {
	return in.values(), nil
})

// measureMicroseconds is roughly what a slow measure takes on a function of that many bits.
func measureMicroseconds(length int) float64 { return float64(length * (6 + length/512)) }

// valueOf returns the function's place on the horizontal axis, if that is known yet.
func (r *run) valueOf(f boolfn.Table) (complexity.Value, bool) {
	if !r.plan.measure.Slow {
		return r.plan.measure.Of(f), true
	}
	value, ok := r.measured[f.String()]
	return value, ok
}

func (r *run) record(in measureInput, values []complexity.Value) {
	for i, f := range in.functions {
		r.measured[f.String()] = values[i]
	}
}

// unmeasured returns the plotted functions that lack their value, and forgets the values of those no longer plotted.
func (r *run) unmeasured() (functions []boolfn.Table) {
	if !r.plan.measure.Slow {
		return nil
	}
	plotted := r.cloud()
	for _, pin := range r.curves()[1:] {
		plotted = append(plotted, pin.summary().peaks...)
	}
	kept := map[string]complexity.Value{}
	for _, f := range plotted {
		key := f.Table.String()
		if value, ok := r.measured[key]; ok {
			kept[key] = value
		} else {
			functions = append(functions, f.Table)
		}
	}
	r.measured = kept
	return functions
}

// A backlog hands out functions to measure, to take a small share of the time of the draws.
type backlog struct {
	run     *run
	waiting []boolfn.Table
	credit  float64 // microseconds
}

// shareOf returns what may ride along with draws that take that many microseconds.
func (b *backlog) shareOf(microseconds float64) measureInput {
	const (
		portion = 0.1
		// The plotted functions keep changing, so a long list would go stale.
		longest    = 100
		refillCost = 2000
	)
	in := measureInput{measure: b.run.plan.measure.Name}
	b.credit += portion * microseconds
	if len(b.waiting) == 0 && b.credit > 0 {
		b.waiting = b.run.unmeasured()
		b.waiting = b.waiting[:min(len(b.waiting), longest)]
		b.credit = min(b.credit, jobMicroseconds) - refillCost
		if len(b.waiting) == 0 {
			b.credit -= 10 * refillCost
		}
	}
	for b.credit > 0 && len(b.waiting) > 0 {
		b.credit -= measureMicroseconds(b.waiting[0].Len())
		in.functions, b.waiting = append(in.functions, b.waiting[0]), b.waiting[1:]
	}
	return in
}

func (r *run) measureTheRest(c *job.Context) error {
	var inputs []measureInput
	for functions := range slices.Chunk(r.unmeasured(), max(1, int(jobMicroseconds/measureMicroseconds(r.main.length())))) {
		inputs = append(inputs, measureInput{r.plan.measure.Name, functions})
	}
	return measureTask.Each(c, job.Batch[measureInput, []complexity.Value]{
		AnyOrder: true,
		Input: func(i int) (measureInput, bool) {
			if i == len(inputs) {
				return measureInput{}, false
			}
			return inputs[i], true
		},
		Merge: func(i int, values []complexity.Value) error {
			r.record(inputs[i], values)
			return nil
		},
	})
}
