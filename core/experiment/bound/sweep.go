package bound

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"simbias/core/bound"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/internal/job"
)

type fitInput struct {
	matrix             gp.Matrix
	cross, variances   []float64
	labels, testLabels []bool

	method     gp.Method
	likelihood gp.Likelihood
	seed       uint64
	threads    int
}

// A fitOutput has its numbers, or a failure that spoils this point alone.
type fitOutput struct {
	logPU, standardError float64
	gpError, gibbsError  float64

	untested   string // why there are no errors beside a ln P(U)
	failure    experiment.Failure
	impossible *gp.ImpossibleError
}

var fitTask = job.Define("bound.fit", func(in fitInput, report job.Reporter) (fitOutput, error) {
	return in.solve(report, nil, func(p *gp.Posterior) (float64, float64) { return p.Errors(in.cross, in.variances, in.testLabels) }), nil
})

// solve fits the labels, and has test measure the errors. Refill is that of gp.Options.
func (in fitInput) solve(report job.Reporter, refill func(), test func(*gp.Posterior) (gpError, gibbsError float64)) (out fitOutput) {
	// Testing tells nothing of its progress, so the fit must leave room for it.
	fitting := gp.FitCost(in.method, len(in.labels), 0).Seconds / gp.FitCost(in.method, len(in.labels), len(in.testLabels)).Seconds
	options := gp.Options{
		Method: in.method, Likelihood: in.likelihood, Seed: in.seed, Threads: in.threads, OnlyLogP: len(in.testLabels) == 0, Refill: refill,
		Progress: func(share float64) { report(job.Progress{Fraction: fitting * share}) },
	}
	result, err := gp.Fit(in.matrix, in.labels, options)
	if err != nil {
		out.failure = experiment.FailureOf(err)
		if errors.As(err, &out.impossible) {
			out.logPU = math.Inf(-1)
		}
		return out
	}
	out.logPU, out.standardError = result.LogP, result.StandardError
	out.gpError, out.gibbsError = test(result.Posterior)
	if in.method == gp.Laplace && len(in.testLabels) > 0 {
		// Under a sharp likelihood the mode lies next to the origin, so draws around it are coin flips.
		if options.Method, options.Progress = gp.EP, nil; refill != nil {
			refill()
		}
		if result, err = gp.Fit(in.matrix, in.labels, options); err != nil {
			out.untested = err.Error()
			return out
		}
		_, out.gibbsError = test(result.Posterior)
	}
	return out
}

// sweep computes the points of a source from the smallest m up, growing the kernel
// in stages so that the first point need not wait for the last one's share of it.
func (r *run) sweep(c *job.Context, s *source) error {
	waiting := slices.SortedStableFunc(slices.Values(s.points), func(a, b *point) int { return a.m - b.m })
	waiting = slices.DeleteFunc(waiting, func(p *point) bool { return r.isApart(p.m) || p.fit != nil })
	if len(waiting) == 0 {
		return nil
	}
	var g *gram
	c.Unlocked(func() {
		if r.inPage() && r.largestShared(s) > maxSharedM {
			runtime.GC() // or the last data set's kernel would stand beside this one
		}
		g = newGram(r.kernel(s.shape), s.data.Train.First(r.largestShared(s)), s.test)
	})
	for wanted := 1; len(waiting) > 0; wanted = c.Workers() {
		size := waiting[min(wanted, len(waiting))-1].m
		n := slices.IndexFunc(waiting, func(p *point) bool { return p.m > size })
		if n < 0 {
			n = len(waiting)
		}
		r.status = fmt.Sprintf("%s: the kernel of %s examples", s.title(), whole(size))
		atOnce := r.env.AtOnce(r.heldBytes(s), r.fitBytes(s, size))
		err := g.grow(c, size, r.env.AtOnce(r.heldBytes(s), s.tileBytes()), func(entries int) { r.work.done += g.kernel.Cost(float64(entries)).Seconds })
		if err == nil {
			err = r.fitAll(c, g, waiting[:n], min(atOnce, n))
		}
		if err != nil {
			return err
		}
		waiting = waiting[n:]
	}
	return nil
}

func (r *run) fitAll(c *job.Context, g *gram, points []*point, atOnce int) error {
	return fitTask.Each(c, job.Batch[fitInput, fitOutput]{
		AnyOrder: true,
		AtOnce:   atOnce,
		Input: func(i int) (fitInput, bool) {
			if i == len(points) {
				return fitInput{}, false
			}
			p := points[i]
			in := r.fitInput(p, max(1, r.env.Threads/atOnce))
			in.matrix, in.cross, in.variances = g.matrix.Head(p.m), g.cross[:p.tests*g.size], g.variances[:p.tests]
			return in, true
		},
		Progress: r.fitProgress(points),
		Merge:    r.fitMerge(points),
	})
}

// fitInput has all but the kernel.
func (r *run) fitInput(p *point, threads int) fitInput {
	r.status = "P(U) for " + p.String()
	training, test := p.sets(r.seed)
	return fitInput{labels: truths(training.Labels), testLabels: truths(test.Labels), method: r.method, likelihood: r.likelihood, seed: r.seed, threads: threads}
}

func (r *run) fitProgress(points []*point) func(int, job.Progress) {
	return func(i int, news job.Progress) { r.work.advance(i, news.Fraction*r.fitSeconds(points[i])) }
}

func (r *run) fitMerge(points []*point) func(int, fitOutput) error {
	return func(i int, out fitOutput) error {
		p := points[i]
		p.fit, p.bound = &out, bound.PACBayes(out.logPU, p.m, r.delta)
		r.work.finish(i, r.fitSeconds(p))
		return nil
	}
}

func truths(labels []uint8) []bool {
	out := make([]bool, len(labels))
	for i, label := range labels {
		out[i] = label == 1
	}
	return out
}
