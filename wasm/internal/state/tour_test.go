package state_test

import (
	"testing"

	"simbias/core/experiment"
)

func TestTheNextFiguresAreComputedAheadAndGoingBackRecomputesNothing(t *testing.T) {
	s := open(t, "#tour")
	s.await("the next figures", s.Tour.Prepared)
	press := func(presses int) {
		next, _ := s.Look.Stop().After(presses)
		s.follow(s.Tour.Address(next))
	}
	// An update that is not done would be a run at work.
	arrivesDone := func(what string) {
		t.Helper()
		if s.await(what, func() bool { return s.Run.Elapsed > 0 }); s.Run.View.Progress < 1 {
			t.Errorf("%s arrived with %v of its work done", what, s.Run.View.Progress)
		}
		s.reach(experiment.Done)
	}
	press(3)
	arrivesDone("the answer's figure")
	press(1)
	arrivesDone("the next step")
	s.await("the next figures", s.Tour.Prepared)
	jobs := s.jobs.Load()
	for range 4 {
		press(-1)
		s.await("the earlier figure", s.Tour.Prepared)
	}
	if s.jobs.Load() != jobs || s.Setup.Values.Text("m") != "15" {
		t.Errorf("going back to %s took %d jobs", s.address(), s.jobs.Load()-jobs)
	}
}
