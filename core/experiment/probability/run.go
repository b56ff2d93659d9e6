package probability

import (
	"errors"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

type question struct {
	kernel     gp.Kernel
	target     boolfn.Table
	method     gp.Method
	likelihood gp.Likelihood
	seed       uint64
	threads    int
}

// An answer has a problem in place of a figure if its method gave none.
type answer struct {
	logP, standardError float64
	failure             experiment.Failure
	problem, key        string // the failure with its advice, and the key to blame
}

var fitTask = job.Define("probability.fit", func(q question, report job.Reporter) (answer, error) {
	r, err := gp.TableLogP(q.kernel, q.target.Labels(), nil, gp.Options{
		Method: q.method, Likelihood: q.likelihood, Seed: q.seed, Threads: q.threads, OnlyLogP: true,
		Progress: func(share float64) { report(job.Progress{Fraction: share}) },
	})
	if err == nil {
		return answer{logP: r.LogP, standardError: r.StandardError}, nil
	}
	a := answer{failure: experiment.FailureOf(err)}
	if _, impossible := errors.AsType[*gp.ImpossibleError](err); impossible {
		a.key, a.failure.Cause = "target", "this network never computes it. "+a.failure.Cause
	} else if errors.Is(err, gp.ErrCollapsed) { // there is no data to share the blame
		a.key = "sigma-w"
	} else {
		bad := invalid.Split(err)
		a.key, a.failure.Cause = bad.Key, bad.Reason
	}
	return a, nil
})

type run struct {
	question
	settings settings.Values
	env      experiment.Env
	methods  []gp.Method // the chosen one first
	answers  []*answer
	shares   []float64
}

func (r *run) Execute(c *job.Context) error {
	r.env.Forecast(c, gp.FitCost(r.methods[0], r.target.Len(), 0), "")
	return fitTask.Each(c, job.Batch[question, answer]{
		Input: func(i int) (question, bool) {
			q := r.question
			q.method = r.methods[i%len(r.methods)]
			return q, i < len(r.methods)
		},
		Progress: func(i int, p job.Progress) { r.shares[i] = max(r.shares[i], p.Fraction) },
		Merge: func(i int, a answer) error {
			values, _ := r.settings.With(settings.Query{{Key: "method", Value: string(r.methods[i])}}) // one of its choices
			switch a.problem = a.failure.Explain(values); {
			case i == 0 && a.key != "":
				return invalid.Errorf(a.key, "%s", a.problem)
			case i == 0 && a.problem != "":
				return errors.New(a.problem)
			}
			r.answers[i], r.shares[i] = &a, 1
			return nil
		},
	})
}

// An estimate is one method's figure, or why it has none.
type estimate struct {
	Method        gp.Method `json:"method"`
	LogP          *float64  `json:"log_p,omitempty"`
	StandardError *float64  `json:"standard_error,omitempty"`
	Problem       string    `json:"problem,omitempty"`
}

type result struct {
	Function      string     `json:"function"`
	LogP          *float64   `json:"log_p,omitempty"`
	StandardError *float64   `json:"standard_error,omitempty"`
	Methods       []estimate `json:"methods"`
}

// estimates lists the finished methods in their usual order.
func (r *run) estimates() []estimate {
	list := []estimate{}
	for _, method := range gp.Methods {
		for i, a := range r.answers {
			if a == nil || r.methods[i] != method {
				continue
			}
			e := estimate{Method: method, Problem: a.problem}
			if a.problem == "" {
				if e.LogP = &a.logP; method == gp.Exact {
					e.StandardError = &a.standardError
				}
			}
			list = append(list, e)
		}
	}
	return list
}

func (r *run) Result() any {
	out := result{Function: r.target.String(), Methods: r.estimates()}
	for _, e := range out.Methods {
		if e.Method == r.methods[0] {
			out.LogP, out.StandardError = e.LogP, e.StandardError
		}
	}
	return out
}
