package gp

import "math"

// A Posterior is the process restricted to the functions that fit the training
// set, in a Gaussian approximation.
type Posterior struct {
	inputs       int
	kept         []int
	weight, gain []float64 // turn a kernel row into the mean, and into a right-hand side for chol
	chol         cholesky
	noise        float64
}

func (s *sites) posterior() *Posterior {
	p := &Posterior{inputs: s.k.N, kept: s.kept, chol: s.chol, noise: s.noise}
	p.chol.meter = nil
	for i, scale := range s.scale {
		p.weight = append(p.weight, scale*s.alpha[i])
		p.gain = append(p.gain, scale*s.root[i])
	}
	return p
}

// Predict returns the mean and variance of the output on test inputs, given
// their prior variances and their kernel rows against the training inputs, as
// from Kernel.Variances(test) and Kernel.Block(test, train). The rows may run on
// past the m training inputs, so one block serves every Matrix.Head.
func (p *Posterior) Predict(rows, variances []float64) (mean, variance []float64) {
	tests := len(variances)
	if tests == 0 {
		return nil, nil
	}
	mean = make([]float64, tests)
	stride := len(rows) / tests
	variance = p.chol.solvedSquares(tests, func(t int, x []float64) {
		row := rows[t*stride:][:p.inputs]
		var sum float64
		for i, input := range p.kept {
			sum += p.weight[i] * row[input]
			x[i] = p.gain[i] * row[input]
		}
		mean[t] = sum
	})
	for t, explained := range variance {
		variance[t] = max(variances[t]-explained, 0)
	}
	return mean, variance
}

// Errors returns two error rates on the test inputs of Predict: that of the sign
// of the posterior mean, and the expected one of a function drawn from the
// posterior, which is what PAC-Bayes bounds. With probit that function includes
// the likelihood's noise. Both are 0 if there are no test inputs.
func (p *Posterior) Errors(rows, variances []float64, labels []bool) (gpError, gibbsError float64) {
	mean, variance := p.Predict(rows, variances)
	for t, label := range labels {
		var wrong float64
		if mean[t] > 0 != label {
			wrong = 1
		}
		gpError += wrong
		if spread := math.Sqrt(variance[t] + p.noise); spread > 0 {
			flip := phi(-math.Abs(mean[t]) / spread)
			wrong = math.Abs(wrong - flip)
		}
		gibbsError += wrong
	}
	tests := float64(max(len(labels), 1))
	return gpError / tests, gibbsError / tests
}
