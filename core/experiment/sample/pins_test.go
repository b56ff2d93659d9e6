package sample

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestPinnedRunEqualsTheRunAlone(t *testing.T) {
	const alone = small + "&draws=9000&seed=4&dist=uniform&inputs=pm1&memory=0.05"
	pins, err := Pin(resolve(t, alone))
	if err != nil {
		t.Fatal(err)
	}
	if got := resultOf(t, "shape=4,1&draws=100&memory=0.05&pins="+pins); !reflect.DeepEqual(got.Pins[0].totals, resultOf(t, alone).totals) {
		t.Errorf("pins=%s draws something else", pins)
	}
	if again, _ := Pin(resolve(t, alone+"&pins="+pins)); again != pins {
		t.Errorf("pinning twice gives %s", again)
	}
	if _, err := Pin(resolve(t, alone+"&pins="+strings.Repeat("seed:2;", 6))); err == nil {
		t.Error("a seventh run was pinned")
	}
}

func TestLabels(t *testing.T) {
	for query, want := range map[string][]string{
		"preset=five-priors":            {"Large offsets", "Gaussian, σ 1", "Unscaled, σ 2.5", "Gaussian, σ 30"},
		"preset=depth":                  {"2 hidden layers of 40", "5 hidden layers of 40", "8 hidden layers of 40"},
		"preset=tanh-sweep":             {"σw 2", "σw 4", "σw 8"},
		"pins=activation:erf~sigma-b:2": {"erf, σb 2"},
	} {
		if got := PinLabels(resolve(t, query)); !slices.Equal(got, want) {
			t.Errorf("%s: %q", query, got)
		}
	}
}

// Whatever way leads to some settings, the run must end as a new one with them would.
func TestAdjust(t *testing.T) {
	const pin = "&pins=shape:7,6,1~sigma-b:0.3~draws:6000"
	r := finished(t, small+"&draws=2000", 2)
	for _, step := range []struct {
		query string
		kept  uint64 // draws that need not be made again
	}{
		{small + "&draws=6000", 2000},
		{small + "&draws=6000&measure=csr&target=x1", 6000},
		{small + "&draws=6000" + pin, 6000},
		{small + "&draws=7000" + pin, 12000},
		{"shape=5,4,1&draws=500&target=x1&measure=expression" + pin, 6000},
		{"shape=5,4,1&draws=500", 500},
		{"shape=5,4,1&draws=500&pins=shape:5,4,1~draws:500", 500},
		{"shape=5,4,1&draws=200&pins=shape:5,4,1~draws:500", 500},
	} {
		if !r.Adjust(resolve(t, step.query)) || r.View().Count != step.kept {
			t.Fatalf("%s: %d draws kept, want %d", step.query, r.View().Count, step.kept)
		}
		execute(t, r)
		alike(t, step.query, r, finished(t, step.query, 1))
	}
	for _, query := range []string{"shape=5,4,1&draws=100", "shape=5,4,1&draws=200&seed=2", "shape=5,4,1&draws=200&memory=1"} {
		if r.Adjust(resolve(t, query)) {
			t.Errorf("%s is taken for the same run", query)
		}
	}
}

func TestRunPinnedMidwayGoesOn(t *testing.T) {
	const before = small + "&draws=20000&pins=shape:7,6,1~sigma-b:0.3~draws:20000"
	const after = before + "&sigma-b=1"
	r := interrupted(t, before, 3000).Run.(*run)
	if drawn := r.View().Count; !r.Adjust(resolve(t, after)) || r.View().Count != drawn {
		t.Fatal("the pinned draws were lost")
	}
	execute(t, r)
	alike(t, after, r, finished(t, after, 1))
}

func FuzzPins(f *testing.F) {
	f.Add("preset:3~draws:1e6;sigma-w:2")
	f.Add(" shape:3,1 ;; seed:4~")
	f.Fuzz(func(t *testing.T, text string) {
		spelled, err := checkPins(text)
		if err != nil {
			return
		}
		if again, err := checkPins(spelled); err != nil || again != spelled {
			t.Fatalf("%q became %q and then %q (%v)", text, spelled, again, err)
		}
	})
}
