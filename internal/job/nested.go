package job

import (
	"context"
	"errors"
	"sync"
)

// inner returns the context of a run within this one, which has no audience: it is neither paced nor held.
func (c *Context) inner(pool Pool, announce func(string)) *Context {
	host := Host{Lock: c.host.Lock, Pool: pool, Gate: c.host.Gate, Changed: c.host.Changed, Announce: announce}
	return &Context{ctx: c.ctx, host: host, pool: pool, started: c.started}
}

// Together calls f n times side by side, for runs within a run, and waits for all of them.
// They take turns under the lock, share the workers, and make their announcements to announce.
func (c *Context) Together(n int, announce func(string), f func(*Context)) {
	var calls sync.WaitGroup
	for range n {
		inner := c.inner(c.pool, announce)
		calls.Go(func() {
			c.host.Lock.Lock()
			defer c.host.Lock.Unlock()
			f(inner)
		})
	}
	c.Unlocked(calls.Wait)
}

// Rehearsal returns a context for a run within this one, in which every job fails at once.
func (c *Context) Rehearsal() *Context { return c.inner(idle{c.pool}, nil) }

type idle struct{ Pool }

func (idle) Run(context.Context, Call) error { return errors.New("this is a rehearsal") }
