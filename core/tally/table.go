package tally

import (
	"math/bits"
	"slices"
)

// A table holds functions and their counts. Entries lie in chunks that never
// move, so growth copies nothing, and an open-addressed index finds them. None
// of it holds pointers for the garbage collector to follow.
type table struct {
	width    int // words in a function
	capacity int
	size     int
	salt     uint64

	chunks     []chunk
	chunkShift int

	// A slot is 0, or an entry's number plus one with some bits of its hash above.
	slots      []uint32
	numberMask uint32
	warmed     uint32 // keeps the loads of warm from being optimised away
}

type chunk struct {
	words []uint64 // for each entry, its count and then its function
	notes []note
}

// A note is what an entry holds besides its count and function.
type note struct {
	phrases uint16 // lz76.BothWays
	level   uint8  // the entry stands for 2^level functions
	boards  uint8  // the leader boards that it is on
}

const (
	minCapacity = 256
	maxCapacity = 1 << 30
	noteBytes   = 4
	slotBytes   = 4
	chunkWords  = 1 << 14
)

// slotsFor keeps the index at most three quarters full.
func slotsFor(entries int) int { return entries + entries/3 + 1 }

// BytesEach is the memory that one function of that many words takes, its share of the index included.
func BytesEach(words int) float64 { return float64(8*(words+1)+noteBytes) + slotBytes*4.0/3 }

func newTable(width int, memory int64, salt uint64) table {
	capacity := int(min(max(float64(memory)/BytesEach(width), minCapacity), maxCapacity))
	t := table{
		width: width, capacity: capacity, salt: salt,
		chunkShift: bits.Len(uint(chunkWords/width)) - 1,
		numberMask: 1<<bits.Len(uint(capacity)) - 1,
	}
	t.reindex()
	return t
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// hash decides which functions are kept, so saved runs depend on it never changing.
func (t *table) hash(function []uint64) uint64 {
	h := t.salt
	for _, w := range function {
		h = mix(h ^ w)
	}
	return h
}

func (t *table) entry(e int) (count *uint64, function []uint64, n *note) {
	c, i := &t.chunks[e>>t.chunkShift], e&(1<<t.chunkShift-1)
	words := c.words[i*(t.width+1):][:t.width+1]
	return &words[0], words[1:], &c.notes[i]
}

func (t *table) home(hash uint64) int { return int(hash >> 32 * uint64(len(t.slots)) >> 32) }

// find returns the function's entry, or -1.
func (t *table) find(function []uint64, hash uint64) int {
	for i := t.home(hash); ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		slot := t.slots[i]
		if slot == 0 {
			return -1
		}
		if (slot^uint32(hash))&^t.numberMask == 0 {
			e := int(slot&t.numberMask) - 1
			if _, held, _ := t.entry(e); slices.Equal(held, function) {
				return e
			}
		}
	}
}

// insert adds a function that is not there to a table that is not full.
func (t *table) insert(function []uint64, hash, count uint64, n note) int {
	e := t.size
	if e>>t.chunkShift == len(t.chunks) {
		t.grow()
	}
	t.set(e, function, count, n)
	if t.size++; slotsFor(t.size) > len(t.slots) {
		t.reindex()
	} else {
		t.index(e, hash)
	}
	return e
}

// grow adds a quarter to the chunks. It allocates them together, since each growth of
// WebAssembly's memory may set off the browser's own garbage collector.
func (t *table) grow() {
	entries := min((1+len(t.chunks)/4)<<t.chunkShift, t.capacity-t.size)
	words := make([]uint64, entries*(t.width+1))
	for notes := range slices.Chunk(make([]note, entries), 1<<t.chunkShift) {
		t.chunks, words = append(t.chunks, chunk{words, notes}), words[len(notes)*(t.width+1):]
	}
}

func (t *table) set(e int, function []uint64, count uint64, n note) {
	itsCount, itsFunction, itsNote := t.entry(e)
	*itsCount, *itsNote = count, n
	for i := range itsFunction { // in WebAssembly copy is a call, and slower for a few words
		itsFunction[i] = function[i]
	}
}

func (t *table) index(e int, hash uint64) {
	i := t.home(hash)
	for t.slots[i] != 0 {
		if i++; i == len(t.slots) {
			i = 0
		}
	}
	t.slots[i] = uint32(hash)&^t.numberMask | uint32(e+1)
}

// reindex builds the index anew, in a larger one if need be. It grows fourfold to its final
// size, so the old one is given up while the chunks still leave room for both.
func (t *table) reindex() {
	slots := slotsFor(t.capacity)
	for slots/4 >= max(slotsFor(t.size), minCapacity) {
		slots /= 4
	}
	if slots > len(t.slots) {
		t.slots = make([]uint32, slots)
	} else {
		clear(t.slots)
	}
	var hashes [groupSize]uint64
	for first := 0; first < t.size; first += groupSize {
		group := hashes[:min(groupSize, t.size-first)]
		for i := range group {
			_, function, _ := t.entry(first + i)
			group[i] = t.hash(function)
		}
		t.warm(group)
		for i, hash := range group {
			t.index(first+i, hash)
		}
	}
}

// groupSize is how many slots are warmed together.
const groupSize = 64

// warm touches the slots of some hashes before any is needed. The index is far
// larger than the cache, and this lets the misses overlap.
func (t *table) warm(hashes []uint64) {
	var sum uint32
	for _, hash := range hashes {
		sum += t.slots[t.home(hash)]
	}
	t.warmed = sum
}

// filter keeps the entries for which keep, which may change them, is true. It renumbers them.
func (t *table) filter(keep func(count *uint64, function []uint64, n *note) bool) {
	kept := 0
	for e := range t.size {
		if count, function, n := t.entry(e); keep(count, function, n) {
			t.set(kept, function, *count, *n)
			kept++
		}
	}
	t.size = kept
	t.reindex()
}
