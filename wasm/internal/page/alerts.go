//go:build js && wasm

package page

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
	"simbias/wasm/internal/state"
)

// alerts are the messages above the run.
type alerts struct {
	*state.State
	stage *stage
}

func (a alerts) render() {
	run := &a.Run
	file, _ := a.Draft.Values.Find(settings.FileControl)
	choose := func(key string) *Node {
		return If(key != "" && key == file.Name, button("Choose a file", "", chooseFiles))
	}
	var refused, failed, opened *Node
	if a.Problem != nil {
		refused = E("div.alert.bad", E("p", a.Problem.Text), choose(a.Problem.Key),
			button("Dismiss", "Go back to the settings of the run on screen", thenFocusRun(a.Dismiss)))
	}
	if run.State == experiment.Failed {
		back := run.BackToResult()
		failed = E("div.alert.bad", E("p", run.Error), choose(run.ErrorKey),
			If(run.ErrorKey == "" || run.ErrorKey == file.Name, button("Try again", "", thenFocusRun(func() { run.Reset(false) }))),
			If(back != nil, button("Back to the last result", "", thenFocusRun(back))))
	}
	Render("errors", refused, failed, a.stage.canvasAlert())

	if run.Opened != nil {
		text := fmt.Sprintf("These figures come from the file %s, and were not computed here.", invalid.Quote(run.Opened.Name))
		if run.View.Unfinished != nil {
			text += " " + run.View.Unfinished.String()
		}
		opened = E("div.alert", E("p", text))
	}
	paragraph := func(_ int, text string) *Node { return E("p", text) }
	notices := Map(slices.Concat(run.Reading, run.Notices), paragraph)
	renderSheet(a.State)
	if run.Held && run.Forecast != "" {
		notices = append(notices, E("p", run.Forecast))
	}
	Render("notices", opened, checkpointAlert(&a.Checkpoints),
		If(len(run.View.Warnings) > 0, E("div.alert.warning", E("div", Map(run.Warnings(), paragraph)))),
		If(len(notices) > 0 && !a.Look.Presenting() || run.Held, E("div.alert", E("div", notices),
			If(run.Held, E("button.primary", "Looks right: run", Click(thenFocusRun(run.Toggle)))))))
}

func checkpointAlert(c *state.Checkpoints) *Node {
	switch offer := c.Offer(); {
	case c.Broken != "":
		return E("div.alert", E("p", "The browser's storage is full or blocked, so a reload would lose this run. Export can save it to a file. ("+c.Broken+")"),
			button("Dismiss", "", c.Dismiss))
	case offer != nil:
		return E("div.alert", E("p", fmt.Sprintf("An earlier run reached %s draws.", numeral.Whole(offer.Count))),
			E("button.primary", A("id", "resume"), "Resume it", Click(c.Resume)), button("Dismiss", "", c.Dismiss))
	}
	return nil
}

// thenFocusRun is for a button that goes away once it is pressed, and would take the keyboard's place with it.
func thenFocusRun(action func()) func() {
	return func() {
		action()
		Focus("run")
	}
}

var toasts int

// toast confirms an action for a moment.
func toast(text string) {
	Render("toast", E("p", text))
	// As a popover it shows above a dialog. Older browsers lack that, and show it in place.
	_ = port.Try(func() {
		if element := ByID("toast"); element.Get("togglePopover").Truthy() {
			element.Call("togglePopover", false)
			element.Call("togglePopover", true)
		}
	})
	toasts++
	time.AfterFunc(3*time.Second, func() {
		if toasts--; toasts == 0 {
			Render("toast")
		}
	})
}

func button(label, help string, click func()) *Node {
	return E("button", A("type", "button"), A("title", cmp.Or(help, label)), label, Click(click))
}

// toggle is a button that stays pressed.
func toggle(label, help string, pressed bool, click func()) *Node {
	return E("button.chip", A("type", "button"), A("title", help), A("aria-pressed", pressed), label, Click(click))
}
