//go:build js && wasm

package page

import (
	"fmt"
	"strconv"
	"strings"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/numeral"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
)

func (p *page) toggleRun() {
	switch {
	case p.opened != nil:
		p.visit(p.setup.link)
	case p.update.State == experiment.Running:
		p.tell(protocol.Request{Op: protocol.Pause})
	case p.update.State == experiment.Paused:
		p.clearLinkProblem()
		p.tell(protocol.Request{Op: protocol.Start})
	default:
		p.runAgain()
	}
}

func (p *page) clearLinkProblem() {
	if p.problem != nil && p.problem.inLink {
		p.dismissProblem()
	}
}

func (p *page) runAgain() { p.reset(false) }

func (p *page) reset(paused bool) {
	p.clearLinkProblem()
	p.inspector.close()
	p.opened, p.update.View = nil, p.setup.blank.View()
	p.open(protocol.Reset, paused)
	p.render()
}

const justDrawn = "The network just drawn"

func (p *page) drawOne() {
	p.clearLinkProblem()
	wait := p.backend.send(protocol.Request{Op: protocol.Step}, js.Undefined())
	epoch := p.epoch
	go func() {
		switch reply, _, err := wait(); {
		case epoch != p.epoch:
		case err != nil:
			p.complain(err)
		case reply.Text == "":
			p.drawOneMore()
		default:
			p.choose(reply.Text, justDrawn)
		}
	}()
}

// drawOneMore makes room for another draw in a run that has made them all.
func (p *page) drawOneMore() {
	link := p.setup.link
	link.Query = link.Query.Set("draws", strconv.FormatUint(p.setup.values.Uint64("draws")+1, 10))
	s, err := prepare(link)
	if err != nil {
		p.complain(err)
		return
	}
	p.adopt(s, true)
	p.writeAddress("replaceState")
	p.drawOne()
}

func (p *page) renderRunBar() {
	u := p.update
	label := map[experiment.State]string{experiment.Running: "Pause", experiment.Paused: "Run"}[u.State]
	if label == "" {
		label = "Run again"
	}
	_, steps := p.setup.blank.(experiment.Stepper)
	steps = steps && p.opened == nil
	var more *Node
	if steps && u.State == experiment.Done && p.setup.values.Has("draws") {
		more = button("10× more", "Go on to ten times the draws", func() {
			p.change("draws", strconv.FormatFloat(10*p.setup.values.Float("draws"), 'f', -1, 64))
		})
	}
	Render("transport",
		E("button.primary", A("id", "run"), A("title", "Run or pause (space)"), label, Click(p.toggleRun)),
		E("button", A("id", "reset"), A("title", "Stop the run and clear its results"), Click(func() { p.reset(true) }),
			pick(u.State == experiment.Running && !steps, "Cancel", "Reset")),
		If(steps, E("button", A("id", "draw-one"), A("title", "Pause, draw one random network and show its function"), "Draw one", Click(p.drawOne))),
		more,
		p.pinButton(),
		// The inspector is off the screen on a phone.
		If(p.inspector.title == justDrawn && p.inspector.chosen != "",
			E("div.just-drawn", A("title", justDrawn), truthTable(experiment.Picture{Function: p.inspector.chosen}))),
		E("div.progress",
			E("progress", A("aria-label", "Progress of the run"), A("value", fmt.Sprintf("%.3f", pick(u.State == experiment.Done, 1, u.View.Progress)))),
			E("p", p.statusLine())),
	)
	Render("stats", Map(u.View.Stats, stat)...)
	Render("spoken", E("p", map[experiment.State]string{experiment.Paused: "Paused.", experiment.Done: "The run is done."}[u.State]))
}

func stat(_ int, s experiment.Stat) *Node {
	return E("div", A("title", s.Help), E("dt", s.Label), E("dd", s.Value), If(s.Help != "", E("dd.help", s.Help)))
}

func (p *page) statusLine() string {
	u := p.update
	var parts []string
	switch {
	case p.opened != nil:
		return "From a file"
	case u.State == experiment.Paused:
		return "Paused"
	case u.State == experiment.Failed:
		return "Stopped"
	case u.State == experiment.Done:
		return fmt.Sprintf("Done in %s s", numeral.Digits(max(u.Elapsed.Seconds(), 0.01), 2))
	case u.Rate > 0:
		parts = append(parts, fmt.Sprintf("%s %s a second", numeral.Number(u.Rate), u.View.Unit))
	case u.View.Status != "":
		parts = append(parts, u.View.Status)
	}
	if u.Left > 0 {
		parts = append(parts, "about "+experiment.Roughly(u.Left)+" left")
	}
	return strings.Join(parts, " · ")
}
