package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/internal/job"
)

// A move that is no symmetry would show as a function whose plain count is far from its class's estimate.
func TestClassEstimatesAgreeWithPlainCounts(t *testing.T) {
	const draws = 30_000
	for _, network := range []string{
		"shape=3,8,1&sigma-b=0.5", "shape=3,8,1&sigma-b=0", "shape=3,2,2,1&sigma-b=0&inputs=pm1", "shape=3,4,1&activation=sign&sigma-b=0",
		"shape=3,4,4,1&norm=layer&residual=on&dist=uniform&sigma-b=0.3", "net=transformer&shape=3,4,1&sigma-b=0.1", "net=table&shape=3,1&sigma-b=0",
	} {
		byClass := finished(t, fmt.Sprintf("%s&draws=%d&symmetry=on", network, draws), 2)
		plain := finished(t, fmt.Sprintf("%s&draws=%d&seed=2", network, draws), 2)
		total := 0.0
		for word := range uint64(256) {
			f := boolfn.FromWords([]uint64{word}, 8)
			got, want := byClass.main.tally.Find(f).Probability(draws), plain.main.tally.Find(f).Probability(draws)
			if total += got; math.Abs(got-want) > 5*math.Sqrt(2*max(got, want)/draws) {
				t.Errorf("%s: %s has %g by class, and %g plainly", network, f, got, want)
			}
		}
		if math.Abs(total-1) > 1e-9 {
			t.Errorf("%s: the probabilities add up to %g", network, total)
		}
	}
}

func TestClassesAreThePlainCountsSorted(t *testing.T) {
	const query = "shape=5,6,1&sigma-b=0.3&draws=20000"
	byClass, plain := finished(t, query+"&symmetry=on", 2), resultOf(t, query)
	got := byClass.Result().(result)
	if !reflect.DeepEqual(got.Ones, plain.Ones) || !reflect.DeepEqual(got.LZ, plain.LZ) {
		t.Error("the histograms are not those of the draws")
	}

	// The plain twin keeps a map of classes, and lists the probability of every member.
	counts, sizes := map[string]uint64{}, map[string]uint64{}
	for steps := mustNew(t, query); !steps.main.finished(); {
		out, _ := drawn(drawInput{order: order{steps.main.prior, steps.main.draws(), steps.main.draws() + 1}}, nil)
		steps.main.tally.Add(out.batch)
		class := byClass.main.counted.Group.ClassOf(out.last)
		counts[class.Representative.String()]++
		sizes[class.Representative.String()] = class.Size
	}
	var ranked []float64
	for class, count := range counts {
		ranked = append(ranked, slices.Repeat([]float64{float64(count) / float64(20000*sizes[class])}, int(sizes[class]))...)
	}
	slices.Sort(ranked)
	slices.Reverse(ranked)
	if *got.Classes != uint64(len(counts)) || got.Distinct != uint64(len(ranked)) {
		t.Fatalf("%d classes of %d functions, want %d of %d", *got.Classes, got.Distinct, len(counts), len(ranked))
	}
	for _, r := range got.Rank {
		if math.Abs(r.Probability/ranked[r.Rank-1]-1) > 1e-12 {
			t.Fatalf("rank %d has %g, want %g", r.Rank, r.Probability, ranked[r.Rank-1])
		}
	}
	rank := uint64(0)
	for _, class := range got.Top {
		if class.Count != counts[class.Function] || class.Size != sizes[class.Function] || class.Probability != ranked[rank] {
			t.Fatalf("%+v at rank %d", class, rank+1)
		}
		rank += class.Size
	}
}

func mustNew(t *testing.T, query string) *run {
	t.Helper()
	r, err := experimenttest.New(Spec, query, env)
	if err != nil {
		t.Fatal(err)
	}
	return r.(*run)
}

func TestAMillionDrawsByClassMeetTheReferenceRanks(t *testing.T) {
	var cases []struct {
		Flags struct{ Preset string }
		Ranks []rankEntry
	}
	text, err := os.ReadFile("testdata/ranks.json")
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) == 0 {
		t.Fatal("no reference", err)
	}
	for _, c := range cases {
		got := resultOf(t, "symmetry=on&draws=1e6&preset="+c.Flags.Preset).Rank
		for _, want := range c.Ranks {
			at := got[slices.IndexFunc(got, func(r rankEntry) bool { return r.Rank >= want.Rank })]
			if math.Abs(at.Probability/want.Probability-1) > 0.25 {
				t.Errorf("rank %d has %g, want %g", at.Rank, at.Probability, want.Probability)
			}
		}
		if last := got[len(got)-1]; last.Probability > 1e-10 || !last.Once {
			t.Errorf("the curve ends at %+v", last)
		}
	}
}

func TestClassesInLittleMemoryAreEstimatedWithinTheirError(t *testing.T) {
	const query = small + "&symmetry=on&draws=60000"
	exact, thinned := resultOf(t, query), resultOf(t, query+"&memory=0.1")
	if !exact.Exact || thinned.Exact || !reflect.DeepEqual(exact.Top[:10], thinned.Top[:10]) {
		t.Fatal("the head differs, or the table did not fill")
	}
	if math.Abs(float64(*thinned.Classes)-float64(*exact.Classes)) > 5*thinned.ClassesError ||
		math.Abs(float64(thinned.Distinct)-float64(exact.Distinct)) > 5*thinned.DistinctError || thinned.ClassesError > 0.1*float64(*exact.Classes) {
		t.Errorf("%d ± %g classes of %d ± %g functions, want %d of %d", *thinned.Classes, thinned.ClassesError, thinned.Distinct, thinned.DistinctError, *exact.Classes, exact.Distinct)
	}
}

func TestARunByClassIsSavedAndGoesOn(t *testing.T) {
	const query = small + "&symmetry=on&memory=0.05&target=x1&pins=shape:4,3,1~draws:900;symmetry:off~shape:7,1~draws:900&draws="
	var file bytes.Buffer
	if err := finished(t, query+"9000", 2).Save(&file); err != nil {
		t.Fatal(err)
	}
	if mustNew(t, strings.Replace(query, "symmetry=on", "symmetry=off", 1)+"9000").Load(bytes.NewReader(file.Bytes())) == nil {
		t.Error("counts of classes were read as counts of functions")
	}
	resumed := mustNew(t, query+"9000")
	if err := resumed.Load(&file); err != nil || !resumed.Adjust(resolve(t, query+"20000")) {
		t.Fatal(err)
	}
	execute(t, resumed)
	alike(t, "resumed", resumed, finished(t, query+"20000", 1))
}

func TestShardsByClassMergeIntoOneRun(t *testing.T) {
	const query = small + "&symmetry=on&draws=9000"
	whole, err := joinShards(func(yield func(experiment.Saved, error) bool) {
		for _, shard := range []string{"&shard=2/2", "&shard=1/2"} {
			yield(experiment.Saved{Settings: resolve(t, query+shard), Run: finished(t, query+shard, 2)}, nil)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	execute(t, whole.Run)
	alike(t, "merged", whole.Run, finished(t, query, 2))
}

func TestThePlotAndTheInspectorShowMembers(t *testing.T) {
	r := finished(t, small+"&symmetry=on&draws=20000&target=x3", 2)
	representatives := 0
	for _, series := range r.View().Figures[1].Series[:2] {
		for _, p := range series.Points {
			f, _ := boolfn.ParseTarget(p.Function, 7)
			found := r.main.tally.Find(f)
			if p.X != measureNamed("lz").Of(f).Number || p.Y != found.Probability(20000) || (series.Mark == figure.Rings) != (found.Count == 1) {
				t.Fatalf("%+v is not where its function belongs: %+v", p, found)
			}
			if r.main.counted.Group.ClassOf(f).Representative.Equal(f) {
				representatives++
			}
		}
		if representatives > len(series.Points)/4 {
			t.Errorf("%d of %d points are representatives", representatives, len(series.Points))
		}
	}
	var inspection experiment.Inspection
	err := experimenttest.Enter(t.Context(), 1, func(c *job.Context) (err error) {
		inspection, err = r.Inspect(c, "!x5")
		return err
	})
	target := r.Result().(result).Target
	if err != nil || !strings.Contains(inspection.Related.Title, "8 of 14") || target["size"] != uint64(14) ||
		!strings.Contains(fmt.Sprint(inspection.Stats), drawnText(target["count"].(uint64))) {
		t.Errorf("%v: %+v, for the target %v", err, inspection, target)
	}
}
