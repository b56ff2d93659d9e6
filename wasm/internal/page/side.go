//go:build js && wasm

package page

import (
	"cmp"
	"syscall/js"

	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
)

// renderSide renders the pictures and the inspector beside the plot.
func (p *page) renderSide() {
	galleries := Map(p.update.View.Galleries, p.gallery)
	card := p.inspectorCard()
	ByID("side").Set("hidden", len(galleries) == 0 && card == nil && !p.presenting())
	Render("galleries", galleries...)
	Render("inspector", card)
}

func (p *page) gallery(_ int, g experiment.Gallery) *Node {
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

func (p *page) tile(_ int, picture experiment.Picture) *Node {
	detail := cmp.Or(picture.Detail, picture.Caption, "A truth table")
	caption := E("span.caption", picture.Caption)
	_, inspectable := p.setup.blank.(experiment.Inspector)
	switch function := picture.Function; {
	case picture.Width > 0:
		return E(pick(picture.Flagged, "li.flagged", "li"), A("title", detail), E("img", A("src", bitmapURL(picture)), A("alt", detail)), caption)
	case function == "":
		return E("li", caption)
	case !inspectable:
		return E("li", A("title", detail), truthTable(picture), caption, E("span.spoken", picture.Detail))
	default:
		return E("li", E("button.tile", A("title", detail), A("aria-pressed", function == p.inspector.chosen),
			truthTable(picture), caption, E("span.spoken", picture.Detail),
			Click(func() { p.choose(function, "") }),
			On("pointerenter", func(js.Value) { p.preview(function) }), On("pointerleave", func(js.Value) { p.preview("") }),
			On("focus", func(js.Value) { p.preview(function) }), On("blur", func(js.Value) { p.preview("") })))
	}
}

// renderDetails renders what stands under the plot: formulas, tables and notes.
func (p *page) renderDetails() {
	view := p.update.View
	Render("details",
		E("div", Map(view.Formulas, func(_ int, f experiment.Formula) *Node {
			return E("section.formula", E("h2", f.Title), E("div.scroller", A("tabindex", 0), A("role", "group"), A("aria-label", f.Title),
				Map(f.Lines, func(_ int, line string) *Node { return typeset(line, true) })))
		})),
		E("div", Map(view.Tables, func(_ int, t experiment.Table) *Node {
			return E("details", Flag("open", !p.showsPlots() || len(view.Figures) == 0), E("summary", t.Title), table(t, nil))
		})),
		If(len(view.Notes) > 0, E("ul.notes", Map(view.Notes, func(_ int, note string) *Node { return E("li", note) }))),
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
