//go:build js && wasm

package main

import (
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
	files := pageFiles{page}
	workers, inbox := worker.NewRegistry(page), make(chan coordinator.Letter)
	port.Listen(page, func(data port.Value) {
		if r := port.Receive[protocol.Request](data); r.Op == protocol.WorkerDied {
			workers.Remove(r.Worker) // out of turn, as the request being served may be waiting for that worker
		} else {
			// Each of these waits in line before the next message arrives, so requests keep their order.
			go func() { inbox <- coordinator.Letter{Request: r, Blob: files.blobIn(data)} }()
		}
	})
	coordinator.Serve(coordinator.Host{
		Send:     func(m protocol.Message, blob protocol.Blob) { port.Send(page, m, map[string]any{"blob": blob}) },
		Fetch:    files.fetch,
		Write:    files.write,
		NewPool:  workers.NewPool,
		DeviceGB: port.DeviceGB(),
	}, inbox)
}

// limitGarbage has the collector run after about a fixed amount of garbage, and not a fixed share of the heap.
// A large heap is mostly tables without pointers, which are cheap to collect, and wasm never returns memory.
// It looks again after each collection, which is when the live heap is known.
func limitGarbage(oldPercent int) {
	const allowance = 8 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := int(max(3, 100*allowance/max(live[0].Value.Uint64(), allowance/2)))
	if percent != oldPercent {
		debug.SetGCPercent(percent)
	}
	runtime.AddCleanup(new(*int), limitGarbage, percent)
}
