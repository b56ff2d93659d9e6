//go:build js && wasm

package coordinator

import (
	"time"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// Updates slow down as a run ages, since its plots then change less, and never take more than a small share of a core.
const (
	quickestUpdate = 80 * time.Millisecond
	slowestUpdate  = 500 * time.Millisecond
	restPerWork    = 25
)

// publish sends the page an update whenever the run has changed, and sleeps while it has not.
func (c *coordinator) publish() {
	for range c.changed {
		s, epoch := c.current, c.epoch
		if s == nil {
			continue
		}
		limitGarbage()
		began := time.Now()
		update := s.update()
		update.Epoch = epoch
		port.Send(c.page, protocol.Message{Update: &update}, nil)

		rest := min(slowestUpdate, max(quickestUpdate, update.Elapsed/16, restPerWork*time.Since(began)))
		var ended <-chan struct{}
		if update.State == experiment.Running {
			ended = s.driver.Ended()
		}
		select {
		case <-time.After(rest):
		case <-c.urgent:
		case <-ended:
		}
	}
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
