package sample

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
)

const fromFile = "net=file&data-path=my%20map;1.txt"

func envWith(text string) experiment.Env {
	e := env
	e.Files = fstest.MapFS{"my map;1.txt": {Data: []byte(text)}}
	return e
}

func readFile(t *testing.T, text, query string) *run {
	t.Helper()
	return experimenttest.Run(t, Spec, query, envWith(text), 2, nil).(*run)
}

func TestCountsThatAreReadBackGiveTheSameRankPlot(t *testing.T) {
	for _, query := range []string{"", "&memory=0.05", "&symmetry=on", "&symmetry=on&sigma-b=0&memory=0.05"} {
		drawn := finished(t, small+"&seed=5&draws=20000"+query, 2)
		var table bytes.Buffer
		if err := drawn.WriteCounts(&table, "simbias sample # Unfinished: some."); err != nil {
			t.Fatal(err)
		}
		read := readFile(t, table.String(), fromFile)
		got, want := read.Result().(result), drawn.Result().(result)
		if !reflect.DeepEqual(got.Rank, want.Rank) || got.Draws != want.Draws || got.Exact != want.Exact || !reflect.DeepEqual(got.Classes, want.Classes) {
			t.Errorf("%s: %d of %d draws are distinct, want %d of %d", query, got.Distinct, got.Draws, want.Distinct, want.Draws)
		}
		if got.Constant != want.Constant || math.Abs(got.MeanLZ/want.MeanLZ-1) > 0.1 || query == "" && !reflect.DeepEqual(got.totals, want.totals) {
			t.Errorf("%s: %g constant and mean LZ %g, want %g and %g", query, got.Constant, got.MeanLZ, want.Constant, want.MeanLZ)
		}
		if warnings := read.View().Warnings; len(warnings) != 1 || !strings.HasSuffix(warnings[0], "Unfinished: some.") {
			t.Errorf("%q", warnings)
		}

		rows, err := csv.NewReader(&table).ReadAll()
		header := strings.Join(rows[0], " ")
		if err != nil || strings.Contains(header, "weight") == want.Exact || strings.Contains(header, "size") != (want.Classes != nil) {
			t.Fatalf("%s: %v, %s", query, err, header)
		}
		last := 1.0
		for _, row := range rows[1:] {
			p, _ := strconv.ParseFloat(row[2], 64)
			if p > last {
				t.Fatalf("%s: %v follows a probability of %g", query, row, last)
			}
			last = p
		}
	}
}

// runs imitates a map with a bias: strings of that length with a few blocks of ones, the fewer the more often.
func runs(length int) string {
	var b strings.Builder
	for blocks := 1; blocks <= 7; blocks++ {
		f := boolfn.FromFunc(length, func(i int) bool { return (i*i*blocks*blocks/length/length)%2 == 1 })
		b.WriteString(strings.Repeat(f.String()+"\n", 5<<(7-blocks)))
	}
	return b.String()
}

func TestStringsOfAnyLengthGetEveryFigure(t *testing.T) {
	for _, length := range []int{2, 50, 64, 100, 700, 4095} {
		text := runs(length)
		target := text[len(text)-1-length : len(text)-1]
		r := readFile(t, text, fromFile+"&target="+target+"&draws=300&pins=shape:3,1")
		got, view := r.Result().(result), r.View()
		if got.Draws != 635 || len(got.Ones) != length+1 || got.Pins[0].Draws != 300 || view.Progress != 1 || length > 2 && (got.Envelope == nil || got.Target["count"] != uint64(5)) {
			t.Errorf("%d bits: %d draws, %v, %v", length, got.Draws, got.Envelope, got.Target["count"])
		}
		for _, f := range view.Figures[:4] { // a file has no network
			if len(f.Layout(f.Fit(), figure.Slide).Spots) == 0 {
				t.Errorf("%d bits: %s is empty", length, f.ID)
			}
		}
		_, hasCSR := got.Target["csr"]
		if isTable := length == 2 || length == 64; hasCSR != isTable || (len(view.Offers) == 0) != isTable {
			t.Errorf("%d bits: csr %v, offers %v", length, hasCSR, view.Offers)
		}
	}
}

func TestWhatAFileCannotDoIsRefused(t *testing.T) {
	for query, key := range map[string]string{
		"net=file": "data-path", "net=file&data-path=gone.txt": "data-path", "pins=net:file": "pins",
		fromFile + "&symmetry=on": "symmetry", fromFile + "&measure=csr": "measure", fromFile + "&target=parity": "target", fromFile + "&shard=1/2": "shard",
	} {
		r, err := experimenttest.New(Spec, query, envWith(runs(50)))
		if err == nil {
			err = experimenttest.Enter(t.Context(), 1, r.Execute)
		}
		if err == nil || invalid.Split(err).Key != key {
			t.Errorf("%s: %v", query, err)
		}
	}
}

func TestAPinnedFileStaysBesideNetworksAndInASavedRun(t *testing.T) {
	r := readFile(t, runs(50), fromFile)
	if experiment.Can[experiment.Saver](r) || experiment.Can[experiment.Stepper](r) {
		t.Error("a file can be saved, or drawn from")
	}
	pins, _ := Pin(resolve(t, fromFile))
	values, _ := resolve(t, small+"&draws=500&measure=csr").With([]settings.Pair{{Key: "pins", Value: pins}})
	r.env.Files = fstest.MapFS{} // it is not read again
	if !r.Adjust(values) {
		t.Fatal("the file's counts are lost")
	}
	execute(t, r)
	if pin := r.Result().(result).Pins[0]; pin.Label != "my map;1.txt" || pin.Draws != 635 {
		t.Errorf("%s has %d draws", pin.Label, pin.Draws)
	}

	var file bytes.Buffer
	opened, _ := newRun(values, r.env)
	if err := cmp.Or(r.Save(&file), opened.(*run).Load(&file), experimenttest.Enter(t.Context(), 1, opened.Execute)); err != nil {
		t.Fatal(err)
	}
	alike(t, "opened", opened, r)
}

func TestTheLinesBeforeABadOneAreNoResult(t *testing.T) {
	r, err := experimenttest.New(Spec, fromFile, envWith("0110\n0111\n011\n"))
	if err == nil {
		err = experimenttest.Enter(t.Context(), 1, r.Execute)
	}
	if stats := r.View().Stats; err == nil || stats[0].Value != "0" || stats[3].Value != "–" {
		t.Errorf("%v, %v", stats, err)
	}
}
