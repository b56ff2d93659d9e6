//go:build js && wasm

package page

import (
	"fmt"
	"math"

	"simbias/core/bound"
	"simbias/core/numeral"
	. "simbias/wasm/internal/dom"
)

// A unionBound is the sliders of an aside in the tour, as powers: of two for |H| and 1/delta, of ten for m.
type unionBound struct{ hypotheses, examples, confidence float64 }

func (p *unionBound) render() {
	slider := func(label *Node, help string, value *float64, least, most, step float64) *Node {
		return E("label.field", A("title", help), label, E("input", A("type", "range"), A("min", least), A("max", most), A("step", step),
			Value(fmt.Sprint(*value)), On("input", func(e Event) {
				*value = e.Target().Get("valueAsNumber").Float()
				p.render()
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
