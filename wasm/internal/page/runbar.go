//go:build js && wasm

package page

import (
	"cmp"
	"fmt"
	"strconv"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// A runBar is the run's buttons, progress and headline numbers.
type runBar struct{ *state.State }

func (b runBar) render() {
	run, values := &b.Run, b.Setup.Values
	label := map[experiment.State]string{experiment.Running: "Pause", experiment.Paused: "Run"}[run.State]
	work, amount := values.Find(settings.WorkControl)
	grid := b.Setup.Grid() != nil
	steps := state.Can[experiment.Stepper](b.Setup) && run.Opened == nil
	stats, actions := run.View.Stats, run.View.Actions
	if exhibit, ok := b.Tour.Exhibit(); ok {
		stats, actions = exhibit.Keep(stats, actions)
	}
	Render("transport",
		E("button.primary", A("id", "run"), A("title", pick(label == "", "Clear the results and start from nothing", "Run or pause (space)")), cmp.Or(label, "Run again"), Click(pick(label == "", run.Again, run.Toggle))),
		// A picture is redrawn at every change, so clearing it would only leave a blank.
		If(!opensOnPicture(run.View), E("button", A("id", "reset"), A("title", pick(grid && run.State == experiment.Running, "Stop, and keep the points that are done", "Stop the run and clear its results")), Click(run.Cancel),
			pick(run.State == experiment.Running && !steps, "Cancel", "Reset"))),
		If(steps, E("button", A("id", "draw-one"), A("title", "Pause, draw one random network and show its function"), "Draw one", Click(run.DrawOne))),
		If(amount != "" && work.Matters(values) && b.Setup.Varied(work.Name) == nil && run.State == experiment.Done && run.Opened == nil, button("10× more", "Go on to ten times the "+cmp.Or(run.View.Unit, "work"), func() {
			b.Change(work.Name, strconv.FormatFloat(10*values.Float(work.Name), 'f', -1, 64))
		})),
		If(state.Can[experiment.Pinner](b.Setup) && run.State != experiment.Failed && run.Opened == nil && !b.Look.Embedded(),
			E("button", A("id", "pin"), A("title", "Keep this run in the plot, to compare others with it"), "Pin", Click(func() {
				run.Pin(func() { toast("Pinned. Now change a setting or pick a preset.") })
			}))),
		E("div.actions", Map(actions, func(_ int, a experiment.Action) *Node {
			return If(a.Experiment == "", E("button.accent", A("type", "button"), A("title", a.Help), a.Label, Click(func() { b.Visit(b.Setup.Link.WithAll(a.Query)) })))
		})),
		// The inspector is off the screen on a phone.
		If(b.Inspector.JustDrawn() != "",
			E("div.just-drawn", A("title", "The network just drawn"), truthTable(experiment.Picture{Function: b.Inspector.Chosen}))),
		E("div.progress",
			E("progress", A("aria-label", "Progress of the run"), A("value", fmt.Sprintf("%.3f", pick(run.State == experiment.Done, 1, run.View.Progress)))),
			E("p", A("title", run.Status()), run.Status())),
	)
	Render("stats", Map(stats, stat)...)
	Render("spoken", E("p", map[experiment.State]string{experiment.Paused: "Paused.", experiment.Done: "The run is done."}[run.State]))
}

func opensOnPicture(v experiment.View) bool { return len(v.Figures) > 0 && v.Figures[0].Picture != nil }

func stat(_ int, s experiment.Stat) *Node {
	return E("div", A("title", s.Help), E("dt", marked(s.Label)), E("dd", s.Value), If(s.Help != "", E("dd.help", s.Help)))
}
