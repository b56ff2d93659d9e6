//go:build js && wasm

package page

import (
	"fmt"
	"math"
	"strconv"
	"syscall/js"

	"simbias/core/bound"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
)

// A tour brings the text of site/tour.html to life.
type tour struct {
	steps []js.Value
	shown int
	// The sliders of the union bound, as powers: of two for |H| and 1/delta, of ten for m.
	hypotheses, examples, confidence float64
}

func (p *page) touring() bool { return p.display.Int("tour") > 0 }

// link is the experiment that a step opens with.
func (t *tour) link(step int) settings.Link {
	link, _ := settings.ParseLink(t.steps[step-1].Get("dataset").Get("link").String())
	return link
}

func (p *page) prepareTour() {
	root := ByID("tour")
	p.tour = tour{steps: All(root, ".step"), hypotheses: 128, examples: 2, confidence: 10}
	for _, element := range All(Document, ".tex") {
		tex := element.Get("textContent").String()
		element.Set("textContent", "")
		Append(element, typeset(tex, element.Get("tagName").String() == "DIV"))
	}
	Listen(root, "click", func(e js.Value) {
		if anchor := e.Get("target").Call("closest", `.step a[href^="#"]`); anchor.Truthy() {
			// A link in the text sets the experiment and stays in the tour.
			e.Call("preventDefault")
			link, _ := settings.ParseLink(anchor.Call("getAttribute", "href").String())
			if p.visit(link) {
				ByID("work").Call("scrollIntoView", map[string]any{"block": "nearest"})
			}
		}
		if guess := e.Get("target").Call("closest", ".predict button"); guess.Truthy() {
			question := guess.Call("closest", ".predict")
			for _, option := range All(question, "button") {
				option.Call("setAttribute", "aria-pressed", option.Equal(guess))
			}
			question.Call("querySelector", ".verdict").Set("textContent", pick(guess.Call("hasAttribute", "data-right").Bool(), "Yes.", "Not quite."))
			question.Call("querySelector", ".answer").Set("hidden", false)
		}
	})
}

func (p *page) stepAddress(step int) string {
	link := p.tour.link(step)
	link.Query = link.Query.Set("tour", strconv.Itoa(step))
	return p.address(link, "tour")
}

func (p *page) goToStep(step int) {
	if step >= 1 && step <= protocol.TourSteps {
		Window.Get("location").Set("hash", p.stepAddress(step))
	}
}

func (p *page) renderTour() {
	step := p.display.Int("tour")
	ByID("tour").Set("hidden", step == 0)
	for i, section := range p.tour.steps {
		section.Set("hidden", i+1 != step)
	}
	if step > 0 {
		p.renderTourButtons(step)
		p.renderUnionBound()
	}
	if step != p.tour.shown && step > 0 {
		p.tour.steps[step-1].Call("querySelector", "h2").Call("focus", map[string]any{"preventScroll": true})
		Window.Call("scrollTo", 0, 0)
	}
	p.tour.shown = step
}

func (p *page) renderTourButtons(step int) {
	leave := p.address(p.setup.link, "tour")
	Render("tour-steps", E("ol", Map(p.tour.steps, func(i int, section js.Value) *Node {
		title := section.Call("querySelector", "h2").Get("textContent").String()
		return E("li", E("a", A("href", p.stepAddress(i+1)), A("title", title), A("aria-label", fmt.Sprintf("Step %d: %s", i+1, title)),
			A("aria-current", pick(i+1 == step, "step", "false")), strconv.Itoa(i+1)))
	})), E("a.button.quiet", A("href", leave), A("aria-label", "Leave the tour"), A("title", "Leave the tour"), "✕"))

	last := step == protocol.TourSteps
	Render("tour-buttons",
		If(step > 1, E("a.button", A("href", p.stepAddress(max(1, step-1))), "← Back")),
		E("a.button.primary", A("id", "tour-next"), A("href", pick(last, leave, p.stepAddress(min(step+1, protocol.TourSteps)))), pick(last, "Explore on your own", "Next →")),
	)
}

func (p *page) renderUnionBound() {
	t := &p.tour
	slider := func(label *Node, help string, value *float64, least, most, step float64) *Node {
		return E("label.field", A("title", help), label, E("input", A("type", "range"), A("min", least), A("max", most), A("step", step),
			Value(fmt.Sprint(*value)), On("input", func(e js.Value) {
				*value = e.Get("target").Get("valueAsNumber").Float()
				p.renderUnionBound()
			})))
	}
	m := int(math.Round(math.Pow(10, t.examples)))
	e := bound.FiniteClass(t.hypotheses*math.Ln2, m, math.Exp2(-t.confidence))
	Render("union-bound",
		slider(typeset(fmt.Sprintf(`|H| = 2^{%.0f} \text{ hypotheses}`, t.hypotheses), false), "How many functions the learner may choose from", &t.hypotheses, 0, 1024, 8),
		slider(typeset(fmt.Sprintf(`m = %s \text{ examples}`, numeral.Whole(uint64(m))), false), "The size of the training set", &t.examples, 1, 5, 0.1),
		slider(typeset(fmt.Sprintf(`δ = 2^{-%.0f}`, t.confidence), false), "The chance that the guarantee fails", &t.confidence, 1, 30, 1),
		E("p", A("aria-live", "polite"), "The error is at most ", E("b", numeral.Number(e)), pick(e >= 0.5, ": no better than a coin.", ".")),
	)
}
