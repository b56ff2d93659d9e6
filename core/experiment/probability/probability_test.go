package probability

import (
	"context"
	"math"
	"strings"
	"testing"

	"simbias/core/experiment/experimenttest"
)

var env = experimenttest.Env(nil)

func TestParityByEveryMethod(t *testing.T) {
	var got result
	run := experimenttest.Run(t, Spec, "preset=parity", env, 2, &got)
	if math.Abs(*got.LogP+224.7997) > 0.05 || got.StandardError != nil {
		t.Errorf("log_p = %v with standard error %v, want EP's -224.7997 and none", *got.LogP, got.StandardError)
	}
	if v := run.View(); len(got.Methods) != 4 || len(v.Tables[0].Rows) != 4 || v.Progress != 1 {
		t.Errorf("methods %+v, view %+v", got.Methods, v)
	}
}

// A perceptron without bias on {0,1}^n outputs only 0 with probability 2^-n.
func TestExactIsTheChosenFigureAndOthersMayHaveNone(t *testing.T) {
	var got result
	experimenttest.Run(t, Spec, "target=00000000&depth=0&sigma-b=0&method=exact", env, 1, &got)
	if math.Abs(*got.LogP+3*math.Ln2) > 4**got.StandardError+1e-9 {
		t.Errorf("log_p = %v ± %v, want -3 ln 2", *got.LogP, *got.StandardError)
	}
	if !strings.Contains(got.Methods[1].Problem, "likelihood=probit") {
		t.Errorf("Laplace on a singular kernel: %+v", got.Methods[1])
	}
}

func TestRefusals(t *testing.T) {
	for query, want := range map[string]string{
		"target=010":                       "128 for 7 inputs",
		"target=x9&method=exact":           "up to 256 bits",
		"target=1000&sigma-b=0":            "never computes it",
		"target=0110&depth=0":              "did not converge",
		"target=0110&depth=32&sigma-w=0.1": "raise sigma-w",
	} {
		run, err := experimenttest.New(Spec, query, env)
		if err == nil {
			err = experimenttest.Enter(context.Background(), 1, run.Execute)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}
