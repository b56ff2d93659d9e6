// Package lz76 parses bit strings as Lempel and Ziv did in 1976.
//
// A string is cut from the left into phrases, each the shortest continuation
// that cannot be copied from an earlier start; the copy may overlap the phrase,
// and an unfinished last phrase counts. 0001101001000101 is 0·001·10·100·1000·101.
//
// Strings are given as a length n and words, with bit i at words[i/64]>>(i%64)
// and zeros from bit n on.
package lz76

import (
	"math"
	"math/bits"
)

// Ends returns the position after each phrase.
func Ends(words []uint64, n int) []int { return new(parser).load(words, n, false).parse() }

// BothWays returns the phrases of the string plus those of its reverse. For a constant
// string it returns 2, so that the complexity is always Scale of it.
func BothWays(words []uint64, n int) int {
	switch {
	case constant(words, n):
		return 2
	case n <= 64:
		return countShort(words[0], n) + countShort(bits.Reverse64(words[0])>>(64-n), n)
	case n == 128:
		return bothWays128(words[0], words[1])
	}
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	return len(p.load(words, n, false).parse()) + len(p.load(words, n, true).parse())
}

// Scale turns BothWays of a string of n bits into its LZ complexity.
func Scale(bothWays, n int) float64 { return math.Log2(float64(n)) * float64(bothWays) / 2 }

// Complexity is log2 n for a constant string, and otherwise log2 n times the
// mean number of phrases of the string and its reverse (Dingle et al. 2018).
func Complexity(words []uint64, n int) float64 { return Scale(BothWays(words, n), n) }

func constant(words []uint64, n int) bool {
	fill := -(words[0] & 1)
	for _, w := range words[:n/64] {
		if w != fill {
			return false
		}
	}
	return n%64 == 0 || words[n/64] == fill>>(64-n%64)
}
