package tally

import "simbias/core/boolfn"

// A Finding is what a tally knows of one function.
type Finding struct {
	// Known is false if the function may have been drawn without being held. High is then all there is.
	Known bool
	// Count is that of its class, where classes are counted, and Size the number of functions that share it.
	Count, Size uint64
	// Low and High are 95% confidence limits on its probability.
	Low, High float64
	// Rank and LastRank are the places that it shares with others drawn as often, if it was drawn.
	Rank, LastRank uint64
	// Estimated says that those places are estimates.
	Estimated bool
}

// A watch counts one function beside the table, whatever its luck. It knows the
// function by its hash alone, which one in 2^64 others shares.
type watch struct {
	on          bool
	hash, count uint64
}

// Watch keeps the count of one function known from now on, if it is known now.
// It changes nothing else, and replaces an earlier watch.
func (t *Tally) Watch(function boolfn.Table) {
	if f := t.Find(function); f.Known {
		t.watch = watch{true, t.hash(t.keyOf(function)), f.Count}
	}
}

// Probability is the estimate from that many draws.
func (f Finding) Probability(draws uint64) float64 {
	return Function{Count: f.Count, Size: f.Size}.Probability(draws)
}

// Find looks a function up.
func (t *Tally) Find(function boolfn.Table) Finding {
	key := t.keyOf(function)
	hash := t.hash(key)
	_, fixing := t.split(key)
	f := Finding{Known: true, Size: t.classes.order / fixing}
	switch e := t.find(key, hash); {
	case e >= 0:
		count, _, _ := t.entry(e)
		f.Count = *count
	case t.watch.on && t.watch.hash == hash:
		f.Count, f.Estimated = t.watch.count, true
	case luck(hash) < t.level:
		return Finding{Size: f.Size, High: t.ceiling / float64(f.Size)}
	}
	if f.Count > 0 {
		t.place(&f, f.Count*fixing)
	}
	low, high := Interval(f.Count, t.draws)
	f.Low, f.High = low/float64(f.Size), high/float64(f.Size)
	return f
}

func (t *Tally) place(f *Finding, score uint64) {
	f.Rank = 1
	for b := countBin(score); b < len(t.digest.bins); b++ {
		bin := t.digest.bins[b]
		f.LastRank += bin.functions
		f.Estimated = f.Estimated || bin.variance() > 0
		if b > countBin(score) {
			f.Rank += bin.functions
		}
	}
	f.LastRank = max(f.Rank, f.LastRank)
	if top := t.leaders(); !f.Estimated && f.LastRank <= top[len(top)-1].lastRank {
		// A bin may hold several scores, which the board tells apart.
		for _, l := range top {
			if l.score > score {
				f.Rank = l.lastRank + 1
			} else if l.score == score {
				f.LastRank = l.lastRank
			}
		}
	}
}
