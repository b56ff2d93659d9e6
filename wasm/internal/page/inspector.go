//go:build js && wasm

package page

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"simbias/core/experiment"
	"simbias/internal/protocol"
	. "simbias/wasm/internal/dom"
)

// An inspector shows one Boolean function: the one under the pointer, or else the one last chosen.
type inspector struct {
	previewed, chosen string
	title             string
	// wantsTarget says that the target has changed, and should be chosen once the run answers.
	wantsTarget bool

	shown  experiment.Inspection
	asking bool
	stale  bool
	asked  time.Time
}

func (i *inspector) function() string { return cmp.Or(i.previewed, i.chosen) }

func (i *inspector) close() { i.previewed, i.chosen, i.shown = "", "", experiment.Inspection{} }

func (p *page) preview(function string) {
	if function != p.inspector.previewed {
		p.inspector.previewed = function
		p.inspect()
	}
}

func (p *page) choose(function, title string) {
	if title != "" || function != p.inspector.chosen {
		p.inspector.chosen, p.inspector.title = function, title
	}
	p.renderRunBar()
	p.inspect()
}

// refreshInspection keeps the function's count and place up to date as the run moves.
func (p *page) refreshInspection(now bool) {
	i := &p.inspector
	if _, ok := p.setup.blank.(experiment.Inspector); ok && i.wantsTarget {
		i.wantsTarget = false
		if bits, given := targetBits(p.setup.values); given {
			p.choose(bits, "Your function")
		}
	}
	if i.function() != "" && (now || time.Since(i.asked) > time.Second) {
		p.inspect()
	}
}

// inspect asks about the current function, one question at a time however fast the pointer moves.
func (p *page) inspect() {
	i := &p.inspector
	if i.stale = true; i.asking {
		return
	}
	i.asking = true
	go func() {
		defer func() { i.asking = false }()
		for i.stale {
			function := i.function()
			i.stale, i.asked = false, time.Now()
			inspection := experiment.Inspection{Function: function}
			if function != "" && p.opened == nil {
				// A run that has been replaced cannot answer, and the picture alone is still true.
				if reply, _, err := p.backend.call(protocol.Request{Op: protocol.Inspect, Function: function}, js.Undefined()); err == nil {
					inspection = reply.Inspection
				}
			}
			if function == i.function() {
				i.shown = inspection
				p.renderSide()
				p.renderStage()
			}
		}
	}()
}

func (p *page) inspectorCard() *Node {
	i := &p.inspector
	shown := i.shown
	if shown.Function == "" {
		_, inspectable := p.setup.blank.(experiment.Inspector)
		return If(inspectable && p.opened == nil, E("p.note", "Point at a function, here or in the plot, to inspect it."))
	}
	title := "This function"
	if shown.Function == i.chosen {
		title = cmp.Or(i.title, title)
	}
	pictured := slices.ContainsFunc(p.update.View.Galleries, func(g experiment.Gallery) bool {
		return len(g.Pictures) == 1 && g.Pictures[0].Function == shown.Function
	})
	return E("section.card",
		E("div.heading-row", E("h2", title), E("button.quiet", A("aria-label", "Close the inspector"), "✕", Click(func() {
			i.close()
			p.renderRun()
		}))),
		If(!pictured, truthTable(experiment.Picture{Function: shown.Function})),
		E("dl.facts", Map(shown.Stats, stat)),
		If(shown.Formula != "", code("Minimised formula", shown.Formula)),
		If(len(shown.Phrases) > 0, code("LZ phrases", strings.Join(shown.Phrases, " · "))),
		If(len(shown.Phrases) == 0, code("Truth table", shown.Function)),
		button("Copy the bits", "Copy the truth table, to paste as a function elsewhere", func() { p.copy(shown.Function, "Truth table copied.") }),
	)
}

func code(title, text string) *Node {
	return E("div", E("h3", title), E("code.scroller", A("tabindex", 0), text))
}
