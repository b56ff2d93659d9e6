package experiment_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"simbias/core/cost"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

// A toy is an experiment that has never heard of vary. Its number is σw·σb + seed, and it fails at σw = 13.
type toy struct {
	v   settings.Values
	env experiment.Env
	out struct {
		Sum    *float64 `json:"sum"`
		Layers int      `json:"layers"`
	}
}

var (
	computed atomic.Int64
	// meeting, if not nil, makes each job wait for another.
	meeting chan struct{}
)

var sumTask = job.Define("toy.sum", func(in [3]float64, _ job.Reporter) (float64, error) {
	if computed.Add(1); meeting != nil {
		select {
		case meeting <- struct{}{}:
		case <-meeting:
		}
	}
	if in[0] == 13 {
		return 0, errors.New("unlucky")
	}
	return in[0]*in[1] + in[2], nil
})

func (r *toy) Execute(c *job.Context) error {
	r.env.Forecast(c, cost.Cost{Seconds: r.v.Float("sigma-w")}, "")
	sum, err := sumTask.Do(c, [3]float64{r.v.Float("sigma-w"), r.v.Float("sigma-b"), r.v.Float("seed")})
	r.out.Sum, r.out.Layers = &sum, len(r.v.Texts("shape"))-2
	return err
}

func (r *toy) View() experiment.View { return experiment.View{Figures: []figure.Figure{{ID: "own"}}} }
func (r *toy) Result() any           { return r.out }

var toySpec = &experiment.Spec{
	Name: "toy",
	Keys: []settings.Key{
		experiment.Shape, experiment.SigmaW, experiment.SigmaB, experiment.Activation, experiment.Target,
		experiment.Likelihood.ShownWhen(func(v settings.Values) bool { return v.Text("activation") == "erf" }),
	},
	New: func(v settings.Values, env experiment.Env) (experiment.Run, error) {
		if v.Float("sigma-b") == 7 {
			return nil, invalid.Errorf("sigma-b", "not seven")
		}
		return &toy{v: v, env: env}, nil
	},
}

func open(query string) (experiment.Saved, error) {
	return experiment.Open("toy?"+query, func(string) (*experiment.Spec, error) { return toySpec, nil }, experiment.Env{Memory: 1 << 30})
}

func start(t *testing.T, query string, host job.Host) *experiment.Driver {
	t.Helper()
	run, err := open(query)
	if err != nil {
		t.Fatal(err)
	}
	if host.Pool == nil {
		host.Pool = job.Goroutines(2)
	}
	return experiment.NewDriver(run, host)
}

func finish(driver *experiment.Driver) experiment.Snapshot {
	driver.Start()
	<-driver.Ended()
	return driver.Snapshot()
}

func viewOf(t *testing.T, query string) experiment.View {
	t.Helper()
	return finish(start(t, query, job.Host{})).View
}

func coordinates(s figure.Series) (list [][2]float64) {
	for _, p := range s.Points {
		list = append(list, [2]float64{p.X, p.Y})
	}
	return list
}

func TestAGridIsSpelledOrRefused(t *testing.T) {
	for text, want := range map[string]string{
		" Sigma-W: 1.0 ;2;2;; ~seed:3..5":      "sigma-w:1;2~seed:3;4;5",
		"target:~x1;x1&~x2;random:7~depth:1;2": "target:~x1;x1&~x2;random:7~depth:1;2",
		"shape:3, 1;3,4,1":                     "shape:3,1;3,4,1",
		"sigma-w:1;lots":                       "sigma-w:1;lots",
		"sigma-w":                              "use KEY:V1;V2",
		"sigma-w:":                             "has no values",
		"sigma-w:1,2":                          "separate them by ;",
		"workers:1;2":                          "cannot be varied; use one of shape, depth, width,",
		"seed:1;2~seed:3":                      "varied twice",
		"seed:1~depth:1~width:1":               "at most two",
		"seed:1..21~depth:1..20":               "420 runs, and the limit is 400",
		"seed:1..9000000000000":                "limit of 400",
		"sigma-w:-1;-2":                        `sigma-w: "-1" is not allowed`,
		"sigma-b:7":                            "not seven",
	} {
		run, err := open(settings.Query{{Key: "vary", Value: text}}.String())
		if bad := new(invalid.Error); err == nil && run.Settings.Text("vary") != want || err != nil && (!errors.As(err, &bad) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func TestANewExperimentGetsALineForEachNumber(t *testing.T) {
	view := viewOf(t, "sigma-b=2&vary=sigma-w:4;1;16;64")
	f := view.Figures[0]
	if want := [][2]float64{{1, 3}, {4, 9}, {16, 33}, {64, 129}}; f.ID != "sum" || view.Figures[1].ID != "layers" || !f.X.Log || !reflect.DeepEqual(coordinates(f.Series[0]), want) {
		t.Errorf("%+v", f)
	}
	if picked, err := view.Pick("own"); err != nil || picked[0] != 0 || f.Series[0].Points[1].Link != "sigma-w=4" || view.Unfinished != nil {
		t.Errorf("%v, %+v", err, view)
	}
}

func TestAShapeIsVariedByDepthAndWidth(t *testing.T) {
	f := viewOf(t, "shape=3,5,6,1&vary=width:8;9~depth:0;3").Figures[1]
	if f.Series[1].Points[1].Link != "shape=3,9,9,9,1" || f.Series[0].Points[0].Link != "shape=3,1" || f.Series[1].Points[1].Y != 3 {
		t.Errorf("%+v", f)
	}
	if f = viewOf(t, "vary=shape:7,9,9,9,1;7,9,1").Figures[1]; f.X.Label != "Hidden layers" || !reflect.DeepEqual(coordinates(f.Series[0]), [][2]float64{{1, 1}, {3, 3}}) {
		t.Errorf("%+v", f)
	}
}

func TestSeedsGiveMeansAndErrorBars(t *testing.T) {
	means := viewOf(t, "vary=seed:1..3~sigma-w:1;2").Figures[0].Series[1].Points
	for i, p := range means {
		if want := float64(i + 3); p.Y != want || math.Abs(p.High-want-1/math.Sqrt(3)) > 1e-12 || len(means) != 2 {
			t.Errorf("%+v", means)
		}
	}
	if stats := viewOf(t, "vary=seed:1..3").Stats; stats[len(stats)-1].Value != "3 ± 0.58" {
		t.Errorf("%+v", stats)
	}
}

func TestALargeGridIsAHeatMapThatOpensAgain(t *testing.T) {
	const query = "vary=sigma-w:1..5~sigma-b:9;8;7;6;5"
	driver := start(t, query, job.Host{})
	f := finish(driver).View.Figures[0]
	text, _ := driver.Result()
	file, err := experiment.ReadResult(text)
	if err != nil || f.Heat == nil || file.Link.Query.Get("vary") == "" {
		t.Fatal(err, f)
	}
	for _, shown := range []figure.Figure{f, file.Figures[0]} {
		for _, p := range shown.Series[0].Points {
			if p.Value != (p.X+1)*(p.Y+5)+1 {
				t.Errorf("%+v", p)
			}
		}
		spots := shown.Layout(shown.Fit(), figure.Slide).Spots
		if last := spots[len(spots)-1].Row(); len(spots) != 25 || last.Y != "7" || !strings.Contains(last.Label, "not seven") {
			t.Errorf("%d spots, the last %+v", len(spots), last)
		}
	}
	if lines := viewOf(t, query+"&plot=lines").Figures[0]; lines.Heat != nil || len(lines.Series) != 6 {
		t.Errorf("%+v", lines)
	}
}

func TestAFailedPointIsMarkedAndTheOthersGoOn(t *testing.T) {
	driver := start(t, "vary=sigma-w:13;-1;2~target:0110", job.Host{})
	last := finish(driver)
	var result struct{ Varied []map[string]any }
	text, _ := driver.Result()
	if err := json.Unmarshal(text, &result); err != nil || last.State != experiment.Done || result.Varied[0]["error"] != "unlucky" ||
		fmt.Sprint(result.Varied[2]) != "map[numbers:map[layers:2 sum:3] settings:map[sigma-w:2 target:0110]]" {
		t.Fatalf("%v: %s", err, text)
	}
	sheet := last.View.CSV(&last.View.Figures[0], "simbias toy")
	rows, _ := csv.NewReader(strings.NewReader(string(sheet))).ReadAll()
	if fmt.Sprint(rows[0], rows[1], rows[3]) != "[sigma-w target sum layers error settings] [13 '0110   unlucky simbias toy] [2 '0110 3 2  ]" ||
		!strings.Contains(rows[2][4], "not allowed") || figure.Recognize(sheet) != figure.FinishedExport {
		t.Errorf("%s", sheet)
	}
	if all := finish(start(t, "sigma-w=13&vary=seed:1;2", job.Host{})); all.State != experiment.Failed {
		t.Error("a grid without one result passes for done")
	}
}

func TestAddingAValueComputesOnlyThatOne(t *testing.T) {
	driver := start(t, "vary=sigma-w:1;2;3", job.Host{})
	finish(driver)
	for _, step := range []struct {
		query string
		jobs  int64
	}{{"vary=sigma-w:4;2;1;3", 1}, {"vary=sigma-w:1~seed:1;2", 1}, {"vary=sigma-w:1..4", 0}, {"sigma-b=2&vary=sigma-w:1;2", 2}} {
		next, _ := open(step.query)
		before := computed.Load()
		if !driver.Adjust(next.Settings) {
			t.Fatalf("%s starts again", step.query)
		}
		got, jobs := finish(driver).View, computed.Load()-before
		if jobs != step.jobs || !reflect.DeepEqual(got, viewOf(t, step.query)) {
			t.Errorf("%s took %d jobs, want %d, or shows something else than a new run", step.query, jobs, step.jobs)
		}
	}
	if single, _ := open(""); driver.Adjust(single.Settings) {
		t.Error("a grid went on as a single run")
	}
}

func TestTheForecastComesFirstAndAStopKeepsWhatIsDone(t *testing.T) {
	var (
		driver    *experiment.Driver
		announced []string
	)
	before, held := computed.Load(), make(chan struct{})
	stopping := true
	driver = start(t, "vary=sigma-w:1..9", job.Host{
		Pool:     job.Goroutines(1),
		Announce: func(text string) { announced = append(announced, fmt.Sprint(computed.Load()-before, " ", text)) },
		Changed: func() {
			if stopping && computed.Load()-before == 4 {
				stopping = false
				driver.Hold()
				close(held)
			}
		},
	})
	driver.Start()
	<-held
	driver.Stop()
	view := driver.Snapshot().View
	// The ends and the middle come first.
	if done := coordinates(view.Figures[0].Series[0]); !reflect.DeepEqual(done, [][2]float64{{1, 2}, {5, 6}, {9, 10}}) || !strings.Contains(view.Figures[0].Unfinished, "3 of 9 runs, 33%") {
		t.Errorf("%v: %s", done, view.Figures[0].Unfinished)
	}
	if !strings.HasPrefix(announced[0], "0 Expect roughly 45 s") || len(announced) != 1 {
		t.Errorf("%q", announced)
	}
	if finish(driver); computed.Load()-before != 10 {
		t.Errorf("%d jobs for 9 runs, of which one was cut off", computed.Load()-before)
	}
}

func TestRunsOfOneJobShareTheWorkers(t *testing.T) {
	meeting = make(chan struct{})
	defer func() { meeting = nil }()
	if done := viewOf(t, "vary=seed:1;2").Extent.Done; done != 2 {
		t.Errorf("%d runs", done)
	}
}

func TestAKeyIsIdleOnlyIfItIsInEveryRun(t *testing.T) {
	for query, want := range map[string]bool{
		"likelihood=probit&vary=activation:relu;erf": false, "likelihood=probit&vary=seed:1;2": true, "vary=likelihood:step;probit": true,
	} {
		if got := slices.ContainsFunc(viewOf(t, query).Warnings, func(w string) bool { return strings.Contains(w, "likelihood has no effect") }); got != want {
			t.Errorf("%s: warned %v", query, got)
		}
	}
}
