package symmetry

import "simbias/core/boolfn"

// Inputs below wordInputs pick a bit within a word of a truth table, and the others pick the word.
const wordInputs = 6

// whereOne has the bits of a word at which input i is 1.
var whereOne = func() (masks [wordInputs]uint64) {
	for i := range masks {
		masks[i] = boolfn.VariableWord(i, 0)
	}
	return masks
}()

func negate(words []uint64, inputs int) {
	used := ^uint64(0) >> (64 - 1<<min(inputs, wordInputs))
	for w := range words {
		words[w] ^= used
	}
}

// swap exchanges inputs i < j: the outputs where only the first is 1 trade places with those where only the second is.
func swap(words []uint64, i, j int) {
	switch {
	case j < wordInputs:
		mask, shift := whereOne[i]&^whereOne[j], (1<<j-1<<i)&63
		for w, word := range words {
			differ := (word>>shift ^ word) & mask
			words[w] = word ^ differ ^ differ<<shift
		}
	case i < wordInputs:
		mask, shift, step := ^whereOne[i], 1<<i&63, 1<<(j-wordInputs)
		for w := 0; w < len(words); w = (w + 1 + step) &^ step {
			differ := (words[w]>>shift ^ words[w+step]) & mask
			words[w] ^= differ << shift
			words[w+step] ^= differ
		}
	default:
		first, second := 1<<(i-wordInputs), 1<<(j-wordInputs)
		for w := range words {
			if w&(first|second) == first {
				words[w], words[w-first+second] = words[w-first+second], words[w]
			}
		}
	}
}
