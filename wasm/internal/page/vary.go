//go:build js && wasm

package page

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// varyButtons stand beside a field's label, and start or stop varying it.
func (f field) varyButtons() []*Node {
	if f.s.Look.Embedded() {
		return nil
	}
	return Map(f.s.Draft.Variables(f.Key), func(_ int, k settings.Key) *Node {
		return E("button.vary", A("type", "button"), A("id", "vary-"+k.Name), A("aria-pressed", f.s.Draft.Varied(k.Name) != nil),
			A("aria-label", "Vary "+pick(k.Name == f.Name, k.Label, k.Name)), A("title", "Run over several values, and plot the results against them"),
			pick(k.Name == f.Name, "vary", "vary "+k.Name), Click(func() {
				if grid := f.s.Draft.Grid(); len(grid) == 2 && grid.Index(k.Name) < 0 {
					toast("Two settings can vary at a time, so this one takes the place of " + grid[1].Key + ".")
				}
				if f.s.Vary(k); ByID("vary-" + k.Name).Truthy() { // its field may have moved
					Focus("vary-" + k.Name)
				}
			}))
	})
}

// varied reports whether the key, or a part of it, is.
func (f field) varied() bool {
	return slices.ContainsFunc(f.s.Draft.Variables(f.Key), func(k settings.Key) bool { return f.s.Draft.Varied(k.Name) != nil })
}

// varyEditors edit the values of whatever is varied at a field.
func (f field) varyEditors() []*Node {
	return Map(f.s.Draft.Variables(f.Key), func(_ int, k settings.Key) *Node {
		values := f.s.Draft.Varied(k.Name)
		if values == nil {
			return nil
		}
		text, complaint := strings.Join(values, "; "), ""
		if p := f.s.Problem; p != nil && p.Typed.Key == experiment.VaryKey+":"+k.Name {
			text, complaint = p.Typed.Value, p.Text
		}
		list := E("label", pick(k.Name == f.Name, "Values", k.Label), E("input", A("type", "text"), A("id", "values-"+k.Name), A("autocomplete", "off"),
			A("spellcheck", false), A("aria-invalid", complaint != ""), Value(text), Change(func(list string) { f.s.SetVaried(k.Name, list) })))
		if k.Kind == settings.Choice {
			list = choiceEditor(f.s, k, values)
		}
		grid := f.s.Draft.Grid()
		return E("div.varying", A("role", "group"), A("aria-label", "The values of "+k.Label), list, spanEditor(f.s, k, values),
			If(grid.Index(k.Name) == 1, plotChoice(f.s)), If(complaint != "", E("p.complaint", complaint)))
	})
}

func choiceEditor(s *state.State, k settings.Key, chosen []string) *Node {
	return E("div.chips", Map(k.Choices, func(_ int, choice string) *Node {
		return toggle(choice, k.Help, slices.Contains(chosen, choice), func() {
			next := slices.DeleteFunc(slices.Clone(k.Choices), func(c string) bool { return slices.Contains(chosen, c) == (c == choice) })
			s.SetVaried(k.Name, strings.Join(next, ";"))
		})
	}))
}

// spanEditor makes the values anew from their ends, their number and their spacing.
func spanEditor(s *state.State, k settings.Key, values []string) *Node {
	span, ok := state.SpanOf(values)
	if !ok || k.Kind != settings.Count && k.Kind != settings.Real {
		return nil
	}
	box := func(label string, x float64, set func(*state.Span, float64)) *Node {
		return E("label", label, E("input", A("type", "text"), A("inputmode", "decimal"), A("id", strings.ToLower(label)+"-"+k.Name),
			Value(strconv.FormatFloat(x, 'g', 7, 64)), Change(func(text string) {
				typed, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
				next := span
				set(&next, pick(err == nil, typed, math.NaN()))
				s.SetSpan(k, next)
			})))
	}
	return E("div.span",
		box("From", span.From, func(next *state.Span, x float64) { next.From, next.Log = x, next.Log && x > 0 }),
		box("To", span.To, func(next *state.Span, x float64) { next.To = x }),
		box("Steps", float64(span.Steps), func(next *state.Span, x float64) { next.Steps = int(pick(x >= 1 && x < 1e6, x, 0)) }),
		toggle("log", "Space the values by a factor, not by a step", span.Log, func() {
			next := span
			next.Log = !span.Log
			s.SetSpan(k, next)
		}))
}

func plotChoice(s *state.State) *Node {
	figures := s.Setup.Blank.View().Figures
	heat := len(figures) > 0 && figures[0].Heat != nil
	return E("div.chips",
		toggle("Lines", "A line for each value of the second key, or the mean over seeds", !heat, func() { s.Change(experiment.PlotKey, "lines") }),
		toggle("Heat map", "A coloured cell for each run", heat, func() { s.Change(experiment.PlotKey, "heat") }))
}
