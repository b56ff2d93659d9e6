//go:build js && wasm

package coordinator

import (
	"context"
	"slices"
	"syscall/js"
	"time"

	"simbias/core/invalid"
	"simbias/internal/job"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// A remote is the coordinator's end of one Web Worker.
type remote struct {
	pool      *pool
	port      js.Value
	terminate func()
	queue     []*assignment // in the order that the worker answers
	idle      *time.Timer
	dead      bool
}

type assignment struct {
	call      job.Call
	done      chan error
	cancelled bool
}

// spawn asks the page for a worker. Workers that start workers are not to be had from a file on disk.
func (c *coordinator) spawn(p *pool) *remote {
	c.spawned++
	number := c.spawned
	near, far := port.Pair()
	port.Send(c.page, protocol.Message{Spawn: number}, map[string]any{"port": far}, far)
	w := &remote{pool: p, port: near}
	closePort := port.Listen(near, w.receive)
	c.workers[number] = w
	w.terminate = func() {
		delete(c.workers, number)
		closePort()
		port.Send(c.page, protocol.Message{Kill: number}, nil)
	}
	w.idle = time.AfterFunc(idleLife, func() {
		if len(w.queue) == 0 {
			w.end()
		}
	})
	return w
}

func (w *remote) busyForLong() bool {
	return slices.ContainsFunc(w.queue, func(a *assignment) bool { return !a.call.Brief })
}

// run sends the call and waits for its answer, for at most the patience if that is above 0.
func (w *remote) run(ctx context.Context, call job.Call, patience time.Duration) error {
	a := &assignment{call: call, done: make(chan error, 1)}
	w.queue = append(w.queue, a)
	port.Post(w.port, map[string]any{"task": call.Task}, call.Input())
	if patience > 0 {
		defer time.AfterFunc(patience, w.end).Stop()
	}
	select {
	case err := <-a.done:
		return err
	case <-ctx.Done():
		a.cancelled = true
		time.AfterFunc(grace, func() {
			if slices.Contains(w.queue, a) {
				w.end() // wasm cannot be interrupted
			}
		})
		return ctx.Err()
	}
}

func (w *remote) receive(data js.Value) {
	a := w.queue[0]
	switch {
	case data.Get("progress").Truthy():
		a.call.Report(port.Receive[job.Progress](data))
		return
	case data.Get("error").Truthy():
		a.done <- invalid.Join(port.Receive[invalid.Error](data))
	case !a.cancelled:
		a.call.Output(port.Source(data))
		a.done <- nil
	}
	if w.queue = slices.Delete(w.queue, 0, 1); len(w.queue) == 0 {
		w.idle.Reset(idleLife)
	}
	w.pool.wake()
}

// end terminates the worker, and has its jobs run again elsewhere.
func (w *remote) end() {
	if w.dead {
		return
	}
	w.dead = true
	w.idle.Stop()
	w.terminate()
	w.pool.remove(w)
	for _, a := range w.queue {
		a.done <- errWorkerDied
	}
	w.queue = nil
}
