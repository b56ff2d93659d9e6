//go:build js && wasm

package page

import (
	"syscall/js"
	"time"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

func (p *page) exportBody() *Node {
	_, canSave := p.setup.blank.(experiment.Saver)
	download := func(label, name string, produce func() (js.Value, error)) *Node {
		name = "simbias-" + p.setup.spec.Name + name
		return E("button", A("data-file", name), label, Click(func() { go p.download(name, produce) }))
	}
	figures := Map(p.update.View.Figures, func(i int, f figure.Figure) *Node {
		// The figure is read at the click, as the run goes on behind the dialog.
		now := func() *figure.Figure {
			if figures := p.update.View.Figures; i < len(figures) {
				return &figures[i]
			}
			return &f
		}
		source := experiment.Source(p.setup.spec, p.setup.values, f.ID)
		style := figure.Slide
		style.Dark = p.stage.dark
		svg := func() (js.Value, error) { return blobOf(now().SVG(style, source), "image/svg+xml"), nil }
		return E("div.export-row", A("role", "group"), A("aria-label", f.Title), E("span", f.Title),
			download("SVG", "-"+f.ID+".svg", svg),
			download("PNG", "-"+f.ID+".png", func() (js.Value, error) {
				picture, _ := svg()
				return rasterize(picture, style)
			}),
			download("CSV", "-"+f.ID+".csv", func() (js.Value, error) { return blobOf(now().CSV(source), "text/csv"), nil }))
	})
	return E("div", A("id", "export"), figures,
		E("div.export-row", E("span", "The result, with its settings and figures. Open shows it again."), download("JSON", ".json", func() (js.Value, error) {
			text, err := p.resultJSON()
			return blobOf([]byte(text), "application/json"), err
		})),
		If(canSave && p.opened == nil, E("div.export-row", E("span", "The whole run, to open and continue later, here or with the command."),
			download("Save the run", ".simbias", func() (js.Value, error) {
				_, blob, err := p.backend.call(protocol.Request{Op: protocol.Save}, js.Undefined())
				return blob, err
			}))),
		If(p.update.State != experiment.Done, E("p.note", "The run has not finished, so an export holds what it has reached.")),
	)
}

func blobOf(data []byte, mediaType string) js.Value {
	return Window.Get("Blob").New([]any{port.Join(data)}, map[string]any{"type": mediaType})
}

// rasterize turns an SVG into a PNG with twice its pixels, which fills a full HD slide.
func rasterize(svg js.Value, style figure.Style) (js.Value, error) {
	address := Window.Get("URL").Call("createObjectURL", svg)
	defer Window.Get("URL").Call("revokeObjectURL", address)
	picture := Window.Get("Image").New()
	picture.Set("src", address)
	if _, err := port.Await(picture.Call("decode")); err != nil {
		return js.Undefined(), err
	}
	canvas := Window.Get("OffscreenCanvas").New(2*style.Width, 2*style.Height)
	canvas.Call("getContext", "2d").Call("drawImage", picture, 0, 0, 2*style.Width, 2*style.Height)
	return port.Await(canvas.Call("convertToBlob"))
}

func (p *page) download(name string, produce func() (js.Value, error)) {
	blob, err := produce()
	if err != nil {
		ByID("dialog").Call("close")
		p.complain(err)
		return
	}
	anchor := Document.Call("createElement", "a")
	address := Window.Get("URL").Call("createObjectURL", blob)
	anchor.Set("href", address)
	anchor.Set("download", name)
	anchor.Call("click")
	time.AfterFunc(time.Minute, func() { Window.Get("URL").Call("revokeObjectURL", address) })
}
