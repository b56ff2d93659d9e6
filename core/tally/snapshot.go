package tally

import (
	"cmp"
	"math"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
)

// A Snapshot sums up a tally. It shares no memory with it, and takes a time that
// does not grow with the number of functions.
type Snapshot struct {
	Draws uint64
	Exact bool
	// Ceiling is an upper confidence limit on the probability of any function that was drawn but not kept.
	Ceiling float64
	// Ranks is the count against the rank: every rank to 100, then ranks 4% apart and
	// the ends of the last steps. Its last rank is the number of distinct functions.
	Ranks []Rank
	// Ones holds the draws by number of ones, and Phrases by lz76.BothWays.
	Ones, Phrases []uint64

	// Order is that of the group if classes were counted, and otherwise 0. Classes is then how many came up.
	Order        uint64  `json:",omitempty"`
	Classes      uint64  `json:",omitempty"`
	ClassesError float64 `json:",omitempty"`
}

// Probability is the estimate for a function with that score.
func (s Snapshot) Probability(score uint64) float64 {
	return float64(score) / (float64(max(1, s.Draws)) * float64(max(1, s.Order)))
}

// Once reports whether the function at that rank, or its class, was drawn only once.
func (s Snapshot) Once(r Rank) bool { return r.ClassOnce || r.Count == 1 }

// A Rank says that the function at that place was drawn Count times, or that its class has
// that score. Beyond the functions that Top lists, a count above 2,048 is rounded down by at most 0.1%.
type Rank struct {
	Rank, Count uint64
	// Error is the standard error of Rank, and 0 where no estimate enters it.
	Error     float64
	ClassOnce bool `json:",omitempty"`
}

// Distinct returns the number of distinct functions drawn, and its standard error.
func (s Snapshot) Distinct() (functions uint64, standardError float64) {
	if len(s.Ranks) == 0 {
		return 0, 0
	}
	last := s.Ranks[len(s.Ranks)-1]
	return last.Rank, last.Error
}

// Snapshot sums up the tally as it is now.
func (t *Tally) Snapshot() Snapshot {
	used := len(t.phrases)
	for used > 0 && t.phrases[used-1] == 0 {
		used--
	}
	s := Snapshot{Draws: t.draws, Exact: t.Exact(), Ceiling: t.ceiling, Ranks: t.ranks(), Ones: slices.Clone(t.ones), Phrases: slices.Clone(t.phrases[:used])}
	if t.byClass() {
		s.Order, s.Classes, s.ClassesError = t.classes.order, t.digest.entries.functions, math.Sqrt(t.digest.entries.variance())
	}
	return s
}

func (t *Tally) ranks() []Rank {
	const (
		everyRank = 100
		lastSteps = 8
	)
	var (
		ranks    []Rank
		above    uint64
		variance float64
		next     = uint64(1)
	)
	top := t.leaders()
	for b, bin := range slices.Backward(t.digest.bins) {
		if bin.functions == 0 {
			continue
		}
		variance += bin.variance()
		count, last := leastCount(b), above+bin.functions
		at := func(rank uint64) Rank {
			return Rank{rank, count, math.Sqrt(variance), t.byClass() && rank > last-bin.once}
		}
		if count <= lastSteps {
			next = above + 1
		}
		for next <= last {
			r := at(next)
			for len(top) > 0 && top[0].lastRank < next {
				top = top[1:]
			}
			if variance == 0 && len(top) > 0 {
				r.Count = top[0].score
			}
			ranks = append(ranks, r)
			if next++; next > everyRank {
				next += next / 25
			}
			if r.Rank < last && (count <= lastSteps || t.isLast(b)) {
				next = min(next, last)
			}
		}
		if above = last; t.isLast(b) && ranks[len(ranks)-1].Rank < last {
			ranks = append(ranks, at(last))
		}
	}
	return ranks
}

// isLast reports whether no function lies in a lower bin.
func (t *Tally) isLast(b int) bool {
	return !slices.ContainsFunc(t.digest.bins[:b], func(lower bin) bool { return lower.functions > 0 })
}

// A leader is one of the entries that stand highest, with the last of the ranks that it takes.
type leader struct{ score, lastRank uint64 }

func (t *Tally) leaders() (leaders []leader) {
	var rank uint64
	for _, s := range t.ordered(t.digest.top) {
		_, key, _ := t.entry(s.entry)
		_, fixing := t.split(key)
		rank += t.classes.order / fixing
		leaders = append(leaders, leader{s.score, rank})
	}
	return leaders
}

// A Function is one that was drawn, or the representative of a class that was.
type Function struct {
	Table boolfn.Table
	Count uint64
	LZ    float64
	// Size is the number of functions that share the count: 1, or the members of the class.
	Size uint64
}

// Probability is the estimate for the function, or for each member of its class, from that many draws.
func (f Function) Probability(draws uint64) float64 {
	return float64(f.Count) / (float64(max(1, draws)) * float64(f.Size))
}

func (t *Tally) function(e int) Function {
	count, key, n := t.entry(e)
	words, fixing := t.split(key)
	return Function{boolfn.FromWords(words, t.length), *count, lz76.Scale(int(n.phrases), t.length), t.classes.order / fixing}
}

// ordered returns the distinct entries as they stand now, the highest first.
func (t *Tally) ordered(entries []standing) []standing {
	now := make([]standing, len(entries))
	for i, s := range entries {
		_, function, _ := t.entry(s.entry)
		now[i] = standing{t.score(s.entry), t.hash(function), s.entry}
	}
	slices.SortFunc(now, func(a, b standing) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.hash, a.hash)) })
	return slices.Compact(now)
}

func (t *Tally) functions(entries []standing) []Function {
	functions := make([]Function, len(entries))
	for i, s := range entries {
		functions[i] = t.function(s.entry)
	}
	return functions
}

// Top returns up to n of the most frequent functions, and at most 400, in order.
func (t *Tally) Top(n int) []Function {
	top := t.ordered(t.digest.top)
	return t.functions(top[:min(n, len(top))])
}

// Peaks returns the most frequent function of each LZ complexity, the simplest first.
func (t *Tally) Peaks() []Function { return t.functions(t.peaks()) }

func (t *Tally) peaks() []standing {
	var peaks []standing
	for _, b := range t.digest.byPhrases {
		if len(b) > 0 {
			peaks = append(peaks, t.ordered(b)[0])
		}
	}
	return peaks
}

// Scatter returns functions that show the whole cloud of count against complexity, the most
// frequent first. Beside all the Peaks there are up to n others: the most frequent overall, of
// each complexity and of each number of ones, and some picked by hash at each complexity and count.
func (t *Tally) Scatter(n int) []Function {
	d := &t.digest
	others := slices.Concat(d.top, slices.Concat(d.byPhrases...), slices.Concat(d.byOnes...))
	for _, picks := range d.picks {
		for _, p := range picks {
			others = append(others, standing{entry: p.entry})
		}
	}
	others = t.ordered(others)
	if head := n / 4; len(others) > n {
		slices.SortFunc(others[head:], func(a, b standing) int { return cmp.Compare(mix(a.hash), mix(b.hash)) })
		others = others[:n]
	}
	return t.functions(t.ordered(append(others, t.peaks()...)))
}
