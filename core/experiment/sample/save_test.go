package sample

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"simbias/core/experiment"
	"simbias/core/tally/record"
	"simbias/internal/job"
)

// interrupted returns a run that was stopped once it had made that many draws, or had finished.
func interrupted(t testing.TB, query string, draws uint64) experiment.Saved {
	t.Helper()
	v := resolve(t, query)
	r, err := Spec.New(v, env)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	host := job.Host{Lock: new(sync.Mutex), Pool: job.Goroutines(2), Changed: func() {
		var drawn uint64
		for _, c := range r.(*run).curves() {
			drawn += c.draws()
		}
		if drawn >= draws {
			stop()
		}
	}}
	if err := job.Enter(ctx, host, r.Execute); err != nil && ctx.Err() == nil {
		t.Fatal(err)
	}
	return experiment.Saved{Spec: Spec, Settings: v, Run: r}
}

func fileOf(t testing.TB, saved experiment.Saved) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := saved.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func open(name string, file []byte) (experiment.Saved, error) {
	return experiment.ReadSaved(name, bytes.NewReader(file), func(string) (*experiment.Spec, error) { return Spec, nil }, env)
}

func TestResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	for _, query := range []string{
		small + "&draws=20000&target=x1",
		small + "&draws=20000&memory=0.02&target=x1",
		small + "&draws=20000&pins=shape:3,1~draws:500;shape:7,1~draws:9000",
	} {
		stopped := interrupted(t, query, 8000)
		if stopped.Run.View().Progress == 1 {
			t.Fatal("it was not interrupted")
		}
		resumed, err := open("run", fileOf(t, stopped))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := resumed.Run.View().Count, stopped.Run.View().Count; got != want {
			t.Errorf("%s: %d of %d draws came back", query, got, want)
		}
		execute(t, resumed.Run)
		alike(t, query, resumed.Run, finished(t, query, 1))
	}
}

// The file was saved by the first release, midway, with an estimated tail and a finished pin.
func TestReleasedFileStillResumes(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.run")
	if err != nil {
		t.Fatal(err)
	}
	saved, err := open("format1.run", file)
	if err != nil {
		t.Fatal(err)
	}
	execute(t, saved.Run)
	alike(t, "format 1", saved.Run, finished(t, saved.Settings.Query().String(), 1))
}

func TestBadFilesAreRefused(t *testing.T) {
	file := string(fileOf(t, interrupted(t, small+"&draws=3000", 1e9)))
	for want, bad := range map[string]string{
		"cut short": file[:len(file)-1],
		"damaged":   file[:len(file)-9] + "?" + file[len(file)-8:],
		"newer":     strings.Replace(file, "simbias-run 1", "simbias-run 99", 1),
		"not those": strings.Replace(file, "sigma-b=0.3", "sigma-b=0.4", 1),
	} {
		if _, err := open("run", []byte(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func merge(t *testing.T, draws uint64, queries ...string) (experiment.Saved, error) {
	return Spec.Merge(func(yield func(experiment.Saved, error) bool) {
		for i, query := range queries {
			if !yield(open(fmt.Sprint("file", i+1), fileOf(t, interrupted(t, query, draws)))) {
				return
			}
		}
	})
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	const query = small + "&draws=20000"
	merged, err := merge(t, 1e9, query+"&shard=3/3", query+"&shard=1/3", query+"&shard=2/3&measure=csr")
	if err == nil {
		merged, err = open("merged", fileOf(t, merged))
	}
	if err != nil {
		t.Fatal(err)
	}
	execute(t, merged.Run)
	alike(t, "merged", merged.Run, finished(t, query, 1))

	if !merged.Run.(*run).Adjust(resolve(t, query+"&draws=25000")) {
		t.Fatal("a merged run cannot go on")
	}
	execute(t, merged.Run)
	alike(t, "merged and continued", merged.Run, finished(t, query+"&draws=25000", 1))
}

func TestMergeRefusals(t *testing.T) {
	for want, shards := range map[string][]string{
		"missing: 2/4, 4/4":                  {"3/4", "1/4"},
		"missing: 1/90, 3/90 to 90/90":       {"2/90"},
		"file2: it overlaps file1":           {"1/2", "1/2"},
		"may overlap":                        {"1/2", "2/3"},
		`it has seed "2", but file1 has "1"`: {"1/2", "2/2&seed=2"},
		"file1: shard 1/2 is unfinished":     {"1/2&draws=1e6"},
		"there are no shards":                {},
	} {
		for i := range shards {
			shards[i] = "shape=3,1&draws=200&shard=" + shards[i]
		}
		if _, err := merge(t, 1000, shards...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzLoad tries whole files, and summaries of pinned runs under valid checksums.
func FuzzLoad(f *testing.F) {
	const query = "shape=2,1&draws=20&pins=shape:1,1~draws:9"
	file := fileOf(f, interrupted(f, query, 1e9))
	parts := bytes.SplitAfterN(file, []byte("\n"), 3)
	var records [][]byte
	for r := record.NewReader(bytes.NewReader(parts[2])); ; {
		data, err := r.Read()
		if err != nil {
			break
		}
		records = append(records, bytes.Clone(data))
	}
	last := len(records) - 1
	f.Add(parts[2], records[last])
	f.Fuzz(func(t *testing.T, body, summary []byte) {
		var sealed bytes.Buffer
		w := record.NewWriter(&sealed)
		for _, data := range append(records[:last:last], summary) {
			_ = w.Write(data)
		}
		for _, body := range [][]byte{body, sealed.Bytes()} {
			if saved, err := open("run", bytes.Join([][]byte{parts[0], parts[1], body}, nil)); err == nil {
				if view := saved.Run.View(); view.Count > 29 || saved.Run.Result().(result).Draws > 20 {
					t.Fatalf("%d draws", view.Count)
				}
			}
		}
	})
}
