//go:build js && wasm

// Package page is the document. It computes nothing and decides nothing: each of its components
// describes one part from package state, holds only what is its own (a cursor, an open dialog), and
// turns events into calls of the state. Package dom applies the differences.
package page

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// Start builds the page and opens its link. The host is described in site/js/page.js.
func Start(host port.Value) {
	past := new(history)
	s := state.New(state.Host{Record: past.record, Store: store, Cores: 2})
	if cores := Window.Get("navigator").Get("hardwareConcurrency"); cores.Truthy() {
		s.Cores = cores.Int()
	}
	connect(s, host)
	stage, dialog := newStage(s), newDialog(s)
	// These are rendered when the settings or the run's state change, and the others also with every update.
	controls := newControls(s)
	steady := []func(){newFrame(s, dialog).render, controls.render, newGuide(s, controls).render, dialog.render}
	moving := []func(){alerts{s, stage}.render, runBar{s}.render, side{s, stage, new(thumbnail), new(thumbnail)}.render, stage.render}
	s.Watched = func() bool { return stage.showsPlots() && !prefersStill() && !Document.Get("hidden").Bool() }
	keepOffline := sync.OnceFunc(func() { time.AfterFunc(2*time.Second, func() { host.Call("keepOffline") }) })
	s.Changed = func(whole bool) {
		if s.Setup.Spec == nil {
			return
		}
		for _, render := range append(pick(whole, steady, nil), moving...) {
			render()
		}
		if s.Run.UnderWay() && !s.Look.Embedded() {
			keepOffline()
		}
		now := string(pick(s.BadLink(), experiment.Failed, s.Run.State))
		if data := Document.Get("body").Get("dataset"); data.Get("state").String() != now {
			data.Set("state", now)
		}
	}
	follow := func(Event) {
		past.pending = nil
		s.Follow(currentEntry())
	}
	Listen(Window, "popstate", follow) // also for a new fragment, and between entries that differ only in their files
	Document.Get("body").Get("classList").Call("add", "ready")
	follow(Event{})
	watchKeys(s)
	watchTerms()
	watchFiles(s)
	host.Call("ready", Callback(func(callback port.Value) { // serves simbias.result()
		s.Run.Result(func(text string, err error) { callback.Invoke(text, fmt.Sprint(err)) })
	}))
	go findCheckpoints(s)
}

// fullAddress puts a fragment after the page's own address.
func fullAddress(fragment string) string {
	base, _, _ := strings.Cut(Window.Get("location").Get("href").String(), "#")
	return base + fragment
}

func watchFiles(s *state.State) {
	open := func(list Element) bool {
		var files []state.File
		for _, file := range Items(list) {
			files = append(files, state.File{Name: file.Get("name").String(), Blob: port.Blob{Value: file}})
		}
		if len(files) > 0 {
			go s.OpenFiles(files)
		}
		return len(files) > 0
	}
	Listen(Window, "dragover", Event.Prevent)
	Listen(Window, "drop", func(e Event) {
		if open(e.Get("dataTransfer").Get("files")) {
			e.Prevent()
		}
	})
	Listen(ByID("file"), "change", func(e Event) {
		open(e.Target().Get("files"))
		e.Target().Set("value", "") // so that the same file can be chosen again
	})
}

func chooseFiles() { ByID("file").Call("click") }

func prefersStill() bool { return Prefers("(prefers-reduced-motion: reduce)") }

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
