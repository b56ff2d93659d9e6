package tally

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
)

// All yields every function or class that is held, the most probable first, with the number that it stands for.
// It sorts a slice of the table at a time, and so needs next to no memory.
func (t *Tally) All() iter.Seq2[Function, uint64] {
	const mostSorted = 1 << 17
	return func(yield func(Function, uint64) bool) {
		emit := func(e int) bool {
			_, _, n := t.entry(e)
			return yield(t.function(e), 1<<n.level)
		}
		inBin := make([]int, len(t.digest.bins))
		for e := range t.size {
			inBin[countBin(t.score(e))]++
		}
		var slice []standing
		for high := len(inBin) - 1; high >= 0; {
			low, entries := high, inBin[high]
			for low > 0 && entries+inBin[low-1] <= mostSorted {
				low--
				entries += inBin[low]
			}
			slice = slice[:0]
			for e := range t.size {
				switch bin := countBin(t.score(e)); {
				case bin < low || bin > high:
				case entries <= mostSorted:
					slice = append(slice, standing{entry: e})
				case !emit(e): // one crowded bin, whose entries tie
					return
				}
			}
			for _, s := range t.ordered(slice) {
				if !emit(s.entry) {
					return
				}
			}
			high = low - 1
		}
	}
}

// Rows are counts that were made elsewhere.
type Rows struct {
	// Words has the strings end to end, each padded with zeros to whole words.
	Words []uint64
	Rows  []Row
}

// A Row says that its string came up Count times, and stands for 2^Level such strings. Size is that of its class, if any.
type Row struct {
	Count, Size uint64
	Level       uint8
	Line        int // for errors
}

// A Listing is rows with the slow part of counting them done. Workers make them.
type Listing struct {
	Batch
	rows            []Row
	ones, byPhrases []uint64
}

// NewListing fails if a row's size is not that of its class.
func (s Space) NewListing(rows Rows) (Listing, error) {
	// A class does not say which of its members came up, so a few that are picked at random share its count.
	const membersPicked = 8
	l := Listing{s.NewBatch(rows.Words), rows.Rows, make([]uint64, s.Length+1), make([]uint64, 2*s.Length+1)}
	width := boolfn.WordsFor(s.Length)
	for i, row := range rows.Rows {
		function, left := rows.Words[i*width:][:width], row.Count<<row.Level
		if !s.ByClass() {
			l.ones[boolfn.CountOnes(function)] += left
			l.byPhrases[l.phrases[i]] += left
			continue
		}
		if size := s.Group.Order() / l.functions[i*(width+1)+width]; size != row.Size {
			return l, fmt.Errorf("line %d: the size is %d, but the class of this function has %d members", row.Line, row.Size, size)
		}
		each := (left + membersPicked - 1) / membersPicked
		for member := range s.Group.Members(boolfn.FromWords(function, s.Length), uint64(row.Line)) {
			l.ones[boolfn.CountOnes(member)] += min(each, left)
			l.byPhrases[lz76.BothWays(member, s.Length)] += min(each, left)
			if left -= min(each, left); left == 0 {
				break
			}
		}
	}
	l.drawn = nil
	return l, nil
}

func (t *Tally) addHistograms(l Listing) {
	for i, draws := range l.ones {
		t.ones[i] += draws
	}
	for i, draws := range l.byPhrases {
		t.phrases[i] += draws
	}
}

// AddListing counts rows of level 0 as if they were so many draws.
func (t *Tally) AddListing(l Listing) {
	t.addHistograms(l)
	for i, row := range l.rows {
		key := l.functions[i*t.width:][:t.width]
		t.add(key, t.hash(key), l.phrases[i], row.Count)
	}
}

// ErrFull says that a sample does not fit in the table.
var ErrFull = errors.New("the table is full")

// Restore takes in rows of a sample that another tally has thinned, out of that many draws if
// that is not 0. The luck that chose them is lost, so they cannot be thinned again, and the
// tally can be neither saved nor joined.
func (t *Tally) Restore(l Listing, draws uint64) error {
	t.addHistograms(l)
	for i, row := range l.rows {
		key := l.functions[i*t.width:][:t.width]
		hash := t.hash(key)
		e := t.find(key, hash)
		if e < 0 && t.size == t.capacity {
			return ErrFull
		} else if e < 0 {
			e = t.insert(key, hash, 0, note{phrases: l.phrases[i], level: row.Level})
		}
		count, _, n := t.entry(e)
		*count += row.Count
		t.raise(e, hash, key, *count-row.Count, *count, n)
		if t.draws = cmp.Or(draws, t.draws+row.Count<<row.Level); row.Level > 0 {
			t.level, t.thinnedCount = maxLuck+1, max(t.thinnedCount, *count) // no luck reaches this level
		}
	}
	if !t.Exact() {
		t.watch.on = false
		_, t.ceiling = Interval(min(t.thinnedCount, t.draws), t.draws)
	}
	return nil
}
