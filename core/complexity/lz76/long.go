package lz76

import (
	"math/bits"
	"slices"
	"sync"
)

// Long strings are parsed by their edges, the places where a run of equal bits ends.
// A copy that gets past the first edge of a phrase must have an earlier edge there, at
// the end of a run of the same bit that is at least as long. So only edges are compared,
// 64 bits at a time. The cost is phrases × edges: least for the simple strings that
// networks give, and about n²/(4 log2 n) comparisons for n coin flips.
type parser struct {
	words []uint64 // with a spare word of zeros
	n     int
	// edges holds those read so far, by the bit of the run that they end.
	edges [2][]edge
	ends  []int
}

type edge struct {
	ahead   uint64 // the 64 bits from it on
	at, run int32
}

var parsers = sync.Pool{New: func() any { return new(parser) }}

// load takes a copy of the string, or of its reverse.
func (p *parser) load(words []uint64, n int, backwards bool) *parser {
	p.words, p.n = append(append(p.words[:0], words[:(n+63)/64]...), 0), n
	if backwards {
		used := p.words[:len(p.words)-1]
		slices.Reverse(used)
		for i, w := range used {
			used[i] = bits.Reverse64(w)
		}
		for i := range used {
			used[i] = p.window(64*i + -n&63)
		}
	}
	return p
}

// window returns the 64 bits from a position on.
func (p *parser) window(at int) uint64 {
	return p.words[at>>6]>>(at&63) | p.words[at>>6+1]<<1<<(^at&63)
}

// parse returns the position after each phrase, valid until the next call.
func (p *parser) parse() []int {
	p.edges[0], p.edges[1], p.ends = p.edges[0][:0], p.edges[1][:0], p.ends[:0]
	var longest [2]int // run of each bit so far
	start, runStart, bit := 0, 0, p.words[0]&1
	for ahead := p.words[0]; start < p.n; bit ^= 1 {
		runEnd := runStart + bits.TrailingZeros64(ahead^-bit)
		for from := runStart; runEnd == from+64 && runEnd < p.n; {
			from = runEnd
			runEnd += bits.TrailingZeros64(p.window(from) ^ -bit)
		}
		runEnd = min(runEnd, p.n)
		ahead = p.window(min(runEnd, p.n-1))
		for start < runEnd {
			copied := runEnd - start // by overlap, unless the phrase starts with the run
			if start == runStart {
				copied = min(copied, longest[bit])
			}
			if start+copied == runEnd && runEnd < p.n {
				copied += p.longestCopy(p.edges[bit], edge{ahead, int32(runEnd), int32(copied)})
			}
			start = min(start+copied+1, p.n)
			p.ends = append(p.ends, start)
		}
		p.edges[bit] = append(p.edges[bit], edge{ahead, int32(runEnd), int32(runEnd - runStart)})
		longest[bit], runStart = max(longest[bit], runEnd-runStart), runEnd
	}
	return p.ends
}

// agreement has a one for each of the first bits that agree after two edges, and none if e ends too short a run.
func (e *edge) agreement(ahead uint64, run int32) uint64 {
	differences := e.ahead ^ ahead | uint64(uint32(e.run-run)>>31)
	return ^differences & (differences - 1)
}

// longestCopy returns how many bits after an edge can be copied, with the run before it, from an earlier one.
func (p *parser) longestCopy(earlier []edge, e edge) int {
	var best uint64
	rest := earlier
	for ; len(rest) >= 4; rest = rest[4:] {
		best |= rest[0].agreement(e.ahead, e.run) | rest[1].agreement(e.ahead, e.run) |
			rest[2].agreement(e.ahead, e.run) | rest[3].agreement(e.ahead, e.run)
	}
	for i := range rest {
		best |= rest[i].agreement(e.ahead, e.run)
	}
	longest, left := bits.OnesCount64(best), p.n-int(e.at)
	if longest < 64 {
		return longest
	}
	for _, other := range earlier {
		if other.ahead == e.ahead && other.run >= e.run {
			length := 64
			for same := 64; same == 64 && length < left; length += same {
				same = bits.TrailingZeros64(p.window(int(other.at)+length) ^ p.window(int(e.at)+length))
			}
			longest = max(longest, length)
		}
	}
	return longest
}
