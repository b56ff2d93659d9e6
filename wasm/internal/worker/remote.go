//go:build js && wasm

// Package worker is both ends of a Web Worker: the one that runs jobs, one a message, and the coordinator's pool of them.
package worker

import (
	"context"
	"slices"
	"time"

	"simbias/core/invalid"
	"simbias/internal/job"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// A Registry knows the coordinator's Web Workers by their numbers.
type Registry struct {
	page    port.Value
	spawned int
	workers map[int]*remote
}

// NewRegistry starts with no workers.
func NewRegistry(page port.Value) *Registry { return &Registry{page: page, workers: map[int]*remote{}} }

// NewPool returns a pool with workers of its own.
func (r *Registry) NewPool(size func() int) job.Pool { return &pool{size: size, registry: r} }

// Remove takes the news that a worker has died.
func (r *Registry) Remove(number int) {
	if w := r.workers[number]; w != nil {
		w.end()
	}
}

// A remote is the coordinator's end of one Web Worker.
type remote struct {
	pool      *pool
	port      port.Value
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
func (r *Registry) spawn(p *pool) *remote {
	r.spawned++
	number := r.spawned
	near, far := port.Pair()
	port.Send(r.page, protocol.Message{Spawn: number}, map[string]any{"port": far}, far)
	w := &remote{pool: p, port: near}
	closePort := port.Listen(near, w.receive)
	r.workers[number] = w
	w.terminate = func() {
		delete(r.workers, number)
		closePort()
		port.Send(r.page, protocol.Message{Kill: number}, nil)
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

func (w *remote) receive(data port.Value) {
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

// Serve answers each {task, bytes} on the port with any number of {progress, bytes}, then {bytes} or {error, bytes}.
func Serve(coordinator port.Value) {
	report := func(p job.Progress) { port.Send(coordinator, p, map[string]any{"progress": true}) }
	port.Listen(coordinator, func(data port.Value) {
		output, err := job.Serve(data.Get("task").String(), port.Source(data), report)
		if err != nil {
			port.Send(coordinator, invalid.Split(err), map[string]any{"error": true})
			return
		}
		port.Post(coordinator, nil, output)
	})
}
