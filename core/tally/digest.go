package tally

import (
	"math/bits"

	"simbias/core/boolfn"
)

// A digest is kept up to date with each draw, so that a snapshot never has to
// read the table. All of it is a function of what the table holds, whatever the
// order in which that came, so it can be rebuilt after a join or from a file.
type digest struct {
	// bins holds the functions by countBin of their score, and entries all functions or classes.
	bins    []bin
	entries bin
	top     board
	// byPhrases and byOnes hold the most frequent functions of each LZ complexity and each number of ones.
	byPhrases, byOnes []board
	// picks[phrases][rung] is a function picked by hash among those whose count reaches that rung.
	picks [][]pick
}

// A bin estimates a number of functions, with the variance of that estimate.
type bin struct {
	functions uint64
	once      uint64 // of them, those whose entry was drawn once
	// The variance is a whole number of 128 bits, so that it is the same in any order of sums.
	high, low uint64
}

func (b bin) variance() float64 { return float64(b.high)*0x1p64 + float64(b.low) }

// share returns what an entry of that level adds to a bin, if it has that size and count.
func share(level uint8, size, count uint64) bin {
	b := bin{functions: size << level}
	if count == 1 {
		b.once = b.functions
	}
	if level > 0 {
		b.high, b.low = bits.Mul64(b.functions, b.functions-size)
	}
	return b
}

func (b *bin) add(part bin) {
	b.functions, b.once = b.functions+part.functions, b.once+part.once
	b.low, b.high = b.low+part.low, b.high+part.high
	if b.low < part.low {
		b.high++
	}
}

func (b *bin) remove(part bin) {
	if b.low < part.low {
		b.high--
	}
	b.functions, b.once = b.functions-part.functions, b.once-part.once
	b.low, b.high = b.low-part.low, b.high-part.high
}

type pick struct {
	lot   uint64
	entry int
}

// The boards: their sizes, and their bits in note.boards.
const (
	topSize, phrasesSize, onesSize = 400, 3, 1
	onTop, onPhrases, onOnes       = 1, 2, 4
)

// coarsen numbers counts as floating point does: one by one up to 2^(precision+1),
// and then with 2^precision numbers to each doubling.
func coarsen(count uint64, precision int) int {
	shift := max(0, bits.Len64(count)-precision-1)
	return shift<<precision + int(count>>shift)
}

// Counts below 2,048 have a bin each, and larger ones share with those within 0.1%.
const binPrecision = 10

func countBin(count uint64) int { return coarsen(count, binPrecision) }

// leastCount is the smallest count in the bin.
func leastCount(bin int) uint64 {
	shift := max(0, bin>>binPrecision-1)
	return uint64(bin-shift<<binPrecision) << shift
}

// rung is 1 for a count of 1, and rises four times as the count doubles.
func rung(count uint64) int { return coarsen(count, 2) }

func (t *Tally) redigest() {
	t.digest = digest{byPhrases: make([]board, len(t.phrases)), byOnes: make([]board, len(t.ones)), picks: make([][]pick, len(t.phrases))}
	for e := range t.size {
		count, function, n := t.entry(e)
		n.boards = 0
		t.raise(e, t.hash(function), function, 0, *count, n)
	}
}

// raise takes note that an entry's count has risen from before, which is 0 for a new one.
func (t *Tally) raise(e int, hash uint64, key []uint64, before, count uint64, n *note) {
	function, fixing := t.split(key)
	d, s, ones := &t.digest, standing{count * fixing, hash, e}, boolfn.CountOnes(function)
	if from, to := countBin(before*fixing), countBin(s.score); from != to {
		if to >= len(d.bins) {
			d.bins = append(d.bins, make([]bin, to+1-len(d.bins))...)
		}
		size := t.classes.order / fixing
		d.bins[to].add(share(n.level, size, count))
		if before > 0 {
			d.bins[from].remove(share(n.level, size, before))
		} else {
			d.entries.add(share(n.level, 1, 0))
		}
		for r := rung(before * fixing); r < rung(s.score); r++ {
			candidate, picks := pick{mix(s.hash + uint64(r)), s.entry}, d.picks[n.phrases]
			if r == len(picks) {
				d.picks[n.phrases] = append(picks, candidate)
			} else if candidate.lot < picks[r].lot {
				picks[r] = candidate
			}
		}
	}
	if n.boards&onTop == 0 && d.top.within(s, topSize) {
		d.top.challenge(t, s, topSize, onTop)
	}
	if b := &d.byPhrases[n.phrases]; n.boards&onPhrases == 0 && b.within(s, phrasesSize) {
		b.challenge(t, s, phrasesSize, onPhrases)
	}
	if b := &d.byOnes[ones]; n.boards&onOnes == 0 && b.within(s, onesSize) {
		b.challenge(t, s, onesSize, onOnes)
	}
}

// A standing orders entries by score, and those with equal scores by hash.
type standing struct {
	score, hash uint64
	entry       int
}

func (t *Tally) score(e int) uint64 {
	count, key, _ := t.entry(e)
	_, fixing := t.split(key)
	return *count * fixing
}

func (s standing) below(other standing) bool {
	return s.score < other.score || s.score == other.score && s.hash < other.hash
}

// A board holds the entries that stand highest, as a heap with the lowest first. Its
// counts may lag behind the table's: they are brought up to date when challenged.
type board []standing

// within reports whether s may belong on a board of that size.
func (b board) within(s standing, size int) bool { return len(b) < size || b[0].below(s) }

// challenge puts s, which is not on the board, on it if it belongs there.
func (b *board) challenge(t *Tally, s standing, size int, bit uint8) {
	_, _, challenger := t.entry(s.entry)
	if len(*b) < size {
		challenger.boards |= bit
		if *b = append(*b, s); len(*b) == size {
			for i := size / 2; i >= 0; i-- {
				b.sink(i)
			}
		}
		return
	}
	for lowest := &(*b)[0]; lowest.below(s); b.sink(0) {
		score := t.score(lowest.entry)
		if lowest.score == score {
			_, _, n := t.entry(lowest.entry)
			n.boards &^= bit
			challenger.boards |= bit
			*lowest = s
			b.sink(0)
			return
		}
		lowest.score = score
	}
}

func (b board) sink(i int) {
	for child := 2*i + 1; child < len(b); i, child = child, 2*child+1 {
		if child+1 < len(b) && b[child+1].below(b[child]) {
			child++
		}
		if !b[child].below(b[i]) {
			return
		}
		b[i], b[child] = b[child], b[i]
	}
}
