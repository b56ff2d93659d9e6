//go:build js && wasm

package page

import (
	"slices"
	"strings"

	"simbias/internal/core/experiment/sample"
	"simbias/internal/core/settings"
	. "simbias/wasm/internal/dom"
)

// pinTools lists the pinned runs, and offers to pin the one on screen.
func (p *page) pinTools(values settings.Values) []*Node {
	pins := Map(sample.PinLabels(values), func(i int, label string) *Node {
		return E("li", E("span", label), E("button.quiet", A("aria-label", "Unpin "+label), "✕", Click(func() {
			p.change("pins", strings.Join(slices.Delete(strings.Split(values.Text("pins"), ";"), i, i+1), ";"))
			focus("pin")
		})))
	})
	return []*Node{
		E("button", A("id", "pin"), "Pin this run to compare", Click(func() {
			if pinned, err := sample.Pin(values); err != nil {
				p.refuse(setup{}, err, false)
			} else {
				p.change("pins", pinned)
				p.toast.show("Pinned. Now change a setting or pick a preset.")
			}
		})),
		If(len(pins) > 0, E("ul.pins", pins)),
	}
}
