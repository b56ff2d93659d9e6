package sample

import (
	"math"
	"slices"
	"time"

	"simbias/core/boolfn"
	"simbias/core/sampler"
	"simbias/core/tally"
	"simbias/internal/job"
)

type drawInput struct {
	order order
	// Functions to measure ride along, so that the plot fills in while every worker is drawing.
	measuring measureInput
}

type drawOutput struct {
	batch    tally.Batch
	last     boolfn.Table // the function of the last draw
	measured [][]sighting
}

var drawTask = job.Define("sample.draw", drawn)

func drawn(in drawInput, _ job.Reporter) (drawOutput, error) {
	network, err := sampler.Compile(in.order.Spec())
	if err != nil {
		return drawOutput{}, err
	}
	width := network.Words()
	words := make([]uint64, int(in.order.size())*width)
	for i := range int(in.order.size()) {
		if err := network.Sample(in.order.seed, in.order.first+uint64(i), words[i*width:][:width]); err != nil {
			return drawOutput{}, err
		}
	}
	return drawOutput{in.order.space().NewBatch(words), boolfn.FromWords(words[len(words)-width:], in.order.space().Length), in.measuring.sightings()}, nil
}

const (
	jobMicroseconds = 30_000
	// The first pacedDraws take at least pacedTime where people are watching.
	pacedDraws = 5000
	pacedTime  = time.Second
)

// jobSize starts at one draw and grows with those before it, so that the curve is seen to form.
func jobSize(before uint64, cost float64) uint64 {
	const countingCost = 1 // microseconds for the LZ complexity and the copy
	return max(1, min(before/8, uint64(jobMicroseconds/(cost+countingCost))))
}

// draw makes the draws that the curves still lack.
func (r *run) draw(c *job.Context) error {
	type task struct {
		curve     *curve
		measuring measureInput
	}
	curves, backlog := r.curves(), backlog{run: r}
	ordered, tasks := map[*curve]uint64{}, map[int]task{}
	for _, each := range curves {
		ordered[each] = each.draws()
	}
	return drawTask.Each(c, job.Batch[drawInput, drawOutput]{
		Brief: !slices.ContainsFunc(curves, func(each *curve) bool { return each.cost > 3*jobMicroseconds }),
		Input: func(i int) (drawInput, bool) {
			next := r.nextCurve(ordered)
			if next == nil {
				return drawInput{}, false
			}
			first := next.first + ordered[next]
			before := ordered[next]
			if r.env.Unseen {
				before = math.MaxUint64
			}
			part := order{next.prior, first, min(next.end, first+jobSize(before, next.cost))}
			ordered[next] += part.size()
			tasks[i] = task{next, backlog.shareOf(float64(part.size()) * next.cost)}
			return drawInput{part, tasks[i].measuring}, true
		},
		Merge: func(i int, out drawOutput) error {
			done := tasks[i]
			delete(tasks, i)
			done.curve.tally.Add(out.batch)
			r.record(done.measuring, out.measured)
			r.releaseIfFinished(done.curve)
			if draws := done.curve.draws(); draws < pacedDraws {
				c.Pace(time.Duration(float64(pacedTime) * math.Log(float64(draws)) / math.Log(pacedDraws)))
			}
			return nil
		},
	})
}

// nextCurve returns the curve that is furthest behind, so that all grow together, or nil
// if all draws are ordered. But only one at a time may take more than a small share of the
// memory: the pins in turn, which then give it back, and last the main run.
func (r *run) nextCurve(ordered map[*curve]uint64) *curve {
	curves := r.curves()
	open := slices.DeleteFunc(append(curves[1:], r.main), func(c *curve) bool { return ordered[c] == c.size() })
	if len(open) == 0 {
		return nil
	}
	next := open[0]
	for _, c := range open[1:] {
		if c != r.main && c.tally.Fullness() > max(next.tally.Fullness(), 2*smallShare) {
			next = c
		}
	}
	for _, c := range open {
		if !c.large() && ordered[c] < ordered[next] {
			next = c
		}
	}
	return next
}
