package tally

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"simbias/core/boolfn"
)

const plenty = 1 << 30

// zipfDraws imitates a prior on 7 inputs: two constants, a Zipf curve, and a majority that never repeats.
func zipfDraws(n int, seed uint64) Batch {
	r := rand.New(rand.NewPCG(seed, 0))
	words := make([]uint64, 0, 2*n)
	for range n {
		switch u := r.Float64(); {
		case u < 0.2:
			fill := -(r.Uint64() & 1)
			words = append(words, fill, fill)
		default:
			rank := uint64(math.Exp(r.Float64() * 42))
			words = append(words, mix(rank)>>(rank%64), mix(^rank)<<(rank%61))
		}
	}
	return NewBatch(7, words)
}

func (b Batch) slice(from, to int) Batch {
	return Batch{functions: b.functions[2*from : 2*to], phrases: b.phrases[from:to]}
}

func tallyOf(b Batch, memory int64, seed uint64) *Tally {
	t := New(7, memory, seed)
	t.Add(b)
	return t
}

// truth is the naive twin.
type truth struct {
	counts map[[2]uint64]uint64
	sorted []uint64
}

func truthOf(b Batch) truth {
	counts := map[[2]uint64]uint64{}
	for words := range slices.Chunk(b.functions, 2) {
		counts[[2]uint64(words)]++
	}
	return truth{counts, slices.SortedFunc(maps.Values(counts), func(a, b uint64) int { return cmp.Compare(b, a) })}
}

func (t truth) count(f boolfn.Table) uint64 { return t.counts[[2]uint64(f.Words())] }

// reaching is the number of functions drawn at least that often.
func (t truth) reaching(count uint64) int {
	n, _ := slices.BinarySearchFunc(t.sorted, count-1, func(a, b uint64) int { return cmp.Compare(b, a) })
	return n
}

// shown is everything that can be read of a tally without naming a function.
func shown(t *Tally) []any { return []any{t.Snapshot(), t.Top(1000), t.Peaks(), t.Scatter(1500)} }

func TestExactCounts(t *testing.T) {
	draws := zipfDraws(200_000, 1)
	tally, want := tallyOf(draws, plenty, 1), truthOf(draws)
	s := tally.Snapshot()
	if distinct, standardError := s.Distinct(); !s.Exact || distinct != uint64(len(want.sorted)) || standardError != 0 {
		t.Fatalf("%d ± %g distinct, want exactly %d", distinct, standardError, len(want.sorted))
	}
	for i, r := range s.Ranks {
		if r.Count != want.sorted[r.Rank-1] || i > 0 && r.Rank <= s.Ranks[i-1].Rank {
			t.Fatalf("%+v: want count %d", r, want.sorted[r.Rank-1])
		}
	}
	for i, f := range tally.Top(400) {
		if f.Count != want.sorted[i] || f.Count != want.count(f.Table) {
			t.Fatalf("top %d has count %d", i, f.Count)
		}
	}
	for _, f := range tally.Scatter(1000) {
		got := tally.Find(f.Table)
		if got.Count != want.count(f.Table) || got.Rank != uint64(want.reaching(f.Count+1)+1) || got.LastRank != uint64(want.reaching(f.Count)) || got.Estimated {
			t.Fatalf("%s: %+v", f.Table, got)
		}
	}
	if got := tally.Find(boolfn.Random(7, 1)); !got.Known || got.Count != 0 || math.Abs(got.High*200_000-2.9957) > 1e-3 {
		t.Errorf("a function never drawn: %+v", got)
	}
}

func TestScatterKeepsTheUpperEdge(t *testing.T) {
	draws := zipfDraws(100_000, 2)
	want, counts := map[float64]uint64{}, truthOf(draws).counts
	for i, phrases := range draws.phrases {
		lz := 3.5 * float64(phrases)
		want[lz] = max(want[lz], counts[[2]uint64(draws.functions[2*i:])])
	}
	got := map[float64]uint64{}
	for _, f := range tallyOf(draws, plenty, 1).Scatter(20) {
		got[f.LZ] = max(got[f.LZ], f.Count)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBatchesAndSnapshotsChangeNothing(t *testing.T) {
	draws := zipfDraws(50_000, 3)
	for _, memory := range []int64{plenty, 50_000} {
		pieces := New(7, memory, 1)
		for from := 0; from < 50_000; from += 1 + from/3 {
			pieces.Add(draws.slice(from, min(50_000, from+1+from/3)))
			shown(pieces)
		}
		want := shown(tallyOf(draws, memory, 1))
		if !reflect.DeepEqual(shown(pieces), want) {
			t.Errorf("memory %d: batches matter", memory)
		}
		if pieces.redigest(); !reflect.DeepEqual(shown(pieces), want) {
			t.Errorf("memory %d: the digest differs once rebuilt", memory)
		}
	}
}

func joined(draws Batch, shards int, memory int64, seed uint64) *Tally {
	size := len(draws.phrases) / shards
	sum := New(7, memory, seed)
	for i := range shards {
		from := (shards - 1 - i) * size
		sum.Join(tallyOf(draws.slice(from, from+size), memory, seed))
	}
	return sum
}

func TestJoinEqualsOneRunWhileExact(t *testing.T) {
	draws := zipfDraws(60_000, 4)
	if !reflect.DeepEqual(shown(joined(draws, 5, plenty, 1)), shown(tallyOf(draws, plenty, 1))) {
		t.Error("they differ")
	}
}

// Over many hashes, estimates must centre on the truth and scatter as their standard errors say.
func TestEstimatesAreUnbiasedWithHonestErrors(t *testing.T) {
	const memory, seeds = 1 << 16, 40
	draws := zipfDraws(120_000, 5)
	want, exact := truthOf(draws), tallyOf(draws, plenty, 0).Snapshot()
	for _, shards := range []int{1, 4, 100} {
		counts := []uint64{1, 2, 3, 5, 10}
		sums, variances, squares := make([]float64, len(counts)), make([]float64, len(counts)), make([]float64, len(counts))
		for seed := range uint64(seeds) {
			tally := tallyOf(draws.slice(0, 0), memory, seed)
			if shards == 1 {
				tally.Add(draws)
			} else {
				tally = joined(draws, shards, memory, seed)
			}
			s := tally.Snapshot()
			if s.Exact || tally.size > tally.capacity || !slices.Equal(s.Ones, exact.Ones) || !slices.Equal(s.Phrases, exact.Phrases) {
				t.Fatalf("%d shards: the totals are off", shards)
			}
			for i, f := range tally.Scatter(300) {
				if f.Count != want.count(f.Table) || i < 3 && f.Count != want.sorted[i] {
					t.Fatalf("%d shards: function %d has count %d, want %d", shards, i, f.Count, want.count(f.Table))
				}
			}
			for i, count := range counts {
				off := -float64(want.reaching(count))
				for _, bin := range tally.digest.bins[count:] {
					off, variances[i] = off+float64(bin.functions), variances[i]+bin.variance()
				}
				sums[i], squares[i] = sums[i]+off, squares[i]+off*off
			}
		}
		for i, count := range counts {
			bias, spread := sums[i]/math.Sqrt(variances[i]), math.Sqrt(squares[i]/variances[i])
			t.Logf("%d shards, count %d: %.1f%% error, bias %.1f standard errors, spread %.2f of that stated",
				shards, count, 100*math.Sqrt(squares[i]/seeds)/float64(want.reaching(count)), bias, spread)
			if math.Abs(bias) > 4 || spread < 0.55 || spread > 1.45 { // both four standard errors
				t.Errorf("%d shards, count %d: bias %.1f, spread %.2f", shards, count, bias, spread)
			}
		}
	}
}

func TestFunctionsNotHeldAreNeverCalledUndrawn(t *testing.T) {
	draws := zipfDraws(100_000, 6)
	tally, unknown := tallyOf(draws, 1<<16, 1), 0
	for words, count := range truthOf(draws).counts {
		got := tally.Find(boolfn.FromWords(words[:], 128))
		if got.Known && got.Count != count || !got.Known && got.High < float64(count)/100_000 {
			t.Fatalf("drawn %d times: %+v", count, got)
		}
		if !got.Known {
			unknown++
		}
	}
	if unknown == 0 {
		t.Error("every function is held")
	}
}

func TestWatchedFunctionIsAlwaysKnown(t *testing.T) {
	draws := zipfDraws(40_000, 9)
	want, plain := truthOf(draws), tallyOf(draws, 0, 1)
	for _, f := range tallyOf(draws, plenty, 1).Scatter(40) {
		halves := [2]*Tally{New(7, 0, 1), New(7, 0, 1)}
		for i, half := range halves {
			half.Watch(f.Table)
			half.Add(draws.slice(20_000*i, 20_000*(i+1)))
		}
		halves[0].Join(reread(t, halves[1], 0))
		if got := halves[0].Find(f.Table); !got.Known || got.Count != want.count(f.Table) {
			t.Fatalf("drawn %d times: %+v", f.Count, got)
		}
		known := plain.Find(f.Table).Known
		if plain.Watch(f.Table); plain.Find(f.Table).Known != known {
			t.Fatal("a watch that began too late claims a count")
		}
	}
}

func TestMemoryStaysWithinItsCap(t *testing.T) {
	const memory, slack = 4 << 20, 1 << 20
	draws := zipfDraws(500_000, 7)
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := live()
	tally := tallyOf(draws, memory, 1)
	if used := live() - before; tally.Exact() || used > memory+slack {
		t.Errorf("%d bytes used, exact %v", used, tally.Exact())
	}
	runtime.KeepAlive(draws)
}

func TestCountsPassThirtyTwoBits(t *testing.T) {
	draws := zipfDraws(100, 8)
	tally := tallyOf(draws, plenty, 1)
	for range 36 {
		tally.Join(reread(t, tally, plenty))
	}
	if want := truthOf(draws).sorted[0] << 36; tally.Top(1)[0].Count != want || tally.Snapshot().Ranks[0].Count != want || tally.Draws() != 100<<36 {
		t.Errorf("top count %d, want %d", tally.Top(1)[0].Count, want)
	}
}

func TestInterval(t *testing.T) {
	// Newcombe (1998) gives Wilson's interval for 81 of 263.
	if low, high := Interval(81, 263); math.Abs(low-0.2553) > 1e-4 || math.Abs(high-0.3662) > 1e-4 {
		t.Errorf("%g to %g", low, high)
	}
}

// BenchmarkMerge counts draws into a table that outgrows the cache, its growth and one thinning included.
func BenchmarkMerge(b *testing.B) {
	const draws, memory = 4_000_000, 64 << 20
	batch := zipfDraws(draws, 1)
	for b.Loop() {
		tallyOf(batch, memory, 1)
	}
	b.ReportMetric(draws*float64(b.N)/b.Elapsed().Seconds(), "draws/s")
}

func BenchmarkSnapshot(b *testing.B) {
	tally := tallyOf(zipfDraws(2_000_000, 1), plenty, 1)
	for b.Loop() {
		shown(tally)
	}
}
