//go:build js && wasm

package page

import (
	"cmp"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

const themeStorageKey = "simbias-theme"

// A frame is what surrounds an experiment: the menu, the tools and the heading.
type frame struct {
	*state.State
	dialog *dialog
	shown  *experiment.Spec
}

func newFrame(s *state.State, d *dialog) *frame {
	Listen(Window.Call("matchMedia", "(prefers-color-scheme: dark)"), "change", func(Event) { s.Changed(true) })
	watchMenu()
	return &frame{State: s, dialog: d}
}

// The classes of the root say what the stylesheet and every component should look like.
func classes() Element          { return Document.Get("documentElement").Get("classList") }
func hasClass(name string) bool { return classes().Call("contains", name).Bool() }

// storedTheme reads or writes. Storage may be blocked, and then the link alone holds the choice.
func storedTheme(method, value string) (theme string) {
	// The getter throws where it is blocked, which Go survives only inside a call.
	_ = port.Try(func() {
		theme = Window.Get("Reflect").Call("get", Window, "localStorage").Call(method, themeStorageKey, value).String()
	})
	return theme
}

func (p *frame) render() {
	theme := cmp.Or(p.Look.Text("theme"), storedTheme("getItem", ""))
	dark := theme == "dark" || theme != "light" && Prefers("(prefers-color-scheme: dark)")
	for name, on := range map[string]bool{"dark": dark, "presenting": p.Look.Presenting(), "embedded": p.Look.Embedded(), "touring": p.Look.Touring()} {
		classes().Call("toggle", name, on)
	}
	if p.shown != p.Setup.Spec && !p.Look.Touring() && !p.Look.Embedded() {
		Window.Call("scrollTo", 0, 0)
	}
	p.shown = p.Setup.Spec
	Document.Set("title", "simbias: "+p.Setup.Spec.Title)

	ByID("home").Set("href", p.Look.Address(state.FrontDoor(catalog.All[0]), "tour"))
	Render("menu", menu(p.State)...)
	entrance, resumes := p.Tour.Entrance()
	Render("tools",
		E("a.button.accent", A("id", "take-tour"), A("href", p.Tour.Address(entrance)), A("title", "The whole argument, one picture at a time"), pick(resumes, "Resume the tour", "Take the tour")),
		E("button", A("id", "explain"), A("title", "Show a line of help for every control, number and axis"), A("aria-pressed", hasClass("explaining")), "Explain", Click(func() {
			classes().Call("toggle", "explaining")
			p.Changed(true)
		})),
		E("button", A("id", "share-link"), A("title", "A link, a QR code, the command line or an embed snippet"), "Share", Click(func() { p.dialog.show("Share", p.dialog.shareBody) })),
		button("Export", "Save the figure, its data or the run", func() { p.dialog.show("Export", p.dialog.exportBody) }),
		button("Open", "Open a result, a saved run or your own data", chooseFiles),
		E("button", A("id", "theme"), A("title", "Switch between light and dark"), pick(dark, "Light", "Dark"), Click(func() {
			storedTheme("setItem", pick(dark, "light", "dark"))
			p.SetLocal("theme", pick(dark, "light", "dark"))
		})),
		E("button", A("id", "present"), A("title", "Full screen with large type. Arrow keys step through the tour, space runs and pauses"),
			pick(p.Look.Presenting(), "End show", "Present"), Click(func() { togglePresenting(p.State) })),
	)
	Render("heading", E("h1", marked(p.Setup.Spec.Title)), E("p", marked(p.Setup.Spec.Blurb), Map(p.Run.View.Actions, func(_ int, a experiment.Action) *Node {
		return If(a.Experiment != "", E("span", " ", E("a", A("href", p.Look.Address(settings.Link{Experiment: a.Experiment, Query: a.Query})), A("title", a.Help), a.Label)))
	})))
	Render("embed-link", E("a", A("href", fullAddress(p.Look.Address(p.Setup.Link, "embed", "controls"))), A("target", "_blank"), "Open in simbias"))
}

func togglePresenting(p *state.State) {
	start := !p.Look.Presenting()
	p.SetLocal("present", pick(start, "1", "0"))
	// Where full screen is refused or missing, the large type still works.
	switch root := Document.Get("documentElement"); {
	case start && root.Get("requestFullscreen").Truthy():
		go ignoreFailure(root.Call("requestFullscreen"))
	case !start && Document.Get("fullscreenElement").Truthy():
		go ignoreFailure(Document.Call("exitFullscreen"))
	}
	if start {
		Focus("main") // so that space runs and pauses, and does not press this button again
	}
}

func ignoreFailure(promise port.Value) { _, _ = port.Await(promise) }

// watchKeys serves a presenter's keyboard or clicker.
func watchKeys(p *state.State) {
	inDialog := func() bool { return ByID("dialog").Get("open").Bool() }
	Listen(Document, "fullscreenchange", func(Event) {
		if p.Look.Presenting() && !Document.Get("fullscreenElement").Truthy() {
			p.SetLocal("present", "0")
		}
	})
	Listen(Document, "click", func(e Event) {
		// A button that kept the focus after a pointer's click would take the space bar.
		if p.Look.Presenting() && !inDialog() && e.Get("detail").Int() > 0 && Document.Get("activeElement").Call("matches", "button, summary").Bool() {
			Focus("main")
		}
	})
	// The space bar never starts a run again, not even on the button that says so. Firefox clicks as the key comes up.
	Listen(ByID("transport"), "keyup", func(e Event) {
		if e.Get("key").String() == " " && e.Target().Get("id").String() == "run" {
			e.Prevent()
		}
	})
	Listen(ByID("skip"), "click", func(Event) { Focus("main") })
	Listen(Document, "keydown", func(e Event) {
		if inDialog() || !e.Get("key").Truthy() || e.Get("defaultPrevented").Bool() ||
			e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool() {
			return
		}
		if pressKey(p, e.Get("key").String(), e.Target()) {
			e.Prevent()
		}
	})
}

func pressKey(p *state.State, key string, target Element) (handled bool) {
	within := func(selector string) bool {
		return target.Get("closest").Truthy() && target.Call("closest", selector).Truthy()
	}
	typing := within("input, select, textarea")
	stepping := p.Look.Touring() || p.Look.Presenting()
	switch {
	case stepping && (key == "PageDown" || !typing && (key == "ArrowRight" || key == "ArrowDown" && p.Look.Presenting())):
		press(p, 1)
	case stepping && (key == "PageUp" || !typing && (key == "ArrowLeft" || key == "ArrowUp" && p.Look.Presenting())):
		press(p, -1)
	case key == " " && !typing && !within("button:not(#run), summary"):
		p.Run.Toggle()
	case key == "Escape" && p.Look.Presenting():
		togglePresenting(p)
	default:
		return false
	}
	return true
}
