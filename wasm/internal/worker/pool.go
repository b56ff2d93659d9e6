//go:build js && wasm

package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"simbias/internal/job"
)

const (
	// attempts is how often a job is tried on workers that die.
	attempts = 4
	// briefPatience is how long a brief job's worker may be silent before it counts as dead. It grows with each attempt.
	briefPatience = 8 * time.Second
	// grace is how long a cancelled job may go on before its worker is terminated.
	grace = 400 * time.Millisecond
	// idleLife is how long a worker without work is kept. Only its end frees its memory.
	idleLife = 10 * time.Second
)

var errWorkerDied = errors.New("the worker stopped")

// A pool is a job.Pool of Web Workers, which it starts when there is work and ends when there is none.
// Goroutines in wasm take turns only where they block, so it needs no lock.
type pool struct {
	size     func() int
	registry *Registry
	workers  []*remote
	freed    chan struct{} // closed when a worker may have room
}

func (p *pool) Size() int { return p.size() }

// Run tries the call again if its worker dies. A job depends on its input alone, so that changes no result.
func (p *pool) Run(ctx context.Context, call job.Call) error {
	for attempt := range attempts {
		w, err := p.acquire(ctx)
		if err != nil {
			return err
		}
		var patience time.Duration
		if call.Brief {
			patience = briefPatience << (2 * attempt)
		}
		if err := w.run(ctx, call, patience); !errors.Is(err, errWorkerDied) {
			return err
		}
	}
	return fmt.Errorf("a worker stopped %d times on the same job, most likely for lack of memory; try a smaller run, fewer workers, or the simbias command", attempts)
}

func (p *pool) acquire(ctx context.Context) (*remote, error) {
	for ctx.Err() == nil {
		if w := p.pick(); w != nil {
			return w, nil
		}
		if p.freed == nil {
			p.freed = make(chan struct{})
		}
		select {
		case <-p.freed:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// pick returns an idle worker, a new one, or else the one with the fewest jobs if they are all brief.
func (p *pool) pick() *remote {
	var best *remote
	for _, w := range p.workers[:min(len(p.workers), p.size())] {
		if !w.busyForLong() && (best == nil || len(w.queue) < len(best.queue)) {
			best = w
		}
	}
	if (best == nil || len(best.queue) > 0) && len(p.workers) < p.size() {
		best = p.registry.spawn(p)
		p.workers = append(p.workers, best)
	}
	return best
}

func (p *pool) wake() {
	if p.freed != nil {
		close(p.freed)
		p.freed = nil
	}
}

func (p *pool) remove(w *remote) {
	p.workers = slices.DeleteFunc(p.workers, func(other *remote) bool { return other == w })
	p.wake()
}
