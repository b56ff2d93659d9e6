//go:build js && wasm

package page

import (
	"cmp"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

const themeStorageKey = "simbias-theme"

func (p *page) presenting() bool { return p.display.Int("present") == 1 }
func (p *page) embedded() bool   { return p.display.Int("embed") == 1 }

func (p *page) dark() bool {
	stored := ""
	// Storage may be blocked, and then the link alone holds the choice.
	_ = port.Try(func() { stored = storage("localStorage").Call("getItem", themeStorageKey).String() })
	theme := cmp.Or(p.display.Text("theme"), stored)
	return theme == "dark" || theme != "light" && prefers("(prefers-color-scheme: dark)")
}

func (p *page) toggleTheme() {
	theme := "dark"
	if p.dark() {
		theme = "light"
	}
	_ = port.Try(func() { storage("localStorage").Call("setItem", themeStorageKey, theme) })
	p.setDisplay("theme", theme)
}

// renderFrame renders what surrounds an experiment: the menu, the tools and the heading.
func (p *page) renderFrame() {
	p.stage.dark = p.dark()
	classes := Document.Get("documentElement").Get("classList")
	for name, on := range map[string]bool{
		"dark": p.stage.dark, "presenting": p.presenting(), "embedded": p.embedded(), "touring": p.touring(), "explaining": p.explain,
	} {
		classes.Call("toggle", name, on)
	}
	Document.Set("title", "simbias: "+p.setup.spec.Title)

	ByID("home").Set("href", p.address(frontDoor(catalog.All[0]), "tour"))
	Render("menu", Map(catalog.All, p.menuEntry)...)
	// On a phone the menu scrolls sideways.
	menu := ByID("menu")
	menu.Set("scrollLeft", menu.Call("querySelector", `[aria-current="page"]`).Get("offsetLeft").Float()-menu.Get("clientWidth").Float()/2)
	Render("tools",
		E("a.button.accent", A("id", "take-tour"), A("href", p.stepAddress(1)), A("title", "The whole argument, in eight short steps"), "Take the tour"),
		E("button", A("id", "explain"), A("title", "Show a line of help for every control, number and axis"), A("aria-pressed", p.explain), "Explain", Click(func() {
			p.explain = !p.explain
			p.render()
		})),
		E("button", A("id", "share-link"), A("title", "A link, a QR code, the command line or an embed snippet"), "Share", Click(func() { p.showDialog(shareDialog) })),
		button("Export", "Save the figure, its data or the run", func() { p.showDialog(exportDialog) }),
		button("Open", "Open a result, a saved run or your own data", chooseFiles),
		E("button", A("id", "theme"), A("title", "Switch between light and dark"), pick(p.stage.dark, "Light", "Dark"), Click(p.toggleTheme)),
		E("button", A("id", "present"), A("title", "Full screen with large type. Arrow keys step through the tour, space runs and pauses"),
			pick(p.presenting(), "End show", "Present"), Click(p.togglePresenting)),
	)
	Render("heading", E("h1", p.setup.spec.Title), E("p", p.setup.spec.Blurb))
	Render("embed-link", E("a", A("href", fullAddress(p.address(p.setup.link, "embed", "controls"))), A("target", "_blank"), "Open in simbias"))
}

func (p *page) menuEntry(_ int, spec *experiment.Spec) *Node {
	link, ok := p.lastLinks[spec.Name]
	if !ok {
		link = frontDoor(spec)
	}
	return E("a", A("href", p.address(link, "tour")), A("title", spec.Title), A("aria-current", pick(spec == p.setup.spec, "page", "false")), spec.Menu)
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (p *page) togglePresenting() {
	start := !p.presenting()
	p.setDisplay("present", pick(start, "1", "0"))
	// Where full screen is refused or missing, the large type still works.
	switch root := Document.Get("documentElement"); {
	case start && root.Get("requestFullscreen").Truthy():
		go ignoreFailure(root.Call("requestFullscreen"))
	case !start && Document.Get("fullscreenElement").Truthy():
		go ignoreFailure(Document.Call("exitFullscreen"))
	}
	if start {
		focus("main") // so that space runs and pauses, and does not press this button again
	}
}

func ignoreFailure(promise js.Value) { _, _ = port.Await(promise) }

func focus(id string) { ByID(id).Call("focus", map[string]any{"preventScroll": true}) }

// watchKeys serves a presenter's keyboard or clicker.
func (p *page) watchKeys() {
	Listen(Document, "fullscreenchange", func(js.Value) {
		if p.presenting() && !Document.Get("fullscreenElement").Truthy() {
			p.setDisplay("present", "0")
		}
	})
	Listen(Document, "click", func(e js.Value) {
		// A button that kept the focus after a pointer's click would take the space bar.
		if p.presenting() && p.dialog.kind == noDialog && e.Get("detail").Int() > 0 && Document.Get("activeElement").Call("matches", "button, summary").Bool() {
			focus("main")
		}
	})
	Listen(ByID("skip"), "click", func(js.Value) { focus("main") })
	Listen(Document, "keydown", func(e js.Value) {
		if p.setup.spec == nil || p.dialog.kind != noDialog || !e.Get("key").Truthy() || e.Get("defaultPrevented").Bool() ||
			e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool() {
			return
		}
		if p.pressKey(e.Get("key").String(), e.Get("target")) {
			e.Call("preventDefault")
		}
	})
}

func (p *page) pressKey(key string, target js.Value) (handled bool) {
	within := func(selector string) bool {
		return target.Get("closest").Truthy() && target.Call("closest", selector).Truthy()
	}
	typing := within("input, select, textarea")
	stepping := p.touring() || p.presenting()
	switch {
	case stepping && (key == "PageDown" || !typing && (key == "ArrowRight" || key == "ArrowDown" && p.presenting())):
		p.goToStep(p.display.Int("tour") + 1)
	case stepping && (key == "PageUp" || !typing && (key == "ArrowLeft" || key == "ArrowUp" && p.presenting())):
		p.goToStep(p.display.Int("tour") - 1)
	case key == " " && !typing && !within("button, summary"):
		p.toggleRun()
	case key == "Escape" && p.presenting():
		p.togglePresenting()
	default:
		return false
	}
	return true
}
