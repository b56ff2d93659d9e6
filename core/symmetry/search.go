package symmetry

import (
	"math/bits"
	"slices"

	"simbias/core/boolfn"
)

// The representative of a class is found as graphs are labelled canonically (McKay and Piperno 2014).
//
// The inputs are put in order by counts that no reordering changes. Inputs that tie and can be
// swapped freely are twins, whose order makes no difference. Other ties are broken in every
// possible way, and the least truth table that comes out is the representative. The ways that
// give it are the moves that leave the function as it is, and so they tell the size of its class.
//
// Saved runs hold representatives, so the choice among the members can never change.

const most = boolfn.MaxInputs

// A partition gives each input the number of inputs that come before it and all that it ties with.
type partition [most]uint8

// A Search finds representatives. It is not safe for concurrent use.
type Search struct {
	Group
	function, leaf, best []uint64
	// twin is the first of the inputs that each can be swapped with.
	twin [most]uint8

	// path has the input that was put first in each tie on the way down, and bestPath those that led to best.
	path, bestPath [most]uint8
	// found counts the leaves that equal best, and below[d] those of them under bestPath[:d+1].
	found uint64
	below [most]uint64
}

// NewSearch returns a search with room for the group's functions.
func (g Group) NewSearch() *Search {
	width := boolfn.WordsFor(1 << g.Inputs)
	return &Search{Group: g, leaf: make([]uint64, width), best: make([]uint64, width)}
}

// Represent replaces a truth table by the representative of its class, and returns the number
// of moves that leave it as it is. The size of the class is the group's order divided by that.
func (s *Search) Represent(words []uint64) (fixing uint64) {
	if s.Negation && words[0]&1 == 1 {
		negate(words, s.Inputs)
	}
	if boolfn.CountOnes(words) == 0 {
		return Group{Inputs: s.Inputs}.Order()
	}
	s.function = words
	var keys [most]uint64
	for i := range s.Inputs {
		keys[i] = s.onesWhere(i, i)
	}
	p := s.split(partition{}, &keys)
	fixing = s.findTwins(&p)
	if s.firstTie(&p) >= 0 {
		p = s.splitByPairs(p)
	}
	if s.firstTie(&p) < 0 {
		s.arrange(words, &p)
		return fixing
	}
	s.found = 0
	s.descend(p, 0)
	copy(words, s.best)
	return fixing * s.found
}

// onesWhere counts the ones of the function where inputs i ≤ j are both 1.
func (s *Search) onesWhere(i, j int) uint64 {
	inWord, ofWord := ^uint64(0), 0
	for _, input := range [2]int{i, j} {
		if input < wordInputs {
			inWord &= whereOne[input]
		} else {
			ofWord |= 1 << (input - wordInputs)
		}
	}
	ones := 0
	for w := ofWord; w < len(s.function); w = (w + 1) | ofWord {
		ones += bits.OnesCount64(s.function[w] & inWord)
	}
	return uint64(ones)
}

// split orders the inputs that tie by their keys.
func (s *Search) split(p partition, keys *[most]uint64) (finer partition) {
	// With the place above the key, one subtraction compares both, and nothing branches.
	var ranked [most]uint64
	for i := range s.Inputs {
		ranked[i] = uint64(p[i])<<58 | keys[i]&(1<<58-1)
	}
	all := ranked[:s.Inputs]
	for i, own := range all {
		var before uint64
		for _, other := range all {
			before += (other - own) >> 63
		}
		finer[i] = uint8(before)
	}
	return finer
}

// findTwins returns the number of ways to reorder twins among themselves.
func (s *Search) findTwins(p *partition) (ways uint64) {
	ways = 1
	var (
		twins [most]uint64
		// eldest has, for each place, a bit for the first of each set of twins that was met there.
		eldest [most]uint
	)
	for j := range s.Inputs {
		twin := j
		for rivals := eldest[p[j]]; rivals != 0 && twin == j; rivals &= rivals - 1 {
			if i := bits.TrailingZeros(rivals); s.swappable(i, j) {
				twin = i
			}
		}
		eldest[p[j]] |= 1 << twin
		s.twin[j] = uint8(twin)
		twins[twin]++
		ways *= twins[twin]
	}
	return ways
}

func (s *Search) swappable(i, j int) bool {
	copy(s.leaf, s.function)
	swap(s.leaf, i, j)
	return slices.Equal(s.leaf, s.function)
}

// firstTie returns the first place that holds inputs which are not twins, or -1.
func (s *Search) firstTie(p *partition) int {
	var taken, tied uint
	for i := range s.Inputs {
		if int(s.twin[i]) == i {
			tied |= taken & (1 << p[i])
			taken |= 1 << p[i]
		}
	}
	if tied == 0 {
		return -1
	}
	return bits.TrailingZeros(tied)
}

// scatter spreads small numbers, so that sums of different ones differ.
func scatter(x uint64) uint64 {
	x = (x + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xbf58476d1ce4e5b9
	return x ^ x>>29
}

// splitByPairs tells inputs apart by the ones that they share with each other input. It settles nearly all ties of drawn functions.
func (s *Search) splitByPairs(p partition) partition {
	var (
		keys    [most]uint64
		sharing [most]uint8
	)
	for _, place := range p[:s.Inputs] {
		sharing[place]++
	}
	for j := range s.Inputs {
		for i := range j {
			if sharing[p[i]]|sharing[p[j]] > 1 {
				ones := s.onesWhere(i, j) << 4
				keys[i] += scatter(ones | uint64(p[j]))
				keys[j] += scatter(ones | uint64(p[i]))
			}
		}
	}
	return s.split(p, &keys)
}

// splitByOnes describes each one of the function by how many inputs of each place are 1
// there, and tells inputs apart by the ones that they are in. Only block designs get past it.
func (s *Search) splitByOnes(p partition) partition {
	var keys [most]uint64
	for w, word := range s.function {
		for ; word != 0; word &= word - 1 {
			x := uint(w<<wordInputs | bits.TrailingZeros64(word))
			var byPlace uint64
			for rest := x; rest != 0; rest &= rest - 1 {
				byPlace += 1 << (4 * p[bits.TrailingZeros(rest)])
			}
			for rest, key := x, scatter(byPlace); rest != 0; rest &= rest - 1 {
				keys[bits.TrailingZeros(rest)] += key
			}
		}
	}
	return s.split(p, &keys)
}

// descend breaks the ties of a partition in every way, and returns the depth at which the search goes on.
func (s *Search) descend(p partition, depth int) int {
	for before := (partition{most}); p != before && s.firstTie(&p) >= 0; {
		before, p = p, s.splitByOnes(p)
	}
	place := s.firstTie(&p)
	if place < 0 {
		return s.reach(&p, depth)
	}
	for first := range uint8(s.Inputs) {
		if int(p[first]) != place || s.twin[first] != first {
			continue
		}
		var later [most]uint64
		for i := range s.Inputs {
			if s.twin[i] != first {
				later[i] = 1
			}
		}
		s.path[depth] = first
		if resume := s.descend(s.split(p, &later), depth+1); resume < depth {
			return resume
		}
		if slices.Equal(s.path[:depth+1], s.bestPath[:depth+1]) {
			s.below[depth] = s.found
		}
	}
	return depth
}

// reach compares a leaf with the best so far. If they are equal, a move that fixes the function maps the
// best one's branch to this one's from where they fork, so this branch holds as many and needs no search.
func (s *Search) reach(p *partition, depth int) int {
	copy(s.leaf, s.function)
	s.arrange(s.leaf, p)
	switch order := slices.Compare(s.leaf, s.best); {
	case s.found == 0 || order < 0:
		s.leaf, s.best, s.bestPath, s.found = s.best, s.leaf, s.path, 1
	case order == 0:
		fork := 0
		for s.path[fork] == s.bestPath[fork] {
			fork++
		}
		s.found += s.below[fork]
		return fork
	}
	return depth
}

// arrange reorders the inputs of a table by a partition in which only twins tie.
func (s *Search) arrange(words []uint64, p *partition) {
	var goal, taken [most]uint8
	for i, place := range p[:s.Inputs] {
		goal[i] = place + taken[place]
		taken[place]++
	}
	for i := range s.Inputs {
		for j := int(goal[i]); j != i; j = int(goal[i]) {
			swap(words, i, j)
			goal[i], goal[j] = goal[j], goal[i]
		}
	}
}
