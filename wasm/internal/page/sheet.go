//go:build js && wasm

package page

import (
	"simbias/core/experiment"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// renderSheet shows the start of the user's file. It stands open while the run waits for them or has refused the file.
func renderSheet(s *state.State) {
	sheet := s.Run.View.Sheet
	if sheet == nil || s.Look.Embedded() {
		Render("sheet")
		return
	}
	chip := func(b experiment.Button, help string) *Node {
		return toggle(b.Label, help, b.Chosen, func() {
			s.ChangeAll(b.Changes)
			Focus("sheet") // the button goes while the file is read again
		})
	}
	row := func(tag string, cell func(experiment.SheetColumn) []any) *Node {
		return E("tr", Map(sheet.Columns, func(_ int, c experiment.SheetColumn) *Node {
			return E(tag+pick(c.Roles[0].Chosen, ".label-column", ""), cell(c)...) // it stays in view in a wide table
		}))
	}
	var table *Node
	if len(sheet.Columns) > 0 {
		table = E("div.scroller", A("tabindex", 0), E("table",
			E("thead",
				row("th", func(c experiment.SheetColumn) []any { return []any{A("scope", "col"), c.Name} }),
				row("td", func(c experiment.SheetColumn) []any {
					return []any{E("div.roles", A("role", "group"), A("aria-label", c.Name),
						Map(c.Roles, func(_ int, b experiment.Button) *Node { return chip(b, c.Name+": "+b.Label) })), E("p.note", c.Note)}
				})),
			E("tbody", Map(sheet.Columns[0].Cells, func(i int, _ string) *Node {
				return row("td", func(c experiment.SheetColumn) []any { return []any{c.Cells[i]} })
			}))))
	}
	classes := Map(sheet.Classes, func(_ int, b experiment.Button) *Node {
		return E("span", chip(b, sheet.ClassesTitle+" "+b.Label), E("small", " × "+b.Count))
	})
	Render("sheet", E("details", Flag("open", s.Run.Held || s.Run.State == experiment.Failed), E("summary", sheet.Title),
		If(len(classes) > 0, E("div.chips", E("span", sheet.ClassesTitle), classes)), table, If(sheet.Note != "", E("p.note", sheet.Note))))
}
