// Package coordinator keeps the runs of a page, in a worker of its own: it hands their jobs
// to the other workers, merges the answers, and sends the page what to show. It has no browser in it.
package coordinator

import (
	"errors"
	"io"
	"time"

	"simbias/core/experiment"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

// A Host is what the coordinator needs of the browser.
type Host struct {
	Send func(protocol.Message, protocol.Blob)
	// Fetch returns a shipped file.
	Fetch func(name string) (protocol.Blob, error)
	// Write collects what is written outside this program's memory.
	Write   func(func(io.Writer) error) (protocol.Blob, error)
	NewPool func(size func() int) job.Pool
	// DeviceGB is the device's memory as the browser tells it, or 0.
	DeviceGB float64
}

// A Letter is a request with its blob.
type Letter struct {
	protocol.Request
	Blob protocol.Blob
}

type coordinator struct {
	Host
	files []userFile
	pools map[*experiment.Spec]job.Pool
	// latest has the last run of each experiment, and shelf the earlier ones. Current is on screen, if any is.
	latest  map[*experiment.Spec]*run
	shelf   shelf
	current *run
	// loaded was read from a file, and waits for the page to open it.
	loaded         order
	heapAtOpen     int64
	epoch, workers int
	// ahead is being computed for later.
	ahead *run
	// skipped, while it is open, lets the first run introduce itself.
	skipped chan struct{}
	// changed holds a token while the page's view is out of date.
	changed chan struct{}
}

// Serve answers the page's requests in order, and sends an update whenever the run has changed, until the inbox is closed.
func Serve(host Host, inbox <-chan Letter) {
	c := &coordinator{Host: host, pools: map[*experiment.Spec]job.Pool{}, latest: map[*experiment.Spec]*run{}, changed: make(chan struct{}, 1)}
	var changed, ended <-chan struct{}
	var rested <-chan time.Time
	for {
		select {
		case letter, open := <-inbox:
			if !open {
				return
			}
			if c.handle(letter); letter.Op.OnlyReads() {
				continue
			}
		case <-rested:
			changed = c.changed
			continue
		case <-changed:
		case <-ended:
		}
		changed = nil
		rested, ended = c.publish()
	}
}

func (c *coordinator) markChanged() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *coordinator) handle(r Letter) {
	reply := protocol.Reply{ID: r.ID}
	var blob protocol.Blob
	var err error
	switch s := c.current; {
	case r.Op == protocol.Open || r.Op == protocol.Reset:
		err = c.open(r.Request)
	case r.Op == protocol.Load:
		reply.Text, err = c.load(r)
	case r.Op == protocol.Offer:
		c.offer(r.Name, r.Blob)
	case r.Op == protocol.Leave:
		c.leave()
	case s == nil:
		err = errors.New("no experiment is open")
	case r.Op == protocol.Steer:
		err = c.steer(r.Request)
	case r.Op == protocol.Prepare:
		var ended <-chan struct{}
		if ended, err = c.prepare(r.Request); ended != nil {
			go func() {
				<-ended
				c.reply(reply, nil, nil)
			}()
			return
		}
	case r.Op == protocol.Skip:
		c.skip()
	case r.Op == protocol.Start:
		s.start()
	case r.Op == protocol.Pause:
		s.paused = !s.driver.Succeeded()
		s.driver.Pause()
	case r.Op == protocol.Pin:
		reply.Text, err = s.driver.Pin()
	case r.Op == protocol.Stop:
		s.paused = !s.driver.Succeeded()
		s.driver.Stop()
	case r.Op == protocol.Counts:
		blob, err = c.Write(func(w io.Writer) error { return s.driver.WriteCounts(w, r.Name) })
	case r.Op == protocol.Step:
		s.paused = true
		reply.Text, err = s.driver.Step()
	case r.Op == protocol.Result:
		var text []byte
		text, err = s.driver.Result()
		reply.Text = string(text)
	case r.Op == protocol.Save:
		reply.Count, err = c.save(s)
		blob = s.file
	case r.Op == protocol.Inspect:
		go func(driver *experiment.Driver) { // it waits for workers, and nothing should wait for it
			reply.Inspection, err = driver.Inspect(r.Function)
			c.reply(reply, nil, err)
		}(s.driver)
		return
	}
	c.reply(reply, blob, err)
}

func (c *coordinator) reply(reply protocol.Reply, blob protocol.Blob, err error) {
	if err != nil {
		reply.Error = err.Error()
	}
	c.Send(protocol.Message{Reply: &reply}, blob)
}

// Updates slow down as a run ages, since its plots then change less, and never take more than a small share of a core.
const (
	liveliestUpdate = 30 * time.Millisecond
	quickestUpdate  = 80 * time.Millisecond
	slowestUpdate   = 500 * time.Millisecond
	restPerWork     = 25
)

// publish sends an update. The next is due when it has rested, or when the run has ended.
func (c *coordinator) publish() (rested <-chan time.Time, ended <-chan struct{}) {
	if c.current == nil {
		return nil, nil
	}
	began := time.Now()
	update := c.current.update()
	update.Epoch = c.epoch
	c.Send(protocol.Message{Update: &update}, nil)
	if update.State == experiment.Running {
		ended = c.current.driver.Ended()
	}
	if update.View.Lively {
		return time.After(max(liveliestUpdate, 4*time.Since(began))), ended
	}
	return time.After(min(slowestUpdate, max(quickestUpdate, update.Elapsed/16, restPerWork*time.Since(began)))), ended
}
