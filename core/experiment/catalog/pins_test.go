package catalog_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

func opened(t *testing.T, link string) experiment.Saved {
	t.Helper()
	s, err := experiment.Open(link, catalog.Find, experimenttest.Env(assets.FS))
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return s
}

// A countingPool counts the jobs, and stops the run at one of them if that is above 0.
type countingPool struct {
	job.Pool
	jobs, stopAt int
	stop         func()
}

func (p *countingPool) Run(ctx context.Context, call job.Call) error {
	if p.jobs++; p.jobs == p.stopAt {
		p.stop()
	}
	return p.Pool.Run(ctx, call)
}

func execute(t *testing.T, run experiment.Run, stopAt int) (fields map[string]any, jobs int) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	pool := &countingPool{Pool: job.Goroutines(1), stopAt: stopAt, stop: stop}
	if err := job.Enter(ctx, job.Host{Lock: new(sync.Mutex), Pool: pool}, run.Execute); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	text, _ := json.Marshal(run.Result())
	_ = json.Unmarshal(text, &fields)
	return fields, pool.jobs
}

var pinCases = []struct{ link, change, figure, labels string }{
	{"#bound?data=fashion&subset=first&m=8,16&test=10&runs=1&width=2&epochs=5", "net=cnn", "curve", "cnn;fc"},
	{"#bound?data=boolean&target=~x1%20|%20x2&m=20,40", "sigma-w=3", "curve", "σw 3;σw 1"},
	{"#learn?target=half&shape=4,9,1&m=8&runs=2&sweep=1&optimizer=adam&rate=0.05&epochs=60", "activation=tanh", "error", "tanh;relu"},
}

func TestAPinnedRunSharesThePlotAndIsNotMadeTwice(t *testing.T) {
	for _, c := range pinCases {
		s := opened(t, c.link)
		first, _ := execute(t, s.Run, 0)
		pins, err := s.Run.(experiment.Pinner).Pin()
		link, _ := settings.ParseLink(c.link + "&" + c.change)
		both := opened(t, link.With("pins", pins).String())
		if err != nil || !s.Run.(experiment.Adjuster).Adjust(both.Settings) {
			t.Fatalf("%s: %v", pins, err)
		}
		second, jobsAlone := execute(t, opened(t, link.String()).Run, 0)
		got, jobs := execute(t, s.Run, 0)
		if fromLink, _ := execute(t, both.Run, 0); jobs != jobsAlone || !reflect.DeepEqual(got, fromLink) {
			t.Errorf("%s: %d jobs for %d, or the link gives another result", c.link, jobs, jobsAlone)
		}
		experimenttest.Agree(t, "the main run", got, second)
		experimenttest.Agree(t, "the pin", got["pins"].([]any)[0], first)

		view := s.Run.View()
		f := view.Figures[slices.IndexFunc(view.Figures, func(f figure.Figure) bool { return f.ID == c.figure })]
		for color, label := range strings.Split(c.labels, ";") {
			if !slices.ContainsFunc(f.Series, func(s figure.Series) bool {
				return strings.HasPrefix(s.Name, label+": ") && s.Color == color && len(s.Points) > 0
			}) {
				t.Errorf("%s: no series of %s in %+v", c.link, label, f)
			}
		}
		if view.Progress != 1 || len(view.Tables[0].Rows) != 2 || strings.Contains(f.Title, "CNN") {
			t.Errorf("%s: %q at %v, %+v", c.link, f.Title, view.Progress, view.Tables[0])
		}
	}
}

func TestARunThatIsStoppedForAPinEndsAsIfItWereNot(t *testing.T) {
	for _, c := range pinCases {
		want, all := execute(t, opened(t, c.link).Run, 0)
		for _, stopAt := range []int{2, all / 2, all - 1} {
			run := opened(t, c.link).Run
			execute(t, run, stopAt)
			if got, jobs := execute(t, run, 0); !reflect.DeepEqual(got, want) || run.View().Progress != 1 || stopAt == all-1 && jobs >= all {
				t.Errorf("%s, stopped at job %d of %d: %d more jobs, and %v", c.link, stopAt, all, jobs, got)
			}
		}
	}
}

func TestBadPinsAreRefusedAndFailedOnesWarnedOf(t *testing.T) {
	for _, pins := range []string{"depth", "colour:red", "depth:99", "method:exact~m:1000", "workers:2", strings.Repeat("depth:2;", 7)} {
		if _, err := experiment.Open("#bound?pins="+pins, catalog.Find, experimenttest.Env(assets.FS)); err == nil || invalid.Split(err).Key != "pins" {
			t.Errorf("%s: %v", pins, err)
		}
	}
	s := opened(t, "#bound?data=boolean&target=parity&m=40&pins=depth:0")
	if got, _ := execute(t, s.Run, 0); got["pins"].([]any)[0].(map[string]any)["error"] == nil || !strings.Contains(s.Run.View().Warnings[0], `"depth 0" failed`) {
		t.Errorf("%v", got)
	}
}
