package globe

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/sampler"
	"simbias/core/settings"
	"simbias/core/sphere"
)

var env = experimenttest.Env(nil)

func finished(t *testing.T, query string, workers int) *run {
	t.Helper()
	return experimenttest.Run(t, Spec, query, env, workers, nil).(*run)
}

func resolve(t *testing.T, query string) settings.Values {
	t.Helper()
	q, _ := settings.ParseQuery(query)
	v, err := Spec.Resolve(q)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// A share of one globe lies from 0 to 1, so it varies no more than one draw does.
func TestMeanAreasAreProbabilities(t *testing.T) {
	const globes, draws = 4000, 200_000
	for _, prior := range []string{"dist=gaussian", "dist=uniform", "dist=uniform&shape=3,1&sigma-b=2"} {
		r := finished(t, fmt.Sprintf("shape=3,4,1&bias-scale=fan-in&%s&globes=%d&resolution=8&m=3&target=majority", prior, globes), 2)
		network, _ := sampler.Compile(r.Net)
		counts, fitting, table := map[string]float64{}, 0.0, make([]uint64, 1)
		for i := range uint64(draws) {
			_ = network.Sample(7, i, table)
			f := boolfn.FromWords(table, 8)
			if counts[f.String()]++; !slices.ContainsFunc(r.lesson.shown, func(i int) bool { return f.At(i) != r.lesson.target.At(i) }) {
				fitting++
			}
		}
		agree := func(what string, got, want float64) {
			if p := (got + want) / 2; math.Abs(got-want) > 4*math.Sqrt(p*(1-p)*(1.0/globes+1.0/draws)) {
				t.Errorf("%s: %s has area %v and probability %v", prior, what, got, want)
			}
		}
		res, total := r.result(), 0.0
		for _, region := range res.Regions {
			agree(region.Function, region.Area, counts[region.Function]/draws)
			total += region.Area
		}
		if agree("U", *res.FitArea, fitting/draws); math.Abs(total-1) > 1e-9 || len(r.lesson.shown) != 3 {
			t.Errorf("%s: the areas add up to %v, with the examples %v", prior, total, r.lesson.shown)
		}
	}
}

func TestEveryPointIsADrawFromThePrior(t *testing.T) {
	for query, want := range map[string][2]float64{"drift=0": {1, 0}, "drift=4.3": {1, 0}, "dist=uniform&drift=0.5": {1.0 / 3, -1.2}} {
		p, _ := planOf(resolve(t, "shape=7,200,200,1&"+query), env)
		var θ []float64
		for _, x := range p.basis().at(sphere.At(40, 25)) {
			θ = append(θ, float64(x))
		}
		if mean, variance := stat.MeanVariance(θ, nil); math.Abs(mean) > 0.02 || math.Abs(variance/want[0]-1) > 0.03 || math.Abs(stat.ExKurtosis(θ, nil)-want[1]) > 0.1 {
			t.Errorf("%s: mean %v, variance %v, kurtosis %v", query, mean, variance, stat.ExKurtosis(θ, nil))
		}
	}
}

func TestAPlacesNetworkGivesItsFunction(t *testing.T) {
	for _, query := range []string{
		"resolution=50", "shape=7,40,40,1&resolution=16", "dist=uniform&activation=gelu&shape=4,6,6,1&residual=on&norm=layer&resolution=21",
		"net=transformer&shape=3,4,1&dist=uniform&resolution=12", "net=table&drift=1.5&resolution=9",
	} {
		r, wrong := finished(t, "bias-scale=fan-in&zoom=30&"+query, 2), 0
		for _, a := range []*atlas{r.atlas, r.detail} {
			for _, g := range a.grids {
				for row := range g.Side {
					for column, end := g.Span(row, 0); column < end; column++ {
						if p := g.Pixel(column, row); r.specimen(p).Function() != a.table(a.at(p)).String() {
							wrong++
						}
					}
				}
			}
		}
		if wrong > 0 {
			t.Errorf("%s: %d pixels have another function than their networks", query, wrong)
		}
	}
}

func TestThePictureShowsTheAreasFromAnySide(t *testing.T) {
	r := finished(t, "preset=continents&resolution=128", 2)
	g, largest := r.globe(), r.result().Regions[0]
	g.Centre = sphere.At(-130, 55)
	var on, all float64
	for _, face := range g.Faces(figure.Slide) {
		for x := 0.0; x < figure.Slide.Width; x += 2 {
			for y := 0.0; y < figure.Slide.Height; y += 2 {
				if p, inside := face.Under(figure.XY{X: x, Y: y}); inside {
					if all++; figure.Tint(g.CellAt(p)) == figure.TintOf(largest.Function) {
						on++
					}
				}
			}
		}
	}
	if math.Abs(on/all-largest.Area) > 0.005 {
		t.Errorf("%v of the picture has the colour of a region with area %v", on/all, largest.Area)
	}
	labels := 0
	for _, shape := range (&figure.Figure{Picture: &figure.Picture{Globe: g}}).Layout(figure.Window{}, figure.Slide).Shapes {
		for _, face := range g.Faces(figure.Slide) {
			text, _ := shape.(figure.Text)
			if p, inside := face.Under(text.At); inside && strings.HasPrefix(text.Text, "always") {
				if labels++; r.nameOf(r.atlas.table(r.atlas.at(p))) != text.Text {
					t.Errorf("the label %q stands on another function", text.Text)
				}
			}
		}
	}
	if labels < 2 {
		t.Errorf("%d continents are labelled", labels)
	}
}

func TestOtherSettingsKeepTheDirections(t *testing.T) {
	weights := func(query string) []float32 {
		p, _ := planOf(resolve(t, "weight-scale=none&"+query), env)
		return p.specimen(sphere.At(10, 20)).W
	}
	// ReLU and tanh networks of this shape have their draws in different orders.
	if !slices.Equal(weights("shape=7,40,40,1"), weights("shape=7,40,40,1&activation=tanh")) {
		t.Error("another activation has other weights")
	}
	if narrow, wide := weights("shape=1,3,1"), weights("shape=1,4,5,1"); !slices.Equal(narrow[:3], wide[:3]) || narrow[len(narrow)-1] != wide[len(wide)-1] {
		t.Error("a larger network does not share the weights that it could")
	}
	for _, drift := range []float64{1, 2, 3, 4} {
		before, at := weights(fmt.Sprint("drift=", drift-1e-4)), weights(fmt.Sprint("drift=", drift))
		for i := range at {
			if math.Abs(float64(before[i]-at[i])) > 1e-3 {
				t.Fatalf("weight %d jumps at drift %v", i, drift)
			}
		}
	}
}

func TestAnAdjustedRunEqualsAFreshOne(t *testing.T) {
	r := finished(t, "resolution=40", 3)
	for _, query := range []string{"darts=300", "m=2&descents=20&network=10,10&darts=50", "m=3&descents=9&zoom=4&color=complexity", "drift=1&m=3&network=5,5", "m=1", "globes=3", "globes=5"} {
		if !r.Adjust(resolve(t, "resolution=40&"+query)) || experimenttest.Enter(t.Context(), 3, r.Execute) != nil {
			t.Fatalf("%s was not taken up", query)
		}
		if fresh := finished(t, "resolution=40&"+query, 1); !reflect.DeepEqual(r.Result(), fresh.Result()) || !reflect.DeepEqual(r.View(), fresh.View()) {
			t.Errorf("%s: the runs differ", query)
		}
	}
}

func TestDartsCountAreas(t *testing.T) {
	r := finished(t, "preset=continents&resolution=200&darts=20000", 2)
	for _, region := range r.result().Regions[:10] {
		f, _ := boolfn.ParseTarget(region.Function, 4)
		if hits := float64(r.hits.Find(f).Count); math.Abs(hits-20000*region.Area) > 5*math.Sqrt(hits) {
			t.Errorf("%v darts hit an area of %v", hits, region.Area)
		}
	}
}

func TestDescentFindsTheLowestPointOfABowl(t *testing.T) {
	bottom := sphere.At(100, -40)
	path := descend(sphere.At(-20, 30), func(p sphere.Point) (float64, bool) { return -p.Dot(bottom), p.Dot(bottom) > 0.9999 })
	if end := path[len(path)-1]; end.Dot(bottom) <= 0.9999 || len(path) > 120 {
		t.Errorf("it ends at %v after %d steps", end, len(path))
	}
}

func TestDescentsEndWhereItIsLit(t *testing.T) {
	r := finished(t, "preset=learn&resolution=100&descents=100", 2)
	for function := range r.endings.counts {
		if slices.ContainsFunc(r.lesson.shown, func(i int) bool { return function[i] != r.lesson.target.String()[i] }) {
			t.Errorf("%s does not fit", function)
		}
	}
	if r.endings.done != 100 || r.endings.fitted == 0 {
		t.Errorf("%d of %d descents fitted", r.endings.fitted, r.endings.done)
	}
}

func TestWhereNothingFitsTheOfferLeadsToAGlobeThatDoes(t *testing.T) {
	const query = "preset=continents&resolution=64&m=16&target=majority"
	v := finished(t, query, 2).View()
	if len(v.Warnings) != 1 || v.Actions[1].Label != "Drift to a fit" {
		t.Fatalf("the run says %q and offers %+v", v.Warnings, v.Actions)
	}
	if next := finished(t, query+"&"+v.Actions[1].Query.String(), 2); *next.result().FitArea == 0 || next.warnings() != nil {
		t.Errorf("nothing fits at %v either", v.Actions[1].Query)
	}
}

func TestTheTitleFollowsThePicture(t *testing.T) {
	for preset, want := range map[string]string{"continents": "simple functions own most", "ordered": "simple functions own most", "chaotic": "No function owns"} {
		if got := finished(t, "resolution=48&preset="+preset, 2).View().Figures[0].Title; !strings.Contains(got, want) {
			t.Errorf("%s has the title %q", preset, got)
		}
	}
}

func TestRefusalsNameTheirKey(t *testing.T) {
	for query, key := range map[string]string{
		"m=17": "m", "resolution=7": "resolution", "shape=12,4,1&resolution=2048": "resolution", "turn=1": experiment.TurnKey, "network=0,100": experiment.NetworkKey,
		"m=2&descents=5&activation=sign": "activation", "target=x9": "target", "weight=0": experiment.WeightKey, "shape=4,3,5,1&residual=on": "residual",
	} {
		if _, err := experimenttest.New(Spec, query, env); err == nil || invalid.Split(err).Key != key {
			t.Errorf("%s: got %v", query, err)
		}
	}
}

func TestNoNumberIsGivenBeforeAPlaceIsCounted(t *testing.T) {
	r, err := experimenttest.New(Spec, "globes=1000", experimenttest.Env(nil))
	if err != nil {
		t.Fatal(err)
	}
	if res, stats := r.Result().(result), r.View().Stats; res.Constant != nil || res.MeanLZ != nil || res.FitArea != nil || stats[0].Label != "Functions on 0 globes" || stats[1].Value != "–" {
		t.Errorf("%+v, %+v", res, stats)
	}
}
