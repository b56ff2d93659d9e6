//go:build js && wasm

package page

import (
	"fmt"
	"math"
	"sync"
	"syscall/js"

	"simbias/core/figure"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// A canvas is the page's end of the frame that Ebitengine draws in.
type canvas struct {
	mounted bool
	port    js.Value
	// failure says why there is no canvas, and retriable whether another try may help.
	failure   string
	retriable bool
	ready     chan struct{}
	readyOnce sync.Once
}

func (p *page) mountCanvas() {
	c := &p.stage.canvas
	c.mounted = true
	markReady := func() { c.readyOnce.Do(func() { close(c.ready) }) }
	// The frame connects again each time that it reloads, as after a lost WebGL context.
	p.host.Call("mountCanvas", ByID("canvas"), map[string]any{
		"connected": Callback(func(port js.Value) {
			c.port = port
			if p.setup.spec != nil {
				p.paintCanvas()
			}
		}),
		"drawn": Callback(func(js.Value) { markReady() }),
		"failed": Callback(func(cause js.Value) {
			c.mounted, c.port, c.failure, c.retriable = false, js.Undefined(), cause.Get("message").String(), cause.Get("retriable").Truthy()
			markReady()
			if p.setup.spec != nil {
				p.render()
			}
		}),
	})
}

func (p *page) canvasAlert() *Node {
	c := &p.stage.canvas
	return If(c.failure != "" && p.display.Text("view") == "plot", E("div.alert",
		E("p", c.failure+" The figures are shown as tables, and Export still draws them."),
		If(c.retriable, button("Try again", "", func() {
			c.failure = ""
			p.render()
		}))))
}

func (p *page) figureStyle(width, height float64) figure.Style {
	size := math.Round(max(13, min(19, 8.5+width/85)))
	if p.presenting() {
		size = math.Round(max(size, min(width/30, height/19, 34)))
	}
	return figure.Style{Width: width, Height: height, TextSize: size, Dark: p.stage.dark}
}

// paintCanvas moves the frame under the plots' places in the document, and sends it the figures.
func (p *page) paintCanvas() {
	holder, areas, figures := ByID("canvas"), All(ByID("plots"), ".plot"), p.shownFigures()
	p.stage.panels, p.stage.scenes = nil, map[int]figure.Scene{}
	holder.Get("classList").Call("toggle", "unused", len(areas) == 0)
	if len(areas) == 0 || len(areas) != len(figures) {
		return
	}
	if !p.stage.mounted {
		p.mountCanvas()
	}
	for i, area := range areas {
		// A long legend on a narrow screen must not squeeze the plot.
		style := p.figureStyle(area.Get("offsetWidth").Float(), area.Get("offsetHeight").Float())
		area.Get("style").Set("minHeight", fmt.Sprintf("%.0fpx", figures[i].LegendHeight(style)+260))
	}
	if !p.embedded() {
		// The plot takes what the window has left, less the room for its caption.
		around := areas[0].Call("getBoundingClientRect").Get("top").Float() + Window.Get("scrollY").Float() + pick(p.presenting(), 8.0, 64)
		ByID("plots").Get("style").Call("setProperty", "--around-plot", fmt.Sprintf("%.0fpx", around))
	}
	number := func(area js.Value, name string) float64 { return area.Get(name).Float() }
	left, top := number(areas[0], "offsetLeft"), number(areas[0], "offsetTop")
	var width, height float64
	for i, area := range areas {
		corner := figure.XY{X: number(area, "offsetLeft") - left, Y: number(area, "offsetTop") - top}
		style := p.figureStyle(number(area, "offsetWidth"), number(area, "offsetHeight"))
		p.stage.panels = append(p.stage.panels, figure.Panel{Figure: figures[i], Corner: corner, Style: style})
		width, height = max(width, corner.X+style.Width), max(height, corner.Y+style.Height)
	}
	holder.Get("style").Set("cssText", fmt.Sprintf("left:%.0fpx;top:%.0fpx;width:%.0fpx;height:%.0fpx", left, top, width, height))
	if p.stage.port.Truthy() {
		board := figure.Board{Panels: p.stage.panels, Dark: p.stage.dark, Still: prefers("(prefers-reduced-motion: reduce)")}
		port.Send(p.stage.port, board, nil)
	}
}
