//go:build js && wasm

package page

import (
	"fmt"
	"html"
	"slices"
	"strings"

	qrcode "github.com/skip2/go-qrcode"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// A dialog is the page's one modal dialog. It has a body while it is open.
type dialog struct {
	*state.State
	title string
	body  func() *Node
	// embedControls are the controls that the embed snippet offers.
	embedControls []string
}

func newDialog(s *state.State) *dialog {
	p := &dialog{State: s}
	Listen(ByID("dialog"), "close", func(e Event) { p.body = pick(e.Target().Get("open").Bool(), p.body, nil) })
	Listen(ByID("dialog"), "click", func(e Event) {
		if e.Target().Equal(ByID("dialog")) { // the backdrop
			closeDialog()
		}
	})
	return p
}

func closeDialog() { ByID("dialog").Call("close") }

func (p *dialog) show(title string, body func() *Node) {
	p.title, p.body = title, body
	p.render()
	ByID("dialog").Call("showModal")
}

func (p *dialog) render() {
	var corner *Node
	if p.Look.Presenting() {
		corner = E("button.tile", A("title", "Show the link to the room"), A("aria-label", "Show the link to the room"), qrCode(p.shareAddress()),
			Click(func() { p.show("Share", p.shareBody) }))
	}
	Render("room-link", corner)
	if p.body != nil {
		Render("dialog-body", E("div.heading-row", E("h2", A("id", "dialog-title"), p.title), E("button.quiet", A("aria-label", "Close"), "✕", Click(closeDialog))), p.body())
	}
}

func (p *dialog) shareAddress() string {
	return fullAddress(p.Look.Address(p.Setup.Link, "present", "theme"))
}

func (p *dialog) shareBody() *Node {
	address := p.shareAddress()
	local := strings.HasPrefix(address, "file:") || strings.Contains(address, "//localhost") || strings.Contains(address, "//127.0.0.1")
	controls := []*Node{p.embedChip(experiment.PresetKey, "Presets")}
	for _, k := range p.Setup.Values.Keys() {
		if k.Control != settings.NoControl && k.Matters(p.Setup.Values) {
			controls = append(controls, p.embedChip(k.Name, k.Label))
		}
	}
	return E("div.share", A("id", "share"),
		E("div", qrCode(address), If(local, E("p.note", "This address works on this computer only. Put the site on a web host to give the room a link."))),
		E("div",
			copyable("Link", address),
			copyable("Command line", p.Setup.Link.Command()),
			If(p.Setup.Link.CommandForCmd() != p.Setup.Link.Command(), copyable("Line for Windows cmd", p.Setup.Link.CommandForCmd())),
			copyable("Embed snippet", p.embedSnippet()),
			E("p.note", "Controls that the embedded figure offers:"), E("div.chips", controls)))
}

func (p *dialog) embedChip(key, label string) *Node {
	on := slices.Contains(p.embedControls, key)
	return toggle(label, "Offer this control", on, func() {
		p.embedControls = slices.DeleteFunc(append(p.embedControls, key), func(other string) bool { return on && other == key })
		p.render()
	})
}

func (p *dialog) embedSnippet() string {
	link := p.Setup.Link
	if shown := shownFigures(p.State); len(shown) > 0 {
		link = link.With(experiment.FigureKey, shown[0].ID)
	}
	link = link.With("embed", "1")
	controls := slices.DeleteFunc(slices.Clone(p.embedControls), func(key string) bool { return !p.Setup.Values.Has(key) })
	if len(controls) > 0 {
		link = link.With("controls", strings.Join(controls, ","))
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="860" height="600" style="border:0;max-width:100%%"></iframe>`,
		html.EscapeString(fullAddress("#"+link.String())), html.EscapeString(p.Setup.Spec.Title))
}

func copyable(title, text string) *Node {
	return E("section", E("div.heading-row", E("h3", title), button("Copy "+strings.ToLower(title[:1])+title[1:], "", func() { copyText(text, title+" copied.") })),
		E("code.scroller", A("tabindex", 0), text))
}

func copyText(text, confirmation string) {
	clipboard := Window.Get("navigator").Get("clipboard")
	go func() {
		if clipboard.Truthy() {
			if _, err := port.Await(clipboard.Call("writeText", text)); err == nil {
				toast(confirmation)
				return
			}
		}
		toast("The browser allows no copying here. Select the text and copy it yourself.")
	}()
}

func qrCode(address string) *Node {
	code, err := qrcode.New(address, qrcode.Low)
	if err != nil {
		return E("p.note", "This link is too long for a QR code.")
	}
	bitmap := code.Bitmap()
	var path strings.Builder
	for y, row := range bitmap {
		for x, black := range row {
			if black {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return E("svg.qr", A("viewBox", fmt.Sprintf("0 0 %d %[1]d", len(bitmap))), A("role", "img"), A("aria-label", "QR code of the link"), E("path", A("d", path.String())))
}
