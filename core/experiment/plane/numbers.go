package plane

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/internal/job"
)

// A question is some points and a learner. It is plain data.
type question struct {
	learner
	dots    []figure.Dot
	pattern pattern
}

// The numbers are what the prior says about the points, by EP at infinite width.
type numbers struct {
	logPU float64
	costs []float64 // in nats
	// trueError is that of a random network that fits, on a pattern's fresh points.
	trueError float64
	// impossible names two points that no network tells apart, from 1. failure is why there is no answer otherwise.
	impossible [2]int
	failure    experiment.Failure
	failed     bool
}

var numbersTask = job.Define("plane.numbers", func(q question, _ job.Reporter) (numbers, error) { return q.numbers() })

func (q question) numbers() (n numbers, err error) {
	seen, fresh, kernel := examples(q.dots), q.pattern.fresh(), gp.Kernel(q.net)
	matrix := gp.NewMatrix(len(q.dots))
	if q.table {
		for i, a := range q.dots {
			for j, b := range q.dots[:i+1] {
				if a.X == b.X && a.Y == b.Y {
					matrix.Row(i)[j] = 1
				}
			}
		}
	} else if len(q.dots) > 0 {
		if matrix, err = kernel.Gram(seen.X); err != nil {
			return n, err
		}
	}
	fit, err := gp.Fit(matrix, seen.Y, gp.Options{Costs: true})
	if e, ok := errors.AsType[*gp.ImpossibleError](err); ok {
		return numbers{impossible: [2]int{e.I + 1, e.J + 1}, failed: true}, nil
	} else if err != nil {
		return numbers{failure: experiment.FailureOf(err), failed: true}, nil
	}
	refine(fit, matrix, seen.Y)
	// With no points, or for a table, any fresh label is as likely as the other.
	if n = (numbers{logPU: math.Min(fit.LogP, 0), costs: fit.Costs, trueError: 0.5}); q.table || len(q.dots) == 0 || len(fresh.Y) == 0 {
		return n, nil
	}
	rows, err := kernel.Block(fresh.X, seen.X)
	if err != nil {
		return n, err
	}
	variances, err := kernel.Variances(fresh.X)
	_, n.trueError = fit.Posterior.Errors(rows, variances, fresh.Y)
	return n, err
}

// refined is the number of costs that are found by leaving the point out.
const refined = 4

// refine corrects the largest costs. EP reads them off an approximation that has already bent to fit the point, so they come out too low.
func refine(fit gp.Result, matrix gp.Matrix, labels []bool) {
	order := make([]int, len(labels))
	for i := range order {
		order[i] = i
	}
	byCost := slices.SortedStableFunc(slices.Values(order), func(a, b int) int { return cmp.Compare(fit.Costs[b], fit.Costs[a]) })
	for _, i := range byCost[:min(refined, len(byCost))] {
		if fit.Costs[i] < 1 {
			return
		}
		if rest, err := gp.Fit(matrix.Subset(slices.Delete(slices.Clone(order), i, i+1)), slices.Delete(slices.Clone(labels), i, i+1), gp.Options{}); err == nil {
			fit.Costs[i] = max(0, rest.LogP-fit.LogP)
		}
	}
}

// seconds is about what the numbers take, natively.
func (q question) seconds() float64 {
	m, fresh := len(q.dots), len(q.pattern.fresh().Y)
	return gp.Kernel(q.net).Cost(float64(m*(m/2+fresh))).Seconds + gp.FitCost(gp.EP, m, fresh).Seconds + refined*gp.FitCost(gp.EP, m, 0).Seconds
}
