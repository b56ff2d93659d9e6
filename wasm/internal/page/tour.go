//go:build js && wasm

package page

import (
	"fmt"
	"math"
	"strconv"

	"simbias/core/bound"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// A tour brings the text of site/tour.html to life.
type tour struct {
	*state.State
	steps []Element
	shown int
	// The sliders of the union bound, as powers: of two for |H| and 1/delta, of ten for m.
	hypotheses, examples, confidence float64
}

func newTour(s *state.State) *tour {
	root := ByID("tour")
	p := &tour{State: s, steps: All(root, ".step"), hypotheses: 128, examples: 2, confidence: 10}
	for _, step := range p.steps {
		link, _ := settings.ParseLink(step.Get("dataset").Get("link").String())
		s.Tour = append(s.Tour, link)
	}
	for _, element := range All(Document, ".tex") {
		tex := element.Get("textContent").String()
		element.Set("textContent", "")
		Append(element, typeset(tex, element.Get("tagName").String() == "DIV"))
	}
	Listen(root, "click", func(e Event) {
		if anchor := e.Target().Call("closest", `.step a[href^="#"]`); anchor.Truthy() {
			// A link in the text sets the experiment and stays in the tour.
			e.Prevent()
			link, _ := settings.ParseLink(anchor.Call("getAttribute", "href").String())
			if p.Visit(link) {
				ByID("work").Call("scrollIntoView", map[string]any{"block": "nearest"})
			}
		}
		if guess := e.Target().Call("closest", ".predict button"); guess.Truthy() {
			question := guess.Call("closest", ".predict")
			for _, option := range All(question, "button") {
				option.Call("setAttribute", "aria-pressed", option.Equal(guess))
			}
			question.Call("querySelector", ".verdict").Set("textContent", pick(guess.Call("hasAttribute", "data-right").Bool(), "Yes.", "Not quite."))
			question.Call("querySelector", ".answer").Set("hidden", false)
		}
	})
	return p
}

func stepAddress(s *state.State, step int) string {
	return s.Look.Address(s.Tour[step-1].With("tour", strconv.Itoa(step)), "tour")
}

func goToStep(p *state.State, step int) {
	if step >= 1 && step <= protocol.TourSteps {
		Window.Get("location").Set("hash", stepAddress(p, step))
	}
}

func (p *tour) render() {
	step := p.Look.Int("tour")
	ByID("tour").Set("hidden", step == 0)
	for i, section := range p.steps {
		section.Set("hidden", i+1 != step)
	}
	if step > 0 {
		p.renderTourButtons(step)
		p.renderUnionBound()
	}
	if step != p.shown && step > 0 {
		p.steps[step-1].Call("querySelector", "h2").Call("focus", map[string]any{"preventScroll": true})
		Window.Call("scrollTo", 0, 0)
	}
	p.shown = step
}

func (p *tour) renderTourButtons(step int) {
	leave := p.Look.Address(p.Setup.Link, "tour")
	Render("tour-steps", E("ol", Map(p.steps, func(i int, section Element) *Node {
		title := section.Call("querySelector", "h2").Get("textContent").String()
		return E("li", E("a", A("href", stepAddress(p.State, i+1)), A("title", title), A("aria-label", fmt.Sprintf("Step %d: %s", i+1, title)),
			A("aria-current", pick(i+1 == step, "step", "false")), strconv.Itoa(i+1)))
	})), E("a.button.quiet", A("href", leave), A("aria-label", "Leave the tour"), A("title", "Leave the tour"), "✕"))

	last := step == protocol.TourSteps
	Render("tour-buttons",
		If(step > 1, E("a.button", A("href", stepAddress(p.State, max(1, step-1))), "← Back")),
		E("a.button.primary", A("id", "tour-next"), A("href", pick(last, leave, stepAddress(p.State, min(step+1, protocol.TourSteps)))), pick(last, "Explore on your own", "Next →")),
	)
}

func (p *tour) renderUnionBound() {
	slider := func(label *Node, help string, value *float64, least, most, step float64) *Node {
		return E("label.field", A("title", help), label, E("input", A("type", "range"), A("min", least), A("max", most), A("step", step),
			Value(fmt.Sprint(*value)), On("input", func(e Event) {
				*value = e.Target().Get("valueAsNumber").Float()
				p.renderUnionBound()
			})))
	}
	m := int(math.Round(math.Pow(10, p.examples)))
	e := bound.FiniteClass(p.hypotheses*math.Ln2, m, math.Exp2(-p.confidence))
	Render("union-bound",
		slider(typeset(fmt.Sprintf(`|H| = 2^{%.0f} \text{ hypotheses}`, p.hypotheses), false), "How many functions the learner may choose from", &p.hypotheses, 0, 1024, 8),
		slider(typeset(fmt.Sprintf(`m = %s \text{ examples}`, numeral.Whole(uint64(m))), false), "The size of the training set", &p.examples, 1, 5, 0.1),
		slider(typeset(fmt.Sprintf(`δ = 2^{-%.0f}`, p.confidence), false), "The chance that the guarantee fails", &p.confidence, 1, 30, 1),
		E("p", A("aria-live", "polite"), "The error is at most ", E("b", numeral.Number(e)), pick(e >= 0.5, ": no better than a coin.", ".")),
	)
}
