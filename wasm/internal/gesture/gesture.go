// Package gesture turns what a pointer or a key does to a picture into changes of settings. It has no browser in it.
package gesture

import (
	"math"

	"simbias/core/figure"
	"simbias/core/settings"
)

// Settings is what gestures act on. state.Pictures says what each method does.
type Settings interface {
	Values() settings.Values
	Glance(key, value string)
	Hold(key, value string)
	Keep()
	Set(key, value string)
}

// A Host is the rest of what they need from the page.
type Host struct {
	Settings
	// Preview inspects a place of a globe, or none. Open shows the network with an address.
	Preview, Open func(address string)
	Say           func(text string)
}

// Gestures are those of one kind of picture. Each is given the panel as it is on screen.
type Gestures interface {
	Hover(on figure.Panel, at figure.XY)
	Leave()
	// Press reports whether there is something to drag there.
	Press(on figure.Panel, at figure.XY, finger bool) bool
	Drag(on figure.Panel, from, to figure.XY)
	// Release follows every press that was not cancelled. A tap is one that has hardly moved.
	Release(on figure.Panel, at figure.XY, tap bool)
	// Key takes names such as "ArrowUp", "Shift+ArrowUp" and "Control+z", and reports whether it did something.
	Key(on figure.Panel, key string) bool
	// Mark adds to a picture what only the gestures know, such as a cursor.
	Mark(*figure.Picture)
	// Help says in a sentence or two how to work the picture by keyboard.
	Help() string
}

// A Hand follows the pointers that are down on the pictures.
type Hand struct {
	Host
	Globe   *Globe
	Network *Network
	Plane   *Plane

	down map[int]figure.XY
	// Grabbed says that a drag has the pointer, so that the page must not scroll.
	Grabbed bool
	moved   bool
}

// NewHand returns a hand with nothing in it.
func NewHand(host Host) *Hand {
	return &Hand{
		Host: host, Globe: &Globe{Host: host}, Network: &Network{Host: host}, Plane: &Plane{Host: host, Label: true, chosen: -1, focus: -1},
		down: map[int]figure.XY{},
	}
}

// Of returns the gestures of a picture.
func (h *Hand) Of(p *figure.Picture) Gestures {
	switch {
	case p.Globe != nil:
		return h.Globe
	case p.Plane != nil:
		return h.Plane
	}
	return h.Network
}

// Down begins a press, or with a second finger a pinch.
func (h *Hand) Down(on figure.Panel, pointer int, at figure.XY, finger bool) {
	if h.down[pointer] = at; len(h.down) == 1 {
		h.Grabbed, h.moved = h.Of(on.Figure.Picture).Press(on, at, finger), false
	} else {
		h.moved = true
	}
}

// slack is how far, in pixels, a tap may move.
const slack = 6

// Move hovers, drags or pinches.
func (h *Hand) Move(on figure.Panel, pointer int, at figure.XY) {
	from, down := h.down[pointer]
	if !down {
		h.Of(on.Figure.Picture).Hover(on, at)
		return
	}
	if !h.moved && distance(from, at) < slack {
		return
	}
	h.down[pointer], h.moved = at, true
	for other, place := range h.down {
		if other != pointer && on.Figure.Picture.Globe != nil {
			h.Globe.ZoomBy(distance(place, at) / max(1, distance(place, from)))
			return
		}
	}
	if h.Grabbed && len(h.down) == 1 {
		h.Of(on.Figure.Picture).Drag(on, from, at)
	}
}

// Up ends a press. One that the browser has cancelled, to scroll, is no tap.
func (h *Hand) Up(on figure.Panel, pointer int, cancelled bool) {
	at, down := h.down[pointer]
	if delete(h.down, pointer); !down || len(h.down) > 0 {
		return
	}
	if h.Grabbed = false; !cancelled {
		h.Of(on.Figure.Picture).Release(on, at, !h.moved)
	}
	h.Keep()
}

func distance(a, b figure.XY) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// arrows are the steps of the arrow keys, rightward and upward.
var arrows = map[string]figure.XY{"ArrowLeft": {X: -1}, "ArrowRight": {X: 1}, "ArrowUp": {Y: 1}, "ArrowDown": {Y: -1}}
