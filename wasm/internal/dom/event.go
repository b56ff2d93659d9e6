//go:build js && wasm

package dom

import "syscall/js"

// An Event is what a handler is given.
type Event struct{ js.Value }

// Target is the element that the event began at.
func (e Event) Target() Element { return e.Get("target") }

// Prevent stops what the browser would do.
func (e Event) Prevent() { e.Call("preventDefault") }

// At returns the pointer's place in the element that handles the event, and the size of that, in pixels.
func (e Event) At() (x, y, width, height float64) {
	box := e.Get("currentTarget").Call("getBoundingClientRect")
	return e.Get("clientX").Float() - box.Get("left").Float(), e.Get("clientY").Float() - box.Get("top").Float(), box.Get("width").Float(), box.Get("height").Float()
}

// Capture keeps a pointer's events at this element until it is lifted.
func (e Event) Capture() {
	if e.Get("isTrusted").Bool() {
		e.Get("currentTarget").Call("setPointerCapture", e.Get("pointerId"))
	}
}

// Listen adds an event handler for the life of the page. Handlers must not block.
func Listen(target Element, event string, handle func(Event)) {
	target.Call("addEventListener", event, Callback(func(e Element) { handle(Event{e}) }))
}

// Callback wraps a function for the life of the page.
func Callback(f func(argument Element)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(append(args, js.Undefined())[0])
		return nil
	})
}

// A Handler answers an event on an element.
type Handler struct {
	event  string
	handle func(Event)
}

// On handles an event.
func On(event string, handle func(Event)) Handler { return Handler{event, handle} }

// Click handles a click.
func Click(handle func()) Handler { return On("click", func(Event) { handle() }) }

// Change handles a new value of a control.
func Change(handle func(value string)) Handler {
	return On("change", func(e Event) { handle(e.Target().Get("value").String()) })
}

// Keys handles the keyboard. The browser gets only the keys that are not handled.
func Keys(handle func(key string) (handled bool)) Handler {
	return On("keydown", func(e Event) {
		if handle(e.Get("key").String()) {
			e.Prevent()
		}
	})
}
