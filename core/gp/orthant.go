package gp

import "math"

// An orthant is the one problem that every method solves: the probability that
// all n coordinates of a Gaussian vector g with unit variances are positive.
// Coordinate i is the output on input kept[i], plus the noise of the probit
// likelihood if there is any, times scale[i], whose sign is that of the label.
type orthant struct {
	n       int
	k       Matrix
	kept    []int
	scale   []float64
	noise   float64 // variance, in the units of k
	options Options
	done    float64 // the progress last reported
}

// sameOutput is how near to ±1 a correlation must be to count as ±1.
const sameOutput = 2e-15

func newOrthant(k Matrix, labels []bool, o Options) (*orthant, error) {
	if err := checkFinite(k.Data); err != nil {
		return nil, err
	}
	p := &orthant{k: k, options: o}
	if o.Likelihood == Probit {
		p.noise = 1
	}
	for i, label := range labels {
		variance := k.At(i, i) + p.noise
		if variance <= 0 {
			if label {
				return nil, &ImpossibleError{I: i, J: i}
			}
			continue
		}
		scale := 1 / math.Sqrt(variance)
		if !label {
			scale = -scale
		}
		repeated, err := p.repeats(i, scale)
		if err != nil {
			return nil, err
		}
		if !repeated {
			p.kept, p.scale = append(p.kept, i), append(p.scale, scale)
		}
	}
	p.n = len(p.kept)
	return p, nil
}

// repeats reports whether an earlier input already settles the label of input i.
func (p *orthant) repeats(i int, scale float64) (bool, error) {
	row := p.k.Row(i)
	for a, j := range p.kept {
		correlation := row[j] * scale * p.scale[a]
		if correlation >= 1-sameOutput {
			return true, nil
		}
		if correlation <= -1+sameOutput {
			if p.noise > 0 { // The noise keeps P(U) above 0, but rounding has lost it.
				return false, notConverged(p.options.Method, ErrSingular)
			}
			return false, &ImpossibleError{I: j, J: i, Opposite: row[j] < 0}
		}
	}
	return false, nil
}

// correlation is the covariance of coordinates i and j of g.
func (p *orthant) correlation(i, j int) float64 {
	if i == j {
		return 1
	}
	return p.k.At(p.kept[i], p.kept[j]) * p.scale[i] * p.scale[j]
}

func (p *orthant) report(share float64) {
	if p.options.Progress != nil {
		if share > p.done {
			p.done = min(share, 1)
		}
		p.options.Progress(p.done)
	}
}
