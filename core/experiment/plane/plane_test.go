package plane

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/core/train"
)

var env = experimenttest.Env(nil)

func finished(t *testing.T, query string) *run {
	t.Helper()
	return experimenttest.Run(t, Spec, query, env, 2, nil).(*run)
}

func planned(t *testing.T, query string) *run {
	t.Helper()
	r, err := experimenttest.New(Spec, query, env)
	if err != nil {
		t.Fatal(err)
	}
	return r.(*run)
}

func counted(t *testing.T, query string) result {
	t.Helper()
	r := planned(t, query)
	if err := experimenttest.Enter(t.Context(), 1, r.count); err != nil {
		t.Fatal(err)
	}
	return r.resultOf(r.answer)
}

func TestReference(t *testing.T) {
	var cases []struct {
		Flags map[string]any
		LogPU float64 `json:"log_pu"`
		Bound float64
	}
	if text, err := os.ReadFile("testdata/plane.json"); err != nil || json.Unmarshal(text, &cases) != nil || len(cases) != 8 {
		t.Fatal("cannot read the reference", err)
	}
	for i, c := range cases {
		var query settings.Query
		for key, value := range c.Flags {
			query = query.Set(key, fmt.Sprint(value))
		}
		if got := counted(t, query.String()); math.Abs(*got.LogPU-c.LogPU) > 0.05 || math.Abs(got.Bound-c.Bound) > 0.001 {
			t.Errorf("case %d: ln P(U) %v and bound %v, want %v and %v", i, *got.LogPU, got.Bound, c.LogPU, c.Bound)
		}
	}
}

func TestEveryPictureFitsEveryPoint(t *testing.T) {
	for _, query := range []string{"pattern=coins&m=40&runs=0", "pattern=spiral&runs=0&activation=erf&residual=on", "m=9&activation=sign", "net=table&m=20", "preset=guess&runs=3", "m=8&depth=0&pattern=line&runs=2"} {
		r := finished(t, query)
		pictures := slices.Clone(r.answer.fitting)
		for _, g := range r.answer.guesses {
			pictures = append(pictures, g.picture)
		}
		if len(pictures) < wallSize {
			t.Errorf("%s: only %d pictures", query, len(pictures))
		}
		for _, p := range r.answer.pupils {
			if p.Outcome == train.Fitted {
				pictures = append(pictures, p.picture)
			}
		}
		for i, picture := range pictures {
			if slices.ContainsFunc(r.dots, func(d figure.Dot) bool { return (picture[pixelOf(d)] == '1') != d.Label }) {
				t.Errorf("%s: picture %d misses a point", query, i)
			}
		}
	}
}

func TestTheJointKernelIsTheKernel(t *testing.T) {
	q := planned(t, "m=3&activation=erf").question()
	x := examples(q.dots).X
	for i := range nodes * nodes {
		a, b := node(i)
		x = append(x, a, b)
	}
	got, _ := q.jointKernel()
	if want, _ := gp.Kernel(q.net).Gram(x); !slices.EqualFunc(got.Data, want.Data, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Error("they differ")
	}
}

func TestDrawsAtInfiniteWidthAgreeWithGuessingOnWideNetworks(t *testing.T) {
	const wanted = 400
	r := planned(t, "points=-0.6,0.5,1;-0.3,-0.6,1;0.5,0.4,0;0.6,-0.4,0&width=200")
	seen, probes := examples(r.dots), []figure.Dot{{X: 0.02, Y: 0.02}, {X: -0.1, Y: 0.9}, {X: 0.23, Y: -0.9}, {X: -0.9, Y: -0.9}, {X: 0.35, Y: 0.1}}
	var guessed, drawn [5]float64
	net := model.New(r.net)
	θ, inputs := make([]float32, len(net.W)), slices.Concat(seen.X, examples(probes).X)
	for number, found := uint64(0), 0; found < wanted; number++ {
		r.draw(net, number, θ)
		if labels, _ := net.Predict(inputs, 16); slices.Equal(labels[:4], seen.Y) {
			found++
			for i, one := range labels[4:] {
				if one {
					guessed[i] += 1.0 / wanted
				}
			}
		}
	}
	const walls = 8
	for seed := range walls {
		r := planned(t, fmt.Sprint("preset=guess&fit=infinite&seed=", seed))
		_ = experimenttest.Enter(t.Context(), 1, r.count)
		_ = experimenttest.Enter(t.Context(), 1, r.drawFitting)
		for _, picture := range r.answer.fitting {
			for i, p := range probes {
				drawn[i] += float64(picture[pixelOf(p)]&1) / (walls * spare)
			}
		}
	}
	for i := range probes {
		if p := (guessed[i] + drawn[i]) / 2; math.Abs(guessed[i]-drawn[i]) > 4*math.Sqrt(p*(1-p)*(1.0/wanted+1.0/(walls*spare))) {
			t.Errorf("at %v guessing gives %.3f ones, and the wall %.3f", probes[i], guessed[i], drawn[i])
		}
	}
}

func TestAPointCostsWhatItTakesFromTheProbability(t *testing.T) {
	points := "points=" + experiment.WritePoints(planned(t, "pattern=line&m=40").dots)
	before := *counted(t, points).LogPU
	for point, want := range map[string][2]float64{";0.8,0.8,1": {0, 0.1}, ";0.5,0.5,0": {6, 40}} {
		got := counted(t, points+point)
		if bits, lost := got.Examples[40].Bits, (before-*got.LogPU)/math.Ln2; bits < want[0] || bits > want[1] || math.Abs(bits-lost) > 0.1+0.25*lost {
			t.Errorf("%s costs %v bits, and takes %v", point, bits, lost)
		}
	}
}

func TestTheBoundHoldsAndATableLearnsNothing(t *testing.T) {
	for _, name := range patternNames() {
		if got := counted(t, "m=100&pattern="+name); *got.GibbsError > got.Bound || (name == "coins") != (*got.GibbsError > 0.4) {
			t.Errorf("%s has the error %v and the bound %v", name, *got.GibbsError, got.Bound)
		}
	}
	if got := counted(t, "net=table&m=50"); math.Abs(*got.LogPU+50*math.Ln2) > 1e-6 || got.Bound < 0.5 {
		t.Errorf("the table has ln P(U) %v", *got.LogPU)
	}
}

func TestFewOrImpossiblePoints(t *testing.T) {
	for query, want := range map[string]string{
		"points=": "1 in 1", "m=0": "1 in 1", "points=0.1,0.2,1": "1 in 2", "points=0.1,0.2,0;0.1,0.2,0": "1 in 2",
		"points=0.1,0.2,0;0.1,0.2,1": "none", "points=0.1,0.2,0;0.1,0.2,1&net=table": "none", "points=0,0,1&sigma-b=0": "none", "pattern=xor&activation=linear&epochs=3": "–",
	} {
		v := finished(t, query+"&runs=1&width=4").View()
		if svg := string(v.Figures[0].SVG(figure.Slide, "")); v.Stats[0].Value != want || (len(v.Warnings) > 0) == strings.HasPrefix(want, "1 in") || strings.Contains(svg, `"NaN`) {
			t.Errorf("%s: %q, with the warnings %q", query, v.Stats[0].Value, v.Warnings)
		}
	}
}

func TestAnAdjustedRunEqualsAFreshOne(t *testing.T) {
	r := finished(t, "m=10&runs=2&width=8")
	for _, query := range []string{"points=0.5,0.5,1;0,0,0", "points=0.5,0.5,1;0,0,0&fit=guess&average=trained", "pattern=line&m=5", "m=10"} {
		query += "&runs=2&width=8"
		if !r.Adjust(planned(t, query).values) || experimenttest.Enter(t.Context(), 3, r.Execute) != nil {
			t.Fatalf("%s was not taken up", query)
		}
		if fresh := finished(t, query); !reflect.DeepEqual(r.Result(), fresh.Result()) || !reflect.DeepEqual(r.View(), fresh.View()) {
			t.Errorf("%s: the runs differ", query)
		}
	}
}

func TestAnUnfinishedAnswerIsThereAgainOnTheWayBack(t *testing.T) {
	const query = "m=10&runs=2&width=8"
	r := finished(t, query)
	r.answer.pupils, r.answer.rounds = nil, 0 // as it was before training
	before, _ := r.progress()
	if !r.Adjust(planned(t, query+"&pattern=line").values) || !r.Adjust(planned(t, query).values) {
		t.Fatal("the settings were not taken up")
	}
	if after, _ := r.progress(); before < 0.3 || before >= 0.95 || after != before {
		t.Errorf("the progress went from %g to %g", before, after)
	}
}

func TestAFileBecomesPoints(t *testing.T) {
	for text, want := range map[string]string{
		"a,b,label\n0.5,-0.25,1\n-1,0.1,0\n0.3,0.3,1\n":                           "0.5,-0.25,1;-1,0.1,0;0.3,0.3,1",
		"\ufeffheight;weight;class\r\n180;90,5;b\r\n160;50,5;a\r\n170;60,5;b\r\n": "0.95,0.95,1;-0.95,-0.95,0;0,-0.475,1",
	} {
		path := filepath.Join(t.TempDir(), "points.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := finished(t, "runs=0&data-path="+path).View().Rewrite.Get("points"); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestAFileIsWarnedOfAsInBound(t *testing.T) {
	for text, want := range map[string]string{
		"a,b,label\n0.5,-0.25,1\n-1,0.1,0\n0.3,0.3,1\n":                  "",
		"a,b,label\n0.5,-0.25,1\n-1,0.1,0\n0.3,0.3,1\n0.2,,1\n":          `Rows with a gap are left out, 1 of 4, and nothing is filled in. The gaps are in column "b".`,
		"a,b,town,label\n0.5,-0.25,Ely,1\n-1,0.1,Rye,0\n0.3,0.3,Ely,1\n": `Text is left out: column "town".`,
	} {
		path := filepath.Join(t.TempDir(), "points.csv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(finished(t, "runs=0&data-path="+path).View().Warnings, " "); got != want {
			t.Errorf("%q warns %q", text, got)
		}
	}
}

func TestWithoutWeightsTheAdviceIsToRaiseThem(t *testing.T) {
	for _, query := range []string{"sigma-w=0&sigma-b=0", "sigma-w=0"} {
		if got := finished(t, "runs=0&"+query).trouble(); !strings.HasSuffix(got, "Raise σw.") {
			t.Errorf("%s: %s", query, got)
		}
	}
}

func TestBadPointsAreNamed(t *testing.T) {
	for points, want := range map[string]string{
		"0,0,1;2,0,1": "point 2", "0,0": "point 1", "0,0,2": "label", "0,NaN,1": "point 1", "0,0,x": "label", strings.Repeat("0,0,1;", 401): "more than 400",
	} {
		if _, err := experimenttest.New(Spec, "points="+points, env); err == nil || invalid.Split(err).Key != "points" || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v", points, err)
		}
	}
}
