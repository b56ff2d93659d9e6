package tally

import "simbias/core/boolfn"

// A Finding is what a tally knows of one function.
type Finding struct {
	// Known is false if the function may have been drawn without being held. High is then all there is.
	Known bool
	Count uint64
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
		t.watch = watch{true, t.hash(function.Words()), f.Count}
	}
}

// Find looks a function up.
func (t *Tally) Find(function boolfn.Table) Finding {
	hash := t.hash(function.Words())
	f := Finding{Known: true}
	switch e := t.find(function.Words(), hash); {
	case e >= 0:
		count, _, _ := t.entry(e)
		f.Count = *count
	case t.watch.on && t.watch.hash == hash:
		f.Count, f.Estimated = t.watch.count, true
	case luck(hash) < t.level:
		return Finding{High: t.ceiling}
	}
	if f.Count > 0 {
		t.place(&f)
	}
	f.Low, f.High = Interval(f.Count, t.draws)
	return f
}

func (t *Tally) place(f *Finding) {
	f.Rank = 1
	for b := countBin(f.Count); b < len(t.digest.bins); b++ {
		bin := t.digest.bins[b]
		f.LastRank += bin.functions
		f.Estimated = f.Estimated || bin.variance > 0
		if b > countBin(f.Count) {
			f.Rank += bin.functions
		}
	}
	f.LastRank = max(f.Rank, f.LastRank)
	if top := t.ordered(t.digest.top); !f.Estimated && f.LastRank <= uint64(len(top)) {
		// A bin may hold several counts, which the board tells apart.
		for top[f.Rank-1].count > f.Count {
			f.Rank++
		}
		for top[f.LastRank-1].count < f.Count {
			f.LastRank--
		}
	}
}
