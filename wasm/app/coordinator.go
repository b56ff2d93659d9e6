//go:build js && wasm

package main

import (
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"simbias/internal/protocol"
	"simbias/wasm/internal/coordinator"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/worker"
)

// coordinate connects the coordinator to the page and to Web Workers.
func coordinate(page port.Value) {
	limitGarbage(0)
	workers, inbox := worker.NewRegistry(page), make(chan coordinator.Letter)
	port.Listen(page, func(data port.Value) {
		if r := port.Receive[protocol.Request](data); r.Op == protocol.WorkerDied {
			workers.Remove(r.Worker) // out of turn, as the request being served may be waiting for that worker
		} else {
			// Each of these waits in line before the next message arrives, so requests keep their order.
			go func() { inbox <- coordinator.Letter{Request: r, Blob: port.BlobIn(data)} }()
		}
	})
	coordinator.Serve(coordinator.Host{
		Send:     func(m protocol.Message, blob protocol.Blob) { port.Send(page, m, map[string]any{"blob": blob}) },
		Fetch:    func(name string) (protocol.Blob, error) { return fetch(page, name) },
		Write:    func(write func(io.Writer) error) (protocol.Blob, error) { return port.WriteBlob(write) },
		NewPool:  workers.NewPool,
		DeviceGB: port.DeviceGB(),
	}, inbox)
}

// fetch asks the page for a shipped file, since it knows whether that is a download or part of itself.
func fetch(page port.Value, name string) (protocol.Blob, error) {
	near, far := port.Pair()
	answers := make(chan port.Value, 1)
	defer port.Listen(near, func(data port.Value) { answers <- data })()
	port.Send(page, protocol.Message{Fetch: name}, map[string]any{"port": far}, far)
	answer := <-answers
	if failure := answer.Get("error"); failure.Truthy() {
		return nil, errors.New(failure.String())
	}
	return port.BlobIn(answer), nil
}

// limitGarbage has the collector run after about a fixed amount of garbage, and not a fixed share of the heap.
// A large heap is mostly tables without pointers, which are cheap to collect, and wasm never returns memory.
// It looks again after each collection, which is when the live heap is known.
func limitGarbage(oldPercent int) {
	const allowance = 8 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := int(max(3, 100*allowance/max(live[0].Value.Uint64(), 4*allowance)))
	if percent != oldPercent {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*int), limitGarbage, percent)
}
