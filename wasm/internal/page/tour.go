//go:build js && wasm

package page

import (
	"fmt"
	"slices"

	"simbias/core/experiment"
	"simbias/core/tour"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// A guide shows the stop of the tour, with the asides of site/tour.html.
type guide struct {
	*state.State
	controls controls
	shown    *tour.Step
	// guess is the option that the user picked in the step on show, or -1.
	guess int
}

func newGuide(s *state.State, c controls) *guide {
	for _, element := range All(Document, ".tex") {
		tex := element.Get("textContent").String()
		element.Set("textContent", "")
		Append(element, typeset(tex, element.Get("tagName").String() == "DIV"))
	}
	(&unionBound{128, 2, 10}).render()
	return &guide{State: s, controls: c}
}

func goTo(address string) { Window.Get("location").Set("hash", address) }

// press is a clicker's key: 1 for forward and -1 for back. Outside the tour, forward enters it.
func press(s *state.State, presses int) {
	next, _ := s.Tour.Entrance()
	ok := presses > 0
	if s.Look.Touring() {
		next, ok = s.Look.Stop().After(presses)
	}
	if ok {
		goTo(s.Tour.Address(next))
	}
}

func (g *guide) render() {
	if ByID("tour").Set("hidden", !g.Look.Touring()); !g.Look.Touring() {
		g.shown = nil
		Render("tour-controls")
		return
	}
	stop := g.Look.Stop()
	if stop.Step != g.shown || stop.Beat < tour.Answer {
		g.guess = -1
	}
	for _, aside := range All(ByID("tour"), ".aside") {
		aside.Set("hidden", aside.Get("dataset").Get("step").String() != stop.Name || stop.Short || stop.Beat == tour.Question || stop.Beat == tour.Answer)
	}
	Render("step", E("h2", A("id", "step-title"), A("tabindex", -1), stop.Title), g.body(stop))
	g.renderBar(stop)
	g.renderControls()
	g.renderButtons(stop)
	if stop.Step != g.shown {
		Focus("step-title")
		ByID("tour-text").Set("scrollTop", 0)
		Window.Call("scrollTo", 0, 0)
	}
	g.shown = stop.Step
}

func (g *guide) body(stop tour.Stop) *Node {
	text := E("p", markedIn(stop.Text(), true))
	if stop.Beat != tour.Question && stop.Beat != tour.Answer {
		return E("div", A("id", fmt.Sprint("beat-", stop.Beat)), text)
	}
	answered := stop.Beat == tour.Answer
	options := Map(stop.Options, func(i int, option string) *Node {
		class, sign := "", ""
		if answered && i == stop.Right {
			class, sign = ".right", "✓ "
		} else if answered && i == g.guess {
			class, sign = ".wrong", "✗ "
		}
		return E("button.option"+class, A("type", "button"), A("aria-pressed", answered && i == g.guess), sign+option, Click(func() {
			if g.guess = i; answered {
				g.render()
			} else {
				press(g.State, 1)
			}
		}))
	})
	verdict := pick(g.guess == stop.Right, "Yes.", pick(g.guess < 0, "", "Not quite. ")+"The answer is: "+stop.Options[stop.Right]+".")
	return E("div.predict", A("id", "beat-question"), text, E("div.options", options), If(answered, E("p.verdict", verdict)))
}

func (g *guide) renderBar(stop tour.Stop) {
	firsts := slices.DeleteFunc(tour.Stops(stop.Short), func(s tour.Stop) bool { return s.Beat != tour.Claim })
	at := slices.IndexFunc(firsts, func(s tour.Stop) bool { return s.Step == stop.Step })
	Render("tour-steps",
		E("span.note", fmt.Sprintf("%d of %d", at+1, len(firsts))),
		E("ol", Map(firsts, func(i int, first tour.Stop) *Node {
			return E("li", E(pick(i < at, "a.past", "a"), A("href", g.Tour.Address(first)), A("title", first.Title), A("aria-label", fmt.Sprintf("Step %d: %s", i+1, first.Title)),
				A("aria-current", pick(i == at, "step", "false"))))
		})),
		E("a.button.quiet", A("id", "leave-tour"), A("href", g.Look.Address(g.Setup.Link, "tour")), A("title", "Leave the tour, and see this experiment with all its settings"), "Full experiment"),
		If(g.Look.Presenting(), E("button.quiet", A("id", "end-show"), A("title", "End the show (Escape)"), A("aria-label", "End show"), "✕", Click(func() { togglePresenting(g.State) }))))
}

func (g *guide) renderControls() {
	exhibit, ok := g.Tour.Exhibit()
	var nodes []*Node
	for _, control := range exhibit.Controls {
		if ok {
			k := g.Draft.Values.Key(control.From)
			k.Label, k.Help, k.Plain = control.To, "", true
			nodes = append(nodes, g.controls.field(k))
		}
	}
	if ok && exhibit.Images > 0 {
		pictures := append(slices.Clip(g.Run.View.Galleries), experiment.Gallery{})[0].Pictures
		nodes = append(nodes, E("div.examples", Map(pictures[:min(len(pictures), exhibit.Images)], func(_ int, p experiment.Picture) *Node {
			return If(p.Width > 0, E("img", A("src", bitmapURL(p)), A("alt", "One of the images")))
		})))
	}
	Render("tour-controls", nodes...)
}

func (g *guide) renderButtons(stop tour.Stop) {
	back, hasBack := stop.After(-1)
	next, hasNext := stop.After(1)
	label, address := "Explore on your own", g.Look.Address(g.Setup.Link, "tour")
	if hasNext {
		label, address = []string{"Next →", "A question →", "Show the answer →", "See it →"}[next.Beat], g.Tour.Address(next)
	}
	var first *Node
	switch {
	case hasBack:
		first = E("a.button", A("id", "tour-back"), A("href", g.Tour.Address(back)), "← Back")
	case stop.Short:
		first = E("a.button", A("href", g.Tour.Address(tour.Stops(false)[0])), "Whole tour")
	default:
		first = E("a.button", A("href", g.Tour.Address(tour.Stops(true)[0])), "3-minute tour")
	}
	Render("tour-buttons", first,
		If(g.Tour.Strayed(), E("a.button", A("id", "tour-figure"), A("href", g.Tour.Address(stop)), A("title", "Go back to the figure that this step speaks of"), "↩ Restore")),
		E("a.button.primary", A("id", "tour-next"), A("href", address), label))
}
