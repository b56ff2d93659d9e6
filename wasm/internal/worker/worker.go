//go:build js && wasm

// Package worker runs jobs, one a message.
package worker

import (
	"syscall/js"

	_ "simbias/core/experiment/catalog" // defines the tasks
	"simbias/core/invalid"
	"simbias/internal/job"
	"simbias/wasm/internal/port"
)

// Serve answers each {task, bytes} on the port with any number of {progress, bytes}, then {bytes} or {error, bytes}.
func Serve(coordinator js.Value) {
	report := func(p job.Progress) { port.Send(coordinator, p, map[string]any{"progress": true}) }
	port.Listen(coordinator, func(data js.Value) {
		output, err := job.Serve(data.Get("task").String(), port.Source(data), report)
		if err != nil {
			port.Send(coordinator, invalid.Split(err), map[string]any{"error": true})
			return
		}
		port.Post(coordinator, nil, output)
	})
}
