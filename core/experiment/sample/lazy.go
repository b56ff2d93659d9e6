package sample

import (
	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/symmetry"
	"simbias/core/tally"
	"simbias/internal/job"
)

// A slow measure is computed by the workers, for the plotted functions alone. So is
// the LZ complexity of a class, which differs from member to member.

// A plotted is a function, or with a group the representative of a class.
type plotted struct {
	function boolfn.Table
	group    symmetry.Group
}

type plottedKey struct {
	function string
	group    symmetry.Group
}

func (p plotted) key() plottedKey { return plottedKey{p.function.String(), p.group} }

func (p plotted) spreads(m complexity.Measure) bool { return p.group.Inputs > 0 && m.Name == "lz" }

func (p plotted) slow(m complexity.Measure) bool { return m.Slow || p.spreads(m) }

// microseconds is roughly what it takes to measure, if that is slow.
func (p plotted) microseconds(m complexity.Measure) float64 {
	length := p.function.Len()
	if p.spreads(m) {
		return float64(membersMeasured(length) * (1 + length/128) * (1 + length/512))
	}
	return float64(length * (6 + length/512))
}

// A sighting is a function with its place on the horizontal axis.
type sighting struct {
	function boolfn.Table
	value    complexity.Value
}

func (p plotted) sightings(m complexity.Measure) []sighting {
	if p.spreads(m) {
		return spread(p.group, p.function)
	}
	return []sighting{{p.function, m.Of(p.function)}}
}

type measureInput struct {
	measure   string
	functions []plotted
}

func (in measureInput) sightings() [][]sighting {
	all := make([][]sighting, len(in.functions))
	for i, f := range in.functions {
		all[i] = f.sightings(measureNamed(in.measure))
	}
	return all
}

var measureTask = job.Define("sample.measure", func(in measureInput, _ job.Reporter) ([][]sighting, error) {
	return in.sightings(), nil
})

// sightingsOf returns what the plot shows of a function or class, and whether that is final. Until it
// is, a class is shown by its representative, and a function not at all.
func (r *run) sightingsOf(f tally.Function, group symmetry.Group) (seen []sighting, final bool) {
	p, measure := plotted{f.Table, group}, r.plan.measure
	if !applies(measure, f.Table.Len()) {
		return nil, true
	}
	if p.slow(measure) {
		if seen, final = r.measured[p.key()]; final || measure.Slow {
			return seen, final
		}
	}
	if measure.Name == "lz" {
		return []sighting{{f.Table, complexity.Value{Number: f.LZ}}}, !p.slow(measure)
	}
	return p.sightings(measure), true
}

func (r *run) record(in measureInput, seen [][]sighting) {
	for i, f := range in.functions {
		r.measured[f.key()] = seen[i]
	}
}

// unmeasured returns the plotted functions that lack their value, and forgets the values of those no longer plotted.
func (r *run) unmeasured() (functions []plotted) {
	kept := map[plottedKey][]sighting{}
	for _, c := range r.curves() {
		if !(plotted{group: c.counted.Group}).slow(r.plan.measure) || !applies(r.plan.measure, c.length()) {
			continue
		}
		shown := r.cloud
		if c != r.main {
			shown = func() []tally.Function { return c.summary().peaks }
		}
		for _, f := range shown() {
			p := plotted{f.Table, c.counted.Group}
			if seen, ok := r.measured[p.key()]; ok {
				kept[p.key()] = seen
			} else {
				functions = append(functions, p)
			}
		}
	}
	r.measured = kept
	return functions
}

// A backlog hands out functions to measure, to take a small share of the time of the draws.
type backlog struct {
	run     *run
	waiting []plotted
	credit  float64 // microseconds
}

// shareOf returns what may ride along with draws that take that many microseconds.
func (b *backlog) shareOf(microseconds float64) measureInput {
	const (
		// The plotted functions keep changing, so a long list would go stale.
		longest    = 100
		refillCost = 2000
	)
	in := measureInput{measure: b.run.plan.measure.Name}
	portion := 0.1
	if !b.run.plan.measure.Slow { // classes are in the plot meanwhile
		portion = 0.02
	}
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
		b.credit -= b.waiting[0].microseconds(b.run.plan.measure)
		in.functions, b.waiting = append(in.functions, b.waiting[0]), b.waiting[1:]
	}
	return in
}

func (r *run) measureTheRest(c *job.Context) error {
	var inputs []measureInput
	room := 0.0
	for _, f := range r.unmeasured() {
		if room <= 0 {
			inputs, room = append(inputs, measureInput{measure: r.plan.measure.Name}), jobMicroseconds
		}
		last := &inputs[len(inputs)-1]
		last.functions, room = append(last.functions, f), room-f.microseconds(r.plan.measure)
	}
	return measureTask.Each(c, job.Batch[measureInput, [][]sighting]{
		AnyOrder: true,
		Input: func(i int) (measureInput, bool) {
			if i == len(inputs) {
				return measureInput{}, false
			}
			return inputs[i], true
		},
		Merge: func(i int, seen [][]sighting) error {
			r.record(inputs[i], seen)
			return nil
		},
	})
}
