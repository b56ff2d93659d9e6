//go:build js && wasm

package page

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"simbias/core/experiment"
	"simbias/core/figure"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/gesture"
	"simbias/wasm/internal/state"
)

// A stage is the plots with their tabs.
type stage struct {
	*state.State
	canvas
	// panels are the figures on the canvas, and scenes their layouts once a pointer has needed them.
	panels []figure.Panel
	scenes map[int]figure.Scene
	cursor cursor
	hand   *gesture.Hand
	// touched is when the figures last changed, and settling ends a turn of the wheel.
	touched    time.Time
	settling   *time.Timer
	introduced thumbnail
	// tableOpen holds the IDs of the figures whose tables are unfolded.
	tableOpen map[string]bool
}

func newStage(s *state.State) *stage {
	p := &stage{State: s, tableOpen: map[string]bool{}}
	p.hand = p.newHand()
	for _, event := range []string{"pointerdown", "keydown"} {
		Listen(Document, event, func(Event) { s.Run.Skip() })
	}
	Window.Get("ResizeObserver").New(Callback(func(Element) { p.paintCanvas() })).Call("observe", ByID("plots"))
	return p
}

func (p *stage) showsPlots() bool { return p.Look.Text("view") == "plot" }

// shownFigures returns the one or two figures that the link picks, with the inspected function marked.
func shownFigures(p *state.State) []figure.Figure {
	view := p.Run.View
	picked, err := view.Pick(p.Setup.Values.Text(experiment.FigureKey))
	if err != nil {
		picked, _ = view.Pick("")
	}
	figures := make([]figure.Figure, len(picked))
	for i, index := range picked {
		f := p.Pictures.Figure(index)
		for _, place := range p.Inspector.Shown.Places {
			if place.Figure == f.ID {
				f.Series = append(slices.Clip(f.Series), figure.Series{Mark: figure.Spotlight, Guide: true, Points: []figure.Point{place.Point}})
			}
		}
		if exhibit, ok := p.Tour.Exhibit(); ok {
			f = exhibit.Apply(f)
		}
		figures[i] = f
	}
	return figures
}

func (p *stage) render() {
	shown := shownFigures(p.State)
	p.touched = time.Now()
	ByID("stage").Set("hidden", len(shown) == 0)
	p.renderTabs(shown)
	Render("plots", Map(shown, p.plot)...)
	p.paintCanvas()
	if c := p.cursor; c.active {
		p.moveCursor(c.panel, p.scene(c.panel).Nearest(c.spot.At, reach)) // the points may have moved under it
	}
}

func (p *stage) renderTabs(shown []figure.Figure) {
	all := p.Run.View.Figures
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
	Render("tabs", E("div.tab-list", Flag("data-pictures", opensOnPicture(p.Run.View)), tabs),
		If(len(all) > 1, toggle("Two plots", "Show two figures side by side", len(ids) == 2, func() {
			if len(ids) == 2 {
				p.showFigures(ids[0])
				return
			}
			at := slices.IndexFunc(all, func(f figure.Figure) bool { return f.ID == ids[0] })
			p.showFigures(ids[0], all[(at+1)%len(all)].ID)
		})),
		toggle("Table", "Show the numbers in place of the plot", !p.showsPlots(), func() {
			p.SetLocal("view", pick(p.showsPlots(), "table", "plot"))
		}),
	)
}

func (p *stage) showFigures(ids ...string) { p.SetLocal(experiment.FigureKey, strings.Join(ids, ",")) }

func (p *stage) plot(i int, f figure.Figure) *Node {
	var body, numbers *Node
	if p.showsPlots() {
		body = pick(f.Picture != nil, p.pictureArea, p.plotArea)(i, f)
		var rows *Node
		if p.tableOpen[f.ID] {
			rows = p.pointTable(f)
		}
		numbers = E("details.numbers", Flag("open", rows != nil), E("summary", pick(f.Picture != nil, "The numbers", "Axes and numbers")), axisHelp(f), rows, On("toggle", func(e Event) {
			p.tableOpen[f.ID] = e.Target().Get("open").Bool()
			p.render()
		}))
	} else {
		body, numbers = p.pointTable(f), axisHelp(f)
	}
	return E("figure", Flag("data-picture", f.Picture != nil), E("div.figure-head", E("h2", marked(f.Title)), p.tools(f)), body,
		E("figcaption", E("p", marked(f.Caption)), plotTerms(f), If(hasClass("explaining") && p.showsPlots() && !p.tableOpen[f.ID], axisHelp(f)), numbers))
}

func axisHelp(f figure.Figure) *Node {
	line := func(a figure.Axis) *Node { return If(a.Help != "", E("p", E("b", a.Label+": "), a.Help)) }
	return E("div.axis-help", line(f.X), line(f.Y))
}

func (p *stage) pointTable(f figure.Figure) *Node {
	mostRows := pick(p.Run.View.Runs != nil, experiment.MaxVaried, pick(f.Picture != nil, 100, 30))
	f.Series = slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool { return s.Mark == figure.Spotlight && s.Guide })
	rows, thinned := f.Rows(mostRows)
	t := experiment.Table{Title: f.Title, Columns: []string{"Series", f.X.Label, f.Y.Label, "More"}}
	for _, row := range rows {
		t.Rows = append(t.Rows, []string{row.Series, row.X, row.Y})
	}
	return E("div",
		table(t, func(i int) *Node {
			row := rows[i]
			return E("span", row.Label, If(row.Function != "", E("button.quiet", "Inspect", Click(func() { p.Inspector.Choose(row.Function) }))),
				If(row.Link != "", E("button.quiet", "Open this run", Click(func() { p.OpenPoint(row.Link) }))))
		}),
		If(thinned, E("p.note", fmt.Sprintf("Long series are thinned to %d rows. Export gives every point.", mostRows))))
}
