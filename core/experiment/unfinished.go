package experiment

import (
	"fmt"
	"math"
	"slices"

	"simbias/core/numeral"
)

// An Extent counts the parts of a run, such as its draws or its points.
type Extent struct {
	Done    uint64 `json:"done"`
	Planned uint64 `json:"planned,omitempty"` // 0 if it is not known
	Unit    string `json:"unit,omitempty"`    // in the plural
}

// Unfinished says how far a run came that has not reached its end.
type Unfinished struct {
	// Progress is the share of the expected work that is done.
	Progress float64 `json:"progress"`
	Extent
}

// String says it in a sentence, which is the same in every format.
func (u Unfinished) String() string { return "Unfinished: " + u.Reached() + "." }

// Reached is the part of the sentence that says how far.
func (u Unfinished) Reached() string {
	// Rounded down, so that no unfinished run claims 100%.
	work := fmt.Sprintf("%.0f%% of the work", math.Floor(100*min(max(u.Progress, 0), 0.995)))
	switch {
	case u.Unit == "":
		return work
	case u.Planned == 0:
		return fmt.Sprintf("%s %s, %s", numeral.Whole(u.Done), u.Unit, work)
	}
	return fmt.Sprintf("%s of %s %s, %s", numeral.Whole(u.Done), numeral.Whole(u.Planned), u.Unit, work)
}

// markUnfinished writes how far the run came into the view and each of its figures, from which every export takes it.
func (v *View) markUnfinished() {
	u := Unfinished{Extent: v.Extent}
	if u.Unit == "" {
		u.Extent = Extent{Done: v.Count, Unit: v.Unit}
	}
	if v.Progress > 0 { // and so not NaN
		u.Progress = rounded(min(v.Progress, 1))
	}
	v.Unfinished, v.Figures = &u, slices.Clone(v.Figures)
	for i := range v.Figures {
		v.Figures[i].Unfinished = u.String()
	}
}

// View returns what there is to show of a run that is not executing, such as one read from a file.
func (s Saved) View() View { return s.view(false) }

// view adds what the frame knows to the run's own view.
func (s Saved) view(succeeded bool) View {
	v := s.Run.View()
	// An Adjuster can have nothing left to do before it executes, as when its file holds a whole run.
	if _, adjusts := s.Run.(Adjuster); !succeeded && (!adjusts || v.Progress < 1) {
		v.markUnfinished()
	}
	if _, isGrid := s.Run.(*varied); !isGrid { // which knows better what has an effect
		v.Warnings = slices.Concat(s.Spec.Warnings(s.Settings), v.Warnings)
	}
	return v
}
