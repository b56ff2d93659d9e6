package train

import (
	"math"
	"math/rand/v2"

	"simbias/core/vec"
)

type adam struct {
	gradient, mean, square []float32
	rate                   float64
	fade1, fade2           float64 // the weight that each running mean still gives to its start at 0
}

func newAdam(parameters int, rate float64) *adam {
	return &adam{
		gradient: make([]float32, parameters), mean: make([]float32, parameters), square: make([]float32, parameters),
		rate: rate, fade1: 1, fade2: 1,
	}
}

// step applies the gradient to w, and clears it.
func (a *adam) step(w []float32) {
	const epsilon = 1e-8
	a.fade1, a.fade2 = float64(a.fade1*vec.AdamDecay1), float64(a.fade2*vec.AdamDecay2)
	root := math.Sqrt(1 - a.fade2)
	vec.AdamStep(w, a.gradient, a.mean, a.square, float32(a.rate*root/(1-a.fade1)), float32(epsilon*root))
	clear(a.gradient)
}

// A batcher chooses the examples of each step, and is told their losses.
type batcher interface {
	next() []int
	record(example int, loss float64)
}

// A shuffler passes through the examples in a new order each epoch.
type shuffler struct {
	order, left []int
	batch       int
	random      *rand.Rand
}

func newShuffler(m, batch int, random *rand.Rand) *shuffler {
	return &shuffler{order: random.Perm(m), batch: batch, random: random}
}

func (s *shuffler) next() []int {
	if len(s.left) == 0 {
		s.random.Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
		s.left = s.order
	}
	batch := s.left[:min(s.batch, len(s.left))]
	s.left = s.left[len(batch):]
	return batch
}

func (*shuffler) record(int, float64) {}

// An adversary draws each batch without replacement by the softmax of the examples'
// scores. A score is the sum of the example's last three losses, each 0.5 at first.
type adversary struct {
	losses [][3]float64
	// tree[m+i] is the exponential of example i's score, or 0 while it is drawn, and
	// every node below m is the sum of its two children.
	tree   []float64
	chosen []int
	random *rand.Rand
}

func newAdversary(m, batch int, random *rand.Rand) *adversary {
	a := &adversary{losses: make([][3]float64, m), tree: make([]float64, 2*m), chosen: make([]int, batch), random: random}
	for i := range a.losses {
		a.losses[i] = [3]float64{0.5, 0.5}
		a.record(i, 0.5)
	}
	return a
}

// next leaves its examples out of later batches until their losses are recorded.
func (a *adversary) next() []int {
	m := len(a.losses)
	for i := range a.chosen {
		node, u := 1, float64(a.random.Float64()*a.tree[1])
		for node < m {
			if node *= 2; u >= a.tree[node] && a.tree[node+1] > 0 {
				u -= a.tree[node]
				node++
			}
		}
		a.chosen[i] = node - m
		a.weigh(node-m, 0)
	}
	return a.chosen
}

func (a *adversary) record(example int, loss float64) {
	const highest = 600 // a sum of exponentials must not overflow
	l := &a.losses[example]
	*l = [3]float64{loss, l[0], l[1]}
	a.weigh(example, math.Exp(min(highest, l[0]+l[1]+l[2])))
}

func (a *adversary) weigh(example int, weight float64) {
	for node := len(a.losses) + example; ; node /= 2 {
		if a.tree[node] = weight; node == 1 {
			return
		}
		weight += a.tree[node^1]
	}
}
