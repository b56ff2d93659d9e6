package state_test

import (
	"math"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/sphere"
	"simbias/wasm/internal/gesture"
	"simbias/wasm/internal/state"
)

// A hand works the first picture of a session.
type hand struct {
	*gesture.Hand
	s     *session
	index int
}

func handOn(s *session) *hand {
	s.reach(experiment.Done)
	return &hand{s: s, Hand: gesture.NewHand(gesture.Host{
		Settings: &s.Pictures, Open: s.ShowNetwork, Say: func(string) {}, Preview: func(place string) { s.Inspector.Preview(state.Place(place)) },
	})}
}

func (h *hand) on() figure.Panel {
	return figure.Panel{Figure: h.s.Pictures.Figure(h.index), Style: figure.Slide}
}

// stroke presses at the first place, moves through the others, and lets go.
func (h *hand) stroke(path ...figure.XY) {
	h.Down(h.on(), 1, path[0], false)
	for _, at := range path[1:] {
		h.Move(h.on(), 1, at)
	}
	h.Up(h.on(), 1, false)
	h.s.reach(experiment.Done)
}

func (h *hand) keys(keys ...string) {
	for _, key := range keys {
		if !h.Of(h.on().Figure.Picture).Key(h.on(), key) {
			h.s.Errorf("%s did nothing", key)
		}
	}
	h.s.reach(experiment.Done)
}

func TestTurningTheGlobeFollowsThePointerAndAsksNoWorker(t *testing.T) {
	s := open(t, "#map?resolution=64")
	h := handOn(s)
	jobs := s.jobs.Load()
	for face := range 2 {
		f := h.on().Figure.Picture.Globe.Faces(figure.Slide)[face]
		to := figure.XY{X: f.Middle.X + 30, Y: f.Middle.Y - 20}
		h.stroke(f.Middle, to)
		if at, _ := h.on().Figure.Picture.Globe.Faces(figure.Slide)[face].Show(f.Centre); math.Hypot(at.X-to.X, at.Y-to.Y) > 6 {
			t.Errorf("on face %d the place that was dragged to %v is at %v", face, to, at)
		}
	}
	if s.jobs.Load() != jobs || len(s.history) != 1 || !strings.Contains(s.address(), "turn=") {
		t.Errorf("turning took %d jobs, and left %v", s.jobs.Load()-jobs, s.history)
	}
}

func TestALinkBringsBackTheViewAndThePlace(t *testing.T) {
	s := open(t, "#map?resolution=64&m=3")
	h := handOn(s)
	h.keys("ArrowLeft", "+", "+", "Enter")
	s.await("the place's network", func() bool { return s.Inspector.Shown.Network != nil })
	other := open(t, s.address())
	want, got := h.on().Figure.Picture.Globe, handOn(other).on().Figure.Picture.Globe
	other.await("the place's network", func() bool { return other.Inspector.Shown.Function == s.Inspector.Shown.Function })
	if len(got.Charts) != 3 || got.Version != want.Version || got.Zoom != 4 || *got.Place != want.Centre || len(got.Path) == 0 || got.Centre == sphere.At(90, 0) {
		t.Errorf("%s shows %d charts at zoom %v, and a path of %d", s.address(), len(got.Charts), got.Zoom, len(got.Path))
	}
}

func TestAWeightIsMovedAndPutBack(t *testing.T) {
	s := open(t, "#sample?shape=2,1&draws=10&figure=network")
	h := handOn(s)
	h.index = len(s.Run.View.Figures) - 1
	h.keys("ArrowUp") // the last weight, which is the offset
	for _, c := range []struct{ key, want string }{{"+", "1111"}, {"-", "0000"}} {
		for range 40 {
			h.keys(c.key)
		}
		if got := h.on().Figure.Picture.Network.Function; got != c.want {
			t.Errorf("%s gives %s", s.address(), got)
		}
	}
	h.Network.Restore()
	if n := h.on().Figure.Picture.Network; n.Function != n.Before || n.Weight >= 0 || strings.Contains(s.address(), "weight") {
		t.Errorf("%s is not restored", s.address())
	}
}

func TestPointsAreAddedMovedRemovedAndUndone(t *testing.T) {
	const others = "#plane?runs=0&width=4"
	s := open(t, others+"&points=none")
	h := handOn(s)
	at := h.on().Figure.Picture.Plane.Floor(figure.Slide).Show
	want := func(points string) {
		t.Helper()
		fresh := open(t, others+"&points="+points)
		fresh.reach(experiment.Done)
		if got := s.Setup.Values.Text("points"); got != points || s.result()["log_pu"] != fresh.result()["log_pu"] {
			t.Errorf("the points are %s with ln P(U) %v, want %s with %v", got, s.result()["log_pu"], points, fresh.result()["log_pu"])
		}
	}
	h.stroke(at(0.5, 0.5))
	h.keys("ArrowDown", "o")
	want("0.5,0.5,1;0,-0.05,0")
	h.stroke(at(0.5, 0.5)) // the pen is now orange
	want("0.5,0.5,0;0,-0.05,0")
	h.keys("Control+z")
	entries := len(s.history)
	h.stroke(at(0.5, 0.5), at(0.2, 0.4), at(-0.3, 0.1), at(-3, 0.25))
	if want("-1,0.25,1;0,-0.05,0"); len(s.history) != entries+1 {
		t.Errorf("one drag made %d entries in the history", len(s.history)-entries)
	}
	h.stroke(at(-1, 0.25), at(0.7, 0.7), at(-1, 0.25))
	want("-1,0.25,1;0,-0.05,0")
	h.keys("n", "Shift+ArrowRight")
	want("-1,0.25,1;0.05,-0.05,0")
	h.keys("Delete")
	want("-1,0.25,1")
	h.keys("Control+z", "Control+z", "Control+z", "Control+z")
	want("0.5,0.5,1;0,-0.05,0")
	if h.keys("w", "Enter"); !strings.Contains(s.address(), "figure=network") {
		t.Errorf("no network was opened: %s", s.address())
	}
}

func TestADroppedFilesPointsGoIntoTheLink(t *testing.T) {
	s := open(t, "#plane?runs=0&width=4&points=0,0,1")
	s.drop("mine.csv", "a,b,label\n0.5,-0.25,1\n-1,0.1,0\n")
	s.await("the points", func() bool { return s.Setup.Values.Text("points") == "0.5,-0.25,1;-1,0.1,0" })
	if s.reach(experiment.Done); strings.Contains(s.address(), "data-path") || s.result()["m"] != 2.0 {
		t.Errorf("the link is %s", s.address())
	}
}
