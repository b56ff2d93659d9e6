package bound

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"simbias/core/settings"
)

const cifarSample = "../../../../shared/data/cifar-10-sample-binary.tar.gz"

func readJSON(t *testing.T, name string, into any) {
	t.Helper()
	text, err := os.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func skipUnlessSlow(t *testing.T) {
	if os.Getenv("SIMBIAS_SLOW") == "" {
		t.Skip("slow: set SIMBIAS_SLOW=1")
	}
}

// The cases come from an independent NumPy implementation.
func TestReferenceBounds(t *testing.T) {
	var cases []struct {
		Flags   map[string]any
		LogPU   float64 `json:"log_pu"`
		Bound   float64
		GPError float64 `json:"gp_error"`
	}
	readJSON(t, "testdata/bounds.json", &cases)
	for _, c := range cases {
		f := c.Flags
		t.Run(fmt.Sprint(f["data"], "-", f["net"], "-", f["m"], "-", f["likelihood"], "-", f["sigma-w"]), func(t *testing.T) {
			var query settings.Query
			for key, value := range f {
				query = query.Set(key, fmt.Sprint(value))
			}
			if f["net"] == "cnn" && f["m"] == 1000.0 {
				skipUnlessSlow(t)
			}
			if f["data"] == "cifar10" {
				if _, err := os.Stat(cifarSample); err != nil {
					t.Skip("../shared/data is absent")
				}
				query = query.Set("data-path", cifarSample)
			}
			p := compute(t, query.String()).Points[0]
			t.Logf("ln P(U) %.3f, bound %.5f, error %.3f", *p.LogPU, *p.Bound, *p.GPError)
			// A test image on the boundary may fall either way.
			if math.Abs(*p.LogPU-c.LogPU) > 0.05 || math.Abs(*p.Bound-c.Bound) > 0.05/float64(p.M) || math.Abs(*p.GPError-c.GPError) > 0.0011 {
				t.Errorf("want %g, %g, %g", c.LogPU, c.Bound, c.GPError)
			}
		})
	}
}

func TestTheEmbeddedPointsAreThePapers(t *testing.T) {
	var rows []struct {
		Net, Data         string
		M                 int
		Corruption, Bound float64
		LogPU             float64  `json:"log_pu"`
		TestError         *float64 `json:"test_error"`
	}
	readJSON(t, "testdata/paper.json", &rows)
	if len(rows) != len(paperPoints()) {
		t.Fatalf("%d points, not %d", len(paperPoints()), len(rows))
	}
	for i, row := range rows {
		got, want := paperPoints()[i], paperPoint{row.Net == "cnn", row.Data, row.M, row.Corruption, row.LogPU, row.Bound, math.NaN()}
		if row.TestError != nil {
			want.testError = *row.TestError
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestATrainedNetworkStaysUnderItsBound(t *testing.T) {
	p := compute(t, "subset=first&runs=1").Points[0]
	if p.Fitted != 1 || math.Abs(*p.TestError-0.10) > 0.03 || *p.TestError > *p.Bound {
		t.Errorf("%d fitted, test error %v, bound %v", p.Fitted, *p.TestError, *p.Bound)
	}
}
