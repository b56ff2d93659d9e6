//go:build js && wasm

package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// side is what stands around the plot: the pictures and the inspector beside it, and the details under it.
type side struct {
	*state.State
	stage               *stage
	featured, inspected *thumbnail
}

func (p side) render() {
	galleries := Map(p.Run.View.Galleries, p.gallery)
	if view := p.Run.View; view.Featured && len(galleries) > 0 {
		galleries = append(galleries, p.featured.button(view.Network, func() { p.ShowNetwork("") }))
	}
	card := p.inspectorCard()
	ByID("side").Set("hidden", len(galleries) == 0 && card == nil && !p.Look.Presenting())
	Render("galleries", galleries...)
	opens := p.Inspector.Picked && len(All(ByID("inspector"), ".picked")) == 0
	if Render("inspector", card); opens {
		keepFigureAboveSheet()
	}
	p.renderDetails()
}

// keepFigureAboveSheet scrolls just far enough, where the inspector has opened over the plot that was tapped.
func keepFigureAboveSheet() {
	sheets, plots := All(ByID("inspector"), ".picked"), All(Document, ".plot")
	if len(sheets) == 0 || Window.Call("getComputedStyle", sheets[0]).Get("position").String() != "fixed" {
		return
	}
	edge := func(e Element, side string) float64 { return e.Call("getBoundingClientRect").Get(side).Float() }
	for _, plot := range plots {
		if top, covered := edge(plot, "top"), edge(plot, "bottom")-edge(sheets[0], "top"); top > 0 && top < Window.Get("innerHeight").Float() && covered > 0 {
			Window.Call("scrollBy", map[string]any{"top": min(top, covered), "behavior": pick(prefersStill(), "instant", "smooth")})
			return
		}
	}
}

func (p side) gallery(_ int, g experiment.Gallery) *Node {
	class := ".tiles"
	switch {
	case len(g.Pictures) == 1:
		class += ".single"
	case len(g.Pictures) > 0 && g.Pictures[0].Width > 0:
		class += ".images"
	}
	return E("section", A("title", g.Help), E("h2", g.Title), E("ul"+class, Map(g.Pictures, p.tile)),
		If(g.Help != "", E(pick(len(g.Pictures) == 1, "p.note", "p.help"), g.Help)))
}

func (p side) tile(_ int, picture experiment.Picture) *Node {
	detail := cmp.Or(picture.Detail, picture.Caption, "A truth table")
	caption := E("span.caption", picture.Caption)
	switch function := picture.Function; {
	case picture.Width > 0:
		return E(pick(picture.Flagged, "li.flagged", "li"), A("title", detail), E("img", A("src", bitmapURL(picture)), A("alt", detail)), caption)
	case function == "":
		return E("li", caption)
	case !state.Can[experiment.Inspector](p.Setup):
		return E("li", A("title", detail), truthTable(picture), caption, E("span.spoken", picture.Detail))
	default:
		return E("li", E("button.tile", A("title", detail), A("aria-pressed", function == p.Inspector.Chosen),
			truthTable(picture), caption, E("span.spoken", picture.Detail),
			Click(func() { p.Inspector.Choose(function) }),
			On("pointerenter", func(Event) { p.Inspector.Preview(function) }), On("pointerleave", func(Event) { p.Inspector.Preview("") }),
			On("focus", func(Event) { p.Inspector.Preview(function) }), On("blur", func(Event) { p.Inspector.Preview("") })))
	}
}

// renderDetails renders what stands under the plot: formulas, tables and notes.
func (p side) renderDetails() {
	view := p.Run.View
	Render("details",
		E("div", Map(view.Formulas, func(_ int, f experiment.Formula) *Node {
			return E("section.formula", E("h2", f.Title), E("div.scroller", A("tabindex", 0), A("role", "group"), A("aria-label", f.Title),
				Map(f.Lines, func(_ int, line string) *Node { return typeset(line, true) })))
		})),
		E("div", Map(view.Tables, func(_ int, t experiment.Table) *Node {
			return E("details", Flag("open", !p.stage.showsPlots() || len(view.Figures) == 0), E("summary", t.Title), table(t, nil))
		})),
		If(len(view.Notes) > 0, E("ul.notes", Map(view.Notes, func(_ int, note string) *Node { return E("li", marked(note)) }))),
	)
}

// table draws text in rows. If lastCell is not nil it gives each row one more cell.
func table(t experiment.Table, lastCell func(row int) *Node) *Node {
	head := Map(t.Columns, func(_ int, name string) *Node { return E("th", A("scope", "col"), name) })
	rows := Map(t.Rows, func(i int, cells []string) *Node {
		row := Map(cells, func(_ int, text string) *Node { return E(pick(len(text) > 40, "td.long", "td"), text) })
		if lastCell != nil {
			row = append(row, E("td", lastCell(i)))
		}
		return E("tr", row)
	})
	return E("div.scroller.tall", A("tabindex", 0), A("role", "group"), A("aria-label", t.Title), E("table", E("thead", E("tr", head)), E("tbody", rows)))
}

func (p side) inspectorCard() *Node {
	i := &p.Inspector
	shown := i.Shown
	if shown.Function == "" {
		return If(state.Can[experiment.Inspector](p.Setup) && p.Run.Opened == nil, E("p.note", pick(p.Setup.Values.Has(experiment.TurnKey), "Point at a place to see its network and function, and click to keep it.", "Point at a function, here or in the plot, to inspect it.")))
	}
	pictured := slices.ContainsFunc(p.Run.View.Galleries, func(g experiment.Gallery) bool {
		return len(g.Pictures) == 1 && g.Pictures[0].Function == shown.Function
	})
	return E(pick(i.Picked, "section.card.picked", "section.card"),
		E("div.heading-row", E("h2", i.Title()), E("button.quiet", A("aria-label", "Close the inspector"), "✕", Click(func() {
			i.Close()
			p.Changed(false)
		}))),
		If(!pictured, truthTable(experiment.Picture{Function: shown.Function})),
		p.inspected.button(shown.Network, func() { p.ShowNetwork(shown.Address) }),
		If(i.Searching(), E("p.note", fmt.Sprintf("Looking for a draw that gave it: %.0f%% searched.", 100*shown.Searched))),
		E("dl.facts", Map(shown.Stats, stat)),
		If(len(shown.Related.Pictures) > 1, related(shown.Related)),
		If(shown.Formula != "", code("Minimised formula", shown.Formula)),
		If(len(shown.Phrases) > 0, code("LZ phrases", strings.Join(shown.Phrases, " · "))),
		If(len(shown.Phrases) == 0, code("Truth table", shown.Function)),
		button("Copy the bits", "Copy the truth table, to paste as a function elsewhere", func() { copyText(shown.Function, "Truth table copied.") }),
	)
}

// related shows functions that belong with the inspected one. They take no pointer, which would replace them by their own.
func related(g experiment.Gallery) *Node {
	return E("div.related", A("title", g.Help), E("h3", g.Title), E("ul.tiles", Map(g.Pictures, func(_ int, picture experiment.Picture) *Node {
		return E("li", A("title", picture.Detail), truthTable(picture), E("span.caption", picture.Caption), E("span.spoken", picture.Detail))
	})), E("p.note", g.Help))
}

func code(title, text string) *Node {
	return E("div", E("h3", title), E("code.scroller", A("tabindex", 0), text))
}
