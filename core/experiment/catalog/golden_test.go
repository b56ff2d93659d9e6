package catalog_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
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

func resultOf(t testing.TB, link settings.Link) []byte {
	t.Helper()
	var run experiment.Saved
	var err error
	if run.Spec, err = catalog.Find(link.Experiment); err == nil {
		run.Settings, err = run.Spec.Resolve(link.Query)
	}
	if err == nil {
		run.Run, err = run.Spec.Start(run.Settings, experimenttest.Env(assets.FS))
	}
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	driver := experiment.NewDriver(run, job.Host{Pool: job.Goroutines(2)})
	driver.Start()
	<-driver.Ended()
	text, err := driver.Result()
	if last := driver.Snapshot(); err != nil || last.State != experiment.Done {
		t.Fatalf("%s: %v, %v", link, last.Err, err)
	}
	return text
}

// The links in testdata and their results are as released. Add to them, but never change one unless it is wrong.
func TestReleasedLinksAndResultsStillHold(t *testing.T) {
	links, err := os.ReadFile("testdata/links.txt")
	if err != nil {
		t.Fatal(err)
	}
	covered := map[string]bool{}
	for i, line := range strings.Fields(string(links)) {
		link, _ := settings.ParseLink(line)
		covered[link.Experiment] = true
		now, path := resultOf(t, link), fmt.Sprintf("testdata/%02d-%s.json", i+1, link.Experiment)
		if _, err := os.Stat(path); err != nil && *update {
			_ = os.WriteFile(path, now, 0o644) // reading it reports a failure
		}
		released, err := os.ReadFile(path)
		var got, want any
		if err != nil || json.Unmarshal(now, &got) != nil || json.Unmarshal(released, &want) != nil {
			t.Fatalf("%s cannot be read: %v", path, err)
		}
		experimenttest.Agree(t, path, got, want)

		file, err := experiment.ReadResult(released)
		if err != nil || len(file.Figures) == 0 || len(file.Figures[0].Layout(file.Figures[0].Fit(), figure.Slide).Spots) == 0 {
			t.Fatalf("%s does not open as a figure: %v", path, err)
		}
		if !bytes.Equal(resultOf(t, file.Link), now) {
			t.Errorf("the settings in %s do not give its result", path)
		}
	}
	for _, spec := range catalog.All {
		if !covered[spec.Name] {
			t.Errorf("testdata/links.txt has no link to %s", spec.Name)
		}
	}
}

func FuzzReadResult(f *testing.F) {
	f.Add(resultOf(f, settings.Link{Experiment: "complexity"}))
	f.Add([]byte(`{"format":1,"experiment":"x","settings":{"m":[1,[2]]},"figures":[{"x":{"log":true,"names":["a"]},"series":[{"mark":"bars","color":-9,"x":[1e308,0],"y":[-1,1e-320],"low":[1]}],"inset":{}}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := experiment.ReadResult(text)
		if err != nil {
			return
		}
		for _, figured := range file.Figures {
			figured.Rows(10)
			figured.CSV(figured.Summary())
			if svg := figured.SVG(figure.Slide, ""); bytes.Contains(svg, []byte(`"NaN`)) {
				t.Fatalf("the SVG has NaN: %s", svg)
			}
		}
	})
}
