package state_test

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/internal/protocol"
	"simbias/wasm/internal/state"
)

const small = "#sample?shape=5,8,1&sigma-w=1.41421356"

// pauseAfter lets the run pass a count, pauses it and returns its result.
func (s *session) pauseAfter(count uint64) map[string]any {
	s.Helper()
	s.await("progress", func() bool { return s.Run.View.Count > count })
	s.Run.Toggle()
	s.reach(experiment.Paused)
	return s.result()
}

// wantKept takes a way back to a result, which may cost the few jobs that are not draws or points.
func (s *session) wantKept(what string, want map[string]any, mostJobs int64, back func()) {
	s.Helper()
	left := false
	s.Run.Ask(protocol.Request{Op: protocol.Leave}, nil, func(protocol.Reply, protocol.Blob, error) { left = true })
	s.await("the run to be left", func() bool { return left })
	before := s.jobs.Load()
	back()
	s.reach(experiment.Done)
	// Jobs of the run that was left may just have been on their way.
	if jobs := s.jobs.Load() - before; jobs > mostJobs || !reflect.DeepEqual(s.result(), want) {
		s.Errorf("after %s, the way back to %s took %d jobs; the result is the same: %v", what, s.address(), jobs, reflect.DeepEqual(s.result(), want))
	}
}

func TestEverySlipIsUndoneWithoutDrawingAgain(t *testing.T) {
	for _, pinned := range []bool{false, true} {
		s := open(t, small+"&draws=30000")
		if s.reach(experiment.Done); pinned {
			s.Run.Pin(func() {})
			s.result()
			s.reach(experiment.Done)
		}
		want, address := s.result(), s.address()
		preset, _ := s.Setup.Spec.Preset("uniform")
		for what, slip := range map[string]func(){
			"a nudge":     func() { s.Change("sigma-w", "2") },
			"a typo":      func() { s.Change("shape", "5,88,1") },
			"fewer draws": func() { s.Change("draws", "100") },
			"more draws":  func() { s.Change("draws", "3e8"); s.pauseAfter(40000) },
			"a measure":   func() { s.Change("measure", "entropy") },
			"a chip":      func() { s.ChoosePreset(preset) },
			"the logo":    func() { s.follow("#sample?preset=uniform") },
			"the menu":    func() { s.follow("#complexity") },
		} {
			slip()
			s.result()
			s.wantKept(what, want, 10, func() { s.travel(-1) })
			s.wantAddress(address)
			s.follow("#sample?draws=50&seed=2")
			s.follow("#sample?draws=50&seed=3")
			s.wantKept("two other runs", want, 10, func() { s.follow(address) })
		}
	}
}

func TestAKeptRunGoesOnToMoreDraws(t *testing.T) {
	s := open(t, small+"&draws=30000")
	s.reach(experiment.Done)
	s.Change("draws", "100")
	s.reach(experiment.Done)
	fresh := open(t, small+"&draws=30001")
	fresh.reach(experiment.Done)
	s.wantKept("fewer draws", fresh.result(), 10, func() { s.Change("draws", "30001") })
}

func TestEveryExperimentKeepsItsRuns(t *testing.T) {
	for _, address := range []string{"#bound?m=20,40&test=20", "#learn?runs=2", "#agreement?draws=500", "#probability", "#csr?m=4&nets=2&width=2",
		"#map?shape=3,4,1&resolution=16", "#plane?m=6&runs=1"} {
		s := open(t, address)
		s.reach(experiment.Done)
		want := s.result()
		s.Change("seed", "2")
		s.reach(experiment.Done)
		s.wantKept("another seed", want, 0, func() { s.travel(-1) })
	}
}

func TestARunThatWasLeftPartWayEndsAsAnUnbrokenOne(t *testing.T) {
	const address = "#learn?runs=8"
	s, unbroken := open(t, address), open(t, address)
	s.await("progress", func() bool { return s.Run.View.Progress > 0 })
	s.Change("seed", "2")
	s.travel(-1)
	s.reach(experiment.Done)
	if unbroken.reach(experiment.Done); !reflect.DeepEqual(s.result(), unbroken.result()) {
		t.Error("the results differ")
	}
}

func TestAPausedRunComesBackPausedAndResetForgetsIt(t *testing.T) {
	s := open(t, small+"&draws=1e9")
	reached := s.pauseAfter(5000)["draws"].(float64)
	s.Change("sigma-b", "2")
	s.travel(-1)
	s.reach(experiment.Paused)
	s.wantDraws(reached)
	s.await("the status", func() bool { return strings.Contains(s.Run.Status(), "of 1,000,000,000 draws") })

	s.Run.Reset(true)
	s.travel(1)
	s.travel(-1)
	s.wantDraws(0)
}

func TestToggleLeavesAFinishedRunAlone(t *testing.T) {
	s := open(t, small+"&draws=500")
	s.reach(experiment.Done)
	jobs := s.jobs.Load()
	s.Run.Toggle()
	if s.wantDraws(500); s.Run.State != experiment.Done || s.jobs.Load() != jobs {
		t.Errorf("the run is %s", s.Run.State)
	}
}

func TestAPinHoldsTheDrawsMadeAndLeavesThePause(t *testing.T) {
	s := open(t, small+"&draws=1e9")
	reached := s.pauseAfter(5000)["draws"].(float64)
	jobs := s.jobs.Load()
	s.Run.Pin(func() {})
	s.result()
	s.reach(experiment.Paused)
	s.wantDraws(reached)
	pin := s.result()["pins"].([]any)[0].(map[string]any)
	if !strings.Contains(s.address(), fmt.Sprintf("draws:%.0f~", reached)) || pin["draws"] != reached || s.jobs.Load() != jobs {
		t.Errorf("at %.0f draws the pin has %v, in %s", reached, pin["draws"], s.address())
	}

	s.Run.Toggle()
	s.reach(experiment.Running)
	s.Run.Pin(func() {})
	s.result()
	mark := s.result()["draws"].(float64)
	s.await("the run to go on", func() bool { return s.result()["draws"].(float64) > mark })
}

func TestTheInspectorSaysNothingOfAnotherRun(t *testing.T) {
	s := open(t, small+"&draws=1e9")
	s.Run.Reset(true)
	s.Run.DrawOne()
	s.await("the inspection", func() bool { return len(s.Inspector.Shown.Stats) > 0 })
	if title := s.Inspector.Title(); title != "The network just drawn" {
		t.Errorf("the title is %q", title)
	}
	if s.Change("sigma-b", "9"); s.Inspector.Title() != "This function" || len(s.Inspector.Shown.Stats) > 0 {
		t.Errorf("under other settings it says %q and %v", s.Inspector.Title(), s.Inspector.Shown.Stats)
	}
	s.Change("target", "parity")
	s.await("the target", func() bool { return s.Inspector.Title() == "Your function" })
	if s.Change("target", ""); s.Inspector.Title() != "This function" {
		t.Errorf("with no target it says %q", s.Inspector.Title())
	}
}

func table(period int) string {
	rows := []string{"a,b,label"}
	for i := range 40 {
		rows = append(rows, fmt.Sprintf("%d,%d,%d", i*7%11, i*5%period, i*7%11/6))
	}
	return strings.Join(rows, "\n")
}

// run drops a table, confirms what was read and returns the result.
func (s *session) run(name, contents string) map[string]any {
	s.Helper()
	s.drop(name, contents)
	s.reach(experiment.Paused)
	s.Run.Toggle()
	s.reach(experiment.Done)
	return s.result()
}

func TestFilesAreKnownByTheirContents(t *testing.T) {
	s := open(t, "#complexity")
	first, second := s.run("a.csv", table(13)), s.run("b.csv", table(17))
	s.wantKept("another file", first, 0, func() { s.travel(-1) })
	s.wantKept("Back", second, 0, func() { s.travel(1) })

	changed := s.run("a.csv", table(19))
	if reflect.DeepEqual(changed["points"], first["points"]) {
		t.Error("a changed file has the result of the old one")
	}
	s.wantKept("a changed file", first, 0, func() { s.travel(-2) })
	s.wantKept("Back", changed, 0, func() { s.travel(2) })

	s.drop("a.csv", "a,b,label\n1,2")
	s.reach(experiment.Failed)
	s.wantKept("a bad file", changed, 0, s.Run.BackToResult())

	s.wantKept("another name", second, 0, func() { s.drop("copy.csv", table(17)) })
	if !slices.ContainsFunc(s.Run.Notices, func(text string) bool { return strings.Contains(text, `"copy.csv" has the contents of "b.csv"`) }) {
		t.Errorf("the notices are %q", s.Run.Notices)
	}
}

func TestARefusedSettingKeepsNoFileOut(t *testing.T) {
	s := open(t, "#complexity")
	first := s.run("a.csv", table(13))
	s.Change("m", "20000")
	s.wantProblem("m:")
	if changed := s.run("a.csv", table(17)); reflect.DeepEqual(changed["points"], first["points"]) || s.Problem != nil {
		t.Errorf("the old file's result stays, with the problem %+v", s.Problem)
	}
}

func TestIdleKeysLeaveTheLinkAndComeBack(t *testing.T) {
	s := open(t, "#bound?m=10&test=10&rate=0.5")
	s.await("the warning", func() bool { return len(s.Run.View.Warnings) == 1 })
	s.Change("runs", "1")
	s.Change("runs", "0")
	s.wantAddress("#bound?m=10&test=10")
	s.await("the warning to go", func() bool { return len(s.Run.View.Warnings) == 0 })
	s.Change("runs", "1")
	s.wantAddress("#bound?m=10&test=10&runs=1&rate=0.5")
}

func TestASliderCanReturnToAnOddValue(t *testing.T) {
	s := open(t, small+"&draws=10")
	key := s.Setup.Values.Key("sigma-w")
	s.SliderStops(key)
	s.Change(key.Name, "2")
	if stops := s.SliderStops(key); !slices.Contains(stops, 1.41421356) || !slices.IsSorted(stops) {
		t.Errorf("the stops are %v", stops)
	}
}

type sized int64

func (sized) Open() io.Reader { return nil }
func (s sized) Size() int64   { return int64(s) }

func TestStorageLetsGoOfWhatIsQuickestToMake(t *testing.T) {
	s := open(t, "#complexity")
	keep := func(c state.Checkpoint) { s.Store(c, func(error) {}) }
	has := func(key string) bool {
		return slices.ContainsFunc(s.stored, func(c state.Checkpoint) bool { return c.Key == key })
	}
	keep(state.Checkpoint{Key: "released", Count: 1e8, Blob: sized(130 << 20)})
	keep(state.Checkpoint{Key: "slow", Count: 1000, Seconds: 600, Blob: sized(1 << 20)})
	keep(state.Checkpoint{Key: "million", Count: 1e6, Seconds: 10, Blob: sized(8 << 20)})
	keep(state.Checkpoint{Key: "million", Count: 10, Seconds: 2, Blob: sized(1)})
	for i := range 30 {
		keep(state.Checkpoint{Key: fmt.Sprint(i), Count: 2e5, Seconds: 2, Blob: sized(2 << 20)})
	}
	if !has("released") || !has("slow") || !has("million") || !has("29") || len(s.stored) != 12 {
		t.Errorf("stored are %+v", s.stored)
	}
	if keep(state.Checkpoint{Key: "huge", Seconds: 900, Blob: sized(300 << 20)}); has("released") || !has("million") {
		t.Errorf("beside a huge run, stored are %+v", s.stored)
	}
}

func TestAGridThatIsChangedPartWayLosesNothing(t *testing.T) {
	s := open(t, "#compare?shape=3,8,1&target=majority&m=6&sets=1&vary=runs:2;200000")
	s.await("one point and a part of the other", func() bool { return s.Run.View.Extent.Done == 1 && s.Run.View.Progress > 0.002 })
	reached := s.Run.View.Progress

	s.follow("#compare?shape=3,8,1&target=majority&m=6&sets=1&vary=runs:2;199999")
	s.Run.Toggle()
	s.reach(experiment.Paused)
	if done := s.Run.View.Extent.Done; done != 1 {
		t.Errorf("the new grid starts with %d of the old one's points", done)
	}
	s.travel(-1)
	if progress := s.result()["unfinished"].(map[string]any)["progress"].(float64); progress < 0.999*reached {
		t.Errorf("the old grid fell back from %v to %v", reached, progress)
	}
}

func TestBackUndoesARefusedChangeAndNoMore(t *testing.T) {
	s := open(t, "#complexity")
	s.follow(small + "&draws=500")
	s.reach(experiment.Done)
	address := s.address()
	s.Change("shape", "5,8o,1")
	s.Change("shape", "5,8p,1")
	if s.travel(-1); s.Problem != nil || s.address() != address {
		t.Errorf("Back led to %s, with the problem %v", s.address(), s.Problem)
	}
	s.wantDraws(500)
	// A typo that is mended costs no second press.
	s.Change("shape", "5,8o,1")
	s.Change("shape", "5,9,1")
	s.travel(-2)
	s.wantAddress("#complexity")
}

func TestAPinKeepsItsFileWhenAnotherOfThatNameIsDropped(t *testing.T) {
	s, pinned := open(t, "#complexity"), false
	s.drop("out.txt", "00110\n00110\n11111\n")
	s.reach(experiment.Done)
	s.Run.Pin(func() { pinned = true })
	s.await("the pin", func() bool { return pinned })
	s.drop("out.txt", "01010\n")
	s.reach(experiment.Done)
	s.wantDraws(1)
	if pin := s.result()["pins"].([]any)[0].(map[string]any); pin["draws"] != 3.0 || s.Setup.Values.Text("data-path") != "out (2).txt" {
		t.Errorf("at %s the pin is %v", s.address(), pin)
	}
}

func TestAPinHoldsThoughASettingChangesBeforeItIsAnswered(t *testing.T) {
	s := open(t, small+"&draws=500")
	s.reach(experiment.Done)
	s.Run.Pin(func() {})
	s.Change("activation", "tanh")
	s.result()
	s.reach(experiment.Done)
	if pins, _ := s.result()["pins"].([]any); len(pins) != 1 || pins[0].(map[string]any)["draws"] != 500.0 || s.Setup.Values.Text("activation") != "tanh" {
		t.Errorf("at %s the pins are %v", s.address(), pins)
	}
}
