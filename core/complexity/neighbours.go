package complexity

import (
	"math/bits"

	"simbias/core/boolfn"
)

// flipped returns word w of the truth table of f with input j negated.
func flipped(f []uint64, j, w int) uint64 {
	if j >= 6 {
		return f[w^1<<(j-6)]
	}
	high := boolfn.VariableWord(j, 0)
	return f[w]&high>>(1<<j) | f[w]&^high<<(1<<j)
}

// CSR is the critical sample ratio: the share of inputs that have a neighbour,
// one bit away, with another output.
func CSR(t boolfn.Table) float64 {
	f, critical := t.Words(), 0
	for w := range f {
		var differs uint64
		for j := range t.Inputs() {
			differs |= f[w] ^ flipped(f, j, w)
		}
		critical += bits.OnesCount64(differs)
	}
	return float64(critical) / float64(t.Len())
}

// Generalization is C1 + C2, where Ch is the share of pairs of inputs at Hamming
// distance h whose outputs differ (after Franco 2006). With one input, C2 is 0.
func Generalization(t boolfn.Table) float64 {
	f, n := t.Words(), t.Inputs()
	neighbour := make([]uint64, len(f))
	atOne, atTwo := 0, 0
	for j := range n {
		for w := range f {
			neighbour[w] = flipped(f, j, w)
			atOne += bits.OnesCount64(f[w] ^ neighbour[w])
		}
		for k := range j {
			for w := range f {
				atTwo += bits.OnesCount64(f[w] ^ flipped(neighbour, k, w))
			}
		}
	}
	return float64(atOne)/float64(t.Len()*n) + float64(atTwo)/float64(t.Len()*max(1, n*(n-1)/2))
}
