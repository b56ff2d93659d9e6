//go:build js && wasm

package page

import (
	"time"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// A delivery takes a file once it is made.
type delivery func(protocol.Blob, error)

func (p *dialog) exportBody() *Node {
	download := func(label, name string, produce func(delivery)) *Node {
		name = "simbias-" + p.Setup.Spec.Name + name
		return E("button", A("data-file", name), label, Click(func() { go produce(func(blob protocol.Blob, err error) { p.download(name, blob, err) }) }))
	}
	figures := Map(p.Run.View.Figures, func(i int, f figure.Figure) *Node {
		// The figure is read at the click, as the run goes on behind the dialog.
		now := func() *figure.Figure {
			if i < len(p.Run.View.Figures) {
				return new(p.Pictures.Figure(i))
			}
			return &f
		}
		source := experiment.Source(p.Setup.Spec, p.Setup.Values, f.ID)
		style := figure.Slide
		style.Dark = hasClass("dark")
		svg := func() port.Blob { return port.NewBlob(now().SVG(style, source), "image/svg+xml") }
		return E("div.export-row", A("role", "group"), A("aria-label", f.Title), E("span", f.Title),
			download("SVG", "-"+f.ID+".svg", func(deliver delivery) { deliver(svg(), nil) }),
			download("PNG", "-"+f.ID+".png", func(deliver delivery) { deliver(rasterize(svg(), style)) }),
			download("CSV", "-"+f.ID+".csv", func(deliver delivery) { deliver(port.NewBlob(p.Run.View.CSV(now(), source), "text/csv"), nil) }))
	})
	counts := func(label, name string) *Node {
		return download(label, name, func(deliver delivery) {
			p.Run.Ask(protocol.Request{Op: protocol.Counts, Name: name}, nil, func(_ protocol.Reply, blob protocol.Blob, err error) { deliver(blob, err) })
		})
	}
	return E("div", A("id", "export"), figures,
		If(state.Can[experiment.Lister](p.Setup) && p.Run.Opened == nil, E("div.export-row", A("role", "group"), A("aria-label", "All counts"),
			E("span", "Every function, with its count and measures. A million take about 200 MB, and far less compressed."),
			counts("All counts", "-counts.csv"), counts("Compressed", "-counts.csv.gz"))),
		E("div.export-row", E("span", "The result, with its settings and figures. Open shows it again."), download("JSON", ".json", func(deliver delivery) {
			p.Run.Result(func(text string, err error) { deliver(port.NewBlob([]byte(text), "application/json"), err) })
		})),
		If(state.Can[experiment.Saver](p.Setup) && p.Run.Opened == nil, E("div.export-row", E("span", "The whole run, to open and continue later, here or with the command."),
			download("Save the run", ".simbias", func(deliver delivery) {
				p.Run.Ask(protocol.Request{Op: protocol.Save}, nil, func(_ protocol.Reply, blob protocol.Blob, err error) { deliver(blob, err) })
			}))),
		If(p.Run.View.Unfinished != nil, E("p.note", "The run has not finished. An export holds what it has reached, and says how far that is.")),
	)
}

// rasterize turns an SVG into a PNG with twice its pixels, which fills a full HD slide.
func rasterize(svg port.Blob, style figure.Style) (png port.Blob, err error) {
	address := Window.Get("URL").Call("createObjectURL", svg.Value)
	defer Window.Get("URL").Call("revokeObjectURL", address)
	picture := Window.Get("Image").New()
	picture.Set("src", address)
	if _, err := port.Await(picture.Call("decode")); err != nil {
		return png, err
	}
	canvas := Window.Get("OffscreenCanvas").New(2*style.Width, 2*style.Height)
	canvas.Call("getContext", "2d").Call("drawImage", picture, 0, 0, 2*style.Width, 2*style.Height)
	png.Value, err = port.Await(canvas.Call("convertToBlob"))
	return png, err
}

func (p *dialog) download(name string, blob protocol.Blob, err error) {
	if err != nil {
		closeDialog()
		p.Complain(err)
		return
	}
	anchor := Document.Call("createElement", "a")
	address := Window.Get("URL").Call("createObjectURL", blob.(port.Blob).Value)
	anchor.Set("href", address)
	anchor.Set("download", name)
	anchor.Call("click")
	time.AfterFunc(time.Minute, func() { Window.Get("URL").Call("revokeObjectURL", address) })
}
