//go:build js && wasm

package page

import (
	"cmp"
	"errors"
	"time"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// A problem is something that the user asked for and did not get. The run on screen is not affected.
type problem struct {
	key, text string
	inLink    bool
}

func errorKey(err error) string {
	if bad, ok := errors.AsType[*invalid.Error](err); ok {
		return bad.Key
	}
	return ""
}

// refuse shows why settings were not accepted. If each is sound alone they stay
// in the controls, since the next change may be the one that makes them fit.
func (p *page) refuse(s setup, err error, inLink bool) {
	if s.spec != nil && s.values.Has("seed") {
		p.draft = draft{link: s.link, values: s.values}
	}
	p.problem = &problem{key: errorKey(err), text: err.Error(), inLink: inLink}
	p.render()
}

func (p *page) complain(err error) {
	p.problem = &problem{text: err.Error()}
	p.render()
}

func (p *page) dismissProblem() {
	p.problem, p.draft = nil, draft{link: p.setup.link, values: p.setup.values}
	p.writeAddress("replaceState")
	p.render()
}

func (p *page) visitEarlier() {
	if link, err := settings.ParseLink(p.update.Earlier); err == nil {
		p.visit(link)
	}
}

func (p *page) renderAlerts() {
	var refused, failed *Node
	if p.problem != nil {
		refused = E("div.alert.bad", E("p", p.problem.text),
			If(p.problem.key == "data-path", button("Choose a file", "", chooseFiles)),
			button("Dismiss", "Go back to the settings of the run on screen", thenFocusRun(p.dismissProblem)))
	}
	if p.update.State == experiment.Failed {
		failed = E("div.alert.bad", E("p", p.update.Error),
			If(p.update.ErrorKey == "data-path", button("Choose a file", "", chooseFiles)),
			If(p.update.ErrorKey == "" || p.update.ErrorKey == "data-path", button("Try again", "", thenFocusRun(p.runAgain))),
			If(p.update.Earlier != "", button("Back to the last result", "", thenFocusRun(p.visitEarlier))))
	}
	Render("errors", refused, failed, p.canvasAlert())

	notices := Map(p.update.Notices, func(_ int, text string) *Node { return E("p", text) })
	Render("notices",
		p.openedAlert(), p.checkpointAlert(),
		If(len(notices) > 0 && !p.presenting() || p.update.Held, E("div.alert", E("div", notices),
			If(p.update.Held, E("button.primary", "Looks right: run", Click(thenFocusRun(p.toggleRun)))))),
	)
}

// thenFocusRun is for a button that goes away once it is pressed, and would take the keyboard's place with it.
func thenFocusRun(action func()) func() {
	return func() {
		action()
		focus("run")
	}
}

// A toast confirms an action for a moment.
type toast struct{ timer *time.Timer }

func (t *toast) show(text string) {
	Render("toast", E("p", text))
	// As a popover it shows above a dialog. Older browsers lack that, and show it in place.
	_ = port.Try(func() {
		if element := ByID("toast"); element.Get("togglePopover").Truthy() {
			element.Call("togglePopover", false)
			element.Call("togglePopover", true)
		}
	})
	if t.timer != nil {
		t.timer.Stop()
	}
	t.timer = time.AfterFunc(3*time.Second, func() { Render("toast") })
}

func button(label, help string, click func()) *Node {
	return E("button", A("type", "button"), A("title", cmp.Or(help, label)), label, Click(click))
}

// toggle is a button that stays pressed.
func toggle(label, help string, pressed bool, click func()) *Node {
	return E("button.chip", A("type", "button"), A("title", help), A("aria-pressed", pressed), label, Click(click))
}
