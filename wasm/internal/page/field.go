//go:build js && wasm

package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// A field is one key as its control sees it.
type field struct {
	settings.Key
	s                   *state.State
	id, text, complaint string
}

func (f field) set(value string) { f.s.Change(f.Name, value) }

// input is an element whose value is the key's.
func (f field) input(tag string, parts ...any) *Node {
	return E(tag, append(parts, A("id", f.id), A("name", f.Name), A("aria-describedby", f.id+"-help"), A("aria-invalid", f.complaint != ""), Value(f.text), Change(f.set))...)
}

func (f field) box() *Node {
	exact := f.text
	if f.Kind == settings.Real && f.complaint == "" {
		f.text = state.Rounded(exact)
	}
	// A long number shows all its digits only while it is edited.
	swap := func(event, from, to string) Handler {
		return On(event, func(e Event) {
			if from != to && e.Target().Get("value").String() == from {
				e.Target().Set("value", to)
			}
		})
	}
	return f.input("input", A("type", "text"), A("autocomplete", "off"), A("autocapitalize", "off"), A("spellcheck", false),
		swap("focus", f.text, exact), swap("blur", exact, f.text))
}

// labelled makes the field of a control that holds an input, and grouped of one that holds none.
func (f field) labelled(class string, control *Node) *Node {
	return f.frame(class, E("label", A("for", f.id), markedLabel(f.Label)), control)
}

func (f field) grouped(class string, nodes ...*Node) *Node {
	return f.frame("", E("span.label", A("id", f.id), f.Label), E("div"+class, A("role", "group"), A("aria-labelledby", f.id), nodes))
}

// frame adds what every field has: the run's offers, the help and any complaint.
func (f field) frame(class string, label, control *Node) *Node {
	var offers *Node
	for _, offer := range f.s.Run.View.Offers {
		if offer.Key == f.Name && len(offer.Options) > 0 && !offer.Only {
			offers = E("div.chips", Map(offer.Options, func(_ int, option experiment.Option) *Node {
				return toggle(option.Label, f.Help, option.Chosen, func() { f.set(option.Value) })
			}))
		}
	}
	if f.s.Draft.Varied(f.Name) != nil {
		class, label, control, offers = "", E("span.label", f.Label), nil, nil
	}
	return E("div.field"+class, A("title", f.Help), E("div.label-row", label, f.varyButtons()), control, offers, f.varyEditors(),
		E("p.help", A("id", f.id+"-help"), f.Help), If(f.complaint != "", E("p.complaint", f.complaint)))
}

// choices are those of the key that apply to the run, and the one that it has.
func (f field) choices() []string {
	choices := slices.Clone(f.Choices)
	for _, offer := range f.s.Run.View.Offers {
		if offer.Key == f.Name && offer.Only {
			choices = slices.DeleteFunc(choices, func(choice string) bool {
				return choice != f.text && !slices.ContainsFunc(offer.Options, func(o experiment.Option) bool { return o.Value == choice })
			})
		}
	}
	return choices
}

func choicesControl(f field) *Node {
	chosen := f.s.Draft.Values.Texts(f.Name)
	return f.grouped(".chips", Map(f.Choices, func(_ int, choice string) *Node {
		return toggle(choice, f.Help, slices.Contains(chosen, choice), func() {
			next := slices.DeleteFunc(slices.Clone(f.Choices), func(c string) bool { return slices.Contains(chosen, c) == (c == choice) })
			if len(next) > 0 {
				f.set(strings.Join(next, ","))
			}
		})
	})...)
}

// numberControl offers round values on a slider beside the box, which takes any.
func numberControl(f field) *Node {
	stops, value := f.s.SliderStops(f.Key), f.s.Draft.Values.Float(f.Name)
	if f.Advanced || len(stops) < 3 {
		return f.labelled(".inline", f.box())
	}
	nearest := slices.MinFunc(stops, func(a, b float64) int { return cmp.Compare(math.Abs(a-value), math.Abs(b-value)) })
	stopAt := func(e Event) string {
		return strconv.FormatFloat(stops[e.Target().Get("valueAsNumber").Int()], 'f', -1, 64)
	}
	return f.labelled("", E("div.sliding", E("input", A("type", "range"), A("max", len(stops)-1), Value(strconv.Itoa(slices.Index(stops, nearest))),
		A("aria-label", f.Label+", slider"), A("aria-valuetext", nearest),
		On("input", func(e Event) { ByID(f.id).Set("value", state.Rounded(stopAt(e))) }), On("change", func(e Event) { f.set(stopAt(e)) })), f.box()))
}

func fileControl(f field) *Node {
	return f.grouped(".stack", button("Choose a file", "", chooseFiles), E("p.note", cmp.Or(f.text, "Or drop it anywhere on the page.")))
}

func pinsControl(f field) *Node {
	values := f.s.Draft.Values
	pins := Map(f.Items(values), func(i int, label string) *Node {
		return E("li", E("span", label), E("button.quiet", A("aria-label", "Unpin "+label), "✕", Click(func() {
			f.set(strings.Join(slices.Delete(strings.Split(values.Text(f.Name), ";"), i, i+1), ";"))
			Focus("pin")
		})))
	})
	return f.grouped(".stack", E("ul.pins", pins))
}
