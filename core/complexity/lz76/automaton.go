package lz76

import (
	"slices"
	"sync"
)

// An automaton is the suffix automaton (Blumer et al. 1985) of what has been read.
// It gives, in linear time overall, the longest suffix that also occurs earlier:
// a phrase ends where it grows longer than that.
type automaton struct {
	states []state
	ends   []int
}

// A state stands for substrings with the same end positions. State 0 is a sentinel
// below the root, from which both characters lead to the root.
type state struct {
	next          [2]int32
	link, longest int32
}

const root = 1

var automata = sync.Pool{New: func() any { return new(automaton) }}

// parse returns the position after each phrase, valid until the next call.
func (a *automaton) parse(words []uint64, n int, backwards bool) []int {
	a.states = slices.Grow(a.states[:0], 2*n+2)[:2*n+2]
	states, ends := a.states, a.ends[:0]
	states[0], states[root] = state{next: [2]int32{root, root}, longest: -1}, state{}
	at, stride := 0, 1
	if backwards {
		at, stride = n-1, -1
	}
	last, used, start := int32(root), int32(root+1), 0
	for p := 1; p <= n; p, at = p+1, at+stride {
		c := words[at>>6] >> (at & 63) & 1
		from := last
		last = used
		used++
		for ; states[from].next[c] == 0; from = states[from].link {
			states[from].next[c] = last
		}
		repeated, link := states[from].longest+1, states[from].next[c]
		if split := link; states[split].longest != repeated {
			link = used
			used++
			states[link] = state{next: states[split].next, link: states[split].link, longest: repeated}
			states[split].link = link
			for ; states[from].next[c] == split; from = states[from].link {
				states[from].next[c] = link
			}
		}
		states[last] = state{link: link, longest: int32(p)}
		if p-start > int(repeated) || p == n {
			ends, start = append(ends, p), p
		}
	}
	a.ends = ends
	return ends
}
