package learn

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
)

func learn(t *testing.T, query string, workers int) (result, experiment.View) {
	t.Helper()
	var res result
	view := experimenttest.Run(t, Spec, query, experimenttest.Env(nil), workers, &res).View()
	if view.Progress != 1 {
		t.Errorf("%s ends with progress %v", query, view.Progress)
	}
	return res, view
}

func TestAdvSGDHasTheReferenceErrors(t *testing.T) {
	for target, want := range map[string]float64{"half": 0.04, "lz84": 0.10, "parity": 0.67} {
		res, _ := learn(t, "runs=100&target="+target, 2)
		if res.Fitted != 100 || math.Abs(*res.UnseenError-want) > 0.05 {
			t.Errorf("%s: %d fitted, with error %v; want about %v", target, res.Fitted, *res.UnseenError, want)
		}
	}
	// One random function differs from the next by about 0.03, so the 100 runs are spread over 20 of them.
	var random mean
	for seed := range 20 {
		res, _ := learn(t, fmt.Sprintf("runs=5&target=random:%d&seed=%[1]d", seed+1), 2)
		random.add(*res.UnseenError)
	}
	if math.Abs(random.average-0.47) > 0.05 {
		t.Errorf("random targets have error %v, want about 0.47", random.average)
	}
}

func TestSweepShowsOptimizersAlike(t *testing.T) {
	res, view := learn(t, "target=lz84&runs=12&sweep=3", 2)
	if len(res.Sweep) != 5*3 || len(view.Tables[0].Rows) != 5 {
		t.Fatalf("%d cells, want 5 targets by 3 optimizers", len(res.Sweep))
	}
	for i, cell := range res.Sweep {
		if first := res.Sweep[i/3*3]; cell.Fitted != 12 || math.Abs(*cell.UnseenError-*first.UnseenError) > 0.12 {
			t.Errorf("at LZ %v, %s has error %v and %s %v", cell.LZ, first.Optimizer, *first.UnseenError, cell.Optimizer, *cell.UnseenError)
		}
		// Half of all inputs are unseen.
		if *cell.GibbsError/2 > *cell.Bound {
			t.Errorf("at LZ %v the posterior's error %v breaks the bound %v", cell.LZ, *cell.GibbsError/2, *cell.Bound)
		}
	}
	for o := range 3 {
		parity, simple, middling, random := *res.Sweep[3+o].UnseenError, *res.Sweep[6+o].UnseenError, *res.Sweep[9+o].UnseenError, *res.Sweep[12+o].UnseenError
		if simple >= middling || middling >= random || parity <= 0.5 {
			t.Errorf("%s: errors %v, %v and %v by complexity, and %v on parity", res.Sweep[o].Optimizer, simple, middling, random, parity)
		}
	}
}

func TestGuessingAgreesWithTheGaussianProcess(t *testing.T) {
	// One example leaves so little to the choice of training set that a few sets stand for all.
	res, _ := learn(t, "optimizer=guess&shape=4,100,1&target=zeros&m=1&runs=1000", 2)
	if res.Fitted != 1000 || math.Abs(*res.UnseenError-*res.GibbsError) > 0.05 {
		t.Errorf("%d fitted with error %v, and the process expects %v", res.Fitted, *res.UnseenError, *res.GibbsError)
	}
}

func TestFailedRunsAreCountedAndNotAveraged(t *testing.T) {
	for query, want := range map[string]string{
		"shape=7,1&target=parity&epochs=20":     "3 did not fit within 20 epochs",
		"optimizer=guess&guesses=50":            "3 did not fit within 50 guesses",
		"optimizer=sgd&rate=1e6&target=parity":  "3 diverged",
		"optimizer=adam&rate=1e6&target=parity": "3 diverged",
	} {
		res, view := learn(t, "runs=3&"+query, 2)
		if res.Fitted != 0 || res.Total() != 3 || res.UnseenError != nil || !strings.Contains(view.Notes[0], want) {
			t.Errorf("%s: %+v, with notes %q", query, res, view.Notes)
		}
	}
}

func TestTheFirstRunEndsOnAFittedTable(t *testing.T) {
	res, view := learn(t, "target=lz84&runs=1", 1)
	var trained, wrongTrained, wrongUnseen int
	for _, mark := range view.Galleries[0].Pictures[0].Marks {
		switch mark {
		case experiment.Trained:
			trained++
		case experiment.Trained | experiment.Mistake:
			wrongTrained++
		case experiment.Mistake:
			wrongUnseen++
		}
	}
	curve := view.Figures[0].Series[2].Points
	if trained != 64 || wrongTrained != 0 || float64(wrongUnseen)/64 != *res.UnseenError || curve[len(curve)-1].Y != *res.UnseenError {
		t.Errorf("%d right and %d wrong in training, %d wrong unseen, curve %v; the error is %v", trained, wrongTrained, wrongUnseen, curve, *res.UnseenError)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	const query = "shape=5,16,1&m=12&runs=7&sweep=2"
	one, oneView := learn(t, query, 1)
	three, threeView := learn(t, query, 3)
	if !reflect.DeepEqual(one, three) || !reflect.DeepEqual(oneView, threeView) {
		t.Errorf("one worker gives %+v, and three %+v", one, three)
	}
}

func TestExtremeSettings(t *testing.T) {
	for _, query := range []string{
		"shape=1,1&m=1&sweep=32", "shape=1,1&m=2", "m=128", "m=1&target=zeros", "shape=12,8,1&m=2&sweep=1", "activation=tanh", "activation=erf",
		"shape=7" + strings.Repeat(",9", 32) + ",1&epochs=5", "shape=7" + strings.Repeat(",90", 32) + ",1&optimizer=guess&guesses=2",
	} {
		res, view := learn(t, "runs=2&"+query, 2)
		if _, err := json.Marshal(view.Figures[2].Series[len(view.Figures[2].Series)-1].Points); err != nil || res.Total() != 2 {
			t.Errorf("%s: %d runs, %v", query, res.Total(), err)
		}
	}
}

func TestBadSettingsNameTheirKey(t *testing.T) {
	env := experimenttest.Env(nil)
	env.Memory = 100 << 20
	for query, key := range map[string]string{
		"m=129": "m", "m=128&sweep=2": "m", "target=0101": "target", "shape=7" + strings.Repeat(",1024", 32) + ",1": "shape",
	} {
		_, err := experimenttest.New(Spec, query, env)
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
