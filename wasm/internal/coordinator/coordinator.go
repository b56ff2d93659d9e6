// Package coordinator keeps the runs of a page, in a worker of its own: it hands their jobs
// to the other workers, merges the answers, and sends the page what to show. It has no browser in it.
package coordinator

import (
	"errors"
	"io"
	"strings"
	"time"

	"simbias/core/experiment"
	"simbias/core/invalid"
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
}

// A Letter is a request with its blob.
type Letter struct {
	protocol.Request
	Blob protocol.Blob
}

type coordinator struct {
	Host
	env   experiment.Env
	files userFiles
	// slots keeps the last run of each experiment, so that moving between them loses nothing.
	slots          map[string]*slot
	current        *slot
	epoch, workers int
	// changed holds a token while the page's view is out of date.
	changed chan struct{}
}

// Serve answers the page's requests in order, and sends an update whenever the run has changed, until the inbox is closed.
func Serve(host Host, inbox <-chan Letter) {
	c := &coordinator{Host: host, env: protocol.Env(), files: userFiles{}, slots: map[string]*slot{}, changed: make(chan struct{}, 1)}
	c.env.Assets, c.env.Files = blobFS(host.Fetch), blobFS(c.files.find)
	var changed, ended <-chan struct{}
	var rested <-chan time.Time
	for {
		select {
		case letter, open := <-inbox:
			if !open {
				return
			}
			if c.handle(letter); c.current == nil || letter.Op.OnlyReads() {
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
	case s == nil:
		err = errors.New("no experiment is open")
	case r.Op == protocol.Start:
		s.held = false
		s.driver.Start()
	case r.Op == protocol.Pause:
		s.driver.Pause()
	case r.Op == protocol.Step:
		reply.Text, err = s.driver.Step()
	case r.Op == protocol.Result:
		var text []byte
		text, err = s.driver.Result()
		reply.Text = string(text)
	case r.Op == protocol.Save:
		blob, err = c.Write(s.driver.Save)
		reply.Count = s.driver.Snapshot().View.Count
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

// offer adds a user's file. A run that read another file of that name is out of date.
func (c *coordinator) offer(name string, blob protocol.Blob) {
	c.files[name] = blob
	for _, s := range c.slots {
		s.stale = s.stale || strings.Contains(s.dataPath(), name)
		if s.earlier != nil && strings.Contains(s.earlier.dataPath(), name) {
			s.earlier = nil
		}
	}
}

// Updates slow down as a run ages, since its plots then change less, and never take more than a small share of a core.
const (
	quickestUpdate = 80 * time.Millisecond
	slowestUpdate  = 500 * time.Millisecond
	restPerWork    = 25
)

// publish sends an update. The next is due when it has rested, or when the run has ended.
func (c *coordinator) publish() (rested <-chan time.Time, ended <-chan struct{}) {
	began := time.Now()
	update := c.current.update()
	update.Epoch = c.epoch
	c.Send(protocol.Message{Update: &update}, nil)
	if update.State == experiment.Running {
		ended = c.current.driver.Ended()
	}
	return time.After(min(slowestUpdate, max(quickestUpdate, update.Elapsed/16, restPerWork*time.Since(began)))), ended
}

func (s *slot) update() protocol.Update {
	snapshot := s.driver.Snapshot()
	u := protocol.Update{State: snapshot.State, View: snapshot.View, Elapsed: snapshot.Elapsed, Held: s.held, Notices: s.notices}
	u.Rate, u.Left = s.meter.Read(snapshot)
	if snapshot.Err != nil {
		u.Error, u.ErrorKey = snapshot.Err.Error(), invalid.Split(snapshot.Err).Key
		if s.earlier != nil {
			u.Earlier = s.earlier.link
		}
	}
	return u
}
