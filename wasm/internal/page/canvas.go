//go:build js && wasm

package page

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"simbias/core/figure"
	"simbias/internal/wire"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// A canvas is the page's end of the frame that Ebitengine draws in. Until that has drawn, the figures are shown as SVG.
type canvas struct {
	mounted, drawn bool
	port           port.Value
	// failure says why there is no canvas, and retriable whether another try may help.
	failure   string
	retriable bool
	// sketch is the SVG on show, and sent the board that the frame has.
	sketch []byte
	sent   [][]byte
}

func (p *stage) mount() {
	p.mounted = true
	// The frame connects again each time that it reloads, as after a lost WebGL context.
	port.Host.Call("mountCanvas", ByID("canvas"), map[string]any{
		"connected": Callback(func(to port.Value) {
			p.port, p.drawn, p.sent = to, false, nil
			p.paintCanvas()
		}),
		"drawn": Callback(func(port.Value) {
			p.drawn = true
			p.showSketch(nil)
		}),
		"failed": Callback(func(cause port.Value) {
			p.canvas = canvas{sketch: p.sketch, failure: cause.Get("message").String(), retriable: cause.Get("retriable").Truthy()}
			p.Changed(true)
		}),
	})
}

func (p *stage) canvasAlert() *Node {
	return If(p.retriable && p.showsPlots() && !p.Look.Presenting() && !p.Look.Embedded(), E("div.alert",
		E("p", p.failure+" The plots are complete, but move less smoothly."),
		button("Try again", "", func() {
			p.failure, p.retriable = "", false
			p.Changed(true)
		})))
}

func (p *stage) showSketch(svg []byte) {
	if !bytes.Equal(svg, p.sketch) {
		p.sketch = svg
		ShowSVG(ByID("sketch"), string(svg))
	}
}

func (p *stage) figureStyle(width, height float64) figure.Style {
	size := math.Round(max(13, min(19, 8.5+width/85)))
	if p.Look.Presenting() {
		size = math.Round(max(size, min(width/30, height/19, 34)))
	}
	return figure.Style{Width: width, Height: height, TextSize: size, Dark: hasClass("dark")}
}

// paintCanvas moves the frame under the plots' places in the document, and sends it the figures.
func (p *stage) paintCanvas() {
	if p.Setup.Spec == nil {
		return
	}
	holder, areas, figures := ByID("canvas"), All(ByID("plots"), ".plot"), shownFigures(p.State)
	p.panels, p.scenes = nil, map[int]figure.Scene{}
	holder.Get("classList").Call("toggle", "unused", len(areas) == 0)
	if len(areas) == 0 || len(areas) != len(figures) {
		p.showSketch(nil)
		return
	}
	// Its download must not hold up that of anything that the first plot needs.
	if !p.mounted && p.failure == "" && p.Run.UnderWay() {
		p.mount()
	}
	for i, area := range areas {
		if p.Look.Touring() { // a step fills the window, and no more
			area.Get("style").Set("minHeight", "")
			continue
		}
		// A long legend on a narrow screen must not squeeze the plot.
		style := p.figureStyle(area.Get("offsetWidth").Float(), area.Get("offsetHeight").Float())
		area.Get("style").Set("minHeight", fmt.Sprintf("%.0fpx", figures[i].LeastHeight(style)))
	}
	if !p.Look.Embedded() {
		// The plot takes what the window has left, less the room for its caption.
		around := areas[0].Call("getBoundingClientRect").Get("top").Float() + Window.Get("scrollY").Float() + pick(p.Look.Presenting(), 8.0, pick(figures[0].Picture != nil, 34.0, 64))
		ByID("plots").Get("style").Call("setProperty", "--around-plot", fmt.Sprintf("%.0fpx", around))
	}
	number := func(area Element, name string) float64 { return area.Get(name).Float() }
	left, top := number(areas[0], "offsetLeft"), number(areas[0], "offsetTop")
	var width, height float64
	for i, area := range areas {
		corner := figure.XY{X: number(area, "offsetLeft") - left, Y: number(area, "offsetTop") - top}
		style := p.figureStyle(number(area, "offsetWidth"), number(area, "offsetHeight"))
		if picture := figures[i].Picture; picture != nil {
			p.hand.Of(picture).Mark(picture)
		}
		p.panels = append(p.panels, figure.Panel{Figure: figures[i], Corner: corner, Style: style})
		width, height = max(width, corner.X+style.Width), max(height, corner.Y+style.Height)
	}
	for _, layer := range []Element{holder, ByID("sketch")} {
		layer.Get("style").Set("cssText", fmt.Sprintf("left:%.0fpx;top:%.0fpx;width:%.0fpx;height:%.0fpx", left, top, width, height))
	}
	board := figure.Board{Panels: p.panels, Still: prefersStill()}
	// Without a graphics card, a frame costs more than the rest of an update.
	if pieces := wire.Encode(board); p.port.Truthy() && !slices.EqualFunc(pieces, p.sent, bytes.Equal) {
		p.sent = pieces
		port.Post(p.port, nil, pieces)
	}
	if !p.drawn {
		p.showSketch(board.SVG(width, height))
	}
}
