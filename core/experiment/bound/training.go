package bound

import (
	"fmt"
	"math"

	"simbias/core/train"
	"simbias/internal/job"
)

type trainInput struct {
	plan           train.Plan
	examples, test train.Examples
}

var trainTask = job.Define("bound.train", func(in trainInput, report job.Reporter) (trial, error) {
	result, err := train.Fit(in.plan, in.examples, in.test.X, func(e train.Epoch) {
		report(job.Progress{Values: []float64{float64(e.Number), e.Loss, e.Error}})
	})
	out := trial{done: true, outcome: result.Outcome, epochs: result.Epochs, curve: result.Curve}
	if err == nil && result.Outcome == train.Fitted && len(in.test.Y) > 0 {
		out.testError = train.ErrorRate(result.Predictions, in.test.Y)
	}
	return out, err
})

// trainAll trains one network at every point before a second at any, so that the whole figure appears early.
func (r *run) trainAll(c *job.Context) error {
	points, atOnce := r.points(), c.Workers()
	if r.runs == 0 {
		return nil
	}
	for _, s := range r.sources {
		if err := r.load(c, s); err != nil {
			return err
		}
		atOnce = min(atOnce, r.env.AtOnce(r.heldBytes(s), r.trainBytes(s)))
	}
	var waiting []int
	for i := range len(points) * r.runs {
		if !points[i%len(points)].trials[i/len(points)].done {
			waiting = append(waiting, i)
		}
	}
	place := func(i int) (*point, int) { return points[waiting[i]%len(points)], waiting[i] / len(points) }
	return trainTask.Each(c, job.Batch[trainInput, trial]{
		AnyOrder: true,
		AtOnce:   atOnce,
		Input: func(i int) (trainInput, bool) {
			if i == len(waiting) {
				return trainInput{}, false
			}
			p, number := place(i)
			r.status = fmt.Sprintf("Training network %d of %d", waiting[i]+1, len(points)*r.runs)
			training, test := p.sets(r.seed)
			return trainInput{
				r.plan(p.source.shape, number),
				train.Examples{X: training.X, Y: truths(training.Labels)},
				train.Examples{X: test.X, Y: truths(test.Labels)},
			}, true
		},
		Progress: func(i int, news job.Progress) {
			p, number := place(i)
			epoch := train.Epoch{Number: int(news.Values[0]), Loss: news.Values[1], Error: news.Values[2]}
			if t := &p.trials[number]; !t.done {
				t.extend(epoch)
				// Nobody knows when a network will fit, so its share only nears the whole.
				r.work.advance(i, -math.Expm1(-float64(epoch.Number)/r.expectedEpochs(p))*r.trainSeconds(p))
			}
		},
		Merge: func(i int, out trial) error {
			p, number := place(i)
			p.trials[number] = out
			r.work.finish(i, r.trainSeconds(p))
			return nil
		},
	})
}

// extend adds to the live curve, at steps that are even on a logarithmic axis.
// An epoch that is not later comes from a job that was started again.
func (t *trial) extend(e train.Epoch) {
	if n := len(t.curve); n == 0 || float64(e.Number) > 1.02*float64(t.curve[n-1].Number) {
		t.curve = append(t.curve, e)
	}
}
