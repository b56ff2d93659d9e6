//go:build js && wasm

package page

import (
	"slices"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// menu has a list for each topic, which gives its experiments with the questions that they ask.
func menu(s *state.State) (lists []*Node) {
	for i, topic := range experiment.Topics {
		specs := slices.DeleteFunc(slices.Clone(catalog.All), func(spec *experiment.Spec) bool { return spec.Topic != experiment.Topic(i) })
		entries := Map(specs, func(_ int, spec *experiment.Spec) *Node {
			return E("li", E("a", A("href", s.Look.Address(s.LastLink(spec), "tour")), A("aria-current", pick(spec == s.Setup.Spec, "page", "false")), spec.Menu),
				E("span", spec.Title))
		})
		lists = append(lists, E("details", E("summary", A("title", topic.Question), A("aria-current", slices.Contains(specs, s.Setup.Spec)), topic.Name),
			E("div", E("p", topic.Question), E("ul", entries))))
	}
	return lists
}

// watchMenu closes a list once the user has picked from it, or has turned to something else.
func watchMenu() {
	closeUnless := func(stays func(list Element) bool) {
		for _, list := range All(ByID("menu"), "details[open]") {
			if !stays(list) {
				if list.Call("contains", Document.Get("activeElement")).Bool() {
					list.Call("querySelector", "summary").Call("focus")
				}
				list.Set("open", false)
			}
		}
	}
	for _, event := range []string{"click", "focusin"} {
		Listen(Document, event, func(e Event) {
			closeUnless(func(list Element) bool {
				return list.Call("contains", e.Target()).Bool() && (event == "focusin" || !e.Target().Call("matches", "a").Bool())
			})
		})
	}
	Listen(ByID("menu"), "keydown", func(e Event) {
		closeUnless(func(Element) bool { return e.Get("key").String() != "Escape" })
	})
}
