//go:build js && wasm

// Command app is the page, its coordinator and its workers. They share nearly
// all of their code, so they are one download, compiled once and started in three roles.
package main

import (
	"os"
	"syscall/js"

	"simbias/wasm/internal/coordinator"
	"simbias/wasm/internal/page"
	"simbias/wasm/internal/worker"
)

func main() {
	// site/js/start.js leaves the role's link to the outside here.
	host := js.Global().Get("simbiasHost")
	switch os.Args[0] {
	case "page":
		page.Start(host)
	case "coordinator":
		coordinator.Serve(host)
	case "worker":
		worker.Serve(host)
	}
	select {}
}
