package job

import (
	"context"
	"slices"
	"time"

	"simbias/internal/wire"
)

// A Batch is a series of numbered jobs. Its functions are called one at a time, under the run's lock.
type Batch[In, Out any] struct {
	// Input makes job i, for i = 0, 1, ... as workers come free, until it returns false.
	Input func(i int) (In, bool)
	// Merge takes the output of job i, in order of i unless AnyOrder is set.
	Merge    func(i int, out Out) error
	AnyOrder bool
	// Progress, if not nil, takes what job i reports while it runs.
	Progress func(i int, p Progress)
	// Brief jobs, of a tenth of a second or less, queue up at the workers so that none idles.
	Brief bool
	// AtOnce, if above 0, limits the jobs that run together, for those that need much memory.
	AtOnce int
}

// An event is a job's progress or its end.
type event struct {
	job      int
	progress *Progress
	merge    func() error
	err      error
}

// Each runs a batch and returns the first error of a job or a merge, or the
// context's error once the run is stopped. It stands still while the run is paused.
func (t Task[In, Out]) Each(c *Context, b Batch[In, Out]) error {
	return c.each(schedule{AnyOrder: b.AnyOrder, Progress: b.Progress, Brief: b.Brief, AtOnce: b.AtOnce}, func(i int) (Call, func() error) {
		in, ok := b.Input(i)
		if !ok {
			return Call{}, nil
		}
		var out Out
		return Call{
			Task: t.name,
			Here: func(report Reporter) (err error) {
				out, err = t.run(in, report)
				return err
			},
			Input:  func() [][]byte { return wire.Encode(in) },
			Output: func(source func([]byte)) { out = wire.Decode[Out](source) },
		}, func() error { return b.Merge(i, out) }
	})
}

// A schedule is a Batch without its input and output.
type schedule = Batch[struct{}, struct{}]

// each runs the jobs that next gives, until one has no merge. It is not generic, since the page would download a copy for each task.
func (c *Context) each(b schedule, next func(i int) (call Call, merge func() error)) error {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()

	slots := c.pool.Size()
	if b.Brief {
		slots *= briefQueue
	}
	if b.AtOnce > 0 {
		slots = min(slots, b.AtOnce)
	}
	// One slow job may hold back this many finished ones.
	lookahead := 8 * slots

	events := make(chan event, 2*slots)
	early := map[int]event{}
	started, running, merged, more := 0, 0, 0, true
	for {
		if err := c.proceed(); err != nil {
			return err
		}
		for more && running < slots && started-merged < lookahead {
			call, merge := next(started)
			if call.Brief, more = b.Brief, merge != nil; more {
				go c.start(ctx, call, event{job: started, merge: merge}, events)
				started++
				running++
			}
		}
		if e, ready := early[merged]; ready {
			delete(early, merged)
			merged++
			if e.err == nil {
				e.err = e.merge()
			}
			if e.err != nil {
				return e.err
			}
			c.changed()
			continue
		}
		if running == 0 {
			return nil
		}

		var e event
		c.Unlocked(func() {
			select {
			case e = <-events:
			case <-ctx.Done():
			}
		})
		if err := c.proceed(); err != nil {
			return err
		}
		switch {
		case e.progress == nil && b.AnyOrder:
			running--
			early[merged] = e
		case e.progress == nil:
			running--
			early[e.job] = e
		case b.Progress != nil:
			b.Progress(e.job, *e.progress)
			c.changed()
		}
	}
}

// start carries out a call, and sends its progress and then its end.
func (c *Context) start(ctx context.Context, call Call, end event, events chan<- event) {
	call.Report = func(p Progress) {
		select {
		case events <- event{job: end.job, progress: &p}:
		default:
		}
	}
	end.err = c.host.Gate.run(ctx, c.pool, call)
	select {
	case events <- end:
	case <-ctx.Done():
	}
}

func throttled(report Reporter) Reporter {
	const interval = 50 * time.Millisecond
	var last time.Time
	return func(p Progress) {
		if now := time.Now(); now.Sub(last) >= interval {
			last = now
			p.Values = slices.Clone(p.Values)
			report(p)
		}
	}
}
