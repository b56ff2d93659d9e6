package state_test

import (
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/internal/protocol"
	"simbias/wasm/internal/state"
)

func (s *session) vary(name string) {
	for _, k := range experiment.Variable(s.Draft.Values.Keys()) {
		if k.Name == name {
			s.Vary(k)
		}
	}
}

func TestEverySuggestionIsAGridThatRuns(t *testing.T) {
	for _, spec := range catalog.All {
		s := state.New(state.Host{Send: func(protocol.Request, protocol.Blob) {}, Record: func(state.Entry, bool) {}, Changed: func(bool) {}, Watched: func() bool { return false }})
		s.Follow(state.Entry{Address: "#" + spec.Name})
		for _, control := range s.Setup.Values.Keys() {
			for _, k := range s.Setup.Variables(control) {
				s.Vary(k)
				values := s.Setup.Varied(k.Name)
				for _, value := range values {
					if _, err := k.Spell(value); err != nil {
						t.Errorf("%s: %v", spec.Name, err)
					}
				}
				if len(values) < 2 || s.Problem != nil {
					t.Errorf("%s: %s takes %v: %+v", spec.Name, k.Name, values, s.Problem)
				}
				s.Follow(state.Entry{Address: "#" + spec.Name})
			}
		}
	}
}

func TestVaryingEditingAndOpeningAPoint(t *testing.T) {
	s := open(t, "#sample?shape=3,4,1&draws=100&figure=lz")
	const base = "#sample?shape=3,4,1&draws=100&figure=lz"
	s.vary("sigma-w")
	s.wantAddress(base + "&vary=sigma-w:0.25;0.5;1;2;4;8")
	s.vary("seed")
	s.vary("depth")
	s.SetVaried("depth", "1; 3")
	sigma := s.Setup.Values.Key("sigma-w")
	s.SetSpan(sigma, state.Span{From: 1, To: 2, Steps: 4})
	s.wantAddress(base + "&vary=sigma-w:1;1.33;1.67;2~depth:1;3")
	s.SetSpan(sigma, state.Span{From: 0, To: 2, Steps: 4, Log: true})
	s.wantProblem("above 0")
	s.SetSpan(sigma, state.Span{From: 1, To: 2, Steps: 300})
	s.wantProblem("limit is 400")

	s.reach(experiment.Done)
	point := s.Run.View.Figures[0].Series[1].Points[3]
	s.OpenPoint(point.Link)
	s.wantAddress("#sample?shape=3,4,4,4,1&draws=100&figure=lz&sigma-w=2")
	s.reach(experiment.Done)
	if got := s.result()["mean_lz"]; got != point.Y {
		t.Errorf("the run has %v, and its point %v", got, point.Y)
	}

	s.travel(-1)
	if len(s.result()["varied"].([]any)) != 8 {
		t.Error("Back does not bring the grid back")
	}

	s.follow("#sample?preset=perceptron")
	s.vary("inputs")
	s.wantAddress("#sample?preset=perceptron&draws=200000&vary=inputs:01;pm1")
}

func TestASpanIsReadFromItsValues(t *testing.T) {
	for values, want := range map[string]state.Span{
		"8 1 2 4": {From: 1, To: 8, Steps: 4, Log: true}, "1 2 3 4": {From: 1, To: 4, Steps: 4}, "0 1 10": {To: 10, Steps: 3}, "5": {From: 5, To: 5, Steps: 1},
	} {
		if got, _ := state.SpanOf(strings.Fields(values)); got != want {
			t.Errorf("%s: %+v", values, got)
		}
	}
}

func TestCancellingAGridKeepsItsPoints(t *testing.T) {
	s := open(t, "#sample?shape=3,1&vary=draws:10;1e12")
	s.await("a point", func() bool { return s.Run.View.Extent.Done == 1 })
	s.Run.Cancel()
	s.reach(experiment.Paused)
	if result := s.result(); len(result["varied"].([]any)) != 1 || result["unfinished"] == nil {
		t.Errorf("%v", result["varied"])
	}
}

func TestOutputsGoToSampleAndTablesDoNot(t *testing.T) {
	s := open(t, "#complexity")
	s.drop("rna.txt", "00110\n00110\n11111\n")
	s.wantAddress("#sample?net=file&data-path=rna.txt")
	s.reach(experiment.Done)
	s.wantDraws(3)
	s.drop("rna.txt", "0,0,1\n1,1,1\n")
	s.reach(experiment.Done)
	s.wantDraws(2)
	pinned := false
	s.Run.Pin(func() { pinned = true })
	s.await("the pin", func() bool { return pinned })
	s.drop("ode.txt", "0101\n")
	s.reach(experiment.Done)
	s.Change("net", "table")
	s.Change("draws", "50")
	s.reach(experiment.Done)
	if pin := s.result()["pins"].([]any)[0].(map[string]any); pin["label"] != "rna.txt" || pin["draws"] != 2.0 {
		t.Errorf("the pin is %v", pin)
	}
	s.Change("pins", "")
	s.ChoosePreset(s.Setup.Spec.Presets[0])
	s.wantAddress("#sample?preset=uniform")
	if s.drop("table.csv", "0,0,1\n1,1,0\n"); s.Setup.Spec != catalog.ForData {
		t.Errorf("a table went to %s", s.address())
	}
}
