package job

import (
	"context"
	"errors"
	"sync"
)

// quiet returns the context of a run within this one, which has no audience: it is not paced or held, and announces nothing.
func (c *Context) quiet(pool Pool) *Context {
	host := Host{Lock: c.host.Lock, Pool: pool, Gate: c.host.Gate, Changed: c.host.Changed}
	return &Context{ctx: c.ctx, host: host, pool: pool, started: c.started}
}

// Together calls f n times side by side, for runs within a run, and waits for all of them.
// They take turns under the lock, and share the workers.
func (c *Context) Together(n int, f func(*Context)) {
	var calls sync.WaitGroup
	for range n {
		inner := c.quiet(c.pool)
		calls.Go(func() {
			c.host.Lock.Lock()
			defer c.host.Lock.Unlock()
			f(inner)
		})
	}
	c.Unlocked(calls.Wait)
}

// Rehearsal returns a context for a run within this one, in which every job fails at once.
func (c *Context) Rehearsal() *Context { return c.quiet(idle{c.pool}) }

type idle struct{ Pool }

func (idle) Run(context.Context, Call) error { return errors.New("this is a rehearsal") }
