//go:build js && wasm

// Command app is the page, its coordinator and its workers. They share nearly
// all of their code, so they are one download, compiled once and started in three roles.
package main

import (
	"os"
	"runtime/debug"

	"simbias/wasm/internal/page"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/worker"
)

func main() {
	switch os.Args[0] {
	case "page":
		debug.SetGCPercent(400) // its heap is a few MB, and each frame of a drag leaves one of garbage
		page.Start(port.Host)
	case "coordinator":
		coordinate(port.Host)
	case "worker":
		worker.Serve(port.Host)
	}
	select {}
}
