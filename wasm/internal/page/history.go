//go:build js && wasm

package page

import (
	"slices"
	"time"

	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// A history writes to the browser's. Safari refuses more than 100 changes in 10 s, and others ignore them after 200.
type history struct {
	// pending is the last entry that has not been written yet, and push whether it is a new one.
	pending *state.Entry
	push    bool
	resting bool
}

func currentEntry() state.Entry {
	e := state.Entry{Address: Window.Get("location").Get("hash").String()}
	if files := Window.Get("history").Get("state"); files.InstanceOf(Window.Get("Array")) {
		for _, number := range Items(files) {
			e.Files = append(e.Files, number.Int())
		}
	}
	return e
}

func isCurrent(e state.Entry) bool {
	now := currentEntry()
	return now.Address == e.Address && slices.Equal(now.Files, e.Files)
}

func (h *history) record(e state.Entry, push bool) {
	if push {
		h.write() // the entry that Back will return to
	}
	h.pending, h.push = &e, push || h.pending != nil && h.push
	// A drag changes the address at every frame, and must leave room for the entries that Back needs.
	if push || !h.resting {
		h.write()
	}
}

func (h *history) write() {
	e := h.pending
	if e == nil || isCurrent(*e) && !e.Twin {
		h.pending = nil
		return
	}
	files := make([]any, len(e.Files))
	for i, number := range e.Files {
		files[i] = number
	}
	_ = port.Try(func() { Window.Get("history").Call(pick(h.push, "pushState", "replaceState"), files, "", e.Address) })
	if isCurrent(*e) {
		h.pending = nil
	}
	if !h.resting {
		h.resting = true
		time.AfterFunc(200*time.Millisecond, func() {
			h.resting = false
			h.write()
		})
	}
}
