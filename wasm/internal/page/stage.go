//go:build js && wasm

package page

import (
	"fmt"
	"slices"
	"strings"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/figure"
	. "simbias/wasm/internal/dom"
)

// A stage is the state of the plots.
type stage struct {
	canvas
	dark bool
	// panels are the figures on the canvas, and scenes their layouts once a pointer has needed them.
	panels []figure.Panel
	scenes map[int]figure.Scene
	cursor cursor
	// tableOpen holds the IDs of the figures whose tables are unfolded.
	tableOpen map[string]bool
}

func (p *page) showsPlots() bool { return p.display.Text("view") == "plot" && p.stage.failure == "" }

func (p *page) watchStage() {
	p.stage.tableOpen = map[string]bool{}
	p.stage.ready = make(chan struct{})
	redraw := func(js.Value) {
		if p.setup.spec != nil {
			p.paintCanvas()
		}
	}
	Window.Get("ResizeObserver").New(Callback(redraw)).Call("observe", ByID("plots"))
	Listen(Window.Call("matchMedia", "(prefers-color-scheme: dark)"), "change", func(js.Value) {
		if p.setup.spec != nil {
			p.render()
		}
	})
}

// shownFigures returns the one or two figures that the link picks, with the inspected function marked.
func (p *page) shownFigures() []figure.Figure {
	view := p.update.View
	picked, err := view.Pick(p.setup.values.Text("figure"))
	if err != nil {
		picked, _ = view.Pick("")
	}
	figures := make([]figure.Figure, len(picked))
	for i, index := range picked {
		f := view.Figures[index]
		for _, place := range p.inspector.shown.Places {
			if place.Figure == f.ID {
				f.Series = append(slices.Clip(f.Series), figure.Series{Mark: figure.Spotlight, Guide: true, Points: []figure.Point{place.Point}})
			}
		}
		figures[i] = f
	}
	return figures
}

func (p *page) renderStage() {
	shown := p.shownFigures()
	ByID("stage").Set("hidden", len(shown) == 0)
	p.renderTabs(shown)
	Render("plots", Map(shown, p.plot)...)
	p.paintCanvas()
}

func (p *page) renderTabs(shown []figure.Figure) {
	all := p.update.View.Figures
	var ids []string
	for _, f := range shown {
		ids = append(ids, f.ID)
	}
	tabs := Map(all, func(_ int, f figure.Figure) *Node {
		return E("button.tab", A("title", f.Title), A("aria-pressed", slices.Contains(ids, f.ID)), f.Tab, Click(func() {
			if len(ids) == 2 && !slices.Contains(ids, f.ID) {
				p.showFigures(ids[0], f.ID)
			} else {
				p.showFigures(f.ID)
			}
		}))
	})
	Render("tabs", E("div.tab-list", tabs),
		If(len(all) > 1, toggle("Two plots", "Show two figures side by side", len(ids) == 2, func() {
			if len(ids) == 2 {
				p.showFigures(ids[0])
				return
			}
			at := slices.IndexFunc(all, func(f figure.Figure) bool { return f.ID == ids[0] })
			p.showFigures(ids[0], all[(at+1)%len(all)].ID)
		})),
		If(p.stage.failure == "", toggle("Table", "Show the numbers in place of the plot", !p.showsPlots(), func() {
			p.setDisplay("view", pick(p.showsPlots(), "table", "plot"))
		})),
	)
}

// showFigures changes the figure and leaves the run, or the opened file, alone.
func (p *page) showFigures(ids ...string) {
	s := &p.setup
	s.link.Query = s.link.Query.Set("figure", strings.Join(ids, ","))
	if values, err := s.spec.Resolve(s.link.Query); err == nil {
		s.values = values
	}
	p.draft, p.problem, p.stage.cursor = draft{link: s.link, values: s.values}, nil, cursor{}
	p.lastLinks[s.spec.Name] = s.link
	p.writeAddress("replaceState")
	p.render()
}

func (p *page) plot(i int, f figure.Figure) *Node {
	var body, numbers *Node
	if p.showsPlots() {
		body = p.plotArea(i, f)
		var rows *Node
		if p.stage.tableOpen[f.ID] {
			rows = p.pointTable(f)
		}
		numbers = E("details.numbers", Flag("open", rows != nil), E("summary", "Axes and numbers"), axisHelp(f), rows, On("toggle", func(e js.Value) {
			p.stage.tableOpen[f.ID] = e.Get("target").Get("open").Bool()
			p.renderStage()
		}))
	} else {
		body, numbers = p.pointTable(f), axisHelp(f)
	}
	return E("figure", E("h2", f.Title), body,
		E("figcaption", E("p", f.Caption), If(p.explain && p.showsPlots() && !p.stage.tableOpen[f.ID], axisHelp(f)), numbers))
}

func axisHelp(f figure.Figure) *Node {
	line := func(a figure.Axis) *Node { return If(a.Help != "", E("p", E("b", a.Label+": "), a.Help)) }
	return E("div.axis-help", line(f.X), line(f.Y))
}

func (p *page) pointTable(f figure.Figure) *Node {
	const mostRows = 30
	f.Series = slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool { return s.Mark == figure.Spotlight && s.Guide })
	rows, thinned := f.Rows(mostRows)
	t := experiment.Table{Title: f.Title, Columns: []string{"Series", f.X.Label, f.Y.Label, "More"}}
	for _, row := range rows {
		t.Rows = append(t.Rows, []string{row.Series, row.X, row.Y})
	}
	return E("div",
		table(t, func(i int) *Node {
			row := rows[i]
			return E("span", row.Label, If(row.Function != "", E("button.quiet", "Inspect", Click(func() { p.choose(row.Function, "") }))))
		}),
		If(thinned, E("p.note", fmt.Sprintf("Long series are thinned to %d rows. Export gives every point.", mostRows))))
}
