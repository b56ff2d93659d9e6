package sample

import (
	"runtime"

	"simbias/core/complexity/lz76"
	"simbias/core/cost"
	"simbias/core/sampler"
	"simbias/core/tally"
)

// A curve is the counts of one order: the main run or a pinned one.
type curve struct {
	order
	cost float64 // of a draw, in microseconds
	// A pinned run that has finished gives up its tally, and keeps what the figures need.
	tally   *tally.Tally
	kept    summary
	counted tally.Space
	file    reading
}

// microseconds is about what work takes in WebAssembly. Jobs are sized for it everywhere.
func microseconds(c cost.Cost) float64 { return 2.5e6 * c.Seconds }

// A summary is what the figures show of a pinned run.
type summary struct {
	tally.Snapshot
	peaks []tally.Function
}

func newCurve(o order, memory int64) *curve {
	c := &curve{order: o, counted: o.space(), tally: o.space().New(memory, o.seed)}
	if !o.isFile() {
		c.cost = microseconds(sampler.Cost(o.Spec()))
	}
	return c
}

// length is the number of bits in a function.
func (c *curve) length() int { return c.counted.Length }

func (c *curve) byClass() bool { return c.counted.ByClass() }

// size is the number of draws that the curve will have, or for a file that it has so far.
func (c *curve) size() uint64 {
	if c.isFile() {
		return c.draws()
	}
	return c.order.size()
}

func (c *curve) draws() uint64 {
	if c.tally == nil {
		return c.kept.Draws
	}
	return c.tally.Draws()
}

func (c *curve) finished() bool { return c.draws() == c.size() && (c.file.Done || !c.isFile()) }

func (c *curve) summary() summary {
	if c.tally == nil {
		return c.kept
	}
	return summary{c.tally.Snapshot(), c.tally.Peaks()}
}

// smallShare is how much of the memory each curve may fill while another grows without limit.
const smallShare = 1.0 / 32

func (c *curve) large() bool { return c.tally != nil && c.tally.Fullness() > smallShare }

// release frees the tally of a finished curve, at once if the next one will need the room.
func (c *curve) release() {
	large := c.large()
	c.kept, c.tally = c.summary(), nil
	if large {
		runtime.GC()
	}
}

// meanLZ is the mean complexity over the draws of a snapshot.
func meanLZ(s tally.Snapshot) float64 {
	var phrases uint64
	for count, draws := range s.Phrases {
		phrases += uint64(count) * draws
	}
	return lz76.Scale(1, len(s.Ones)-1) * share(phrases, s.Draws)
}

// share is count/draws, or 0 before the first draw.
func share(count, draws uint64) float64 { return float64(count) / float64(max(1, draws)) }
