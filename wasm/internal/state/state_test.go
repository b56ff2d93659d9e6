package state_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/protocol"
	"simbias/wasm/internal/state"
)

func TestAddressesAreReadAndWrittenShort(t *testing.T) {
	for address, want := range map[string]string{
		"#?draws=10":                       "#sample?preset=uniform&draws=10",
		"#tour":                            "#plane?average=trained&figure=plane&m=15&tour=fits",
		"#tour?step=3&theme=DARK":          "#sample?preset=uniform&draws=2e5&figure=rank&theme=dark&tour=3",
		"#complexity?present=0&view=table": "#complexity?view=table",
	} {
		open(t, address).wantAddress(want)
	}
	s := open(t, "#sample?draws=100")
	s.Change("sigma-b", " 2.50")
	s.wantAddress("#sample?draws=100&sigma-b=2.5")
	s.Change("sigma-b", "1")
	s.wantAddress("#sample?draws=100")
}

func TestBadLinksAreNamedAndKeepTheRun(t *testing.T) {
	s := open(t, "#sample?draws=2000")
	s.reach(experiment.Done)
	for address, message := range map[string]string{
		"#sample?sigma-w=-1":              "sigma-w",
		"#sample?shape=13,1":              "1 to 12 inputs",
		"#sample?colour=red":              "no such key",
		"#sample?view=cinema":             "one of plot, table",
		"#sample?target=x1%20%26%20%26":   "target",
		"#sample?target=0101":             "128",
		"#sample?memory=32768&draws=1e12": "memory",
		"#sample?embed=1&controls=colour": "controls",
		"#sample?figure=portrait":         "figure",
		"#bound?m=20000":                  "m:",
		"#nonsense":                       "experiment",
	} {
		s.follow(address)
		if s.wantProblem(message); !s.BadLink() {
			t.Errorf("%s does not count as a bad link", address)
		}
		s.wantDraws(2000)
	}
	s.Dismiss()
	s.wantAddress("#sample?draws=2000")
}

func TestABadFirstLinkOffersItsExperimentPaused(t *testing.T) {
	s := open(t, "#complexity?colour=red")
	s.wantProblem("no such key")
	s.reach(experiment.Paused)
	s.Run.Toggle()
	s.reach(experiment.Done)
	if s.Problem != nil || s.result()["experiment"] != "complexity" {
		t.Errorf("Run led to %s, with the problem %+v", s.address(), s.Problem)
	}
}

func TestSettingsThatDoNotFitWaitForTheNextChange(t *testing.T) {
	s := open(t, "#sample?draws=100&shape=2,4,1&target=0110")
	s.Change("shape", "3,4,1")
	s.wantProblem("target")
	s.wantAddress("#sample?draws=100&shape=2,4,1&target=0110")
	s.Change("target", "01101001")
	s.wantAddress("#sample?draws=100&shape=3,4,1&target=01101001")

	s.Change("sigma-w", "lots")
	if s.wantProblem("use a number"); s.Problem.Typed.Value != "lots" {
		t.Errorf("the control would lose what was typed: %+v", s.Problem)
	}
}

func TestLocalKeysLeaveTheRunAndTheHistoryAlone(t *testing.T) {
	s := open(t, "#sample?draws=500")
	s.reach(experiment.Done)
	s.SetLocal(experiment.FigureKey, "lz")
	s.SetLocal("theme", "dark")
	if s.wantAddress("#sample?draws=500&figure=lz&theme=dark"); len(s.history) != 1 || s.Run.State != experiment.Done {
		t.Errorf("the history is %v, and the run is %s", s.history, s.Run.State)
	}
}

func TestEveryPresetLightsItsChipAndKeepsPins(t *testing.T) {
	for _, spec := range catalog.All {
		for _, preset := range spec.Presets {
			setup, err := state.Prepare(state.FrontDoor(spec).With(experiment.PresetKey, preset.Name))
			if err != nil || !setup.Shows(preset) {
				t.Errorf("the chip of %s's %s is not lit by its own link: %v", spec.Name, preset.Name, err)
			}
		}
	}
	s := open(t, "#sample?draws=100&sigma-w=3&pins=draws:50")
	preset, _ := s.Setup.Spec.Preset("uniform")
	if s.Setup.Shows(preset) {
		t.Error("a chip is lit by other settings")
	}
	s.ChoosePreset(preset)
	s.wantAddress("#sample?preset=uniform&pins=draws:50")
}

func TestDrawOneMakesRoomInAFinishedRun(t *testing.T) {
	s := open(t, "#sample?draws=40")
	s.reach(experiment.Done)
	s.Run.DrawOne()
	s.await("the draw", func() bool { return s.Inspector.Shown.Function != "" })
	s.wantDraws(41)
	if s.wantAddress("#sample?draws=41"); s.Inspector.JustDrawn() == "" || len(s.history) != 1 {
		t.Errorf("the inspector's title is %q, and the history %v", s.Inspector.Title(), s.history)
	}
}

func TestRapidChangesShowNoStaleResult(t *testing.T) {
	s := open(t, "#sample?draws=1e9")
	for i := range 25 {
		if s.Change("sigma-b", fmt.Sprint(i)); i%8 == 0 {
			s.follow("#complexity")
			s.follow("#sample?draws=1e9")
		}
	}
	s.follow("#sample?draws=777&sigma-b=3")
	s.await("the end", func() bool {
		if s.Run.View.Count > 777 {
			t.Fatalf("the page shows %d draws of another run", s.Run.View.Count)
		}
		return s.Run.State == experiment.Done
	})
	fresh := open(t, s.address())
	if fresh.reach(experiment.Done); !reflect.DeepEqual(s.result(), fresh.result()) {
		t.Error("the result differs from that of a fresh page")
	}
}

func TestDamagedFilesAreNamedAndKeepTheRun(t *testing.T) {
	s := open(t, "#sample?draws=300")
	s.reach(experiment.Done)
	var result, run string
	s.Run.Result(func(text string, _ error) { result = text })
	s.Run.Ask(protocol.Request{Op: protocol.Save}, nil, func(_ protocol.Reply, saved protocol.Blob, _ error) { run = string(saved.(blob)) })
	s.follow("#sample?draws=200")
	s.reach(experiment.Done)
	for name, damaged := range map[string]string{
		"short.simbias": run[:len(run)-40],
		"short.json":    result[:len(result)/2],
		"newer.simbias": strings.Replace(run, "simbias-run 1", "simbias-run 99", 1),
		"newer.json":    strings.Replace(result, `"format": 1`, `"format": 99`, 1),
	} {
		s.drop(name, damaged)
		s.wantDraws(200)
		s.wantProblem(name + ": ")
		s.wantProblem(name[:5])
	}
	for _, whole := range []string{result, run} {
		s.drop("renamed", whole)
		s.result()
		s.wantDraws(300)
	}
}

func TestALostCoordinatorAnswersEveryRequest(t *testing.T) {
	s := state.New(state.Host{Send: func(protocol.Request, protocol.Blob) {}, Changed: func(bool) {}})
	var failure error
	s.Run.Result(func(_ string, err error) { failure = err })
	if s.Run.Lost(); failure == nil || s.Run.State != experiment.Failed {
		t.Errorf("the request got %v, and the run is %s", failure, s.Run.State)
	}
}

func TestLongDecimalsAreShownShort(t *testing.T) {
	for text, want := range map[string]string{"1.41421356": "1.41", "0.0009765625": "0.000977", "1.2345": "1.2345", "0.00001": "0.00001", "224": "224", "1234.5678": "1234.5678", "2e6": "2e6", "0,0.123456": "0,0.123456", "": ""} {
		if got := state.Rounded(text); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}

func TestEveryExperimentOpensWithFewControls(t *testing.T) {
	for _, spec := range catalog.All {
		setup, _ := state.Prepare(state.FrontDoor(spec))
		var open []string
		for _, k := range setup.Values.Keys() {
			if !k.Advanced && k.Matters(setup.Values) && k.Control != settings.NoControl && k.Control != settings.PinsControl {
				open = append(open, k.Name)
			}
		}
		if len(open) > 6 {
			t.Errorf("%s opens with the controls %v; fold all but six", spec.Name, open)
		}
	}
}

func TestOneForecastOfTimeIsOnScreen(t *testing.T) {
	s := open(t, "#compare?runs=10000")
	s.await("the forecast", func() bool { return strings.Contains(s.Run.Status(), "Expect roughly") })
	s.await("a measured time", func() bool { return s.Run.Left > 0 })
	if screen := fmt.Sprint(s.Run.Status(), s.Run.Notices); strings.Contains(screen, "Expect") || !strings.Contains(screen, " left") {
		t.Errorf("the page says %s", screen)
	}
}
