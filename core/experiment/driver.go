package experiment

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"simbias/core/settings"
	"simbias/internal/job"
)

// State is where a run stands.
type State string

// The states.
const (
	Running State = "running"
	Paused  State = "paused"
	Done    State = "done"
	Failed  State = "error"
)

// A Driver starts, pauses, adjusts and reads a run on behalf of a front end.
// Start, Stop, Pause, Adjust and Step are called by one goroutine at a time; the rest by any.
type Driver struct {
	host job.Host
	gate job.Gate
	// cancel, if not nil, ends the current execution.
	cancel func()

	lock     sync.Mutex // guards the run and what follows
	current  Saved
	finished bool
	err      error
	ended    chan struct{}
	clock    stopwatch
}

// NewDriver takes charge of a run, which stands paused. It sets the host's Lock and Gate.
func NewDriver(run Saved, host job.Host) *Driver {
	d := &Driver{host: host, current: run}
	d.host.Lock, d.host.Gate = &d.lock, &d.gate
	d.gate.Shut()
	return d
}

// Start runs, or goes on after Pause or Stop.
func (d *Driver) Start() {
	d.gate.Open()
	d.lock.Lock()
	defer d.lock.Unlock()
	if !d.finished {
		d.clock.start()
		if d.cancel == nil {
			d.execute()
		}
	}
}

func (d *Driver) execute() {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	d.cancel, d.ended = cancel, ended
	run := d.current.Run
	go func() {
		defer close(ended)
		_ = job.Enter(ctx, d.host, func(c *job.Context) error {
			err := guarded(func() error { return run.Execute(c) })
			d.clock.stop()
			if err == nil || ctx.Err() == nil {
				d.finished, d.err = true, err
			}
			return nil
		})
		if d.host.Changed != nil {
			d.host.Changed()
		}
	}()
}

// guarded turns a panic into an error, so that none reaches a user.
func guarded(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return f()
}

// Ended is closed when the execution that Start began is over.
func (d *Driver) Ended() <-chan struct{} { return d.ended }

// Pause holds the run. Jobs that have started go on to their end.
func (d *Driver) Pause() {
	d.gate.Shut()
	d.lock.Lock()
	defer d.lock.Unlock()
	d.clock.stop()
}

// Suspend pauses and frees the workers. The jobs that had started begin again with Start.
func (d *Driver) Suspend() {
	d.Pause()
	d.gate.Recall()
}

// Hold is Pause for a host's Hold, which is called under the run's lock.
func (d *Driver) Hold() {
	d.gate.Shut()
	d.clock.stop()
}

// Stop pauses and drops the jobs that have started. Only an Adjuster can start again.
func (d *Driver) Stop() {
	d.Abandon()
	if d.cancel != nil {
		<-d.ended
		d.cancel = nil
	}
}

// Abandon is Stop for a run that nobody will look at again. It does not wait, say for a download to end.
func (d *Driver) Abandon() {
	d.gate.Shut()
	if d.cancel != nil {
		d.cancel()
	}
}

// Failed reports whether the run ended in an error.
func (d *Driver) Failed() bool {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.err != nil
}

// Succeeded reports whether the run ended without an error.
func (d *Driver) Succeeded() bool {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.finished && d.err == nil
}

// Adjust moves the run to other settings if it can, and then leaves it stopped.
// After false the run is as it was, though it may have been stopped.
func (d *Driver) Adjust(values settings.Values) bool {
	adjuster, ok := d.current.Run.(Adjuster)
	if _, isGrid := adjuster.(*varied); !ok || isGrid != (GridOf(values) != nil) || d.isBusyGrid() {
		return false
	}
	if r, isOverlaid := adjuster.(*overlaid); isOverlaid && !r.hasUseFor(values) {
		return false // without stopping it, which would lose a kernel that is under way
	}
	d.Stop()
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.err != nil || !adjuster.Adjust(values) {
		return false
	}
	d.current.Settings, d.finished = values, false
	return true
}

func (d *Driver) isBusyGrid() bool {
	d.lock.Lock()
	defer d.lock.Unlock()
	grid, ok := d.current.Run.(*varied)
	return ok && grid.isBusy()
}

// Share gives a new run of the same experiment and files what it can use of this one, which keeps it too.
// That is the finished runs of a grid, which Adjust leaves alone while others are under way.
func (d *Driver) Share(with Run) {
	d.lock.Lock()
	defer d.lock.Unlock()
	from, ok := d.current.Run.(*varied)
	if to, isGrid := with.(*varied); ok && isGrid {
		to.inherit(from)
	}
}

// Step stops the run, makes one more draw and returns its truth table.
func (d *Driver) Step() (function string, err error) {
	stepper, ok := d.current.Run.(Stepper)
	if !ok {
		return "", errors.New("this experiment has no single steps")
	}
	d.Stop()
	err = d.aside(func(c *job.Context) error {
		function, err = stepper.Step(c)
		return err
	})
	return function, err
}

// Pin stops the run, which must be a Pinner, and returns its pins with itself among them.
func (d *Driver) Pin() (string, error) {
	d.Stop()
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.current.Run.(Pinner).Pin()
}

// Inspect tells what the run knows of a function, which is nothing more unless it is an Inspector.
func (d *Driver) Inspect(function string) (inspection Inspection, err error) {
	inspector, ok := d.current.Run.(Inspector)
	if !ok {
		return Inspection{Function: function}, nil
	}
	err = d.aside(func(c *job.Context) error {
		inspection, err = inspector.Inspect(c, function)
		return err
	})
	return inspection, err
}

// aside calls f with a context that a pause does not hold.
func (d *Driver) aside(f func(*job.Context) error) error {
	return job.Enter(context.Background(), job.Host{Lock: &d.lock, Pool: d.host.Pool}, func(c *job.Context) error {
		return guarded(func() error { return f(c) })
	})
}

// A Snapshot is a run at one moment.
type Snapshot struct {
	State State
	Err   error
	View  View
	// Elapsed is the time spent running.
	Elapsed time.Duration
}

// Snapshot returns the run as it stands.
func (d *Driver) Snapshot() Snapshot {
	d.lock.Lock()
	defer d.lock.Unlock()
	s := Snapshot{State: Running, Err: d.err, Elapsed: d.clock.elapsed()}
	if err := guarded(func() error { s.View = d.view(); return nil }); s.Err == nil {
		s.Err = err
	}
	switch {
	case s.Err != nil:
		s.State = Failed
	case d.finished:
		s.State = Done
	case d.gate.IsShut():
		s.State = Paused
	}
	return s
}

func (d *Driver) view() View { return d.current.view(d.finished && d.err == nil) }

// Result returns the JSON object of the run so far.
func (d *Driver) Result() (text []byte, err error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	err = guarded(func() error {
		text, err = resultJSON(d.current, d.view())
		return err
	})
	return text, err
}

// Save writes the run so that ReadSaved can go on with it.
func (d *Driver) Save(w io.Writer) error {
	d.lock.Lock()
	defer d.lock.Unlock()
	return guarded(func() error { return d.current.Write(w) })
}

// WriteCounts lists every function that the run has counted so far, compressed by gzip if the name ends in .gz.
func (d *Driver) WriteCounts(w io.Writer, name string) error {
	d.lock.Lock()
	defer d.lock.Unlock()
	lister, ok := d.current.Run.(Lister)
	if !ok {
		return errors.New("this run has no counts to list")
	}
	return guarded(func() error {
		source := Source(d.current.Spec, d.current.Settings, "")
		if unfinished := d.view().Unfinished; unfinished != nil {
			source += " # " + unfinished.String()
		}
		if !strings.HasSuffix(strings.ToLower(name), ".gz") {
			return lister.WriteCounts(w, source)
		}
		packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // a level that exists
		return cmp.Or(lister.WriteCounts(packed, source), packed.Close())
	})
}
