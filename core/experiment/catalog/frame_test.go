package catalog_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/settings"
	"simbias/internal/job"
)

func driverOf(t *testing.T, text string) *experiment.Driver {
	t.Helper()
	link, _ := settings.ParseLink(text)
	var run experiment.Saved
	var err error
	if run.Spec, err = catalog.Find(link.Experiment); err == nil {
		run.Settings, err = run.Spec.Resolve(link.Query)
	}
	if err == nil {
		run.Run, err = run.Spec.Start(run.Settings, experimenttest.Env(assets.FS))
	}
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return experiment.NewDriver(run, job.Host{Pool: job.Goroutines(1)})
}

func reopened(t *testing.T, d *experiment.Driver) experiment.View {
	t.Helper()
	text, err := d.Result()
	if err != nil {
		t.Fatal(err)
	}
	file, err := experiment.ReadResult(text)
	if err != nil {
		t.Fatal(err)
	}
	return file.View
}

// checkMarks looks for the sentence in the view and in the opened result, and in the exports of both.
func checkMarks(t *testing.T, d *experiment.Driver, want string) {
	t.Helper()
	for _, view := range []experiment.View{d.Snapshot().View, reopened(t, d)} {
		if view.Unfinished == nil || !strings.Contains(view.Unfinished.String(), want) {
			t.Fatalf("the view says %v, want %q", view.Unfinished, want)
		}
		said := view.Unfinished.String()
		for _, f := range view.Figures {
			if !bytes.Contains(f.SVG(figure.Slide, "simbias"), []byte(">"+said+"</text>")) || !bytes.Contains(f.CSV("simbias"), []byte("simbias # "+said)) {
				t.Errorf("an export of %s does not say %q", f.ID, said)
			}
		}
	}
}

func TestEveryExperimentMarksAnUnfinishedRun(t *testing.T) {
	for _, spec := range catalog.All {
		t.Run(spec.Name, func(t *testing.T) { checkMarks(t, driverOf(t, spec.Name), "0% of the work") })
	}
	checkMarks(t, driverOf(t, "bound?preset=corruption"), "0 of 12 points")
}

func TestTheMarkFollowsARunToItsEnd(t *testing.T) {
	d := driverOf(t, "sample?shape=3,4,1&draws=8")
	for range 3 {
		if _, err := d.Step(); err != nil {
			t.Fatal(err)
		}
	}
	checkMarks(t, d, "Unfinished: 3 of 8 draws, 37% of the work.")
	saved := func() *experiment.Unfinished {
		var file bytes.Buffer
		_ = d.Save(&file) // reading it reports a failure
		run, err := experiment.ReadSaved("run", &file, catalog.Find, experimenttest.Env(nil))
		if err != nil {
			t.Fatal(err)
		}
		return run.View().Unfinished
	}
	if got := saved(); got == nil || got.Done != 3 || got.Planned != 8 {
		t.Errorf("the saved run says %v", got)
	}
	d.Start()
	<-d.Ended()
	if text, _ := d.Result(); bytes.Contains(bytes.ToLower(text), []byte("unfinished")) || saved() != nil {
		t.Errorf("the finished run is marked: %s", text)
	}
}

func TestAKeyWithoutEffectIsNamed(t *testing.T) {
	for link, want := range map[string][]string{
		"bound?data-path=mine.csv":             {"The key data-path has no effect under these settings; it applies with data=cifar10 or data=file."},
		"bound?epochs=7":                       {"The key epochs has no effect under these settings; it applies with runs above 0."},
		"sample?paper-line=on&measure=entropy": {"The key paper-line has no effect under these settings; it applies with measure=lz."},
		"sample?shape=3,1&activation=tanh":     {"The key activation has no effect under these settings; it applies with more hidden layers in shape."},
		"bound?residual=on":                    {"The key residual has no effect under these settings; it applies with depth above 1."},
		"compare?optimizer=guess&rate=1":       {"The key rate has no effect under these settings; it applies with optimizer=advsgd or optimizer=sgd or optimizer=adam."},
		"plane?label=x":                        {"The key label has no effect under these settings; it applies with a file in data-path."},
		"sample?plot=heat":                     {"The key plot has no effect under these settings; it applies with two keys in vary."},
		"bound?epochs=7&runs=1":                nil,
		"bound?epochs=2000":                    nil,
	} {
		d := driverOf(t, link)
		if shown, kept := d.Snapshot().View.Warnings, reopened(t, d).Warnings; !slices.Equal(shown, want) || !slices.Equal(kept, want) {
			t.Errorf("%s warns %q and its result %q, want %q", link, shown, kept, want)
		}
	}
	for _, spec := range catalog.All {
		for _, preset := range spec.Presets {
			query, _ := settings.ParseQuery(preset.Query)
			if values, err := spec.Resolve(query); err != nil || spec.Warnings(values) != nil {
				t.Errorf("the preset %s of %s sets a key that has no effect, or fails: %v", preset.Name, spec.Name, err)
			}
		}
	}
}
