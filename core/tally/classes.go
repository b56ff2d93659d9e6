package tally

import (
	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/symmetry"
)

// MaxScore limits the draws times the group's order, so that no score or rank overflows.
const MaxScore = 1 << 62

// classes is what a tally knows of its group. Where functions are counted, that has one move.
type classes struct {
	symmetry.Group
	order uint64
	// The key of the function last asked about is kept, as every view asks again.
	asked boolfn.Table
	key   []uint64
}

func (t *Tally) byClass() bool { return t.classes.Inputs > 0 }

// split returns the truth table of an entry's key, and the number of moves that fix it.
func (t *Tally) split(key []uint64) (function []uint64, fixing uint64) {
	if !t.byClass() {
		return key, 1
	}
	return key[:len(key)-1], key[len(key)-1]
}

// keyOf returns what the table holds for a function.
func (t *Tally) keyOf(f boolfn.Table) []uint64 {
	if !t.byClass() {
		return f.Words()
	}
	if c := &t.classes; !f.Equal(c.asked) {
		c.asked, c.key = f, make([]uint64, t.width)
		copy(c.key, f.Words())
		c.key[t.width-1] = c.NewSearch().Represent(c.key[:t.width-1])
	}
	return t.classes.key
}

// NewBatch is the package's NewBatch, for any space.
func (s Space) NewBatch(words []uint64) Batch {
	if !s.ByClass() {
		return plainBatch(s.Length, words)
	}
	width, search := boolfn.WordsFor(s.Length), s.Group.NewSearch()
	draws := len(words) / width
	b := Batch{make([]uint64, draws*(width+1)), make([]uint16, draws), make([]member, draws)}
	for i := range draws {
		function, key := words[i*width:][:width], b.functions[i*(width+1):][:width+1]
		b.drawn[i] = member{uint16(boolfn.CountOnes(function)), uint16(lz76.BothWays(function, s.Length))}
		copy(key, function)
		key[width] = search.Represent(key[:width])
		b.phrases[i] = uint16(lz76.BothWays(key[:width], s.Length))
	}
	return b
}
