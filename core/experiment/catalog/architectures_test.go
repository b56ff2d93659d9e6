package catalog

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"os"
	"testing"

	"simbias/core/experiment/experimenttest"
)

type sampled struct {
	Constant float64 `json:"p_constant"`
	MeanLZ   float64 `json:"mean_lz"`
	LogP     float64 `json:"log_p"`
	Distinct float64
	Draws    float64
	Pins     []sampled
}

func sampleOf(t *testing.T, name, query string) (got sampled) {
	spec, _ := Find(name)
	experimenttest.Run(t, spec, query, experimenttest.Env(nil), 2, &got)
	return got
}

func TestReferenceArchitectures(t *testing.T) {
	var cases []struct {
		sampled
		Experiment string
		Flags      map[string]any
		SpreadLZ   float64 `json:"sd_lz"`
	}
	if text, err := os.ReadFile("testdata/architectures.json"); err != nil || json.Unmarshal(text, &cases) != nil || len(cases) != 16 {
		t.Fatal("cannot read the reference", err)
	}
	for _, c := range cases {
		query := ""
		for key, value := range c.Flags {
			query += "&" + key + "=" + url.PathEscape(fmt.Sprint(value))
		}
		got := sampleOf(t, c.Experiment, query[1:])
		// Five standard errors of the two samples.
		errors, p := 5*math.Sqrt(2/max(1, got.Draws)), (got.Constant+c.Constant)/2
		if math.Abs(got.LogP-c.LogP) > 0.05 || math.Abs(got.MeanLZ-c.MeanLZ) > errors*c.SpreadLZ || math.Abs(got.Constant-c.Constant) > errors*math.Sqrt(p*(1-p)) {
			t.Errorf("%s: got %+v, want %+v", query, got, c.sampled)
		}
	}
}

// Coin flips have a mean LZ complexity of 147 on seven inputs.
func TestPresetsOfOtherNetworksMakeTheirPoints(t *testing.T) {
	if table := sampleOf(t, "sample", "preset=table&draws=5000"); table.Distinct != 5000 || math.Abs(table.MeanLZ-147) > 2 {
		t.Errorf("the table gives %+v", table)
	}
	if s := sampleOf(t, "sample", "preset=layer-norm&draws=1000"); s.MeanLZ > 120 || s.Pins[0].MeanLZ < 140 {
		t.Errorf("layer norm gives %+v", s)
	}
	if s := sampleOf(t, "sample", "preset=activations&draws=2000"); max(s.MeanLZ, s.Pins[0].MeanLZ, s.Pins[1].MeanLZ) > 80 || min(s.Pins[3].MeanLZ, s.Pins[4].MeanLZ) < 110 {
		t.Errorf("the activations give %+v", s)
	}
}

// The reference is the mean of 12 runs (Mingard et al. 2025 show the effect), and so is ours.
func TestTrainingInheritsTheBiasOfItsStart(t *testing.T) {
	for sigma, want := range map[int]float64{1: 0.03, 2: 0.20, 4: 0.49, 8: 0.48} {
		var got struct {
			Error  float64 `json:"unseen_error"`
			Spread float64 `json:"standard_error"`
			Fitted float64
		}
		spec, _ := Find("learn")
		experimenttest.Run(t, spec, fmt.Sprint("preset=chaotic-start&sigma-w=", sigma), experimenttest.Env(nil), 2, &got)
		if got.Fitted != 12 || math.Abs(got.Error-want) > 4*got.Spread*math.Sqrt2 {
			t.Errorf("σw %d: got %+v, want an error of %v", sigma, got, want)
		}
	}
}
