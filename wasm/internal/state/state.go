// Package state is what the page shows and how the user's actions change it, with no browser in it.
// It knows the keys that the frame gives to every experiment, and of the others only what they stand for.
// Its methods are called one at a time.
package state

import (
	"cmp"
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// A Host is what the state needs of the browser.
type Host struct {
	// Send posts a request to the coordinator, whose messages go to Receive.
	Send func(protocol.Request, protocol.Blob)
	// Record puts an entry in the history, as a new one or in place of the current one.
	Record func(e Entry, push bool)
	// Changed asks for rendering: of the whole page, or of what moves with the run.
	Changed func(whole bool)
	// Store writes a checkpoint, and later says how that went.
	Store func(c Checkpoint, done func(error))
	// Watched reports whether somebody sees the plots move.
	Watched func() bool
	Cores   int
}

// An Entry is a place in the history. Files are those of the Setup, which no address can hold.
type Entry struct {
	Address string
	Files   []int
	// Twin says that it is to be a new entry although the current one is the same.
	Twin bool
}

// State is the page's state. Components read its fields, and change it by its methods.
type State struct {
	Host
	Look Look
	// Setup is what the link says. Draft is what the controls show, which differs while it is refused.
	Setup   Setup
	Draft   Setup
	Problem *Problem

	Run         Run
	Inspector   Inspector
	Checkpoints Checkpoints
	Pictures    Pictures
	Tour        Tour
	lastLinks   map[string]settings.Link
	memories    map[string]*memory
	// files are all that the user has chosen for runs to read, in order.
	files []File
	// atTwin says that the current entry was made only so that Back undoes a refused change.
	atTwin bool
}

// A Problem is something that the user asked for and did not get. The run on screen is not affected.
type Problem struct {
	Key, Text string
	InLink    bool
	// Typed is the change of a control that led to it.
	Typed settings.Pair
}

// New returns a state that has no setup until it follows an address.
func New(host Host) *State {
	s := &State{Host: host, lastLinks: map[string]settings.Link{}, memories: map[string]*memory{}}
	s.Look.Values, _ = settings.Resolve(protocol.DisplayKeys, nil)
	s.Run = Run{s: s, waiting: map[int]Answer{}, finished: map[*experiment.Spec]Setup{}}
	s.Tour.s = s
	s.Inspector.s, s.Checkpoints.s, s.Pictures.s = s, s, s
	return s
}

// LastLink is the settings that an experiment had last, for the menu.
func (s *State) LastLink(spec *experiment.Spec) settings.Link {
	if link, ok := s.lastLinks[spec.Name]; ok {
		return link
	}
	return FrontDoor(spec)
}

// Follow shows what an entry says. A bad address leaves the run on screen as it is.
func (s *State) Follow(e Entry) {
	look, setup, err := s.Look.Read(e.Address)
	if setup.Files = s.filesOf(setup, e.Files); err == nil {
		s.Look, s.Run.introduces = look, s.Setup.Spec == nil && strings.Trim(e.Address, "#") == ""
		s.Run.apart = look.Touring()
		s.adopt(setup, false)
		s.Run.apart = false
		s.record(false)
		s.Tour.follow()
		return
	}
	if s.Setup.Spec == nil {
		// There is no run to keep, so offer the experiment's first one, paused.
		s.Look = look
		fallback, _ := Prepare(FrontDoor(cmp.Or(setup.Spec, catalog.All[0])))
		s.adopt(fallback, true)
	}
	s.refuse(setup, err, Problem{InLink: true})
}

// Visit moves to other settings, which Back undoes. It reports whether they were accepted.
func (s *State) Visit(link settings.Link) bool { return s.visit(link, s.Draft.Files, false) }

func (s *State) visit(link settings.Link, files []int, paused bool) bool {
	setup, err := Prepare(link)
	// The figure on show may not exist under the new settings, nor that of their preset.
	for _, other := range []settings.Link{link.Without(experiment.FigureKey), link.With(experiment.FigureKey, "")} {
		if err != nil && invalid.Split(err).Key == experiment.FigureKey {
			setup, err = Prepare(other)
		}
	}
	if setup.Files = s.filesOf(setup, files); err != nil {
		s.refuse(setup, err, Problem{})
		return false
	}
	// Asking again for the settings of a paused run is asking for it to go on.
	if !paused && s.Run.State == experiment.Paused && !s.Run.Held && s.Setup.sameRun(setup) {
		s.Run.Toggle()
	}
	s.adopt(setup, paused)
	s.record(true)
	return true
}

// SetLocal changes a key that only says what is shown, of the look or of the experiment. The run goes on, and the history gets no entry.
func (s *State) SetLocal(key, value string) {
	change := settings.Query{{Key: key, Value: value}}
	if look, err := s.Look.With(change); err == nil {
		s.Look.Values = look
	} else if values, err := s.Setup.Values.With(change); err == nil {
		next := s.Setup
		if next.Link, next.Values = next.Link.With(key, values.Text(key)), values; values.Text(key) == "" && values.Text(experiment.PresetKey) == "" {
			next.Link = next.Link.Without(key)
		}
		if s.Run.Opened == nil {
			s.adopt(next, false)
		}
		s.Setup, s.Draft, s.Problem, s.lastLinks[s.Setup.Spec.Name] = next, next, nil, next.Link
	}
	s.record(false)
}

// adopt makes the setup the page's, and has the coordinator run it unless that is already so.
func (s *State) adopt(next Setup, paused bool) {
	old := s.Setup
	same := old.sameRun(next) && s.Run.Opened == nil && old.Values.Text(experiment.WorkersKey) == next.Values.Text(experiment.WorkersKey)
	if s.assume(next); !same {
		s.Run.open(protocol.Open, paused)
	} else if len(old.Values.Steering(next.Values)) > 0 {
		s.Pictures.steer()
	}
}

// assume puts the setup in the controls and forgets what belonged to the last one.
func (s *State) assume(next Setup) {
	if s.Setup.Spec != next.Spec || s.Run.Opened != nil {
		s.Run.Update = protocol.Update{View: next.Blank.View()}
	}
	s.Inspector.follow(s.Setup, next)
	s.Pictures.follow(s.Setup, next)
	s.Setup, s.Draft, s.Problem, s.Run.Opened = next, next, nil, nil
	s.lastLinks[next.Spec.Name] = next.Link
}

func (s *State) record(push bool) {
	s.Record(Entry{Address: s.Look.Address(s.Setup.Link), Files: s.Setup.Files}, push && !s.atTwin)
	s.atTwin = false
	s.Changed(true)
}

// recordSlip lets Back return from a refused change to the run on screen, as it does from an accepted one.
func (s *State) recordSlip() {
	if !s.atTwin {
		s.Record(Entry{s.Look.Address(s.Setup.Link), s.Setup.Files, true}, true)
	}
	s.atTwin = true
}

// refuse shows why settings were not accepted. If each is sound alone they stay
// in the controls, since the next change may be the one that makes them fit.
func (s *State) refuse(tried Setup, err error, problem Problem) {
	if tried.resolved() && tried.Spec == s.Setup.Spec {
		s.Draft = tried
	}
	problem.Key, problem.Text = invalid.Split(err).Key, err.Error()
	s.Problem = &problem
	s.Changed(true)
}

// Complain shows an error, if there is one.
func (s *State) Complain(err error) {
	if err != nil {
		s.refuse(Setup{}, err, Problem{})
	}
}

// Dismiss drops the problem, and goes back to the settings of the run on screen.
func (s *State) Dismiss() {
	s.Problem, s.Draft = nil, s.Setup
	s.record(false)
}

// BadLink reports whether the address in the browser was refused.
func (s *State) BadLink() bool { return s.Problem != nil && s.Problem.InLink }
