// Package tally counts Boolean functions in bounded memory.
//
// Every function is held, with its count, until the table is full. From then on
// the table holds a weighted sample. A function's hash gives it a luck of k or
// more with probability 2^-k. An entry has a level, stays while its luck is at
// least that level, and stands for 2^level functions (Horvitz and Thompson 1952).
// Newcomers enter at the tally's own level. Whenever the table fills, that level
// rises, and with it the levels of the entries that were drawn rarely; frequent
// ones stay at level 0. A function that was turned away or dropped can never
// come back, so every count that is held is exact, as are the totals and the
// histograms. Only the number of functions with each count is estimated.
//
// A tally depends on the sequence of draws alone, not on how they were batched,
// and while it is exact not even on their order.
//
// A tally may count symmetry classes in place of functions. An entry then holds the class's
// representative, and in one more word the number of moves that fix it. Its score, the count times
// that number, is in proportion to each member's probability, and is what entries are ranked by.
package tally

import (
	"math/bits"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/symmetry"
)

// A Tally counts the functions of some number of inputs.
type Tally struct {
	table
	length       int // bits in a function
	classes      classes
	level        int
	ceiling      float64 // see Snapshot
	watch        watch
	thinnedCount uint64 // the largest count that a restored sample may lack

	draws   uint64
	ones    []uint64 // draws by number of ones
	phrases []uint64 // draws by lz76.BothWays
	digest  digest
}

// New returns an empty tally whose table takes at most that many bytes, or room for
// 256 functions if that is more. Tallies with the same seed keep the same functions.
func New(inputs int, memory int64, seed uint64) *Tally {
	return Space{Length: 1 << inputs}.New(memory, seed)
}

// A Space is what a tally counts: strings of that many bits or, if the group is not the zero one, their classes.
type Space struct {
	Length int
	Group  symmetry.Group
}

// ByClass reports whether classes are counted.
func (s Space) ByClass() bool { return s.Group.Inputs > 0 }

func (s Space) width() int {
	if s.ByClass() {
		return boolfn.WordsFor(s.Length) + 1
	}
	return boolfn.WordsFor(s.Length)
}

// BytesEach is the memory that one entry takes.
func (s Space) BytesEach() float64 { return BytesEach(s.width()) }

// New is the package's New, for any space.
func (s Space) New(memory int64, seed uint64) *Tally {
	length := s.Length
	t := &Tally{
		table:   newTable(s.width(), memory, mix(seed+0x9e3779b97f4a7c15)),
		length:  length,
		classes: classes{Group: s.Group, order: s.Group.Order()},
		ones:    make([]uint64, length+1),
		phrases: make([]uint64, 2*length+1),
	}
	t.redigest()
	return t
}

// Space is what the tally counts.
func (t *Tally) Space() Space { return Space{t.length, t.classes.Group} }

// Draws is the number of draws counted.
func (t *Tally) Draws() uint64 { return t.draws }

// Exact reports whether every function that was drawn is held.
func (t *Tally) Exact() bool { return t.level == 0 }

// Fullness is the share of the memory that is in use, or has been.
func (t *Tally) Fullness() float64 {
	if !t.Exact() {
		return 1
	}
	return float64(t.size) / float64(t.capacity)
}

// A Batch is a series of draws, with the slow part of counting them done. Workers make them.
type Batch struct {
	functions []uint64
	phrases   []uint16
	// drawn, where the functions stand for classes, describes the members that came up.
	drawn []member
}

type member struct{ ones, phrases uint16 }

// NewBatch returns the batch of the functions whose truth tables lie end to end
// in words, each padded with zeros to whole words. It keeps the slice.
func NewBatch(inputs int, words []uint64) Batch { return plainBatch(1<<inputs, words) }

func plainBatch(length int, words []uint64) Batch {
	width := boolfn.WordsFor(length)
	b := Batch{functions: words, phrases: make([]uint16, len(words)/width)}
	for i := range b.phrases {
		b.phrases[i] = uint16(lz76.BothWays(words[i*width:][:width], length))
	}
	return b
}

// Add counts the draws of a batch, in order.
func (t *Tally) Add(b Batch) {
	var hashes [groupSize]uint64
	for first := 0; first < len(b.phrases); first += len(hashes) {
		group := hashes[:min(len(hashes), len(b.phrases)-first)]
		words := b.functions[first*t.width:]
		for i := range group {
			group[i] = t.hash(words[i*t.width:][:t.width])
		}
		t.warm(group)
		for i, hash := range group {
			function, phrases := words[i*t.width:][:t.width], b.phrases[first+i]
			if b.drawn == nil {
				t.ones[boolfn.CountOnes(function)]++
				t.phrases[phrases]++
			} else {
				t.ones[b.drawn[first+i].ones]++
				t.phrases[b.drawn[first+i].phrases]++
			}
			t.add(function, hash, phrases, 1)
		}
	}
}

func (t *Tally) add(function []uint64, hash uint64, phrases uint16, times uint64) {
	t.draws += times
	if hash == t.watch.hash {
		t.watch.count += times
	}
	e := t.find(function, hash)
	if e < 0 {
		if t.size == t.capacity && luck(hash)+favour(times) >= t.level {
			t.thin()
			t.redigest()
		}
		level := max(0, t.level-favour(times))
		if luck(hash) < level {
			return
		}
		e = t.insert(function, hash, 0, note{phrases: phrases, level: uint8(level)})
	}
	count, _, n := t.entry(e)
	*count += times
	t.raise(e, hash, function, *count-times, *count, n)
}

// maxLuck is far beyond what the most draws in the least memory need.
const maxLuck = 60

// luck is k or more with probability 2^-k. It is independent of the bits that the index uses.
func luck(hash uint64) int { return bits.TrailingZeros64(mix(^hash) | 1<<maxLuck) }

// favour is how many levels below the tally's an entry with that count may stay. Sampling in
// proportion to the count gives each decade of a Zipf curve about the same precision. Functions
// seen once far outnumber that curve, so all others get a head start.
func favour(count uint64) int {
	const headStart = 4
	if count < 2 {
		return 0
	}
	return headStart + bits.Len64(count) - 1
}

// thin raises the level until at least a quarter of the table is free. It leaves the digest stale.
func (t *Tally) thin() {
	var lastLevel [256]int // entries by the highest level of the tally that they survive
	for e := range t.size {
		count, function, _ := t.entry(e)
		lastLevel[luck(t.hash(function))+favour(*count)]++
	}
	for left := t.size; left > t.capacity/4*3; t.level++ {
		left -= lastLevel[t.level]
	}
	t.filter(func(count *uint64, function []uint64, n *note) bool {
		return t.survives(*count, t.hash(function), n)
	})
}

// survives raises an entry to the level that its count calls for, and reports whether its luck holds.
func (t *Tally) survives(count, hash uint64, n *note) bool {
	n.level = uint8(max(int(n.level), t.level-favour(count)))
	if luck(hash) >= int(n.level) {
		return true
	}
	// The upper limit is above count/draws by less than this, which spares most of the square roots.
	if float64(2*count+4) > t.ceiling*float64(t.draws) {
		_, high := Interval(count, t.draws)
		t.ceiling = max(t.ceiling, high)
	}
	return false
}
