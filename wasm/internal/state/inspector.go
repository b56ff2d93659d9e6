package state

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"simbias/core/boolfn"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/internal/protocol"
)

// An Inspector shows one Boolean function: the one under the pointer, or else the one last chosen.
type Inspector struct {
	Chosen string
	// Picked says that the user chose it, and the page did not.
	Picked bool
	Shown  experiment.Inspection

	s *State
	// drawn is what Draw one gave, until the run has moved on or been left.
	previewed, drawn string
	// wantsTarget says that the target has changed, and should be chosen once the run answers.
	wantsTarget   bool
	asking, stale bool
	asked         time.Time
}

// JustDrawn returns the function that Draw one gave, while it is the chosen one.
func (i *Inspector) JustDrawn() string {
	if i.drawn != i.Chosen {
		return ""
	}
	return i.drawn
}

// Title says what the function on show is to the run on screen.
func (i *Inspector) Title() string {
	if isPlace(i.function()) {
		return "At this place"
	}
	if i.Shown.Function == i.drawn {
		return "The network just drawn"
	}
	if bits, given := TargetBits(i.s.Setup.Values); given && bits == i.Shown.Function {
		return "Your function"
	}
	return "This function"
}

// Place is what the inspector takes, in place of a function, for a place on a globe.
func Place(address string) string { return "@" + address }

func isPlace(subject string) bool { return strings.HasPrefix(subject, Place("")) }

// Searching reports whether a network is being looked for that gives the function on show.
func (i *Inspector) Searching() bool { return i.Shown.Searched > 0 && i.Shown.Function == i.Chosen }

func (i *Inspector) function() string { return cmp.Or(i.previewed, i.Chosen) }

// Close forgets the function.
func (i *Inspector) Close() {
	i.previewed, i.drawn, i.Chosen, i.Shown = "", "", "", experiment.Inspection{}
}

// Preview shows a function while the pointer is on it.
func (i *Inspector) Preview(function string) {
	if function != i.previewed {
		i.previewed = function
		i.ask()
	}
}

// Choose shows a function until another is chosen.
func (i *Inspector) Choose(function string) {
	i.Chosen, i.Picked = function, true
	i.ask()
}

// follow prepares for other settings.
func (i *Inspector) follow(old, next Setup) {
	differ := func(control settings.Control) bool {
		_, before := old.Values.Find(control)
		_, after := next.Values.Find(control)
		return old.Spec != next.Spec || before != after
	}
	if differ(settings.ShapeControl) || differ(settings.FileControl) || next.Grid() != nil {
		i.Close()
	}
	if !old.sameRun(next) { // only the picture is still true
		i.drawn, i.Shown, i.asked = "", experiment.Inspection{Function: i.Shown.Function}, time.Time{}
	}
	if !next.Values.Has(experiment.TurnKey) {
		i.wantsTarget = i.wantsTarget || differ(settings.TargetControl)
	} else if place := next.Values.Text(experiment.NetworkKey); place != "" && (old.Spec != next.Spec || old.Values.Text(experiment.NetworkKey) != place) {
		i.Chosen, i.Picked, i.asked = Place(place), old.Spec == next.Spec && next.Values.Text(experiment.FigureKey) != specimen.ID, time.Time{}
	} else if place == "" && isPlace(i.Chosen) {
		i.Close()
	}
}

// refresh keeps the function's count and place up to date as the run moves.
func (i *Inspector) refresh(now bool) {
	if i.s.Run.State == experiment.Running {
		i.drawn = ""
	}
	if i.wantsTarget && Can[experiment.Inspector](i.s.Setup) {
		if bits, given := TargetBits(i.s.Setup.Values); given {
			i.Choose(bits)
			i.Picked = false
		}
	}
	if i.wantsTarget = false; i.function() != "" && (now || time.Since(i.asked) > time.Second) {
		i.ask()
	}
}

// ask asks about the current function, one question at a time however fast the pointer moves.
func (i *Inspector) ask() {
	if i.stale = i.asking; i.asking {
		return
	}
	function, epoch := i.function(), i.s.Run.epoch
	i.asking, i.asked = true, time.Now()
	answer := func(reply protocol.Reply, _ protocol.Blob, _ error) {
		// A run that has been replaced cannot answer, and the picture alone is still true.
		if i.asking = false; function == i.function() && epoch == i.s.Run.epoch {
			if i.Shown = reply.Inspection; !isPlace(function) {
				i.Shown.Function = function
			}
			i.s.Changed(false)
			i.stale = i.stale || i.Shown.Searched > 0 && function == i.Chosen
		}
		if i.stale {
			i.ask()
		}
	}
	if function == "" || i.s.Run.Opened != nil {
		answer(protocol.Reply{}, nil, nil)
	} else {
		i.s.Run.Ask(protocol.Request{Op: protocol.Inspect, Function: function}, nil, answer)
	}
}

// TargetBits returns the truth table of the key that is a function. Without one it is all zeros.
func TargetBits(values settings.Values) (bits string, given bool) {
	key, shape := values.Find(settings.ShapeControl)
	_, target := values.Find(settings.TargetControl)
	if !key.Matters(values) {
		shape = ""
	}
	inputs, _ := strconv.Atoi(strings.Split(shape, ",")[0])
	table, err := boolfn.ParseTarget(target, inputs)
	if err != nil {
		return strings.Repeat("0", 1<<cmp.Or(inputs, 7)), false
	}
	return table.String(), true
}
