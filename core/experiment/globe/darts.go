package globe

import (
	"math/rand/v2"
	"time"

	"simbias/core/sphere"
	"simbias/core/tally"
	"simbias/internal/job"
)

// The uses of random points.
const (
	forDarts = iota + 1
	forDescents
)

// randomPoint is uniform on the sphere, and depends on the seed, its use and its number alone.
func (s slice) randomPoint(use, number int) sphere.Point {
	random := rand.New(rand.NewPCG(s.Seed, uint64(use<<32|number)*0x9e3779b97f4a7c15))
	return sphere.Uniform(random.Float64(), random.Float64())
}

type throw struct {
	slice
	from, to int
}

var dartsTask = job.Define("map.darts", func(in throw, _ job.Reporter) (tally.Batch, error) {
	s := in.surveyor()
	for number := in.from; number < in.to; number++ {
		s.visit(in.randomPoint(forDarts, number))
	}
	return tally.NewBatch(in.Net.Inputs.Len(), s.words), s.err
})

func (r *run) thrown() int {
	if r.hits == nil {
		return 0
	}
	return int(r.hits.Draws())
}

// throwDarts starts with one at a time and speeds up, so that the rank plot is seen to grow.
func (r *run) throwDarts(c *job.Context) error {
	if r.hits == nil && r.darts > 0 {
		r.hits = tally.New(r.Net.Inputs.Len(), 128<<20, r.Seed)
	}
	next := r.thrown()
	return dartsTask.Each(c, job.Batch[throw, tally.Batch]{
		Input: func(int) (throw, bool) {
			in := throw{r.slice, next, min(r.darts, next+max(1, min(next/8, r.perJob())))}
			next = in.to
			return in, in.from < r.darts
		},
		Merge: func(_ int, batch tally.Batch) error {
			r.hits.Add(batch)
			return c.Dwell(max(50*time.Millisecond, time.Second/time.Duration(1+r.thrown())))
		},
	})
}
