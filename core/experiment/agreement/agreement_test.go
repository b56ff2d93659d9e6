package agreement

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"simbias/assets"
	"simbias/core/experiment/experimenttest"
	"simbias/core/model"
)

func execute(t *testing.T, query string, workers int) (got result) {
	experimenttest.Run(t, Spec, query, experimenttest.Env(assets.FS), workers, &got).View()
	return got
}

func TestWideNetworksAgreeAndNarrowOnesDoNot(t *testing.T) {
	for _, query := range []string{"n=2", "data=mnist&m=4&sigma-b=0.2"} {
		got := execute(t, query+"&width=2,128&draws=20000&method=exact", 2).Widths
		if narrow, wide := *got[0].Gap, *got[1].Gap; wide > 0.15 || narrow < 2*wide {
			t.Errorf("%s: the gap is %v at width 2 and %v at width 128", query, narrow, wide)
		}
	}
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	const query = "data=fashion&m=6&width=8&draws=20000"
	if one, three := execute(t, query, 1), execute(t, query, 3); !reflect.DeepEqual(one, three) || len(one.Widths[0].Points) < 10 {
		t.Errorf("one worker gave %+v, three %+v", one, three)
	}
}

// Without biases a ReLU network's signs do not depend on its scale, however far that is from 1.
func TestUnderflowNeverPassesForAResult(t *testing.T) {
	var results [2]result
	for i, sigma := range []string{"2", "1e-6"} {
		experimenttest.Run(t, Spec, "data=mnist&sigma-b=0&depth=32&width=16&draws=2000&sigma-w="+sigma, experimenttest.Env(assets.FS), 1, &results[i])
	}
	if a, b := *results[0].Widths[0].Gap, *results[1].Widths[0].Gap; math.Abs(a-b) > 1e-3 {
		t.Errorf("the gap is %v, and %v with tiny weights", a, b)
	}
	for _, data := range []string{"mnist", "boolean"} {
		run, err := experimenttest.New(Spec, "activation=tanh&sigma-b=0&depth=32&sigma-w=1e-6&data="+data, experimenttest.Env(assets.FS))
		if err == nil {
			err = experimenttest.Enter(t.Context(), 1, run.Execute)
		}
		if !errors.Is(err, model.ErrRange) {
			t.Errorf("tanh on %s: got %v, want a refusal", data, err)
		}
	}
}
