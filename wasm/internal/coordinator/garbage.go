//go:build js && wasm

package coordinator

import (
	"runtime/debug"
	"runtime/metrics"
)

// limitGarbage has the collector run after about a fixed amount of garbage, and not a fixed share of the heap.
// A large heap is mostly tables without pointers, which are cheap to collect, and wasm never returns memory.
func limitGarbage() {
	const allowance = 8 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(3, 100*allowance/max(live[0].Value.Uint64(), 4*allowance))))
}
