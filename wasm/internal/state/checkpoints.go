package state

import (
	"cmp"
	"slices"
	"time"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

const (
	// checkpointInterval is the most that a reload loses, unless saving is so slow that it would take over a thirtieth of the time.
	checkpointInterval = 2 * time.Second
	keptCheckpoints    = 3
)

// A Checkpoint is a saved run in the browser's storage, under its settings.
type Checkpoint struct {
	Key      string
	Count    uint64
	Finished bool
	Blob     protocol.Blob
}

// Admit says what to delete and write to keep the checkpoint beside the stored ones, which come newest first.
// Tabs with the same settings share one, and the longer run wins.
func (c Checkpoint) Admit(stored []Checkpoint) (drop, write []Checkpoint) {
	if slices.ContainsFunc(stored, func(old Checkpoint) bool { return old.Key == c.Key && old.Count > c.Count }) {
		return nil, nil
	}
	others := slices.DeleteFunc(stored, func(old Checkpoint) bool { return old.Key == c.Key })
	// The longest run costs the most to lose, so short trials never push it out.
	if len(others) > 0 {
		longest := slices.MaxFunc(others, func(a, b Checkpoint) int { return cmp.Compare(a.Count, b.Count) })
		others = slices.DeleteFunc(others, func(old Checkpoint) bool { return old.Key == longest.Key })
	}
	return others[min(len(others), keptCheckpoints-2):], []Checkpoint{c}
}

// Checkpoints keeps the run in the browser's storage, and offers it after a reload or crash.
type Checkpoints struct {
	// Broken says why storage does not work, until the user has read it.
	Broken string

	s *State
	// due is the running time at which the next is taken, and saved the count in the last.
	due             time.Duration
	saved           uint64
	saving, givenUp bool
	offered         *Checkpoint
}

func (c *Checkpoints) restart() { c.due, c.saved = checkpointInterval, 0 }

func (c *Checkpoints) key() string {
	return settings.Link{Experiment: c.s.Setup.Spec.Name, Query: c.s.Setup.Values.Query()}.String()
}

func (c *Checkpoints) takeIfDue(stateChanged bool) {
	run, u := &c.s.Run, c.s.Run.Update
	resting := u.State != experiment.Running && u.Elapsed > checkpointInterval && (stateChanged || u.State == experiment.Done)
	if !Can[experiment.Saver](c.s.Setup) || c.saving || c.givenUp || c.s.Look.Embedded() || u.State == experiment.Failed ||
		u.View.Count == c.saved || u.Elapsed < c.due && !resting {
		return
	}
	c.saving = true
	key, epoch, began := c.key(), run.epoch, time.Now()
	run.Ask(protocol.Request{Op: protocol.Save}, nil, func(reply protocol.Reply, blob protocol.Blob, err error) {
		cost := time.Since(began)
		done := func(err error) {
			if c.saving = false; err != nil {
				c.Broken, c.givenUp = err.Error(), true
				c.s.Changed(false)
			} else if epoch == run.epoch {
				c.due, c.saved = u.Elapsed+max(checkpointInterval, 30*cost), reply.Count
				c.takeIfDue(run.State != u.State) // the run may have ended meanwhile
			}
		}
		if err != nil {
			done(err)
		} else {
			c.s.Store(Checkpoint{key, reply.Count, u.State == experiment.Done, blob}, done)
		}
	})
}

// Found takes what is stored, and looks for this link's run, or on the front door for any that was cut off.
func (c *Checkpoints) Found(stored []Checkpoint) {
	atFrontDoor := c.s.Setup.Link.String() == FrontDoor(catalog.All[0]).String()
	for _, each := range stored {
		if each.Key == c.key() || atFrontDoor && !each.Finished && c.offered == nil {
			c.offered = &each
		}
	}
	c.s.Changed(false)
}

// Offer returns the checkpoint that is worth resuming, if any.
func (c *Checkpoints) Offer() *Checkpoint {
	if c.offered == nil || c.s.Look.Embedded() || c.s.Look.Touring() || c.offered.Key == c.key() && c.s.Run.View.Count >= c.offered.Count {
		return nil
	}
	return c.offered
}

// Resume goes on with the offer.
func (c *Checkpoints) Resume() {
	c.s.load(File{"the checkpoint", c.offered.Blob}, false)
	c.Dismiss()
}

// Dismiss drops the offer, or the word that storage is broken.
func (c *Checkpoints) Dismiss() {
	c.offered, c.Broken = nil, ""
	c.s.Changed(false)
}
