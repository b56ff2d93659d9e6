// Package boolfn holds Boolean functions as truth tables, and reads them from
// bits, formulas and names.
//
// Input number i of a function has x1 = bit 0 of i, x2 = bit 1, and so on.
// Character i of its string is its output on that input.
package boolfn

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// MaxInputs is the most inputs that a formula or a named function may have.
const MaxInputs = 12

// A Table is an immutable string of bits. If its length is 2^n, n ≥ 1, it is the
// truth table of a function of n inputs.
type Table struct {
	words  []uint64
	length int
}

// WordsFor returns the number of words that hold that many bits.
func WordsFor(length int) int { return (length + 63) / 64 }

// FromWords returns a copy of the first bits of words, where bit i is words[i/64]>>(i%64)&1.
func FromWords(words []uint64, length int) Table {
	t := Table{slices.Clone(words[:WordsFor(length)]), length}
	if spare := length % 64; spare != 0 {
		t.words[length/64] &= 1<<spare - 1
	}
	return t
}

// FromFunc returns the table whose bit i is at(i), which is called in order.
func FromFunc(length int, at func(i int) bool) Table {
	t := Table{make([]uint64, WordsFor(length)), length}
	for i := range length {
		if at(i) {
			t.words[i/64] |= 1 << (i % 64)
		}
	}
	return t
}

// Len is the number of bits.
func (t Table) Len() int { return t.length }

// Inputs is n for a truth table of 2^n bits, and 0 for any other string.
func (t Table) Inputs() int {
	if bits.OnesCount(uint(t.length)) != 1 {
		return 0
	}
	return bits.TrailingZeros(uint(t.length))
}

// At returns bit i.
func (t Table) At(i int) bool { return t.words[i/64]>>(i%64)&1 == 1 }

// Words returns the bits as FromWords takes them, padded with zeros. The caller must not change them.
func (t Table) Words() []uint64 { return t.words }

// Ones counts the bits that are set.
func (t Table) Ones() int { return CountOnes(t.words) }

// CountOnes counts the bits that are set in words.
func CountOnes(words []uint64) int {
	ones := 0
	for _, w := range words {
		ones += bits.OnesCount64(w)
	}
	return ones
}

// Equal reports whether the tables have the same bits.
func (t Table) Equal(u Table) bool { return t.length == u.length && slices.Equal(t.words, u.words) }

// Not returns the table with every bit flipped.
func (t Table) Not() Table {
	words := make([]uint64, len(t.words))
	for i, w := range t.words {
		words[i] = ^w
	}
	return FromWords(words, t.length)
}

// String writes the bits as 0s and 1s.
func (t Table) String() string {
	// Every view writes out thousands of tables, so this spreads eight bits over eight bytes at once.
	const eachByte, ownBit = 0x0101010101010101, 0x8040201008040201
	text := make([]byte, 0, t.length+7)
	for i := 0; i < t.length; i += 8 {
		spread := t.words[i/64] >> (i % 64) & 0xff * eachByte & ownBit
		text = binary.LittleEndian.AppendUint64(text, (spread+0x7f*eachByte)>>7&eachByte|'0'*eachByte)
	}
	return string(text[:t.length])
}

// VariableWord returns word w of the truth table of input j, counted from 0.
func VariableWord(j, w int) uint64 {
	if j >= 6 {
		return -uint64(w >> (j - 6) & 1)
	}
	return withinWord[j]
}

var withinWord = [6]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
	0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

// Labels returns the outputs in order.
func (t Table) Labels() []bool {
	labels := make([]bool, t.Len())
	for i := range labels {
		labels[i] = t.At(i)
	}
	return labels
}
