//go:build js && wasm

package page

import (
	"fmt"
	"syscall/js"
	"time"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
)

// checkpointInterval is the most that a reload loses, unless saving is so slow that it would take over a thirtieth of the time.
const checkpointInterval = 2 * time.Second

// checkpoints keeps the run in the browser's storage, and offers it after a reload or crash.
type checkpoints struct {
	// due is the running time at which the next is taken, and saved the count in the last.
	due    time.Duration
	saved  uint64
	saving bool
	// broken says why storage does not work, until the user has read it.
	broken  string
	givenUp bool
	offered *checkpoint
}

func (c *checkpoints) restart() { c.due, c.saved = checkpointInterval, 0 }

func (p *page) checkpointKey() string {
	return settings.Link{Experiment: p.setup.spec.Name, Query: p.setup.values.Query()}.String()
}

func (p *page) checkpointIfDue(stateChanged bool) {
	c, u := &p.checkpoints, p.update
	_, canSave := p.setup.blank.(experiment.Saver)
	resting := u.State != experiment.Running && u.Elapsed > checkpointInterval && (stateChanged || u.State == experiment.Done)
	if !canSave || c.saving || c.givenUp || p.embedded() || u.State == experiment.Failed || u.View.Count == c.saved || u.Elapsed < c.due && !resting {
		return
	}
	c.saving = true
	key, epoch, began := p.checkpointKey(), p.epoch, time.Now()
	wait := p.backend.send(protocol.Request{Op: protocol.Save}, js.Undefined())
	go func() {
		reply, blob, err := wait()
		cost := time.Since(began)
		if err == nil {
			err = storeCheckpoint(checkpoint{key: key, count: reply.Count, finished: u.State == experiment.Done, blob: blob})
		}
		c.saving = false
		switch {
		case err != nil:
			c.broken, c.givenUp = err.Error(), true
			p.renderAlerts()
		case epoch == p.epoch:
			c.due, c.saved = u.Elapsed+max(checkpointInterval, 30*cost), reply.Count
			p.checkpointIfDue(p.update.State != u.State) // the run may have ended meanwhile
		}
	}()
}

// offerCheckpoint looks for this link's run, or on the front door for any that was cut off.
func (p *page) offerCheckpoint() {
	stored, _ := storedCheckpoints() // blocked storage is reported when there is something to keep
	atFrontDoor := p.setup.link.String() == frontDoor(catalog.All[0]).String()
	for _, c := range stored {
		if c.key == p.checkpointKey() || atFrontDoor && !c.finished && p.checkpoints.offered == nil {
			p.checkpoints.offered = &c
		}
	}
	p.renderAlerts()
}

func (p *page) checkpointAlert() *Node {
	c := &p.checkpoints
	offer := c.offered
	dismiss := func() {
		c.offered, c.broken = nil, ""
		p.renderAlerts()
	}
	if c.broken != "" {
		return E("div.alert", E("p", "The browser's storage is full or blocked, so a reload would lose this run. Export can save it to a file. ("+c.broken+")"),
			button("Dismiss", "", dismiss))
	}
	if offer == nil || p.embedded() || p.touring() || offer.key == p.checkpointKey() && p.update.View.Count >= offer.count {
		return nil
	}
	return E("div.alert", E("p", fmt.Sprintf("An earlier run reached %s draws.", numeral.Whole(offer.count))),
		E("button.primary", A("id", "resume"), "Resume it", Click(func() {
			dismiss()
			go func() {
				if err := p.loadRun("the checkpoint", offer.blob, false); err != nil {
					p.complain(err)
				}
			}()
		})),
		button("Dismiss", "", dismiss))
}
