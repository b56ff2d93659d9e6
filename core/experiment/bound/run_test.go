package bound

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"simbias/assets"
	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

// output is the JSON as a script reads it.
type output struct {
	Points  []outputPoint
	Notes   []string
	Reading []readingResult
}

type outputPoint struct {
	Data, Problem                    string
	M, Tests, Runs, Fitted, Diverged int
	Corruption                       float64
	Bound                            *float64
	LogPU                            *float64 `json:"log_pu"`
	StandardError                    *float64 `json:"standard_error"`
	GPError                          *float64 `json:"gp_error"`
	GibbsError                       *float64 `json:"gibbs_error"`
	BoundedError                     *float64 `json:"bounded_error"`
	TestError                        *float64 `json:"test_error"`
}

func (o output) says(words string) bool { return strings.Contains(strings.Join(o.Notes, "\n"), words) }

func compute(t *testing.T, query string) (out output) {
	t.Helper()
	experimenttest.Run(t, Spec, query, experimenttest.Env(assets.FS), 2, &out)
	return out
}

func withFile(text string) experiment.Env {
	env := experimenttest.Env(assets.FS)
	env.Files = fstest.MapFS{"a.csv": {Data: []byte(text)}}
	return env
}

// failure returns the error of a run, from New or from Execute.
func failure(t *testing.T, query string, env experiment.Env) error {
	r, err := experimenttest.New(Spec, query, env)
	if err == nil {
		err = experimenttest.Enter(t.Context(), 2, r.Execute)
	}
	return err
}

func TestASweepEqualsItsPointsRunAlone(t *testing.T) {
	for _, common := range []string{"data=fashion&test=70", "data=mnist&test=9&net=cnn", "data=boolean&target=lz:60"} {
		sweep := compute(t, common+"&m=90,10,41&corruption=0.5,0").Points
		for i, alone := range []string{"m=90&corruption=0.5", "m=90", "m=10&corruption=0.5", "m=10", "m=41&corruption=0.5", "m=41"} {
			if want := compute(t, common+"&"+alone).Points[0]; !reflect.DeepEqual(sweep[i], want) {
				t.Errorf("%s: the sweep's point for %s differs", common, alone)
			}
		}
	}
}

func TestWorkersDoNotChangeTheResultOrItsFigures(t *testing.T) {
	var texts []string
	for _, workers := range []int{1, 3} {
		r := experimenttest.Run(t, Spec, "data=mnist,boolean&m=20,40,100&corruption=0,1&test=100&runs=2&width=32&epochs=100", experimenttest.Env(assets.FS), workers, nil)
		text, err := json.Marshal([]any{r.Result(), r.View()})
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	if texts[0] != texts[1] {
		t.Error("one worker and three differ")
	}
}

func TestTheSameNetworkFitsRandomLabelsWithoutGeneralizing(t *testing.T) {
	points := compute(t, "m=200&corruption=0,1&runs=1").Points
	clean, random := points[0], points[1]
	if clean.Fitted != 1 || random.Fitted != 1 || *clean.TestError > 0.3 {
		t.Fatalf("fitted %d and %d", clean.Fitted, random.Fitted)
	}
	// Against 1,000 coin flips any predictor errs 0.5 ± 0.016 of the time, and no bound may claim better.
	if math.Abs(*random.TestError-0.5) > 0.064 || math.Abs(*random.GibbsError-0.5) > 0.064 || *random.Bound < 0.5 {
		t.Errorf("on random labels: errors %g and %g, bound %g", *random.TestError, *random.GibbsError, *random.Bound)
	}
}

func TestNetworksThatDoNotFitAreNotAveraged(t *testing.T) {
	out := compute(t, "m=100&test=50&corruption=1&runs=2&epochs=1")
	if p := out.Points[0]; p.Runs != 2 || p.Fitted != 0 || p.TestError != nil || !out.says("2 of 2 networks did not fit") {
		t.Errorf("%+v", out)
	}
}

func TestTwoRowsHaveAClosedForm(t *testing.T) {
	// Without a hidden layer or a bias the correlation is the cosine of the rows' angle, here 1/√2.
	var out output
	experimenttest.Run(t, Spec, "data=file&data-path=a.csv&m=2&scale=none&depth=0&sigma-b=0&method=exact&delta=0.5", withFile("u,v,label\n1,0,a\n1,1,b\n"), 1, &out)
	p, want := out.Points[0], math.Log(0.25-math.Asin(math.Sqrt(0.5))/(2*math.Pi))
	if math.Abs(*p.LogPU-want) > 5**p.StandardError+1e-9 || math.Abs(*p.Bound-(1-math.Exp(*p.LogPU)/8)) > 1e-12 {
		t.Errorf("ln P(U) %g ± %g, want %g; bound %g", *p.LogPU, *p.StandardError, want, *p.Bound)
	}
	if p.GPError != nil || p.GibbsError != nil || !out.says("no row is left to test on") {
		t.Errorf("errors without a test set: %+v", out)
	}
}

func TestRepeatedAndContradictoryRows(t *testing.T) {
	const rows, query = "u,v,label\n1,0,a\n0,1,b\n3,1,a\n2,4,b\n", "data=file&data-path=a.csv&subset=first&m="
	var repeated, contradictory, probit output
	experimenttest.Run(t, Spec, query+"4,5", withFile(rows+"0,1,b\n"), 1, &repeated)
	if p := repeated.Points; math.Abs(*p[0].LogPU-*p[1].LogPU) > 1e-9 {
		t.Errorf("a repeated row moved ln P(U) from %g to %g", *p[0].LogPU, *p[1].LogPU)
	}

	env := withFile(rows + "0,1,a\n")
	r := experimenttest.Run(t, Spec, query+"4,5", env, 1, &contradictory)
	if p := contradictory.Points[1]; p.LogPU != nil || *p.Bound != 1 || !strings.Contains(p.Problem, "row 3 and row 6") {
		t.Errorf("%+v", p)
	}
	if _, err := json.Marshal(r.View()); err != nil {
		t.Error(err)
	}
	if err := failure(t, query+"5", env); err == nil || !strings.Contains(err.Error(), "contradictory labels") {
		t.Errorf("with no other point: %v", err)
	}
	experimenttest.Run(t, Spec, query+"5&likelihood=probit", env, 1, &probit)
	if probit.Points[0].LogPU == nil {
		t.Error("probit has no answer")
	}
}

func TestExtremeSettingsGiveNumbersOrAMessage(t *testing.T) {
	for _, query := range []string{
		"m=2", "test=0&runs=1", "sigma-w=0", "sigma-w=0&sigma-b=0", "sigma-b=0&data=boolean", "sigma-w=0&likelihood=probit",
		"depth=32&sigma-w=1e6&sigma-b=1e6", "depth=32", "depth=0&runs=1", "depth=3&activation=tanh&sigma-w=1e6", "activation=erf&runs=1",
		"net=cnn&sigma-w=1e6", "net=cnn&sigma-b=0", "net=cnn&runs=1&epochs=3", "delta=1", "delta=1e-100", "method=laplace", "method=variational",
		"data=boolean&target=01&m=2", "data=boolean&target=x1|x12", "data=boolean&target=0000&m=4&runs=1", "runs=1&rate=100&depth=4",
	} {
		r, err := experimenttest.New(Spec, "m=20&test=20&epochs=50&"+query, experimenttest.Env(assets.FS))
		if err != nil {
			t.Fatalf("%s: %v", query, err)
		}
		if err := experimenttest.Enter(t.Context(), 1, r.Execute); err != nil {
			if t.Logf("%s: %v", query, err); !strings.Contains(err.Error(), "sigma") {
				t.Errorf("%s: the message does not name the cause", query)
			}
		}
		// JSON has no NaN or infinity, but text could hide one.
		text, err := json.Marshal([]any{r.Result(), r.View()})
		if err != nil || strings.Contains(string(text), "NaN") || strings.Contains(string(text), "Inf") {
			t.Errorf("%s: %v %s", query, err, text)
		}
	}
}

func TestRefusalsComeAtOnceAndNameTheirKey(t *testing.T) {
	page := experiment.Env{Memory: 1 << 30, Slowdown: 4, Threads: 1}
	for query, key := range map[string]string{
		"m=10001": "m", "m=10000&net=cnn": "m", "test=2001": "test", "method=exact": "m",
		"data=cifar10": "data-path", "data=file": "data-path", "data=boolean&m=129": "m", "data=boolean&net=cnn": "net",
		"data=boolean&target=x1&&": "target", "net=cnn&runs=1&width=1000": "width", "runs=1&width=4096&depth=32": "width",
		"runs=100&m=2,3,4,5,6,7,8,9&corruption=0,.1,.2,.3,.4,.5,.6": "runs",
	} {
		var bad *invalid.Error
		if _, err := experimenttest.New(Spec, query, page); !errors.As(err, &bad) || bad.Key != key {
			t.Errorf("%s: %v, want a refusal of %s", query, err, key)
		}
	}
	for query, env := range map[string]experiment.Env{"m=10000": page, "m=10000&net=cnn&runs=8&width=200": experimenttest.Env(nil)} {
		if _, err := experimenttest.New(Spec, query, env); err != nil {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestAFileIsDescribedBeforeAnythingIsComputed(t *testing.T) {
	r, err := experimenttest.New(Spec, "data=file&data-path=a.csv", withFile("u,label\n1,a\n2,a\n3,b\n4,b\n5,b\n"))
	if err != nil {
		t.Fatal(err)
	}
	var held experiment.View
	host := job.Host{Lock: new(sync.Mutex), Pool: job.Goroutines(1), Hold: func() { held = r.View() }}
	if err := job.Enter(t.Context(), host, r.Execute); err != nil {
		t.Fatal(err)
	}
	if len(held.Tables) != 1 || !slices.ContainsFunc(held.Tables[0].Rows, func(row []string) bool { return row[1] == "b (3 rows)" }) {
		t.Errorf("at the hold: %v", held.Tables)
	}
	if points := r.Result().(result).Points; points[0].M != 4 || points[0].Tests != 1 {
		t.Errorf("the default m on five rows: %+v", points)
	}
}

func TestALongRunIsForecastFirstAndCanBeStopped(t *testing.T) {
	r, err := experimenttest.New(Spec, "m=10000", experimenttest.Env(assets.FS))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	var forecast string
	host := job.Host{Lock: new(sync.Mutex), Pool: job.Goroutines(1), Announce: func(text string) { forecast = text; stop() }}
	if err := job.Enter(ctx, host, r.Execute); !errors.Is(err, context.Canceled) || !strings.Contains(forecast, "B of memory") {
		t.Errorf("%v after %q", err, forecast)
	}
}

func TestPresetsAreValidAndPickFiguresThatExist(t *testing.T) {
	for _, preset := range presets {
		values, err := Spec.Resolve(settings.Query{{Key: "preset", Value: preset.Name}})
		if err != nil {
			t.Fatal(err)
		}
		r, err := Spec.Start(values, protocol.Env())
		if err == nil {
			_, err = r.View().Pick(values.Text("figure"))
		}
		if err != nil {
			t.Errorf("%s: %v", preset.Name, err)
		}
	}
}

func TestTheViewShowsTheRunsOwnNumbers(t *testing.T) {
	var out output
	v := experimenttest.Run(t, Spec, "m=60&test=50&corruption=1,0", experimenttest.Env(assets.FS), 1, &out).View()
	f, clean := v.Figures[0], out.Points[1]
	if f.ID != "corruption" || f.Series[0].Points[0].Y != *clean.Bound || f.Series[1].Points[0].Y != *clean.GibbsError || f.Inset.Series[0].Points[0].Y != *clean.LogPU {
		t.Errorf("%+v", f)
	}
	if !strings.HasSuffix(v.Formulas[0].Plain, share(*clean.Bound, true)) || v.Progress != 1 {
		t.Errorf("%q at progress %g", v.Formulas[0].Plain, v.Progress)
	}
	if quoted := v.Figures[2].Series[2]; !strings.HasPrefix(quoted.Name, "Paper") || quoted.Points[0].Y != 0.1693 {
		t.Errorf("%+v", quoted)
	}
	if !slices.ContainsFunc(v.Galleries[0].Pictures, func(p experiment.Picture) bool { return p.Flagged && len(p.Pixels) == 784 }) {
		t.Error("no picture has a corrupted label")
	}
}

func TestParameterCounts(t *testing.T) {
	mnist := dataset.Shape{Height: 28, Width: 28, Channels: 1}
	dense, conv := config{depth: 2, width: 10}.parameters(mnist), config{conv: true, width: 2}.parameters(mnist)
	if dense != 7850+110+11 || conv != 52+18+102+18+801 {
		t.Errorf("%g and %g", dense, conv)
	}
}

// The kernel is so nearly singular that rounding hides the last steps. The figure is that of release 64bf4a9.
func TestTheVariationalBoundEndsWhereRoundingTakesOver(t *testing.T) {
	if got := *compute(t, "m=12&test=6&depth=32&sigma-w=1&method=variational").Points[0].LogPU; math.Abs(got+21.782) > 1e-3 {
		t.Errorf("ln P(U) = %g", got)
	}
}
