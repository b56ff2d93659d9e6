//go:build js && wasm

package page

import (
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// connect starts the coordinator, and another whenever it dies. The page starts its workers and handles its files for it.
func connect(s *state.State, host port.Value) {
	near, far := port.Pair()
	workers := map[int]port.Value{} // the coordinator is number 0
	s.Send = func(r protocol.Request, blob protocol.Blob) { port.Send(near, r, map[string]any{"blob": blob}) }
	var closePort func()
	died := Callback(func(number port.Value) {
		switch _, alive := workers[number.Int()]; {
		case !alive:
		case number.Int() > 0:
			s.Send(protocol.Request{Op: protocol.WorkerDied, Worker: number.Int()}, nil)
		default:
			closePort()
			for _, worker := range workers {
				worker.Call("terminate")
			}
			clear(workers)
			connect(s, host)
			s.Run.Lost()
			go findCheckpoints(s)
		}
	})
	workers[0] = host.Call("spawn", "coordinator", far, died, 0)
	closePort = port.Listen(near, func(data port.Value) {
		switch m := port.Receive[protocol.Message](data); {
		case m.Spawn > 0:
			workers[m.Spawn] = host.Call("spawn", "worker", data.Get("port"), died, m.Spawn)
		case m.Kill > 0:
			workers[m.Kill].Call("terminate")
			delete(workers, m.Kill)
		case m.File:
			host.Call("serveFile", data)
		default:
			s.Run.Receive(m, port.BlobIn(data))
		}
	})
}

// editCheckpoints runs one transaction, which deletes and writes what edit returns. See site/js/storage.js.
func editCheckpoints(contents any, edit func(stored []state.Checkpoint) (drop, write []state.Checkpoint)) error {
	callback := Callback(func(open port.Value) {
		var stored []state.Checkpoint
		for _, r := range Items(open.Get("records")) {
			stored = append(stored, state.Checkpoint{Key: r.Get("key").String(), Count: uint64(r.Get("count").Float()),
				Finished: r.Get("finished").Truthy(), Seconds: r.Get("seconds").Float(), Blob: port.BlobIn(r)})
		}
		drop, write := edit(stored)
		for _, c := range drop {
			open.Get("drop").Call("push", c.Key)
		}
		for _, c := range write {
			open.Get("write").Call("push", map[string]any{"key": c.Key, "count": float64(c.Count), "finished": c.Finished, "seconds": c.Seconds})
		}
	})
	defer callback.Release()
	_, err := port.Await(port.Host.Call("editCheckpoints", callback, contents))
	return err
}

func store(c state.Checkpoint, done func(error)) {
	go func() { done(editCheckpoints(c.Blob.(port.Blob).Value, c.Admit)) }()
}

func findCheckpoints(s *state.State) {
	// Blocked storage is reported when there is something to keep.
	_ = editCheckpoints(nil, func(stored []state.Checkpoint) (_, _ []state.Checkpoint) {
		s.Checkpoints.Found(stored)
		return nil, nil
	})
}
