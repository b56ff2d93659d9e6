package train

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"simbias/core/model"
)

// The uses of random numbers, each of which has streams of its own.
const (
	forRun = iota
	forTrainingSet
	forUntrained
	forSession
)

func newRandom(seed, use, number uint64) *rand.Rand {
	var key [32]byte
	for i, word := range []uint64{seed, use, number} {
		binary.LittleEndian.PutUint64(key[8*i:], word)
	}
	return rand.New(rand.NewChaCha8(key))
}

// TrainingSet returns m different numbers below n, in order. They depend on (seed, set) alone,
// and a larger m keeps those of a smaller one.
func TrainingSet(n, m int, seed, set uint64) []int {
	chosen := newRandom(seed, forTrainingSet, set).Perm(n)[:m]
	slices.Sort(chosen)
	return chosen
}

// glorot draws weights as Glorot and Bengio (2010) do, and leaves the biases 0.
func glorot(random *rand.Rand) func(model.Block) float32 {
	return func(b model.Block) float32 {
		if b.Bias {
			return 0
		}
		return float32(math.Sqrt(6/float64(b.Rows+b.Window*b.Columns))) * (2*random.Float32() - 1)
	}
}

// gaussian draws parameters from the prior.
func gaussian(random *rand.Rand) func(model.Block) float32 {
	return func(b model.Block) float32 { return float32(b.Deviation * random.NormFloat64()) }
}
