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
	keptCheckpoints    = 12
	checkpointBytes    = 400 << 20
)

// A Checkpoint is a saved run in the browser's storage, under its settings.
type Checkpoint struct {
	Key      string
	Count    uint64
	Finished bool
	// Seconds is how long the run took. It is 0 in the checkpoints of the first release.
	Seconds float64
	Blob    protocol.Blob
}

// Admit says what to delete and write to keep the checkpoint beside the stored ones, which come newest first.
// Tabs with the same settings share one, and the longer run wins.
func (c Checkpoint) Admit(stored []Checkpoint) (drop, write []Checkpoint) {
	if slices.ContainsFunc(stored, func(old Checkpoint) bool { return old.Key == c.Key && old.Count > c.Count }) {
		return nil, nil
	}
	// What is quickest to make again goes first.
	slices.SortStableFunc(stored, func(a, b Checkpoint) int { return cmp.Compare(b.cost(), a.cost()) })
	kept, bytes := 1, c.Blob.Size()
	for _, old := range stored {
		switch {
		case old.Key == c.Key:
		case kept < keptCheckpoints && bytes+old.Blob.Size() <= checkpointBytes:
			kept, bytes = kept+1, bytes+old.Blob.Size()
		default:
			drop = append(drop, old)
		}
	}
	return drop, []Checkpoint{c}
}

// cost goes by the count too, for a run that was resumed or has no time recorded.
func (c Checkpoint) cost() float64 {
	const quickestRate = 5e5
	return max(c.Seconds, float64(c.Count)/quickestRate)
}

// Checkpoints keeps the run in the browser's storage, and offers it after a reload or crash.
type Checkpoints struct {
	// Broken says why storage does not work, until the user has read it.
	Broken string

	s *State
	// due is the running time at which the next is taken, and saved the count in the last.
	due             time.Duration
	saved           uint64
	saving, failing bool
	// stored are those of earlier visits, until they are resumed or dismissed. CutOff is the key of the one that the front door offers.
	stored []Checkpoint
	cutOff string
}

func (c *Checkpoints) restart() { c.due, c.saved = checkpointInterval, 0 }

func (c *Checkpoints) key() string {
	return settings.Link{Experiment: c.s.Setup.Spec.Name, Query: c.s.Setup.Values.Query()}.String()
}

func (c *Checkpoints) takeIfDue(stateChanged bool) {
	run, u := &c.s.Run, c.s.Run.Update
	resting := u.State != experiment.Running && u.Elapsed > checkpointInterval && (stateChanged || u.State == experiment.Done)
	if !Can[experiment.Saver](c.s.Setup) || c.saving || c.s.Look.Embedded() || u.State == experiment.Failed ||
		u.View.Count == c.saved || u.Elapsed < c.due && !resting {
		return
	}
	c.saving = true
	key, epoch, began := c.key(), run.epoch, time.Now()
	run.Ask(protocol.Request{Op: protocol.Save}, nil, func(reply protocol.Reply, blob protocol.Blob, err error) {
		cost := time.Since(began)
		done := func(err error) {
			if c.saving = false; err != nil {
				// It is said once, and tried again, since another tab or a smaller run may make room.
				if !c.failing {
					c.Broken = err.Error()
				}
				c.failing, c.due, c.saved = true, u.Elapsed+max(5*checkpointInterval, 30*cost), u.View.Count
				c.s.Changed(false)
			} else if c.failing, c.Broken = false, ""; epoch == run.epoch {
				c.due, c.saved = u.Elapsed+max(checkpointInterval, 30*cost), reply.Count
				c.takeIfDue(run.State != u.State) // the run may have ended meanwhile
			}
		}
		if err != nil && epoch != run.epoch {
			c.saving = false
		} else if err != nil {
			done(err)
		} else {
			c.s.Store(Checkpoint{key, reply.Count, u.State == experiment.Done, u.Elapsed.Seconds(), blob}, done)
		}
	})
}

// Found takes what is stored, newest first.
func (c *Checkpoints) Found(stored []Checkpoint) {
	c.stored = stored
	if i := slices.IndexFunc(stored, func(each Checkpoint) bool { return !each.Finished }); i >= 0 && c.s.Setup.Link.String() == FrontDoor(catalog.All[0]).String() {
		c.cutOff = stored[i].Key
	}
	c.s.Changed(false)
}

// Offer returns the checkpoint that is worth resuming, if any: that of the settings on screen, or else one that was cut off.
func (c *Checkpoints) Offer() (offer *Checkpoint) {
	if len(c.stored) == 0 || c.s.Look.Embedded() || c.s.Look.Touring() {
		return nil
	}
	key := c.key()
	for _, each := range c.stored {
		if each.Key == key && each.Count > c.s.Run.View.Count {
			return &each
		} else if each.Key != key && each.Key == c.cutOff {
			offer = &each
		}
	}
	return offer
}

// Resume goes on with the offer.
func (c *Checkpoints) Resume() {
	if offer := c.Offer(); offer != nil {
		c.s.load(File{"the checkpoint", offer.Blob}, false)
	}
	c.Dismiss()
}

// Dismiss drops the word that storage is broken, or else the offer.
func (c *Checkpoints) Dismiss() {
	if offer := c.Offer(); offer != nil && c.Broken == "" {
		c.stored, c.cutOff = slices.DeleteFunc(c.stored, func(each Checkpoint) bool { return each.Key == offer.Key }), ""
	}
	c.Broken = ""
	c.s.Changed(false)
}
