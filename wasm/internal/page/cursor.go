//go:build js && wasm

package page

import (
	"fmt"
	"math"

	"simbias/core/figure"
	. "simbias/wasm/internal/dom"
)

// reach is how near, in pixels, a finger must come to a point.
const reach = 28

// A cursor is the plotted point that the pointer or the arrow keys have reached.
type cursor struct {
	active bool
	panel  int
	index  int // among the scene's spots
	spot   figure.Spot
}

func (p *stage) scene(panel int) figure.Scene {
	scene, ok := p.scenes[panel]
	if !ok && panel < len(p.panels) {
		on := p.panels[panel]
		scene = on.Figure.Layout(on.Figure.Fit(), on.Style)
		p.scenes[panel] = scene
	}
	return scene
}

// plotArea is the transparent element over a figure that takes the pointer and the keys, since the canvas takes neither.
func (p *stage) plotArea(panel int, f figure.Figure) *Node {
	point := func(e Event) {
		x, y, _, _ := e.At()
		p.moveCursor(panel, p.scene(panel).Nearest(figure.XY{X: x, Y: y}, reach))
	}
	leave := func(Event) { p.moveCursor(panel, -1) }
	summary := fmt.Sprintf("plot-summary-%d", panel)
	return E("div.plot", A("tabindex", 0), A("role", "application"), A("aria-roledescription", "plot"),
		A("aria-label", f.Title+". Arrow keys move from point to point."), A("aria-describedby", summary),
		E("p.spoken", A("id", summary), f.Summary()),
		E("div", A("aria-live", "polite"), p.tooltip(panel)), p.introduction(panel),
		On("pointermove", point), On("blur", leave),
		On("pointerleave", func(e Event) {
			if e.Get("pointerType").String() != "touch" {
				leave(e)
			}
		}),
		// A click that focused the plot would take the arrow keys from a presenter.
		On("mousedown", Event.Prevent),
		On("click", func(e Event) {
			point(e)
			p.chooseAtCursor()
		}),
		Keys(func(key string) bool { return p.steerCursor(panel, key) }),
	)
}

func (p *stage) chooseAtCursor() {
	if c := p.cursor; c.active && c.spot.Point.Function != "" {
		p.Inspector.Choose(c.spot.Point.Function)
	} else if c.active && c.spot.Point.Link != "" {
		p.cursor = cursor{}
		p.OpenPoint(c.spot.Point.Link)
	}
}

// moveCursor goes to a spot of the panel, or nowhere if the index is negative.
func (p *stage) moveCursor(panel, index int) {
	var next cursor
	if spots := p.scene(panel).Spots; index >= 0 && index < len(spots) {
		next = cursor{true, panel, index, spots[index]}
	}
	old := p.cursor
	if p.cursor = next; old.active != next.active || old.spot.At != next.spot.At || old.spot.Point != next.spot.Point {
		Render("plots", Map(shownFigures(p.State), p.plot)...)
		p.Inspector.Preview(next.spot.Point.Function)
	}
}

func (p *stage) steerCursor(panel int, key string) (handled bool) {
	spots, c := p.scene(panel).Spots, p.cursor
	step, moves := map[string]int{"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -1, "ArrowDown": 1, "Home": -len(spots), "End": len(spots)}[key]
	switch {
	case key == "Enter":
		p.chooseAtCursor()
	case key == "Escape" && c.active:
		p.moveCursor(panel, -1)
	case !moves || len(spots) == 0:
		return false
	case !c.active || c.panel != panel || c.index >= len(spots):
		p.moveCursor(panel, 0)
	case key == "ArrowUp" || key == "ArrowDown":
		p.moveCursor(panel, inNextSeries(spots, c.index, step))
	default:
		p.moveCursor(panel, max(0, min(len(spots)-1, c.index+step)))
	}
	return true
}

// inNextSeries finds, in the series before or after that of a spot, the spot nearest to it across.
func inNextSeries(spots []figure.Spot, from, step int) int {
	i := from
	for i >= 0 && i < len(spots) && spots[i].Series == spots[from].Series {
		i += step
	}
	if i < 0 || i >= len(spots) {
		return from
	}
	best := i
	for ; i >= 0 && i < len(spots) && spots[i].Series == spots[best].Series; i += step {
		if math.Abs(spots[i].At.X-spots[from].At.X) < math.Abs(spots[best].At.X-spots[from].At.X) {
			best = i
		}
	}
	return best
}

func (p *stage) tooltip(panel int) *Node {
	c := p.cursor
	if !c.active || c.panel != panel || panel >= len(p.panels) {
		return nil
	}
	const width, gap = 230, 14
	style, at, row := p.panels[panel].Style, c.spot.At, c.spot.Row()
	left := max(0, pick(at.X+gap+width > style.Width, at.X-gap-width, at.X+gap))
	vertical := pick(at.Y > style.Height/2, fmt.Sprintf("bottom:%.0fpx", style.Height-at.Y+gap), fmt.Sprintf("top:%.0fpx", at.Y+gap))
	value := func(label, text string) *Node { return E("p", label+": ", E("b", text)) }
	return E("div",
		E("div.cursor-ring", A("style", fmt.Sprintf("left:%.1fpx;top:%.1fpx", at.X, at.Y))),
		E("div.tooltip", A("style", fmt.Sprintf("left:%.0fpx;width:%dpx;%s", left, width, vertical)),
			If(row.Series != "", E("p", E("b", row.Series))),
			value(c.spot.Of.X.Label, row.X), value(c.spot.Of.Y.Label, row.Y), If(row.Label != "", E("p", row.Label)),
			If(row.Link != "", E("p.note", "Click to open this run."))))
}
