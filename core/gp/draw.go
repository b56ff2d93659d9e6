package gp

import (
	"math"
	"math/rand/v2"
	"slices"

	"simbias/core/vec"
)

// Draw returns functions from the process that fit the labels of the first inputs of k, each as its outputs on all the inputs.
//
// The outputs at the labelled inputs are particles of the exact method, so EP steers them but adds no error. The rest come
// from the Gaussian given those.
func Draw(k Matrix, labels []bool, count int, seed uint64) ([][]float64, error) {
	p, err := newOrthant(k.Head(len(labels)), labels, Options{Method: Exact})
	if err != nil {
		return nil, err
	}
	joint, ok := factorWithJitter(k)
	if !ok {
		return nil, notConverged(Exact, ErrSingular)
	}
	draws := make([][]float64, count)
	for i := range draws {
		draws[i] = slices.Repeat([]float64{math.NaN()}, k.N)
	}
	if p.n > 0 {
		if err := newSites(p).drawLabelled(draws, seed); err != nil {
			return nil, err
		}
	}
	z := make([]float64, k.N)
	for number, f := range draws {
		random := rand.New(rand.NewPCG(seed, ^uint64(number)*0x9e3779b97f4a7c15))
		// Later inputs take their numbers first, so that one more label leaves them the ones that they had.
		for i := range slices.Backward(z) {
			z[i] = random.NormFloat64()
		}
		for i := range f {
			row := joint.Row(i)
			switch known := vec.Dot64(row[:i], z); {
			case k.At(i, i) == 0:
				f[i] = 0
			case math.IsNaN(f[i]):
				f[i] = known + row[i]*z[i]
			default:
				z[i] = (f[i] - known) / row[i]
			}
		}
	}
	return draws, nil
}

// factorWithJitter adds the least noise under which rounding leaves k positive definite. It is far too little to see.
func factorWithJitter(k Matrix) (cholesky, bool) {
	c, largest := newCholesky(k.N, 1), 0x1p-1000
	for i := range k.N {
		largest = max(largest, k.At(i, i))
	}
	for jitter := 1e-11; jitter < 1e-4; jitter *= 100 {
		copy(c.Data, k.Data)
		for i := range k.N {
			c.Row(i)[i] += jitter * largest
		}
		if c.factor() {
			return c, true
		}
	}
	return c, false
}

func (s *sites) drawLabelled(draws [][]float64, seed uint64) error {
	if _, err := propagate(s); err != nil {
		return err
	}
	factor, tilt, order := s.hardestFirst()
	w := newSwarm(factor, tilt, seed, 0)
	if math.IsInf(w.run(true), -1) {
		return notConverged(Exact, ErrSingular)
	}
	// Particles that lie apart have different ancestors, and further moves part the rest.
	for i := range draws {
		w.spare[i] = w.z[(2*i+1)*len(w.z)/(2*len(draws))]
	}
	w.z = w.spare[:len(draws)]
	for range 10 {
		w.move(s.n)
	}
	for number, f := range draws {
		for step, i := range order {
			f[s.kept[i]] = vec.Dot64(factor.Row(step), w.z[number]) / s.scale[i]
		}
	}
	return nil
}

// costs reads each label's probability off its cavity, which is the posterior given all the other labels.
func (s *sites) costs() []float64 {
	costs := make([]float64, s.k.N)
	if s.n == 0 || !s.factor() {
		return costs
	}
	e := propagation{sites: s, cavity: make([]float64, s.n)}
	s.cavityVariances(e.cavity, 0, s.n)
	for i, input := range s.kept {
		if e.cavity[i] > 0 {
			costs[input] = -logPhi(e.cavityMean(i) / math.Sqrt(e.cavity[i]))
		}
	}
	return costs
}
