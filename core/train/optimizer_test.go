package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAdamFollowsTheTextbook(t *testing.T) {
	const n, rate = 19, 0.01
	random := rand.New(rand.NewPCG(1, 2))
	a, w := newAdam(n, rate), make([]float32, n)
	var want, m, v [n]float64
	for step := 1.0; step <= 50; step++ {
		for i := range n {
			a.gradient[i] += float32(random.NormFloat64() * math.Pow10(-i/2))
			g := float64(a.gradient[i])
			m[i], v[i] = 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
			want[i] -= rate * m[i] / (1 - math.Pow(0.9, step)) / (math.Sqrt(v[i]/(1-math.Pow(0.999, step))) + 1e-8)
		}
		a.step(w)
	}
	for i := range n {
		if math.Abs(float64(w[i])-want[i]) > 1e-5 {
			t.Errorf("parameter %d is %v, want %v", i, w[i], want[i])
		}
	}
}

func TestAdversaryDrawsBySoftmaxWithoutReplacement(t *testing.T) {
	const m, trials = 5, 40000
	a := newAdversary(m, 2, rand.New(rand.NewPCG(3, 4)))
	loss := func(i int) float64 { return 0.2 * float64(i) }
	var weights [m]float64
	var total float64
	for i := range m {
		for _, l := range []float64{9, loss(i), loss(i), loss(i)} { // the 9 must be forgotten
			a.record(i, l)
		}
		weights[i] = math.Exp(3 * loss(i))
		total += weights[i]
	}
	var counts [m][m]float64
	for range trials {
		batch := a.next()
		counts[batch[0]][batch[1]]++
		for _, i := range batch {
			a.record(i, loss(i))
		}
	}
	for i := range m {
		for j := range m {
			want := trials * weights[i] / total * weights[j] / (total - weights[i])
			if i == j {
				want = 0
			}
			if math.Abs(counts[i][j]-want) > 5*math.Sqrt(want) {
				t.Errorf("the batch %d, %d came %v times, want about %.0f", i, j, counts[i][j], want)
			}
		}
	}
}

func TestBatchersCoverEveryExample(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	all := []int{0, 1, 2, 3, 4, 5, 6}
	s := newShuffler(7, 3, random)
	for range 3 {
		if epoch := append(append(slices.Clone(s.next()), s.next()...), s.next()...); !slices.Equal(slices.Sorted(slices.Values(epoch)), all) {
			t.Errorf("an epoch was %v", epoch)
		}
	}
	a := newAdversary(7, 7, random)
	a.record(2, 1e30)
	if batch := a.next(); batch[0] != 2 || !slices.Equal(slices.Sorted(slices.Values(batch)), all) {
		t.Errorf("with one huge loss, the batch of everything was %v", batch)
	}
}
