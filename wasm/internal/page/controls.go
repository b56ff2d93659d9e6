//go:build js && wasm

package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
)

// A draft is what the controls show.
type draft struct {
	link   settings.Link
	values settings.Values
	// typed is text in a control that is no value of its key.
	typed settings.Pair
	// changed is the key whose control made the draft.
	changed string
	// newFiles says that the user has chosen files, which may have the names of the last ones.
	newFiles bool
}

// editable returns the draft, unless that is a refused link to another experiment.
func (p *page) editable() draft {
	if p.draft.link.Experiment != p.setup.spec.Name {
		return draft{link: p.setup.link, values: p.setup.values}
	}
	return p.draft
}

func (p *page) change(key, value string) {
	d := p.editable()
	values, err := d.values.With(settings.Query{{Key: key, Value: value}})
	if err != nil {
		p.draft.typed = settings.Pair{Key: key, Value: value}
		p.refuse(setup{}, err, false)
		return
	}
	d.link.Query = d.link.Query.Set(key, values.Text(key)).Without(values.Key(key).Clears...)
	if base, err := p.setup.spec.Resolve(d.link.Query.Without(key)); err == nil && base.Text(key) == values.Text(key) {
		d.link.Query = d.link.Query.Without(key)
	}
	if !p.visit(d.link) {
		p.draft.changed = key
		p.renderControls()
	}
}

func (p *page) choosePreset(preset experiment.Preset) {
	own, _ := settings.ParseQuery(preset.Query)
	link := settings.Link{Experiment: p.setup.spec.Name, Query: settings.Query{{Key: "preset", Value: preset.Name}}}
	// What the user has pinned, chosen and is looking at outlasts a change of preset.
	for _, key := range []string{"pins", "data-path", "figure", "workers"} {
		if value := p.editable().link.Query.Get(key); value != "" && own.Get(key) == "" {
			link.Query = link.Query.Set(key, value)
		}
	}
	if values := p.editable().values; values.Has("label") && slices.Contains(values.Texts("data"), "file") {
		for _, key := range []string{"data", "label", "positive", "ignore", "scale", "decimal"} {
			if value := p.editable().link.Query.Get(key); value != "" {
				link.Query = link.Query.Set(key, value)
			}
		}
	}
	p.visit(link)
}

func (p *page) presetGroups() []*Node {
	var nodes []*Node
	for rest := p.setup.spec.Presets; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].Group == "" {
			size++
		}
		nodes = append(nodes, E("h2", cmp.Or(rest[0].Group, "Start from")), E("div.chips", Map(rest[:size], p.presetChip)))
		rest = rest[size:]
	}
	return nodes
}

func (p *page) presetChip(_ int, preset experiment.Preset) *Node {
	values, err := p.setup.spec.Resolve(settings.Query{{Key: "preset", Value: preset.Name}})
	active := false
	if err == nil {
		differences := values.Differences(p.setup.values)
		if p.setup.values.Text("preset") == preset.Name {
			differences = slices.DeleteFunc(differences, func(key string) bool { return key == "pins" || key == "draws" })
		} else if figure := values.Text("figure"); figure != "" && figure != p.setup.values.Text("figure") {
			differences = append(differences, "figure")
		}
		active = len(differences) == 0
	}
	return toggle(preset.Title, preset.Help, active, func() { p.choosePreset(preset) })
}

func (p *page) renderControls() {
	d := p.editable()
	offered := func(name string) bool { return !p.embedded() || slices.Contains(p.display.Texts("controls"), name) }
	var plain, folded []*Node
	for _, k := range d.values.Keys() {
		if k.Control == settings.NoControl || !offered(k.Name) {
			continue
		}
		var field *Node
		if k.When == nil || k.When(d.values) {
			field = p.field(k, d)
		}
		if k.Advanced && !p.embedded() {
			folded = append(folded, field)
		} else {
			plain = append(plain, field)
		}
	}
	preset, _ := p.setup.spec.Preset(d.values.Text("preset"))
	Render("controls", E("div", A("id", "controls-of-"+p.setup.spec.Name),
		If(len(p.setup.spec.Presets) > 0 && offered("preset"), E("section.presets",
			p.presetGroups(), E("p.help", preset.Help))),
		If(len(plain) > 0, E("section",
			E("h2", "Settings"),
			E("div.fields", plain))),
		If(len(folded) > 0, E("details", E("summary", "More settings"), E("div.fields", folded))),
		E("button.primary.to-plot", "↑ See the plot", Click(func() { ByID("board").Call("scrollIntoView") })),
	))
}

func (p *page) field(k settings.Key, d draft) *Node {
	id, text := "key-"+k.Name, d.values.Text(k.Name)
	if d.typed.Key == k.Name {
		text = d.typed.Value
	}
	complaint := ""
	switch {
	case p.problem != nil && (p.problem.key == k.Name || d.changed == k.Name):
		complaint = p.problem.text
	case p.problem == nil && p.update.ErrorKey == k.Name:
		complaint = p.update.Error
	}
	common := []any{
		A("id", id), A("name", k.Name), A("aria-describedby", id+"-help"), A("aria-invalid", complaint != ""),
		Value(text), Change(func(value string) { p.change(k.Name, value) }),
	}
	textBox := E("input", append(common, A("type", "text"), A("autocomplete", "off"), A("autocapitalize", "off"), A("spellcheck", false))...)

	label := E("label", A("for", id), cmp.Or(k.Label, k.Name))
	groupLabel := E("span.label", A("id", id), cmp.Or(k.Label, k.Name))
	group := func(class string, nodes ...*Node) *Node {
		return E("div"+class, A("role", "group"), A("aria-labelledby", id), nodes)
	}
	control, wide := textBox, true
	switch {
	case k.Control == settings.TargetControl:
		control = E("div.stack", textBox, p.targetTools(d.values, k.Name == d.values.Keys()[0].Name))
	case k.Control == settings.FileControl:
		label, control = groupLabel, group(".stack", fileTools(text)...)
	case k.Control == settings.PinsControl:
		label, control = groupLabel, group(".stack", p.pinTools(d.values)...)
	case k.Kind == settings.Choice && k.List:
		label, control = groupLabel, group(".chips", p.choiceChips(k, d.values.Texts(k.Name))...)
	case k.Kind == settings.Choice:
		options := Map(k.Choices, func(_ int, choice string) *Node { return E("option", choice) })
		control, wide = E("select", append(common, options)...), false
	case k.Kind != settings.Text && !k.List:
		slider := p.slider(k, d.values.Float(k.Name))
		control, wide = E(pick(slider != nil, "div.sliding", "div"), slider, textBox), slider != nil
	}
	return E(pick(wide, "div.field", "div.field.inline"), A("title", k.Help), label, control, p.offeredChips(k),
		E("p.help", A("id", id+"-help"), k.Help), If(complaint != "", E("p.complaint", complaint)))
}

func (p *page) offeredChips(k settings.Key) *Node {
	for _, offer := range p.update.View.Offers {
		if offer.Key == k.Name && len(offer.Options) > 0 {
			return E("div.chips", Map(offer.Options, func(_ int, option experiment.Option) *Node {
				return toggle(option.Label, k.Help, option.Chosen, func() { p.change(k.Name, option.Value) })
			}))
		}
	}
	return nil
}

func (p *page) choiceChips(k settings.Key, chosen []string) []*Node {
	return Map(k.Choices, func(_ int, choice string) *Node {
		on := slices.Contains(chosen, choice)
		return toggle(choice, k.Help, on, func() {
			next := slices.DeleteFunc(slices.Clone(k.Choices), func(c string) bool { return slices.Contains(chosen, c) == (c == choice) })
			if len(next) > 0 {
				p.change(k.Name, strings.Join(next, ","))
			}
		})
	})
}

// slider offers round values of a number beside its box, which takes any.
func (p *page) slider(k settings.Key, value float64) *Node {
	stops := sliderStops(k)
	if k.Advanced || len(stops) < 3 {
		return nil
	}
	nearest := 0
	for i, stop := range stops {
		if math.Abs(stop-value) < math.Abs(stops[nearest]-value) {
			nearest = i
		}
	}
	stopAt := func(position string) string {
		i, _ := strconv.Atoi(position)
		return strconv.FormatFloat(stops[i], 'f', -1, 64)
	}
	return E("input", A("type", "range"), A("max", len(stops)-1), Value(strconv.Itoa(nearest)),
		A("aria-label", k.Label+", slider"), A("aria-valuetext", stops[nearest]),
		On("input", func(e js.Value) { ByID("key-"+k.Name).Set("value", stopAt(e.Get("target").Get("value").String())) }),
		Change(func(position string) { p.change(k.Name, stopAt(position)) }))
}

func sliderStops(k settings.Key) []float64 {
	var stops []float64
	switch {
	case k.Kind == settings.Real && k.Max <= 1:
		stops = []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}
	case k.Kind == settings.Real:
		stops = []float64{0, 0.1, 0.2, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 20, 30}
	case k.Max-k.Min <= 40:
		for n := k.Min; n <= k.Max; n++ {
			stops = append(stops, n)
		}
	default:
		stops = []float64{0}
		for power := 1.0; power <= 1e9; power *= 10 {
			stops = append(stops, power, 2*power, 5*power)
		}
	}
	return slices.DeleteFunc(stops, func(stop float64) bool { return stop < k.Min || stop > k.Max })
}
