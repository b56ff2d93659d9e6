package sample

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

var env = experimenttest.Env(nil)

// small is a prior that is quick to draw from, and gives many distinct functions.
const small = "shape=7,6,1&sigma-b=0.3"

func finished(t testing.TB, query string, workers int) *run {
	t.Helper()
	return experimenttest.Run(t, Spec, query, env, workers, nil).(*run)
}

func resultOf(t testing.TB, query string) result { return finished(t, query, 2).Result().(result) }

func resolve(t testing.TB, query string) settings.Values {
	t.Helper()
	q, _ := settings.ParseQuery(query)
	v, err := Spec.Resolve(q)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func execute(t testing.TB, r experiment.Run) {
	t.Helper()
	if err := experimenttest.Enter(t.Context(), 2, r.Execute); err != nil {
		t.Fatal(err)
	}
}

// alike fails unless the runs have the same result and show the same.
func alike(t *testing.T, what string, got, want experiment.Run) {
	t.Helper()
	if !reflect.DeepEqual(got.Result(), want.Result()) {
		t.Errorf("%s: the results differ", what)
	} else if !reflect.DeepEqual(got.View(), want.View()) {
		t.Errorf("%s: the views differ", what)
	}
}

func TestReferencePriors(t *testing.T) {
	text, err := os.ReadFile("testdata/priors.json")
	var cases []struct {
		Flags        map[string]any
		Constant     float64 `json:"p_constant"`
		OneException float64 `json:"p_one_exception"`
		Distinct     float64
		MeanLZ       float64 `json:"mean_lz"`
		SpreadLZ     float64 `json:"sd_lz"`
	}
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) != 8 {
		t.Fatal("cannot read the reference", err)
	}
	slow := os.Getenv("SIMBIAS_SLOW") != ""
	for _, c := range cases {
		theirs, query := c.Flags["draws"].(float64), ""
		ours := theirs
		if !slow {
			ours /= 40
		}
		for key, value := range c.Flags {
			query += fmt.Sprintf("%s=%v&", key, value)
		}
		got := resultOf(t, fmt.Sprint(query, "draws=", ours))
		near := func(what string, got, want, spread float64) {
			if limit := 5 * spread * math.Sqrt(1/ours+1/theirs); math.Abs(got-want) > limit {
				t.Errorf("%s: %s is %g, want %g ± %g", query, what, got, want, limit)
			}
		}
		nearShare := func(what string, count uint64, want float64) {
			near(what, float64(count)/ours, want, math.Sqrt(want*(1-want)))
		}
		nearShare("constant", got.Ones[0]+got.Ones[128], c.Constant)
		nearShare("one exception", got.Ones[1]+got.Ones[127], c.OneException)
		mean := 0.0
		for _, e := range got.LZ {
			mean += e.LZ * float64(e.Draws) / ours
		}
		near("mean LZ", mean, c.MeanLZ, c.SpreadLZ)
		if slow {
			nearShare("distinct", got.Distinct, c.Distinct/theirs)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	for _, query := range []string{
		small + "&draws=30000&target=x1",
		small + "&draws=30000&memory=0.02&pins=shape:5,3,1~draws:9000;shape:7,1~draws:4000",
		"shape=6,6,1&draws=20000&measure=expression&pins=shape:5,1~draws:500",
	} {
		alike(t, query, finished(t, query, 3), finished(t, query, 1))
	}
}

func TestResultAddsUp(t *testing.T) {
	got := resultOf(t, small+"&draws=20000")
	var byOnes, byLZ uint64
	for _, draws := range got.Ones {
		byOnes += draws
	}
	for _, e := range got.LZ {
		byLZ += e.Draws
	}
	if got.Draws != 20000 || byOnes != 20000 || byLZ != 20000 || len(got.Ones) != 129 || !got.Exact || got.Rank[len(got.Rank)-1].Rank != got.Distinct {
		t.Errorf("%+v", got.totals)
	}
	for i, f := range got.Top {
		if r := got.Rank[i]; r.Rank != uint64(i+1) || r.Probability != float64(f.Count)/20000 {
			t.Errorf("top %d is %+v, but the rank curve has %+v", i, f, r)
		}
	}
}

func TestPerceptronIsFlat(t *testing.T) {
	const draws = 128_000
	got, chiSquared := resultOf(t, fmt.Sprint("preset=perceptron&draws=", draws)), 0.0
	for _, count := range got.Ones[:128] {
		chiSquared += math.Pow(float64(count)-draws/128, 2) / (draws / 128)
	}
	if got.Ones[128] != 0 || math.Abs(chiSquared-127) > 5*math.Sqrt(2*127) {
		t.Errorf("chi squared is %g on 127 degrees of freedom, and %d draws are all ones", chiSquared, got.Ones[128])
	}
}

func TestTinyMemoryStaysWithinItsStatedError(t *testing.T) {
	const query = "shape=7,1&sigma-b=0&draws=200000"
	exact, r := finished(t, query, 2), finished(t, query+"&memory=1", 2)
	got, want := r.Result().(result), exact.Result().(result)
	// The head is what comes up ten times or more before the table, with room for 31,000, first fills.
	head := slices.IndexFunc(want.Top, func(f topEntry) bool { return f.Count < 10*200000/31000 })
	if got.Exact || !slices.Equal(got.Ones, want.Ones) || !slices.Equal(got.LZ, want.LZ) || head < 10 || !slices.Equal(got.Top[:head], want.Top[:head]) {
		t.Error("the head, totals and histograms are not exact, or the tail is")
	}
	if off := math.Abs(float64(got.Distinct) - float64(want.Distinct)); off > 5*got.DistinctError || got.DistinctError > 0.02*float64(want.Distinct) {
		t.Errorf("%d ± %g distinct, want %d", got.Distinct, got.DistinctError, want.Distinct)
	}
	for _, f := range r.cloud() {
		if f.Count > 8 {
			continue
		}
		i := slices.IndexFunc(got.Rank, func(e rankEntry) bool { return e.Probability == share(f.Count, got.Draws) })
		estimate, truth := r.main.tally.Find(f.Table).LastRank, exact.main.tally.Find(f.Table).LastRank
		if math.Abs(float64(estimate)-float64(truth)) > 5*got.Rank[i].RankError {
			t.Fatalf("count %d ends at rank %d ± %g, want %d", f.Count, estimate, got.Rank[i].RankError, truth)
		}
	}
	view := r.View()
	if !slices.ContainsFunc(view.Figures[0].Series, func(s figure.Series) bool { return s.Name == "Estimated tail" && len(s.Points) > 0 }) || len(view.Notes) == 0 {
		t.Error("the view does not say that the tail is estimated")
	}
}

func TestEveryPresetAndExtremeRuns(t *testing.T) {
	queries := []string{
		"draws=1", "shape=1,1&draws=300", "shape=2,3,1&draws=300&measure=generalization&target=parity", "sigma-w=0&sigma-b=0&draws=50&target=ones",
		"sigma-w=0&draws=50&target=x1", "shape=12,3,1&draws=40&target=majority&measure=csr", "shape=9,2,1&draws=20&measure=expression",
		"shape=5," + strings.Repeat("3,", 32) + "1&sigma-w=1e6&sigma-b=1e6&draws=50&target=x2&measure=entropy", "draws=2&shard=1/3",
	}
	for _, preset := range Spec.Presets {
		queries = append(queries, "preset="+preset.Name+"&draws=50")
	}
	for _, query := range queries {
		view := experimenttest.Run(t, Spec, query, env, 2, nil).View()
		if _, err := json.Marshal(view); err != nil || view.Progress != 1 {
			t.Errorf("%s: progress %g, %v", query, view.Progress, err)
		}
		if _, err := view.Pick(resolve(t, query).Text("figure")); err != nil {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestBadSettingsNameTheirKey(t *testing.T) {
	for query, key := range map[string]string{
		"target=0101": "target", "shape=3,1&target=x4": "target", "shard=0/3": "shard", "shard=4/3": "shard", "shard=2": "shard",
		"shard=1/2&pins=draws:5": "shard", "pins=draws:0": "pins", "pins=workers:2": "pins", "pins=preset:depth": "pins",
		"pins=" + strings.Repeat("seed:2;", 7): "pins", "memory=30000&draws=1e12": "memory", "draws=0": "draws",
		"shape=7," + strings.Repeat("1024,", 32) + "1": "shape", "pins=shape:7," + strings.Repeat("1024,", 32) + "1": "pins",
	} {
		_, err := experimenttest.New(Spec, query, env)
		if bad, ok := errors.AsType[*invalid.Error](err); !ok || bad.Key != key {
			t.Errorf("%.40s: %v, want an error of %s", query, err, key)
		}
	}
}

func TestTarget(t *testing.T) {
	got := resultOf(t, small+"&draws=5000&target=zeros")
	if f := got.Target; f["count"] != got.Ones[0] || !(f["low"].(float64) < f["probability"].(float64) && f["probability"].(float64) < f["high"].(float64)) {
		t.Errorf("zeros: %v", f)
	}
	// The reference figure for parity under the Gaussian process with two hidden layers.
	f := resultOf(t, "draws=1000&target=parity").Target
	if f["count"] != uint64(0) || math.Abs(f["high"].(float64)-0.003) > 1e-4 || math.Abs(f["gp_log_p"].(float64)+224.7997) > 0.05 {
		t.Errorf("parity: %v", f)
	}
}

func TestStepsDoNotChangeTheEnd(t *testing.T) {
	const query = small + "&draws=400"
	stepped, _ := experimenttest.New(Spec, query, env)
	r := stepped.(*run)
	step := func() (function string) {
		err := experimenttest.Enter(t.Context(), 1, func(c *job.Context) (err error) {
			if function, err = r.Step(c); err != nil || function == "" {
				return err
			}
			inspection, err := r.Inspect(c, function)
			if len(inspection.Places) != 4 || strings.Join(inspection.Phrases, "") != function {
				t.Errorf("%+v", inspection)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return function
	}
	if first := step(); r.Result().(result).Top[0].Function != first {
		t.Error("the step was not counted")
	}
	step()
	execute(t, r)
	if step() != "" {
		t.Error("a step went past the end")
	}
	alike(t, "after steps", r, finished(t, query, 1))
}

func TestEnvelope(t *testing.T) {
	var points []figure.Point
	for k := 10.0; k <= 50; k += 5 {
		for _, below := range []float64{0, 1, 7} {
			points = append(points, figure.Point{X: k, Y: math.Exp2(-0.25*k - 3 - below)})
		}
	}
	if e, ok := fitEnvelope(points); !ok || math.Abs(e.A-0.25) > 1e-9 || math.Abs(e.B-3) > 1e-9 {
		t.Errorf("%+v, want a = 0.25 and b = 3", e)
	}
	points[12].Y *= 4 // the middle of the edge, which leaves its slope
	if e, _ := fitEnvelope(points); math.Abs(e.A-0.25) > 1e-9 || math.Abs(e.B-1) > 1e-9 {
		t.Errorf("%+v, want a = 0.25 and b = 1", e)
	}
	if _, ok := fitEnvelope(points[:6]); ok {
		t.Error("two complexities gave a line")
	}
}

func BenchmarkView(b *testing.B) {
	r := finished(b, "preset=perceptron&draws=1e6", 1)
	b.ReportAllocs()
	for b.Loop() {
		r.View()
	}
}
