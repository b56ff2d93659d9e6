// Package gp computes with the Gaussian process that a wide random network is:
// its kernel, the probability P(U) that it fits a set of labels, and its
// predictions once it does.
//
// A Kernel turns inputs into a Matrix, in blocks if need be. Fit turns a Matrix
// and labels into ln P(U) and a Posterior. Cube does both for Boolean functions.
package gp

import (
	"errors"
	"fmt"
	"math"
)

// A Method is a way to compute ln P(U).
type Method string

// The methods. Only Exact converges to the true figure.
const (
	EP          Method = "ep"          // expectation propagation
	Laplace     Method = "laplace"     // a Gaussian at the posterior's mode
	Variational Method = "variational" // a lower bound
	Exact       Method = "exact"       // sequential Monte Carlo, with a standard error
)

// Methods lists the methods, the default first.
var Methods = []Method{EP, Laplace, Variational, Exact}

// A Likelihood says how an output f becomes a label.
type Likelihood string

// The likelihoods.
const (
	Step   Likelihood = "step"   // 1 if f > 0
	Probit Likelihood = "probit" // 1 if f plus standard normal noise is above 0
)

// MaxExact is the largest number of labels that Exact accepts.
const MaxExact = 256

// Options choose how Fit works. The zero value is EP with the step likelihood.
type Options struct {
	Method     Method
	Likelihood Likelihood
	// Seed fixes the random numbers of Exact.
	Seed uint64
	// Costs asks EP for those of Result.
	Costs bool
	// Threads is the number of goroutines to use. It does not change the result.
	Threads int
	// OnlyLogP saves work that only the Posterior needs. It does not change LogP.
	OnlyLogP bool
	// Refill, if set, halves the memory: Fit then factors the matrix where it lies, and calls this to have it written again.
	// Exact does not allow it.
	Refill func()
	// Progress, if set, is called on Fit's goroutine with an estimate of the
	// share of the work that is done.
	Progress func(share float64)
}

// A Result is what Fit found.
type Result struct {
	LogP          float64 // ln P(U)
	StandardError float64 // of LogP, for Exact
	Iterations    int     // matrix factorisations
	// Costs has, for each label, ln 1/P(that label | all the others). One that repeats an earlier input costs 0.
	Costs []float64
	// Posterior predicts other labels. With Exact it is that of EP.
	// It holds half an m by m matrix, so let go of it after use.
	Posterior *Posterior
}

// An ImpossibleError reports labels that no network gives, so that P(U) = 0.
type ImpossibleError struct {
	// I and J, counted from 0, are the inputs whose labels conflict.
	// They are the same for an input whose output is always 0.
	I, J int
	// Opposite is set when the two outputs are opposite rather than equal.
	Opposite bool
}

func (e *ImpossibleError) Error() string {
	switch {
	case e.I == e.J:
		return fmt.Sprintf("P(U) = 0: example %d has label 1, but with sigma-b 0 its output is always 0", e.I+1)
	case e.Opposite:
		return fmt.Sprintf("P(U) = 0: examples %d and %d have the same label, but their outputs are always opposite", e.I+1, e.J+1)
	}
	return fmt.Sprintf("P(U) = 0: examples %d and %d look the same to the network but have different labels", e.I+1, e.J+1)
}

// The error of a method that found no answer wraps ErrNotConverged and a cause. What would help depends on the experiment.
var (
	ErrNotConverged = errors.New("did not converge")
	ErrSingular     = errors.New("the kernel is singular or nearly so, and these labels may be impossible")
	ErrSharp        = errors.New("it needs a smooth likelihood, and the kernel is singular or the likelihood too sharp")
)

func notConverged(method Method, why error) error {
	return fmt.Errorf("method %s %w: %w", method, ErrNotConverged, why)
}

// Fit returns the probability that a function drawn from the process with
// kernel matrix k gives these labels. It does not change k, unless there is a Refill.
//
// With the step likelihood, equal inputs count once and an input without
// variance has label 0; labels that break either rule give an *ImpossibleError.
func Fit(k Matrix, labels []bool, o Options) (Result, error) {
	if o.Method == "" {
		o.Method = EP
	}
	solve, known := solvers[o.Method]
	switch {
	case !known:
		return Result{}, fmt.Errorf("method must be ep, laplace, variational or exact, not %q", o.Method)
	case o.Likelihood != "" && o.Likelihood != Step && o.Likelihood != Probit:
		return Result{}, fmt.Errorf("likelihood must be step or probit, not %q", o.Likelihood)
	case len(labels) != k.N:
		return Result{}, fmt.Errorf("there are %d labels for %d inputs", len(labels), k.N)
	case o.Method == Exact && k.N > MaxExact:
		return Result{}, fmt.Errorf("method exact takes at most %d labels, not %d: use method ep", MaxExact, k.N)
	}
	p, err := newOrthant(k, labels, o)
	if err != nil {
		return Result{}, err
	}
	s := newSites(p)
	var r Result
	if p.n > 0 {
		if r, err = solve(s); err != nil {
			return Result{}, err
		}
	}
	if math.IsNaN(r.LogP) || math.IsInf(r.LogP, 0) {
		return Result{}, notConverged(o.Method, ErrSingular)
	}
	if p.report(1); o.Costs {
		r.Costs = s.costs()
	}
	r.Iterations, r.Posterior = s.factorisations, s.posterior()
	return r, nil
}

var solvers = map[Method]func(*sites) (Result, error){
	EP: propagate, Laplace: laplace, Variational: variational, Exact: exact,
}
