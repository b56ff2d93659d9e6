package train

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
)

// The uses of random numbers, each of which has streams of its own.
const (
	forRun = iota
	forTrainingSet
	forRandomCNN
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
