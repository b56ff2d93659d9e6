//go:build js && wasm

package page

import (
	"encoding/base64"
	"fmt"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/specimen"
	. "simbias/wasm/internal/dom"
)

// A thumbnail is a small picture of a network, which is drawn again only when the weights or the theme change.
type thumbnail struct {
	weights []float32
	dark    bool
	address string
}

func (t *thumbnail) of(s *specimen.Specimen) *Node {
	style := figure.Style{Width: 240, Height: 140, TextSize: 13, Dark: hasClass("dark")}
	if !slices.Equal(t.weights, s.W) || t.dark != style.Dark {
		*t = thumbnail{s.W, style.Dark, "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(figure.Board{Panels: []figure.Panel{{Figure: s.Thumbnail(), Style: style}}}.SVG(style.Width, style.Height))}
	}
	return E("img.thumbnail", A("src", t.address), A("width", style.Width), A("height", style.Height), A("alt", s.Title))
}

// button opens the network's own figure.
func (t *thumbnail) button(s *specimen.Specimen, open func()) *Node {
	if s == nil || s.W == nil {
		return nil
	}
	return E("button.tile.network", A("title", "See this network large, and move its weights"), t.of(s), E("span.caption", "Open this network"), Click(open))
}

// introduction shows a newcomer each of the first draws: its weights, its truth table, and that table dropping onto its point of the plot.
func (p *stage) introduction(panel int) *Node {
	view := p.Run.View
	if view.JustDrawn == "" || panel > 0 || len(p.panels) == 0 || view.Network.W == nil {
		return nil
	}
	style, spots := p.panels[0].Style, p.scene(0).Spots
	landing := figure.XY{X: 0.15 * style.Width, Y: 0.2 * style.Height}
	if i := slices.IndexFunc(spots, func(s figure.Spot) bool { return s.Point.Function == view.JustDrawn }); i >= 0 {
		landing = spots[i].At
	}
	table := func() *Node { return truthTable(experiment.Picture{Function: view.JustDrawn}) }
	return E("div.introduction", A("id", fmt.Sprint("draw-", view.Count)),
		A("style", fmt.Sprintf("--x:%.0fpx;--y:%.0fpx;--beat:%.1fs", landing.X, landing.Y, max(0.45, 2.1-0.4*float64(view.Count)))),
		E("div.steps",
			E("div", E("b", "Random weights"), p.introduced.of(view.Network)),
			E("div.answers", E("b", "give one function"), table(), E("span.note", "One cell for each input")),
			E("p.note", "The plot counts how often each function comes up. Click to skip ahead.")),
		E("div.falling", table()))
}
