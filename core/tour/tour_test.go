package tour_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
	"simbias/core/figure"
	"simbias/core/specimen"
	"simbias/core/tour"
)

// seen is an exhibit as the page shows it, with its run's result.
type seen struct {
	figure.Figure
	stats   []experiment.Stat
	actions []experiment.Action
	result  struct {
		Distinct, Bound, Fitted float64
		Constant                float64 `json:"p_constant"`
		MeanLZ                  float64 `json:"mean_lz"`
		FitArea                 float64 `json:"fit_area"`
		TestError               float64 `json:"test_error"`
		TrueError               float64 `json:"gibbs_error"`
		LogPU                   float64 `json:"log_pu"`
		RLog                    float64 `json:"r_log"`
		Regions                 []struct{ Area float64 }
	}
}

var known = map[string]*seen{}

func see(t *testing.T, e tour.Exhibit) *seen {
	t.Helper()
	if known[e.Link] != nil {
		return known[e.Link]
	}
	link := e.Settings()
	spec, err := catalog.Find(link.Experiment)
	if err != nil {
		t.Fatal(err)
	}
	s := new(seen)
	view := experimenttest.Run(t, spec, link.Query.String(), experimenttest.Env(assets.FS), 2, &s.result).View()
	values, _ := spec.Resolve(link.Query)
	picked, err := view.Pick(link.Query.Get(experiment.FigureKey))
	if err != nil || len(picked) != 1 || link.Query.Get(experiment.FigureKey) == "" {
		t.Fatalf("%s does not name one figure: %v", e.Link, err)
	}
	s.Figure = e.Apply(view.Figure(picked[0], values, new(specimen.Bench)))
	s.stats, s.actions = e.Keep(view.Stats, view.Actions)
	named := slices.DeleteFunc(slices.Clone(e.Stats), func(r tour.Rename) bool { return r.To == "" })
	if len(s.stats) != len(named) || len(s.actions) != len(e.Actions) || len(s.Series) > 5 && s.Picture == nil {
		t.Errorf("%s shows %d numbers, %d offers and %d series", e.Link, len(s.stats), len(s.actions), len(s.Series))
	}
	known[e.Link] = s
	return s
}

// texts lists all that a stop shows, in the order in which it is read.
func texts(t *testing.T, stop tour.Stop) []string {
	s := see(t, stop.Exhibit())
	all := []string{stop.Text(), stop.Title, s.Title}
	if stop.Beat == tour.Question {
		all = append(all, stop.Options...)
	}
	for _, shape := range s.Layout(s.Fit(), figure.Slide).Shapes {
		if text, ok := shape.(figure.Text); ok {
			all = append(all, text.Text)
		}
	}
	for _, stat := range s.stats {
		all = append(all, stat.Label)
	}
	for _, control := range stop.Exhibit().Controls {
		all = append(all, control.To)
	}
	return append(all, stop.Exhibit().Actions...)
}

func TestNoTermComesBeforeItsMeaning(t *testing.T) {
	for _, short := range []bool{false, true} {
		introduced := map[*tour.Term]bool{nil: true}
		for _, stop := range tour.Stops(short) {
			for _, text := range texts(t, stop) {
				for _, piece := range tour.Cut(text) {
					if introduced[piece.Term] = introduced[piece.Term] || piece.New; !introduced[piece.Term] || strings.Contains(piece.Text, "*") {
						t.Errorf("%s, beat %d, short %v: %q comes before its meaning in %q", stop.Name, stop.Beat, short, piece.Text, text)
					}
				}
			}
		}
	}
}

func TestTermsAreFoundAsWholeWords(t *testing.T) {
	var found []string
	for _, piece := range tour.Cut("Priors, a *true error*, ln P(U), σw and m; but not priority, sigma-m, m=3, ms or the Frank.") {
		if piece.Term != nil {
			found = append(found, fmt.Sprint(piece.Text, piece.New))
		}
	}
	if got := strings.Join(found, "|"); got != "Priorsfalse|true errortrue|ln P(U)false|σwfalse|mfalse" {
		t.Error(got)
	}
}

func TestReleasedNumbersKeepTheirSubjects(t *testing.T) {
	for i, subject := range []string{"even nonsense", "optimizer is not the secret", "favourites", "simple", "guarantee", "real images", "as chance would", "story stops"} {
		if title := tour.At(fmt.Sprint(i+1), tour.Claim, false).Title; !strings.Contains(title, subject) {
			t.Errorf("step %d is %q", i+1, title)
		}
	}
}

func ys(s *seen, name string) (y []float64) {
	for _, series := range s.Series {
		for _, p := range series.Points {
			if series.Name == name {
				y = append(y, p.Y)
			}
		}
	}
	return y
}

func near(x, want, slack float64) bool { return math.Abs(x-want) <= slack }

func all(a, b []float64, holds func(a, b float64) bool) bool {
	return len(a) > 0 && slices.EqualFunc(a, b, holds)
}

func within(slack float64) func(a, b float64) bool {
	return func(a, b float64) bool { return near(a, b, slack) }
}

func below(a, b float64) bool { return a < b }

func falling(y []float64) bool { return all(y[1:], y[:len(y)-1], below) }

func rising(y []float64) bool { return all(y[:len(y)-1], y[1:], below) }

const x4 = "0000000011111111"

// claims says, for each step, what its figure and its proof must show for its words to be true.
func claims(t *testing.T, step string, f, p *seen) map[string]bool {
	switch step {
	case "fits":
		return map[string]bool{
			"the 15 points":                         f.result.Fitted == 12 && len(f.Picture.Plane.Dots) == 15,
			"fewer than one new point in ten wrong": p.result.Fitted == 12 && p.result.TestError < 0.1,
		}
	case "nonsense":
		return map[string]bool{
			"still fit every point": f.result.Fitted == 12, "wrong half the time": near(f.result.TestError, 0.5, 0.04),
			"fits all 100 points": p.result.Fitted == 12 && len(p.Picture.Plane.Dots) == 100,
		}
	case "network":
		var copies, kept int
		_, _ = fmt.Sscanf(p.Picture.Network.Lines[0], "Of %d noisy copies, %d keep", &copies, &kept)
		return map[string]bool{"makes 16 cases": len(f.Picture.Network.Function) == 16, "Most of the nudged copies": 2*kept > copies}
	case "globe":
		return map[string]bool{
			"the two simplest own half": near(f.result.Constant, 0.5, 0.02), "holds dozens": len(slices.Compact(slices.Sorted(slices.Values(p.Picture.Globe.Charts[2].Cells)))) >= 36, "Hundreds of functions": f.result.Distinct >= 200,
			"less than a hundredth of the globe": f.result.Regions[int(f.result.Distinct)/20].Area < 0.01,
		}
	case "darts":
		hits := ys(p, "")
		return map[string]bool{
			"about half of the darts": near(hits[0]+hits[1], 0.5, 0.06), "a quarter of the darts each": near(hits[0], 0.25, 0.06) && near(hits[1], 0.25, 0.06),
			"most get under one in a hundred": hits[len(hits)/2-1] < 0.01,
		}
	case "favourites":
		curve, first, second := f.Series[1].Points, ys(p, "As before"), ys(p, "Twenty times as large")
		n := min(len(first), len(second))
		return map[string]bool{
			"one time in ten each": near(curve[0].Y, 0.1, 0.015) && near(curve[1].Y, 0.1, 0.015),
			"fall along":           !slices.ContainsFunc(curve[2:], func(at figure.Point) bool { return math.Abs(math.Log10(at.Y*at.X*128*math.Ln2)) > 0.75 }),
			"on top of each other": all(first[:min(n, 100)], second[:min(n, 100)], func(a, b float64) bool { return near(a/b, 1, 0.35) }),
		}
	case "simple":
		var flips, overlap float64
		for _, bar := range p.Series[1].Points {
			flips += bar.X * bar.Y
			if i := slices.IndexFunc(p.Series[0].Points, func(other figure.Point) bool { return other.X == bar.X }); i >= 0 {
				overlap += min(bar.Y, p.Series[0].Points[i].Y)
			}
		}
		return map[string]bool{
			"The top right is empty": !slices.ContainsFunc(f.Series[0].Points, func(at figure.Point) bool { return at.X > 50 && at.Y > 1e-3 }),
			"near 150":               near(flips, 150, 5), "It is about 60": near(p.result.MeanLZ, 60, 5) && p.result.MeanLZ < flips/2, "hardly overlap": overlap < 0.05,
		}
	case "learning":
		many := see(t, tour.Exhibit{Link: "map?preset=continents&m=8&globes=6000&resolution=8&figure=areas"})
		right := slices.IndexFunc(many.Series[0].Points, func(at figure.Point) bool { return at.Function == x4 })
		share := slices.IndexFunc(p.Series[0].Points, func(at figure.Point) bool { return at.Function == x4 })
		return map[string]bool{
			"largest lit region on this globe is the right function": f.Picture.Globe.Regions[0].Function == x4,
			"nine tenths of what is left":                            p.Series[0].Points[share].Y/p.result.FitArea > 0.9,
			"Over many it has about a third":                         near(ys(many, "")[right]/many.result.FitArea, 1.0/3, 0.1),
		}
	case "guarantee":
		return map[string]bool{
			"this error stays under": f.result.TrueError < f.result.Bound && f.result.Bound < 0.5,
			"Vastly fewer":           p.result.LogPU < f.result.LogPU-50, "rises above one half": p.result.Bound > 0.5,
		}
	case "images":
		bound, spoiled := ys(f, "Bound"), ys(p, "Bound")
		return map[string]bool{
			"true error is under the bound": all(ys(f, "True error"), bound, below), "fall together": falling(bound) && falling(ys(f, "True error")),
			"the bound is under 0.3": bound[len(bound)-1] < 0.3, "rises with the true error": rising(spoiled) && rising(ys(p, "True error")),
			"stays above it": all(ys(p, "True error"), spoiled, below),
		}
	case "training":
		return map[string]bool{
			"within a few percent": near(f.result.TrueError, f.result.TestError, 0.05) && f.result.Fitted == 12,
			"600 times":            p.result.Fitted == 600, "along the diagonal": p.result.RLog > 0.7,
		}
	case "optimizers":
		adam := ys(f, "Adam")
		return map[string]bool{
			"about equally well":           all(ys(f, "Gradient descent"), adam, within(0.05)) && all(ys(f, "Adam on hard examples"), adam, within(0.05)),
			"simple functions are learned": adam[0] < 0.05, "as bad as a coin": near(adam[len(adam)-1], 0.5, 0.05),
			"does as well as training": all(ys(p, "Guessing"), ys(p, "Adam"), within(0.03)) && ys(p, "Guessing")[0] < 0.4,
		}
	case "limits":
		return map[string]bool{"even a hundredth": f.result.Regions[0].Area < 0.01, "more than four new points in ten": p.result.Fitted == 8 && p.result.TestError > 0.4}
	}
	return nil
}

func TestEachClaimCanBeSeenInItsFigure(t *testing.T) {
	for _, step := range tour.Steps {
		f, p := see(t, step.Figure), see(t, step.Proof)
		checks := claims(t, step.Name, f, p)
		for words, holds := range checks {
			if !holds || !strings.Contains(step.Claim+step.Question+step.Answer, words) {
				numbers, _ := json.Marshal([]any{f.stats, p.stats, f.result.TestError, p.result.TestError})
				t.Errorf("%s: %q is not said, or not shown: %s", step.Name, words, numbers)
			}
		}
		if len(checks) == 0 {
			t.Errorf("%s has no test", step.Name)
		}
	}
}
