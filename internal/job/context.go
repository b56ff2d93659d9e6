package job

import (
	"context"
	"sync"
	"time"
)

// A Host is what a front end provides to a run. Only Lock and Pool are required.
type Host struct {
	// Lock guards the run's state.
	Lock sync.Locker
	Pool Pool
	Gate *Gate
	// Changed is told that there is something new to show.
	Changed func()
	// Announce shows a line to the user at once.
	Announce func(text string)
	// Foretell, if not nil, takes the forecast of the run's time, to show until it has measured one.
	Foretell func(text string)
	// Hold pauses the run until the user lets it go on.
	Hold func()
	// Paced says that people are watching the start of the run.
	Paced bool
	// Skip, if not nil, asks for an introduction, and is closed to end it.
	Skip <-chan struct{}
}

// A Context connects one execution of a run to its front end.
type Context struct {
	ctx     context.Context
	host    Host
	pool    Pool
	started time.Time
}

// Enter calls f under the host's lock, with a Context that ends when ctx does.
func Enter(ctx context.Context, host Host, f func(*Context) error) error {
	host.Lock.Lock()
	defer host.Lock.Unlock()
	return f(&Context{ctx: ctx, host: host, pool: host.Pool, started: time.Now()})
}

// Workers is the number of jobs that can run together. No result may depend on it.
func (c *Context) Workers() int { return c.pool.Size() }

// Err is not nil once the run has been stopped.
func (c *Context) Err() error { return c.ctx.Err() }

// Unlocked calls f, which must not touch what a view reads, without the lock.
// It is for slow steps that are not jobs, such as reading data.
func (c *Context) Unlocked(f func()) {
	c.changed()
	c.host.Lock.Unlock()
	defer c.host.Lock.Lock()
	f()
}

// Announce tells the user something at once: what was read from a file, or the
// time and memory that a long run is expected to take.
func (c *Context) Announce(text string) {
	if c.host.Announce != nil {
		c.host.Announce(text)
	}
}

// Foretell gives the front end a forecast, and reports whether it has a place for one.
func (c *Context) Foretell(text string) bool {
	if c.host.Foretell != nil {
		c.host.Foretell(text)
	}
	return c.host.Foretell != nil
}

// Hold waits, where somebody is there to ask, until the user has seen the current
// view and lets the run go on. It is for showing what was read from the user's file.
func (c *Context) Hold() error {
	if c.host.Hold != nil {
		c.host.Hold()
	}
	return c.proceed()
}

// Pace waits until this long after the execution began, so that an audience can
// follow its start. Where nobody is watching it returns at once.
func (c *Context) Pace(sinceStart time.Duration) { c.wait(sinceStart-time.Since(c.started), nil) }

// Watched reports whether people are there to see an animation.
func (c *Context) Watched() bool { return c.host.Paced }

// Dwell leaves the view on screen for a while, if people are watching. It returns an error once the run is stopped.
func (c *Context) Dwell(while time.Duration) error {
	c.wait(while, nil)
	return c.proceed()
}

// Introducing reports whether the run is to begin slowly, for a newcomer who has not skipped that.
func (c *Context) Introducing() bool {
	select {
	case <-c.host.Skip:
		return false
	default:
		return c.host.Paced && c.host.Skip != nil
	}
}

// Introduce is Dwell that the newcomer can cut short. Pace counts from its end.
func (c *Context) Introduce(while time.Duration) {
	c.wait(while, c.host.Skip)
	c.started = time.Now()
}

func (c *Context) wait(while time.Duration, skip <-chan struct{}) {
	if !c.host.Paced || while <= 0 {
		return
	}
	c.Unlocked(func() {
		select {
		case <-time.After(while):
		case <-skip:
		case <-c.ctx.Done():
		}
	})
}

func (c *Context) changed() {
	if c.host.Changed != nil {
		c.host.Changed()
	}
}

// proceed waits while the run is paused, and reports whether it has been stopped.
func (c *Context) proceed() error {
	for c.Err() == nil {
		opened := c.host.Gate.whenOpen()
		if opened == nil {
			break
		}
		c.Unlocked(func() {
			select {
			case <-opened:
			case <-c.ctx.Done():
			}
		})
	}
	return c.Err()
}

// A Gate pauses a run: while it is shut no job starts and none is merged. The zero Gate is open.
type Gate struct {
	lock   sync.Mutex
	opened chan struct{} // nil while open
	// started is the context of the jobs that have started, until recall ends it.
	started context.Context
	recall  func()
}

// Recall pauses, and takes the jobs that have started back from their workers. They start again when the gate opens.
func (g *Gate) Recall() {
	g.Shut()
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.started != nil {
		g.recall()
		g.started = nil
	}
}

// run has the pool carry out the call, again after each recall.
func (g *Gate) run(ctx context.Context, pool Pool, call Call) error {
	if g == nil {
		return pool.Run(ctx, call)
	}
	for ctx.Err() == nil {
		g.lock.Lock()
		if g.started == nil {
			g.started, g.recall = context.WithCancel(context.Background())
		}
		started, opened := g.started, g.opened
		g.lock.Unlock()
		if opened != nil {
			select {
			case <-opened:
			case <-ctx.Done():
			}
			continue
		}
		attempt, cancel := context.WithCancel(ctx)
		stop := context.AfterFunc(started, cancel)
		err := pool.Run(attempt, call)
		stop()
		if cancel(); err == nil || started.Err() == nil {
			return err
		}
	}
	return ctx.Err()
}

// Shut pauses.
func (g *Gate) Shut() {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.opened == nil {
		g.opened = make(chan struct{})
	}
}

// Open ends a pause.
func (g *Gate) Open() {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.opened != nil {
		close(g.opened)
		g.opened = nil
	}
}

// IsShut reports whether the run is paused.
func (g *Gate) IsShut() bool { return g.whenOpen() != nil }

func (g *Gate) whenOpen() <-chan struct{} {
	if g == nil {
		return nil
	}
	g.lock.Lock()
	defer g.lock.Unlock()
	return g.opened
}
