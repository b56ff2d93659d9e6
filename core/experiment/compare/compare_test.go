package compare

import (
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
)

func compare(t *testing.T, query string, workers int) (result, experiment.View) {
	t.Helper()
	var res result
	view := experimenttest.Run(t, Spec, query, experimenttest.Env(nil), workers, &res).View()
	return res, view
}

// The reference's top point, (0.6, 0.45), is a mean over ten training sets, and such means
// have standard deviations of about 0.15 and 0.09. Ours must lie within two of them.
func checkAgainstReference(t *testing.T, query string) {
	res, _ := compare(t, query, 2)
	top := res.Points[0]
	if !strings.HasPrefix(top.Function, "11110011011100010111000100110001") || math.Abs(top.PSGD-0.6) > 0.3 || math.Abs(top.PBayes-0.45) > 0.18 {
		t.Errorf("the top point is %+v", top)
	}
	if res.Fitted != res.Total() || *res.R < 0.9 || *res.RLog < 0.6 {
		t.Errorf("%+v, r = %v and on logarithms %v", res.Outcomes, *res.R, *res.RLog)
	}
}

func TestAdvSGDFollowsThePosterior(t *testing.T) { checkAgainstReference(t, "sets=60&runs=10") }

func TestAtThePapersSize(t *testing.T) {
	if os.Getenv("SIMBIAS_SLOW") == "" {
		t.Skip("set SIMBIAS_SLOW=1 to train 10,000 networks")
	}
	checkAgainstReference(t, "preset=paper")
}

// Guessing samples the posterior, and a perceptron's outputs are exactly Gaussian, so only counting and EP are left.
func TestGuessingLiesOnTheDiagonal(t *testing.T) {
	res, _ := compare(t, "optimizer=guess&shape=2,1&target=half&m=2&sets=3&runs=2000", 2)
	var total float64
	for _, p := range res.Points {
		if total += p.PSGD; math.Abs(p.PSGD-p.PBayes) > 0.03+0.1*p.PBayes {
			t.Errorf("%s: %v by guessing and %v by Bayes", p.Function, p.PSGD, p.PBayes)
		}
	}
	if len(res.Points) < 4 || math.Abs(total-1) > 0.01 {
		t.Errorf("%d points with total probability %v", len(res.Points), total)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	const query = "shape=4,16,1&target=majority&m=12&sets=3&runs=15"
	one, oneView := compare(t, query, 1)
	three, threeView := compare(t, query, 3)
	if len(one.Points) == 0 || !reflect.DeepEqual(one, three) || !reflect.DeepEqual(oneView, threeView) {
		t.Errorf("one worker gives %+v, and three %+v", one, three)
	}
}

func TestDegenerateRuns(t *testing.T) {
	res, view := compare(t, "m=128&sets=1&runs=2", 1)
	if len(res.Points) != 1 || res.Points[0].PSGD != 1 || math.Abs(res.Points[0].PBayes-1) > 1e-6 || res.R != nil || res.RLog != nil {
		t.Errorf("with every input shown: %+v, with notes %q", res, view.Notes)
	}
	res, view = compare(t, "epochs=1&sets=2&runs=2", 1)
	if res.Points == nil || len(res.Points) != 0 || res.DidNotFit != 4 || !strings.Contains(view.Notes[0], "4 did not fit") {
		t.Errorf("with one epoch: %+v, with notes %q", res, view.Notes)
	}
}

func TestBadSettingsNameTheirKey(t *testing.T) {
	env := experimenttest.Env(nil)
	for query, key := range map[string]string{
		"m=129": "m", "shape=10,4,1": "shape", "shape=6,4,1": "target", "sets=1000&runs=1000": "runs", "sigma-w=0": "sigma-w", "sigma-b=0": "sigma-b",
	} {
		run, err := experimenttest.New(Spec, query, env)
		if err == nil {
			err = experimenttest.Enter(t.Context(), 1, run.Execute)
		}
		if bad, ok := errors.AsType[*invalid.Error](err); !ok || bad.Key != key {
			t.Errorf("%s: got %v, want an error of %s", query, err, key)
		}
	}
	for _, preset := range Spec.Presets {
		if _, err := experimenttest.New(Spec, "preset="+preset.Name, env); err != nil {
			t.Errorf("preset %s: %v", preset.Name, err)
		}
	}
}

func TestTilesShowWhereFunctionsDifferFromTheTarget(t *testing.T) {
	res, view := compare(t, "shape=4,16,1&target=majority&m=12&sets=3&runs=15", 2)
	target := view.Galleries[0].Pictures[0].Function
	if len(view.Galleries[1].Pictures) < 2 {
		t.Fatal("too few functions were found")
	}
	for i, tile := range view.Galleries[1].Pictures {
		for x := range target {
			if (tile.Function[x] == '1') != (res.Points[i].Function[x] != target[x]) {
				t.Fatalf("%s is shown as %s beside the target %s", res.Points[i].Function, tile.Function, target)
			}
		}
	}
}
