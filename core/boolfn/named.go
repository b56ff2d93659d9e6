package boolfn

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"simbias/core/complexity/lz76"
	"simbias/core/invalid"
)

const nameList = "parity, majority, zeros, ones, half, lz84, random, random:SEED, lz:VALUE, lz:VALUE:SEED"

// lz84 is the target of the paper's comparison of SGD with the Bayesian posterior.
const lz84 = "1111001101110001011100010011000100000000000000000000000000000000" +
	"0011000101110001000100000011000000000000000000000000000000000000"

// parseName reads a name, given in lower case and without spaces.
func parseName(text string, inputs int) (t Table, isName bool, err error) {
	inputs = cmp.Or(inputs, usualInputs)
	length := 1 << inputs
	switch text {
	case "parity":
		return FromFunc(length, func(i int) bool { return bits.OnesCount(uint(i))%2 == 1 }), true, nil
	case "majority":
		return FromFunc(length, func(i int) bool { return 2*bits.OnesCount(uint(i)) > inputs }), true, nil
	case "constant", "zeros":
		return zeros(length), true, nil
	case "ones":
		return zeros(length).Not(), true, nil
	case "half":
		return half(length), true, nil
	case "lz84":
		if length != len(lz84) {
			return Table{}, true, fmt.Errorf("lz84 has 7 inputs, but a function of %s is needed; try lz:84", inputCount(inputs))
		}
		t, err = parseBits(lz84, inputs)
		return t, true, err
	}
	name, arguments, _ := strings.Cut(text, ":")
	switch name {
	case "random":
		seed, err := parseSeed(arguments)
		return Random(inputs, seed), true, err
	case "lz":
		t, err = parseLZ(arguments, inputs)
		return t, true, err
	}
	return Table{}, false, nil
}

func zeros(length int) Table { return Table{make([]uint64, WordsFor(length)), length} }

func half(length int) Table { return FromFunc(length, func(i int) bool { return 2*i >= length }) }

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(cmp.Or(text, "1"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the seed %s is not allowed; use a whole number, as in random:7 or lz:60:7", invalid.Quote(text))
	}
	return seed, nil
}

func parseLZ(arguments string, inputs int) (Table, error) {
	value, seedText, _ := strings.Cut(arguments, ":")
	goal, err := strconv.ParseFloat(value, 64)
	if err != nil || !(goal >= 0 && goal <= MaxBits) {
		return Table{}, fmt.Errorf("the complexity %s is not allowed; use a number, as in lz:60", invalid.Quote(value))
	}
	seed, err := parseSeed(seedText)
	if err != nil {
		return Table{}, err
	}
	t := NearLZ(inputs, goal, seed)
	if got := lz76.Complexity(t.words, t.length); goal > 1.1*got+float64(inputs) {
		return Table{}, fmt.Errorf("lz:%s is out of reach; for a function of %s use a complexity from %d to about %g",
			value, inputCount(inputs), inputs, got)
	}
	return t, nil
}

// generator is PCG, whose sequence Go promises never to change, so that a name always means one function.
func generator(seed uint64) *rand.PCG { return rand.NewPCG(seed, 0x626f6f6c666e) }

// Random returns the function of coin flips with that seed: random:SEED.
func Random(inputs int, seed uint64) Table { return flipCoins(1<<inputs, generator(seed)) }

// CoinFlips returns the string of coin flips with that number in the series of a seed.
func CoinFlips(length int, seed, number uint64) Table {
	return flipCoins(length, rand.NewPCG(seed, generator(number).Uint64()))
}

func flipCoins(length int, random *rand.PCG) Table {
	words := make([]uint64, WordsFor(length))
	for i := range words {
		words[i] = random.Uint64()
	}
	return FromWords(words, length)
}

// NearLZ returns a function whose LZ complexity is as near to goal as a short
// search gets: lz:GOAL:SEED. It is the last input with some outputs flipped, or
// zeros with some flipped if that is already too complex. Bisection finds how
// many of a seeded list to flip, and single flips then close the gap.
func NearLZ(inputs int, goal float64, seed uint64) Table {
	length, random := 1<<inputs, generator(seed)
	excess := func(words []uint64) float64 { return lz76.Complexity(words, length) - goal }
	base := half(length)
	if excess(base.words) > 0 {
		base = zeros(length)
	}
	order := make([]int, length)
	for i := range order {
		j := random.Uint64() % uint64(i+1)
		order[i], order[j] = order[j], i
	}
	flipped := func(count int) []uint64 {
		words := slices.Clone(base.words)
		for _, i := range order[:count] {
			words[i/64] ^= 1 << (i % 64)
		}
		return words
	}
	low, high := 0, length/2
	for low < high {
		if middle := (low + high + 1) / 2; excess(flipped(middle)) <= 0 {
			low = middle
		} else {
			high = middle - 1
		}
	}

	const tries = 1000
	words, last := flipped(low), order[max(0, low-1)]
	gap, closeEnough := math.Abs(excess(words)), float64(inputs)/4
	for try := 0; try < tries && gap > closeEnough; try++ {
		i, trial := int(random.Uint64()%uint64(length)), slices.Clone(words)
		if try%2 == 1 { // move the last flip, to each place in turn, rather than add one
			i = order[try/2%length]
			trial[last/64] ^= 1 << (last % 64)
		}
		trial[i/64] ^= 1 << (i % 64)
		if now := math.Abs(excess(trial)); now < gap || now == gap && (try%2 == 1 || try > tries/2) {
			words, gap, last = trial, now, i
		}
	}
	return Table{words, length}
}
