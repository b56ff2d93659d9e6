//go:build js && wasm

package page

import (
	"fmt"
	"math"
	"strconv"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// shapeControl is the box, with buttons that add and remove hidden layers, and under it a stepper for the width of each.
func shapeControl(f field) *Node {
	if !experiment.HasLayers(f.s.Draft.Values) {
		return f.labelled("", f.box())
	}
	shape := state.Shape(f.s.Draft.Values.Ints(f.Name))
	// A button that cannot act is not disabled, which would take the keyboard's focus from it.
	step := func(sign, label string, next state.Shape, click func()) *Node {
		allowed := f.s.Draft.Allows(f.Name, next)
		return E("button.quiet", A("type", "button"), A("aria-label", label), A("title", label), A("aria-disabled", !allowed), sign, Click(func() {
			if allowed {
				click()
			}
		}))
	}
	depth := func(sign, label string, next state.Shape) *Node {
		return step(sign, label, next, func() { f.set(next.String()) })
	}
	layers := Map(shape.Hidden(), func(i, width int) *Node {
		resize := func(sign, verb string, wider bool) *Node {
			return step(sign, fmt.Sprintf("%s hidden layer %d", verb, i+1), shape.Resized(i, wider), func() { f.s.Resize(f.Name, i, wider) })
		}
		filled := fmt.Sprintf("--filled:%.0f%%", 10+9*math.Log2(float64(width)))
		return E("div.stepper.layer", A("style", filled), resize("−", "Narrow", false), E("span", strconv.Itoa(width)), resize("+", "Widen", true))
	})
	return f.labelled("", E("div.shape",
		E("div.sliding", f.box(), E("div.stepper", depth("−", "Remove a hidden layer", shape.Shallower()),
			E("span", fmt.Sprint(len(layers), pick(len(layers) == 1, " layer", " layers"))), depth("+", "Add a hidden layer", shape.Deeper()))),
		E("div.chips", layers)))
}
