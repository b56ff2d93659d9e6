//go:build js && wasm

package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"simbias/core/experiment"
	"simbias/core/figure"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/gesture"
	"simbias/wasm/internal/state"
)

// newHand hands the pointer and the keys to package gesture, and keeps the first wall of a plane moving.
func (p *stage) newHand() *gesture.Hand {
	h := gesture.NewHand(gesture.Host{Settings: &p.Pictures, Open: p.openNetwork, Say: toast, Preview: func(address string) {
		p.Inspector.Preview(pick(address == "", "", state.Place(address)))
	}})
	go func() {
		for range time.Tick(500 * time.Millisecond) {
			flows := slices.ContainsFunc(p.panels, func(on figure.Panel) bool {
				return on.Figure.Picture != nil && on.Figure.Picture.Plane != nil && slices.ContainsFunc(on.Figure.Picture.Plane.Walls, func(w figure.Wall) bool { return w.Flows })
			})
			if flows && p.Watched() && p.Run.State != experiment.Paused && time.Since(p.touched) < time.Minute {
				h.Plane.Tick++
				p.paintCanvas()
			}
		}
	}()
	return h
}

// openNetwork shows a small picture's network, though not in a step, which keeps to its one figure.
func (p *stage) openNetwork(address string) {
	if !p.Look.Touring() {
		p.ShowNetwork(address)
	}
}

// pictureArea is plotArea for a picture.
func (p *stage) pictureArea(panel int, f figure.Figure) *Node {
	// The events are about the picture as it is on screen when they come.
	with := func(handle func(on figure.Panel, e Event, at figure.XY)) func(Event) {
		return func(e Event) {
			if panel < len(p.panels) && p.panels[panel].Figure.Picture != nil {
				var at figure.XY
				if e.Get("clientX").Truthy() {
					at.X, at.Y, _, _ = e.At()
				}
				before := p.hand.Plane.State()
				if handle(p.panels[panel], e, at); p.hand.Plane.State() != before {
					p.render()
				}
			}
		}
	}
	pointer := func(e Event) int { return e.Get("pointerId").Int() }
	finger := func(e Event) bool { return e.Get("pointerType").String() == "touch" }
	gestures := p.hand.Of(f.Picture)
	summary := fmt.Sprintf("plot-summary-%d", panel)
	return E("div.plot.picture"+pick(f.Picture.Globe != nil, ".globe", ""), A("tabindex", 0), A("role", "application"), A("aria-roledescription", "picture"),
		A("aria-label", f.Title+". "+gestures.Help()), A("aria-describedby", summary),
		E("p.spoken", A("id", summary), A("aria-live", pick(f.Picture.Network != nil && !p.Run.View.Lively, "polite", "off")), f.Summary()),
		E("p.keys", A("aria-hidden", true), gestures.Help()),
		On("pointerdown", with(func(on figure.Panel, e Event, at figure.XY) {
			if e.Get("button").Int() == 0 {
				e.Capture()
				p.hand.Down(on, pointer(e), at, finger(e))
			}
		})),
		On("pointermove", with(func(on figure.Panel, e Event, at figure.XY) { p.hand.Move(on, pointer(e), at) })),
		On("pointerup", with(func(on figure.Panel, e Event, _ figure.XY) { p.hand.Up(on, pointer(e), false) })),
		On("pointercancel", with(func(on figure.Panel, e Event, _ figure.XY) { p.hand.Up(on, pointer(e), true) })),
		On("pointerleave", with(func(_ figure.Panel, e Event, _ figure.XY) {
			if !finger(e) {
				gestures.Leave()
			}
		})),
		On("blur", with(func(figure.Panel, Event, figure.XY) { gestures.Leave() })),
		// A finger scrolls the page unless it has come down on something that it can drag.
		On("touchstart", func(e Event) {
			if p.hand.Grabbed && e.Get("cancelable").Bool() {
				e.Prevent()
			}
		}),
		// A click that focused the picture would take the arrow keys from a presenter.
		On("mousedown", func(e Event) {
			if p.Look.Presenting() || p.Look.Touring() {
				e.Prevent()
			}
		}),
		On("contextmenu", with(func(on figure.Panel, e Event, at figure.XY) {
			if p.hand.Grabbed || on.Figure.Picture.Plane != nil && p.hand.Plane.Remove(on, at) {
				e.Prevent()
			}
		})),
		On("wheel", with(p.wheel)),
		On("keydown", with(func(on figure.Panel, e Event, _ figure.XY) {
			key := pick(e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool(), "Control+", pick(e.Get("shiftKey").Bool(), "Shift+", "")) + e.Get("key").String()
			if !e.Get("altKey").Bool() && gestures.Key(on, key) {
				e.Prevent()
			}
		})),
	)
}

// wheel zooms a globe, and tells the run once the wheel has come to rest.
func (p *stage) wheel(on figure.Panel, e Event, at figure.XY) {
	pixels := e.Get("deltaY").Float() * pick(e.Get("deltaMode").Int() == 0, 1.0, 30)
	if on.Figure.Picture.Globe == nil || !p.hand.Globe.ZoomAt(on, at, math.Exp(-max(-100, min(100, pixels))/250)) {
		return
	}
	if e.Prevent(); p.settling != nil {
		p.settling.Stop()
	}
	p.settling = time.AfterFunc(150*time.Millisecond, p.Pictures.Keep)
}

// tools are the buttons that go with a picture.
func (p *stage) tools(f figure.Figure) *Node {
	quiet := func(label, help string, enabled bool, click func()) *Node {
		return E("button.chip", A("type", "button"), A("title", help), A("aria-label", pick(len(label) > 3, label, help)), Flag("disabled", !enabled), label, Click(click))
	}
	values := p.Pictures.Values()
	exhibit, _ := p.Tour.Exhibit()
	switch {
	case f.Picture == nil || !p.showsPlots() || p.Look.Touring() && !exhibit.Tools:
		return nil
	case f.Picture.Globe != nil:
		zoom := values.Float(experiment.ZoomKey)
		return E("div.tools.zoom", E("span.note", "Drag to turn"),
			quiet("−", "Zoom out", zoom > 1, func() { p.hand.Globe.Step(f.Picture.Globe, 1.0/3) }),
			quiet("+", "Zoom in", zoom < experiment.MaxZoom, func() { p.hand.Globe.Step(f.Picture.Globe, 3) }))
	case f.Picture.Plane != nil:
		pen := p.hand.Plane
		mode := func(class, label, help string, on bool, set func()) *Node {
			return E("button.chip"+class, A("type", "button"), A("title", help), A("aria-pressed", on), If(class != "", E("span.verb", "Add\u00a0")), label, Click(func() {
				set()
				p.render()
			}))
		}
		return E("div.tools",
			mode(".blue", "blue", "A click or tap adds a blue point", pen.Label && !pen.Erasing, func() { pen.Label, pen.Erasing = true, false }),
			mode(".orange", "orange", "A click or tap adds an orange point", !pen.Label && !pen.Erasing, func() { pen.Label, pen.Erasing = false, false }),
			If(!exhibit.Tools, mode("", "Erase", "A click or tap removes a point", pen.Erasing, func() { pen.Erasing = !pen.Erasing })),
			quiet("Undo", "Take back the last change of the points", pen.CanUndo(), pen.Undo),
			If(!exhibit.Tools, quiet("Clear", "Remove all points", len(f.Picture.Plane.Dots) > 0, pen.Clear)))
	}
	noise := func(e Event) { p.Pictures.Hold(experiment.NoiseKey, e.Target().Get("value").String()) }
	touched := values.Text(experiment.WeightKey)+values.Text(experiment.InputKey) != "" || values.Float(experiment.NoiseKey) > 0
	return If(len(f.Picture.Network.Matrices) > 0, E("div.tools",
		E("label", "Noise on all weights", E("input", A("id", "noise"), A("type", "range"), A("min", 0), A("max", 1), A("step", 0.02),
			Value(strconv.FormatFloat(values.Float(experiment.NoiseKey), 'f', -1, 64)), On("input", noise), On("change", func(e Event) {
				noise(e)
				p.Pictures.Keep()
			}))),
		quiet("Restore", "Put every weight back", touched, p.hand.Network.Restore)))
}
