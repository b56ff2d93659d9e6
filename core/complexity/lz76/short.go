package lz76

import "math/bits"

// Short strings are parsed with one bit for each place that the current phrase
// could be copied from. Reading a character keeps the places that hold the same
// one and moves them on by one; when none is left the phrase has ended, and every
// place read so far is open again. Nothing branches, which matters in WebAssembly.

// step reads position p of s, where seen has the bits below p and open those
// places that the last character left. It counts a phrase when it starts.
func step(s, p, seen, open, phrases uint64) (_, _ uint64) {
	ended := uint64(int64(^open&(open-1)) >> 63)
	return (open<<1 | ended) & seen & (s ^ (s>>(p&63)&1 - 1)), phrases - ended
}

// stepHigh is step for position 64+p of the string lo, hi.
func stepHigh(lo, hi, p, seen, openLo, openHi, phrases uint64) (_, _, _ uint64) {
	open := openLo | openHi
	ended := uint64(int64(^open&(open-1)) >> 63)
	flip := hi>>(p&63)&1 - 1
	return (openLo<<1 | ended) & (lo ^ flip), (openHi<<1 | openLo>>63 | ended) & seen & (hi ^ flip), phrases - ended
}

func countShort(s uint64, n int) int {
	var seen, open, phrases uint64
	for p := range uint64(n) {
		open, phrases = step(s, p, seen, open, phrases)
		seen = seen<<1 | 1
	}
	return int(phrases)
}

// bothWays128 parses the string and its reverse side by side, unrolled, as it runs on most draws.
func bothWays128(lo, hi uint64) int {
	backLo, backHi := bits.Reverse64(hi), bits.Reverse64(lo)
	var seen, a, b, phrases uint64
	for p := uint64(0); p < 64; p += 4 {
		a, phrases = step(lo, p, seen, a, phrases)
		b, phrases = step(backLo, p, seen, b, phrases)
		a, phrases = step(lo, p+1, seen<<1|1, a, phrases)
		b, phrases = step(backLo, p+1, seen<<1|1, b, phrases)
		a, phrases = step(lo, p+2, seen<<2|3, a, phrases)
		b, phrases = step(backLo, p+2, seen<<2|3, b, phrases)
		a, phrases = step(lo, p+3, seen<<3|7, a, phrases)
		b, phrases = step(backLo, p+3, seen<<3|7, b, phrases)
		seen = seen<<4 | 15
	}
	var aHi, bHi uint64
	seen = 0
	for p := uint64(0); p < 64; p += 4 {
		a, aHi, phrases = stepHigh(lo, hi, p, seen, a, aHi, phrases)
		b, bHi, phrases = stepHigh(backLo, backHi, p, seen, b, bHi, phrases)
		a, aHi, phrases = stepHigh(lo, hi, p+1, seen<<1|1, a, aHi, phrases)
		b, bHi, phrases = stepHigh(backLo, backHi, p+1, seen<<1|1, b, bHi, phrases)
		a, aHi, phrases = stepHigh(lo, hi, p+2, seen<<2|3, a, aHi, phrases)
		b, bHi, phrases = stepHigh(backLo, backHi, p+2, seen<<2|3, b, bHi, phrases)
		a, aHi, phrases = stepHigh(lo, hi, p+3, seen<<3|7, a, aHi, phrases)
		b, bHi, phrases = stepHigh(backLo, backHi, p+3, seen<<3|7, b, bHi, phrases)
		seen = seen<<4 | 15
	}
	return int(phrases)
}
