package gp

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"simbias/core/vec"
)

// Exact averages this many independent runs, whose spread gives its standard error.
const (
	exactRuns      = 24
	exactParticles = 600
	sliceMoves     = 2
)

// exact is sequential Monte Carlo over the labels. Write g = L z with z standard
// normal. Each particle draws z one entry at a time, inside the next constraint,
// and is weighted by the chance of that. When the weights grow uneven the
// particles are resampled and moved by elliptical slice steps (Murray et al. 2010).
//
// The draws lean toward the labels still to come, by an exponential tilt taken
// from EP (compare Botev 2017). The weights undo the tilt, so EP's error can
// widen the standard error but cannot bias the estimate of P(U).
func exact(s *sites) (Result, error) {
	report := s.options.Progress
	s.options.Progress = nil
	_, err := propagate(s)
	s.options.Progress = report
	if err != nil {
		return Result{}, notConverged(Exact, ErrSingular)
	}
	factor, tilt, _ := s.hardestFirst()
	logs := make([]float64, exactRuns)
	for run := range logs {
		logs[run] = newSwarm(factor, tilt, s.options.Seed, run).run(false)
		s.report(float64(run+1) / exactRuns)
	}
	logP := floats.LogSumExp(logs) - math.Log(exactRuns)
	var squares float64
	for _, l := range logs {
		squares += math.Pow(math.Expm1(l-logP), 2)
	}
	standardError := math.Sqrt(squares / (exactRuns * (exactRuns - 1)))
	if !(standardError < 0.7) { // One run outweighs the rest, so the spread says nothing.
		return Result{}, notConverged(Exact, errors.New("its independent runs disagree; try method=ep"))
	}
	return Result{LogP: min(logP, 0), StandardError: standardError}, nil
}

// hardestFirst factors C with the least likely label first at each step (Genz
// 1992), and returns that order and alpha in it. A coordinate that the earlier ones
// determine gets a pivot of 0.
func (s *sites) hardestFirst() (factor Matrix, tilt []float64, order []int) {
	const determined = 1e-13
	factor = NewMatrix(s.n)
	rows, done, typical := make([][]float64, s.n), make([]bool, s.n), make([]float64, s.n)
	for step := range s.n {
		pick, pivot, lowest := -1, 0.0, math.Inf(1)
		for i, row := range rows {
			if done[i] {
				continue
			}
			sd, z := 0.0, math.Inf(1)
			if variance := 1 - vec.Dot64(row, row); variance > determined {
				sd = math.Sqrt(variance)
				z = vec.Dot64(row, typical) / sd
			}
			if pick < 0 || z < lowest {
				pick, pivot, lowest = i, sd, z
			}
		}
		done[pick], tilt, order = true, append(tilt, s.alpha[pick]), append(order, pick)
		copy(factor.Row(step), append(rows[pick], pivot))
		if pivot > 0 {
			typical[step], _, _ = truncated(lowest)
		}
		for i, row := range rows {
			if !done[i] {
				var entry float64
				if pivot > 0 {
					entry = (s.correlation(i, pick) - vec.Dot64(row, rows[pick])) / pivot
				}
				rows[i] = append(row, entry)
			}
		}
	}
	return factor, tilt, order
}

// A swarm is one run. After i labels its particles follow N(lean, I) restricted
// to those labels, where lean is the pull of the later ones.
type swarm struct {
	factor     Matrix
	tilt, lean []float64
	z, spare   [][]float64
	random     *rand.Rand
}

func newSwarm(factor Matrix, tilt []float64, seed uint64, run int) *swarm {
	w := &swarm{factor: factor, tilt: tilt, lean: make([]float64, factor.N)}
	w.random = rand.New(rand.NewPCG(seed, uint64(run+1)*0x9e3779b97f4a7c15))
	for range exactParticles {
		w.z, w.spare = append(w.z, make([]float64, factor.N)), append(w.spare, make([]float64, factor.N))
	}
	for i, t := range tilt {
		floats.AddScaled(w.lean[:i+1], t, factor.Row(i))
	}
	return w
}

// run returns the logarithm of an unbiased estimate of P(U). For drawing, it leaves particles of equal weight.
func (w *swarm) run(drawing bool) (logP float64) {
	logWeight, weight := make([]float64, exactParticles), make([]float64, exactParticles)
	for i, tilt := range w.tilt {
		row := w.factor.Row(i)
		floats.AddScaled(w.lean[:i+1], -tilt, row)
		lean := w.lean[i]
		for p, z := range w.z {
			known := vec.Dot64(row[:i], z)
			logWeight[p] += lean*lean/2 - tilt*known
			switch {
			case row[i] > 0:
				centre := known/row[i] + lean
				logWeight[p] += logPhi(centre)
				z[i] = lean + w.normalAbove(-centre)
			case known <= 0:
				logWeight[p] = math.Inf(-1)
			}
		}
		top := floats.Max(logWeight)
		if math.IsInf(top, -1) {
			return top
		}
		for p, l := range logWeight {
			weight[p] = math.Exp(l - top)
		}
		total := floats.Sum(weight)
		last := i == len(w.tilt)-1
		if !last && total*total > 0.5*exactParticles*floats.Dot(weight, weight) {
			continue
		}
		logP += top + math.Log(total/exactParticles)
		if !last || drawing {
			w.resample(weight, total)
			w.move(i + 1)
			clear(logWeight)
		}
	}
	return logP
}

// normalAbove draws a standard normal on condition that it exceeds low.
func (w *swarm) normalAbove(low float64) float64 {
	for low < 0.3 {
		if x := w.random.NormFloat64(); x > low {
			return x
		}
	}
	for low > 5 { // Marsaglia's tail method
		if x := math.Sqrt(low*low + 2*w.random.ExpFloat64()); w.random.Float64()*x <= low {
			return x
		}
	}
	return -mathext.NormalQuantile((1 - w.random.Float64()) * phi(-low))
}

// resample is systematic resampling.
func (w *swarm) resample(weight []float64, total float64) {
	offset, parent, reached := w.random.Float64(), 0, weight[0]
	for p, child := range w.spare {
		for reached < (float64(p)+offset)*total/exactParticles && parent < exactParticles-1 {
			parent++
			reached += weight[parent]
		}
		copy(child, w.z[parent])
	}
	w.z, w.spare = w.spare, w.z
}

// move takes elliptical slice steps that keep the first n constraints.
func (w *swarm) move(n int) {
	vector := func() []float64 { return make([]float64, n) }
	centre, offset, nu, across := vector(), vector(), vector(), vector()
	times := func(dst, x []float64) {
		for i := range dst {
			dst[i] = vec.Dot64(w.factor.Row(i), x)
		}
	}
	times(centre, w.lean)
	for _, z := range w.z {
		times(offset, z)
		floats.Sub(offset, centre)
		for range sliceMoves {
			for i := range nu {
				nu[i] = w.random.NormFloat64()
			}
			times(across, nu)
			sin, cos := w.slice(centre, offset, across)
			for i := range nu {
				z[i] = w.lean[i] + (z[i]-w.lean[i])*cos + nu[i]*sin
				offset[i] = offset[i]*cos + across[i]*sin
			}
		}
	}
}

// slice finds an angle at which centre + offset cos + across sin is all positive.
func (w *swarm) slice(centre, offset, across []float64) (sin, cos float64) {
	angle := 2 * math.Pi * w.random.Float64()
	for low, high := angle-2*math.Pi, angle; high-low > 1e-9; angle = low + (high-low)*w.random.Float64() {
		sin, cos = math.Sincos(angle)
		i := 0
		for i < len(centre) && centre[i]+offset[i]*cos+across[i]*sin > 0 {
			i++
		}
		switch {
		case i == len(centre):
			return sin, cos
		case angle < 0:
			low = angle
		default:
			high = angle
		}
	}
	return 0, 1
}
