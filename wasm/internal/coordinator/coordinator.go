//go:build js && wasm

// Package coordinator keeps the runs of a page, in a worker of its own: it hands
// their jobs to the other workers, merges the answers, and sends the page what to show.
package coordinator

import (
	"errors"
	"strings"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

type coordinator struct {
	page    js.Value
	env     experiment.Env
	files   userFiles
	spawned int
	workers map[int]*remote

	// slots keeps the last run of each experiment, so that moving between them loses nothing.
	slots   map[string]*slot
	current *slot
	epoch   int

	// changed and urgent say that the page's view is out of date, and that it should not wait.
	changed, urgent signal
}

// A signal is a flag that can be waited for.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Serve answers the page's requests, in order, for ever.
func Serve(page js.Value) {
	limitGarbage()
	c := &coordinator{
		page: page, env: protocol.Env(), files: userFiles{}, slots: map[string]*slot{}, workers: map[int]*remote{},
		changed: make(signal, 1), urgent: make(signal, 1),
	}
	c.env.Assets, c.env.Files = shippedFiles{page}, c.files

	type letter struct {
		request protocol.Request
		blob    js.Value
	}
	var inbox []letter
	arrived := make(signal, 1)
	port.Listen(page, func(data js.Value) {
		r := port.Receive[protocol.Request](data)
		if r.Op == protocol.Mourn {
			c.mourn(r) // out of turn, as the request being served may be waiting for that worker
			return
		}
		inbox = append(inbox, letter{r, data.Get("blob")})
		arrived.raise()
	})
	go c.publish()
	for range arrived {
		for len(inbox) > 0 {
			next := inbox[0]
			inbox[0], inbox = letter{}, inbox[1:]
			c.handle(next.request, next.blob)
		}
	}
}

func (c *coordinator) mourn(r protocol.Request) {
	if w := c.workers[r.Worker]; w != nil {
		w.end()
	}
	c.reply(protocol.Reply{ID: r.ID}, nil, nil)
}

func (c *coordinator) handle(r protocol.Request, blob js.Value) {
	reply := protocol.Reply{ID: r.ID}
	fields := map[string]any{}
	var err error
	switch {
	case r.Op == protocol.Open || r.Op == protocol.Reset:
		err = c.open(r)
	case r.Op == protocol.Load:
		reply.Text, err = c.load(r, blob)
	case r.Op == protocol.Offer:
		c.offer(r.Name, blob)
	case c.current == nil:
		err = errors.New("no experiment is open")
	case r.Op == protocol.Inspect:
		go c.inspect(c.current.driver, r) // it waits for workers, and nothing should wait for it
		return
	default:
		err = c.current.serve(r.Op, &reply, fields)
	}
	c.reply(reply, err, fields)
	if r.Op != protocol.Result && r.Op != protocol.Save {
		c.changed.raise()
		c.urgent.raise()
	}
}

func (c *coordinator) inspect(driver *experiment.Driver, r protocol.Request) {
	inspection, err := driver.Inspect(r.Function)
	c.reply(protocol.Reply{ID: r.ID, Inspection: inspection}, err, nil)
}

func (c *coordinator) reply(reply protocol.Reply, err error, fields map[string]any) {
	if err != nil {
		reply.Error = err.Error()
	}
	port.Send(c.page, protocol.Message{Reply: &reply}, fields)
}

// offer adds a user's file. A run that read another file of that name is out of date.
func (c *coordinator) offer(name string, blob js.Value) {
	c.files[name] = blob
	for _, s := range c.slots {
		s.stale = s.stale || strings.Contains(s.dataPath(), name)
		if s.earlier != nil && strings.Contains(s.earlier.dataPath(), name) {
			s.earlier = nil
		}
	}
}
