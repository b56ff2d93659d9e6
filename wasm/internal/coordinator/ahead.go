package coordinator

import (
	"slices"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/internal/protocol"
)

// aheadBytes stands for the memory of a run that was computed ahead, which shares the heap with the one on screen and so cannot be measured.
const aheadBytes = 4 << 20

// prepare computes a run that is not on screen, unless it is there already. The channel is closed once nothing more is being done for it.
func (c *coordinator) prepare(r protocol.Request) (<-chan struct{}, error) {
	c.shelveAhead()
	o, err := c.order(r, func(env experiment.Env) (experiment.Saved, error) { return experiment.Open(r.Link, catalog.Find, env) })
	isIt := func(kept *run) bool { return kept != nil && kept.key == o.key }
	if err != nil || isIt(c.latest[o.Spec]) || slices.ContainsFunc(c.shelf, isIt) {
		return nil, err
	}
	c.ahead = c.drive(&run{order: o, bytes: aheadBytes})
	c.ahead.unseen.Store(true)
	c.ahead.driver.Start()
	return c.ahead.driver.Ended(), nil
}

// shelveAhead puts that run, as far as it has come, where Open finds it.
func (c *coordinator) shelveAhead() {
	if r := c.ahead; r != nil {
		c.ahead = nil
		r.driver.Suspend()
		r.unseen.Store(false)
		if r.last = r.update(); !r.driver.Failed() {
			c.shelf.add(r)
		}
	}
}
