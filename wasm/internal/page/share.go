//go:build js && wasm

package page

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"syscall/js"

	qrcode "github.com/skip2/go-qrcode"

	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

type dialogKind int

const (
	noDialog dialogKind = iota
	shareDialog
	exportDialog
)

// A dialog is the state of the page's one modal dialog.
type dialog struct {
	kind dialogKind
	// embedControls are the controls that the embed snippet offers.
	embedControls []string
}

func (p *page) watchDialog() {
	Listen(ByID("dialog"), "close", func(js.Value) { p.dialog.kind = noDialog })
	Listen(ByID("dialog"), "click", func(e js.Value) {
		if e.Get("target").Equal(ByID("dialog")) { // the backdrop
			ByID("dialog").Call("close")
		}
	})
}

func (p *page) showDialog(kind dialogKind) {
	p.dialog.kind = kind
	p.renderDialog()
	ByID("dialog").Call("showModal")
}

func (p *page) renderDialog() {
	var corner *Node
	if p.presenting() {
		corner = E("button.tile", A("title", "Show the link to the room"), A("aria-label", "Show the link to the room"), qrCode(p.shareAddress()),
			Click(func() { p.showDialog(shareDialog) }))
	}
	Render("room-link", corner)
	if p.dialog.kind == noDialog {
		return
	}
	title, body := "Export", p.exportBody
	if p.dialog.kind == shareDialog {
		title, body = "Share", p.shareBody
	}
	Render("dialog-body", E("div.heading-row", E("h2", A("id", "dialog-title"), title),
		E("button.quiet", A("aria-label", "Close"), "✕", Click(func() { ByID("dialog").Call("close") }))), body())
}

func (p *page) shareAddress() string { return fullAddress(p.address(p.setup.link, "present", "theme")) }

func (p *page) shareBody() *Node {
	address := p.shareAddress()
	local := strings.HasPrefix(address, "file:") || strings.Contains(address, "//localhost") || strings.Contains(address, "//127.0.0.1")
	controls := []*Node{p.embedChip("preset", "Presets")}
	for _, k := range p.setup.values.Keys() {
		if k.Control != settings.NoControl && (k.When == nil || k.When(p.setup.values)) {
			controls = append(controls, p.embedChip(k.Name, k.Label))
		}
	}
	return E("div.share", A("id", "share"),
		E("div", qrCode(address), If(local, E("p.note", "This address works on this computer only. Put the site on a web host to give the room a link."))),
		E("div",
			p.copyable("Link", address),
			p.copyable("Command line", p.setup.link.Command()),
			p.copyable("Embed snippet", p.embedSnippet()),
			E("p.note", "Controls that the embedded figure offers:"), E("div.chips", controls)))
}

func (p *page) embedChip(key, label string) *Node {
	chosen := &p.dialog.embedControls
	at := slices.Index(*chosen, key)
	return toggle(label, "Offer this control", at >= 0, func() {
		if at >= 0 {
			*chosen = slices.Delete(*chosen, at, at+1)
		} else {
			*chosen = append(*chosen, key)
		}
		p.renderDialog()
	})
}

func (p *page) embedSnippet() string {
	link := p.setup.link
	if shown := p.shownFigures(); len(shown) > 0 {
		link.Query = link.Query.Set("figure", shown[0].ID)
	}
	link.Query = link.Query.Set("embed", "1")
	controls := slices.DeleteFunc(slices.Clone(p.dialog.embedControls), func(key string) bool { return !p.setup.values.Has(key) })
	if len(controls) > 0 {
		link.Query = link.Query.Set("controls", strings.Join(controls, ","))
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="860" height="600" style="border:0;max-width:100%%"></iframe>`,
		html.EscapeString(fullAddress("#"+link.String())), html.EscapeString(p.setup.spec.Title))
}

func (p *page) copyable(title, text string) *Node {
	return E("section", E("div.heading-row", E("h3", title), button("Copy "+strings.ToLower(title), "", func() { p.copy(text, title+" copied.") })),
		E("code.scroller", A("tabindex", 0), text))
}

func (p *page) copy(text, confirmation string) {
	clipboard := Window.Get("navigator").Get("clipboard")
	go func() {
		if clipboard.Truthy() {
			if _, err := port.Await(clipboard.Call("writeText", text)); err == nil {
				p.toast.show(confirmation)
				return
			}
		}
		p.toast.show("The browser allows no copying here. Select the text and copy it yourself.")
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
