// Package tour is the argument as a series of steps, each with one figure, and the glossary of its terms.
package tour

import (
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/settings"
)

// A Step makes one claim and asks one question. In its texts, stars mark a term where it is introduced.
type Step struct {
	Name, Title string
	// Claim goes with Figure. Brief, if not empty, is the claim in the short tour, which has no other steps.
	Claim, Brief string
	Figure       Exhibit

	Question string
	Options  []string
	Right    int
	// Answer goes with Proof.
	Answer string
	Proof  Exhibit
}

// An Exhibit is a figure of an experiment, with all that the step does not speak of taken away.
type Exhibit struct {
	Link  string
	Title string
	// X and Y, if not empty, replace the labels of the axes.
	X, Y string
	// Series, Stats and Controls are those that stay: the start of a name or a key, and what to call it here.
	Series, Stats, Controls []Rename
	// Actions are the labels of the run's offers that stay, and Tools keeps the picture's own buttons.
	Actions []string
	Tools   bool
	// Walls are those of a plane that stay.
	Walls []int
	// Images is how many of the training images stand under the text.
	Images int
}

// A Rename picks something by the start of its name.
type Rename struct{ From, To string }

// dropped is the new name of what a later entry would pick by mistake.
const dropped = ""

// renamed returns the name that something has in a list, if it is there.
func renamed(list []Rename, name string) (string, bool) {
	for _, r := range list {
		if strings.HasPrefix(name, r.From) {
			return r.To, r.To != dropped
		}
	}
	return "", false
}

// Settings returns the exhibit's link.
func (e Exhibit) Settings() settings.Link {
	link, _ := settings.ParseLink(e.Link) // a test reads them all
	return link
}

// Apply leaves of the exhibit's figure what the step speaks of.
func (e Exhibit) Apply(f figure.Figure) figure.Figure {
	f.Title, f.Inset = e.Title, nil
	if e.X != "" {
		f.X.Label, f.Y.Label = e.X, e.Y
	}
	if e.Series != nil {
		all := f.Series
		f.Series = nil
		for _, s := range all {
			var kept bool
			if s.Name, kept = renamed(e.Series, s.Name); kept {
				f.Series = append(f.Series, s)
			}
		}
	}
	if f.Picture != nil && f.Picture.Plane != nil {
		plane := *f.Picture.Plane
		plane.Walls, plane.NoCosts = nil, true
		for _, i := range e.Walls {
			plane.Walls = append(plane.Walls, f.Picture.Plane.Walls[i])
		}
		f.Picture = &figure.Picture{Plane: &plane}
	}
	return f
}

// Keep returns the numbers and the offers that the step speaks of.
func (e Exhibit) Keep(stats []experiment.Stat, actions []experiment.Action) (kept []experiment.Stat, offered []experiment.Action) {
	for _, s := range stats {
		if label, ok := renamed(e.Stats, s.Label); ok {
			kept = append(kept, experiment.Stat{Label: label, Value: s.Value})
		}
	}
	for _, a := range actions {
		if slices.Contains(e.Actions, a.Label) {
			offered = append(offered, experiment.Action{Label: a.Label, Query: a.Query.Without(experiment.FigureKey)})
		}
	}
	return kept, offered
}

// A Beat is one press of a clicker within a step.
type Beat int

// The beats, in order.
const (
	Claim Beat = iota
	Question
	Answer
	Proof
)

// A Stop is a place in the tour.
type Stop struct {
	*Step
	Beat  Beat
	Short bool
}

// released are the steps on the subjects of the eight that links may name by number.
var released = []string{"nonsense", "optimizers", "favourites", "simple", "guarantee", "images", "training", "limits"}

// Names lists what a link may call a step.
func Names() (names []string) {
	for _, s := range Steps {
		names = append(names, s.Name)
	}
	for i := range released {
		names = append(names, strconv.Itoa(i+1))
	}
	return names
}

// At returns the stop in the step that has one of the Names.
func At(name string, beat Beat, short bool) Stop {
	if number, err := strconv.Atoi(name); err == nil {
		name = released[number-1]
	}
	step := &Steps[slices.IndexFunc(Steps, func(s Step) bool { return s.Name == name })]
	if short && step.Brief != "" {
		return Stop{step, Claim, true}
	}
	return Stop{step, beat, false}
}

// Stops lists those of the whole tour or of the short one, which asks no questions.
func Stops(short bool) (stops []Stop) {
	for i := range Steps {
		for beat := Claim; beat <= Proof; beat++ {
			if !short || beat == Claim && Steps[i].Brief != "" {
				stops = append(stops, Stop{&Steps[i], beat, short})
			}
		}
	}
	return stops
}

// After returns the stop that is so many presses on, if there is one.
func (s Stop) After(presses int) (Stop, bool) {
	stops := Stops(s.Short)
	if at := slices.Index(stops, s) + presses; at >= 0 && at < len(stops) {
		return stops[at], true
	}
	return s, false
}

// Exhibit returns the one that is on show.
func (s Stop) Exhibit() Exhibit {
	if s.Beat == Proof {
		return s.Proof
	}
	return s.Figure
}

// Text returns what is said, apart from the title and the options.
func (s Stop) Text() string {
	if s.Short {
		return s.Brief
	}
	return []string{s.Claim, s.Question, s.Question, s.Answer}[s.Beat]
}
