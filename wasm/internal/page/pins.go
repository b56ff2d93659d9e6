//go:build js && wasm

package page

import (
	"slices"
	"strings"

	"simbias/core/experiment/sample"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
)

// pinTools lists the pinned runs.
func (p *page) pinTools(values settings.Values) []*Node {
	pins := Map(sample.PinLabels(values), func(i int, label string) *Node {
		return E("li", E("span", label), E("button.quiet", A("aria-label", "Unpin "+label), "✕", Click(func() {
			p.change("pins", strings.Join(slices.Delete(strings.Split(values.Text("pins"), ";"), i, i+1), ";"))
			focus("pin")
		})))
	})
	return []*Node{If(len(pins) == 0, E("p.note", "Pin a run, then change a setting to compare.")), If(len(pins) > 0, E("ul.pins", pins))}
}

func (p *page) pinButton() *Node {
	return If(p.setup.values.Has("pins") && p.opened == nil && !p.embedded(),
		E("button", A("id", "pin"), A("title", "Keep this run in the plot, to compare others with it"), "Pin", Click(func() {
			pinned, err := sample.Pin(p.setup.values)
			if err != nil {
				p.refuse(setup{}, err, false)
				return
			}
			p.change("pins", pinned)
			p.toast.show("Pinned. Now change a setting or pick a preset.")
		})))
}
