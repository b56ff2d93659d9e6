package state

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// A Run is the page's end of the coordinator: the run on screen, and the requests that await their replies.
type Run struct {
	protocol.Update
	// Opened is the result file on show in place of a run, if any.
	Opened *Opened
	// Reading is what the last run said of a file whose contents it has put in the link.
	Reading []string

	s *State
	// finished has the last setup of each experiment that was seen to give a result.
	finished      map[*experiment.Spec]Setup
	epoch, lastID int
	waiting       map[int]Answer
	// introduces says that the next run is the first, and that its link has no settings.
	introduces, skipped bool
	// apart is Request.Apart for the next run.
	apart bool
}

// An Answer takes the reply to a request.
type Answer func(protocol.Reply, protocol.Blob, error)

// Ask makes a request. Without an answer, only an error comes of its reply.
func (r *Run) Ask(request protocol.Request, blob protocol.Blob, answer Answer) {
	if answer == nil {
		answer = func(_ protocol.Reply, _ protocol.Blob, err error) { r.s.Complain(err) }
	}
	r.lastID++
	request.ID, r.waiting[r.lastID] = r.lastID, answer
	r.s.Send(request, blob)
}

// Receive takes a reply or an update. Updates of a run that the page has left are dropped.
func (r *Run) Receive(m protocol.Message, blob protocol.Blob) {
	if m.Reply != nil {
		answer, err := r.waiting[m.Reply.ID], error(nil)
		if delete(r.waiting, m.Reply.ID); m.Reply.Error != "" {
			err = errors.New(m.Reply.Error)
		}
		answer(*m.Reply, blob, err)
	} else if m.Update.Epoch == r.epoch {
		if r.s.Pictures.steering && m.Update.State == experiment.Done {
			m.Update.State = experiment.Running // it is done with settings that the pointer has left
		}
		changed := m.Update.State != r.State
		if r.Update = *m.Update; r.State == experiment.Done {
			r.finished[r.s.Setup.Spec] = r.s.Setup
		}
		r.s.Inspector.refresh(changed)
		r.s.Changed(changed)
		r.s.Checkpoints.takeIfDue(changed)
		r.s.rewrite()
		r.s.Tour.prepare()
	}
}

// Lost says that the coordinator has died, and that a new one has taken its place.
func (r *Run) Lost() {
	for _, id := range slices.Sorted(maps.Keys(r.waiting)) {
		r.Receive(protocol.Message{Reply: &protocol.Reply{ID: id, Error: "the run stopped before it could answer"}}, nil)
	}
	for _, file := range r.s.files {
		r.Ask(protocol.Request{Op: protocol.Offer, Name: file.Name}, file.Blob, nil)
	}
	r.epoch++
	r.State, r.Error = experiment.Failed, "The run stopped, most likely for lack of memory. Try again, or make it smaller."
	r.s.Changed(true)
}

// open asks the coordinator for the setup's run.
func (r *Run) open(op protocol.Op, paused bool) {
	r.epoch++
	r.Reading = nil
	r.Update = protocol.Update{State: experiment.Running, View: r.View}
	if paused {
		r.State = experiment.Paused
	}
	r.s.Checkpoints.restart()
	request := r.request(op)
	request.Paused, request.Apart, request.Introduce, r.introduces = paused, r.apart, r.introduces, false
	r.Ask(request, nil, nil)
}

func (r *Run) request(op protocol.Op) protocol.Request {
	workers := poolSize(r.s.Cores, r.s.Setup.Values.Int(experiment.WorkersKey))
	return protocol.Request{Op: op, Epoch: r.epoch, Link: r.s.Setup.Link.String(), Files: r.s.Setup.Files, Workers: workers, Paced: r.s.Watched()}
}

// Skip ends the slow start of the front door.
func (r *Run) Skip() {
	if r.State == experiment.Running && r.epoch == 1 && !r.skipped {
		r.skipped = true
		r.Ask(protocol.Request{Op: protocol.Skip}, nil, nil)
	}
}

// poolSize is the number of workers. A link may not ask for so many that the tab runs out of memory.
func poolSize(cores, asked int) int {
	if asked > 0 {
		return min(asked, max(16, min(cores, 64)))
	}
	if cores > 4 {
		cores-- // one is for the page, the canvas and the merge
	}
	return min(cores, 16)
}

// Toggle pauses or goes on. It leaves a run that has ended alone.
func (r *Run) Toggle() {
	switch r.State {
	case experiment.Running:
		r.Ask(protocol.Request{Op: protocol.Pause}, nil, nil)
	case experiment.Paused:
		r.leaveBadLink()
		r.Ask(protocol.Request{Op: protocol.Start}, nil, nil)
	}
}

// Again computes what has ended, or has been opened from a file.
func (r *Run) Again() {
	if r.Opened != nil {
		r.s.Visit(r.s.Setup.Link)
	} else {
		r.Reset(false)
	}
}

// BackToResult returns the action that shows the experiment's last result, or nil if it has had no other.
func (r *Run) BackToResult() func() {
	last, ok := r.finished[r.s.Setup.Spec]
	if !ok || last.sameRun(r.s.Setup) {
		return nil
	}
	return func() { r.s.visit(last.Link, last.Files, false) }
}

func (r *Run) leaveBadLink() {
	if r.s.BadLink() {
		r.s.Dismiss()
	}
}

// Reset starts from nothing.
func (r *Run) Reset(paused bool) {
	r.leaveBadLink()
	r.s.Inspector.Close()
	r.Opened, r.View = nil, r.s.Setup.Blank.View()
	r.open(protocol.Reset, paused)
	r.s.Changed(true)
}

// DrawOne pauses, makes one draw and inspects it. In a run that has made them all it first makes room for another.
func (r *Run) DrawOne() {
	r.leaveBadLink()
	epoch := r.epoch
	r.Ask(protocol.Request{Op: protocol.Step}, nil, func(reply protocol.Reply, _ protocol.Blob, err error) {
		switch {
		case epoch != r.epoch:
			return
		case reply.Text != "":
			r.s.Inspector.Choose(reply.Text)
			r.s.Inspector.drawn = reply.Text
		case err == nil:
			work, _ := r.s.Setup.Values.Find(settings.WorkControl)
			var more Setup
			if more, err = Prepare(r.s.Setup.Link.With(work.Name, strconv.FormatUint(r.s.Setup.Values.Uint64(work.Name)+1, 10))); err == nil {
				more.Files = r.s.Setup.Files
				r.s.adopt(more, true)
				r.s.record(false)
				r.DrawOne()
			}
		}
		r.s.Complain(err)
	})
}

// Pin adds the run, as far as it has come, to the pinned ones. It then goes on, or stays paused, as before.
func (r *Run) Pin(pinned func()) {
	epoch, paused, spec := r.epoch, r.State == experiment.Paused, r.s.Setup.Spec
	key, before := r.s.Setup.Values.Find(settings.PinsControl)
	r.Ask(protocol.Request{Op: protocol.Pin}, nil, func(reply protocol.Reply, _ protocol.Blob, err error) {
		if epoch != r.epoch { // a quick hand has made the change that the pin was for
			if err == nil && r.s.Setup.Spec == spec && r.Opened == nil && r.s.Problem == nil && r.s.Setup.Values.Text(key.Name) == before {
				r.s.Change(key.Name, reply.Text)
			}
			return
		}
		if r.s.Complain(err); err == nil {
			r.s.Draft = r.s.Setup
			if r.s.change(key.Name, reply.Text, true); r.s.Problem == nil {
				pinned()
			}
		}
		if !paused {
			r.State = experiment.Running
			r.Ask(protocol.Request{Op: protocol.Start}, nil, nil)
			r.s.Changed(true)
		}
	})
}

// Result gives the JSON text of what is on show.
func (r *Run) Result(done func(text string, err error)) {
	if r.Opened != nil {
		done(r.Opened.text, nil)
		return
	}
	r.Ask(protocol.Request{Op: protocol.Result}, nil, func(reply protocol.Reply, _ protocol.Blob, err error) { done(reply.Text, err) })
}

// UnderWay reports whether the run has something to show, or will not go on by itself.
func (r *Run) UnderWay() bool {
	return r.View.Progress > 0 || r.View.Count > 0 || r.State != experiment.Running
}

// Warnings are the view's, with any flag of the command called by its control's label.
func (r *Run) Warnings() (warnings []string) {
	for _, text := range r.View.Warnings {
		for _, k := range r.s.Setup.Values.Keys() {
			text = strings.ReplaceAll(text, " --"+k.Name, " the setting “"+k.Label+"”")
		}
		warnings = append(warnings, text)
	}
	return warnings
}

// Status is the line under the progress bar.
func (r *Run) Status() string {
	var parts []string
	switch {
	case r.Opened != nil:
		return "From a file"
	case r.State == experiment.Paused && r.View.Unfinished != nil && r.View.Progress > 0:
		return "Paused at " + r.View.Unfinished.Reached()
	case r.State == experiment.Paused:
		return "Paused"
	case r.State == experiment.Failed:
		return "Stopped"
	case r.State == experiment.Done:
		return fmt.Sprintf("Done in %s s", numeral.Digits(max((r.Elapsed-r.Earlier).Seconds(), 0.01), 2))
	case r.Rate > 0:
		parts = append(parts, fmt.Sprintf("%s %s a second", numeral.Number(r.Rate), r.View.Unit))
	case r.View.Status != "":
		parts = append(parts, r.View.Status)
	}
	if r.Left > 0 {
		parts = append(parts, "about "+experiment.Roughly(r.Left)+" left")
	} else if r.Forecast != "" {
		parts = []string{r.Forecast}
	}
	return strings.Join(parts, " · ")
}
