//go:build js && wasm

package page

import (
	"cmp"
	"fmt"
	"slices"

	"simbias/core/experiment"
	"simbias/core/settings"
	. "simbias/wasm/internal/dom"
	"simbias/wasm/internal/state"
)

// controls are the presets and a field for each key.
type controls struct {
	*state.State
	// special has the controls of the keys that stand for something of their own.
	special map[settings.Control]func(field) *Node
}

func newControls(s *state.State) controls {
	return controls{s, map[settings.Control]func(field) *Node{
		settings.TargetControl: new(painter).control,
		settings.ShapeControl:  shapeControl,
		settings.FileControl:   fileControl,
		settings.PinsControl:   pinsControl,
	}}
}

func (c controls) render() {
	values, look := c.Draft.Values, c.Look
	if look.Touring() { // a step has its own few
		Render("controls")
		return
	}
	offered := func(name string) bool { return !look.Embedded() || slices.Contains(look.Texts("controls"), name) }
	var plain, folded []*Node
	changed := 0
	for _, k := range values.Keys() {
		if k.Control == settings.NoControl || !offered(k.Name) {
			continue
		}
		if !k.Advanced || look.Embedded() || (field{Key: k, s: c.State}).varied() {
			plain = append(plain, c.field(k))
		} else if folded = append(folded, c.field(k)); !k.Local && k.Matters(values) && !c.Draft.IsUsual(k.Name) {
			changed++
		}
	}
	preset, _ := c.Setup.Spec.Preset(values.Text(experiment.PresetKey))
	var first, more *Node
	if groups := c.presetGroups(); len(groups) > 0 && offered(experiment.PresetKey) {
		// One group of examples stands open, so that the main controls are on the first screen too.
		first = E("section.presets", groups[0], E("p.help", preset.Help))
		rest := c.Setup.Spec.Presets[firstGroupSize(c.Setup.Spec.Presets):]
		lit := slices.ContainsFunc(rest, func(other experiment.Preset) bool { return other.Name == preset.Name })
		more = If(len(rest) > 0, E("details.presets", Flag("open", lit), E("summary", fmt.Sprintf("%d more examples", len(rest))), groups[1:]))
	}
	Render("controls", E("div", A("id", "controls-of-"+c.Setup.Spec.Name), first, more,
		If(len(plain) > 0, E("section", E("h2", "Settings"), E("div.fields", plain))),
		If(len(folded) > 0, E("details", E("summary", "More settings", If(changed > 0, E("span.note", fmt.Sprintf(" (%d changed)", changed)))), E("div.fields", folded))),
		E("button.primary.to-plot", "↑ See the plot", Click(func() { ByID("board").Call("scrollIntoView") })),
	))
}

func firstGroupSize(presets []experiment.Preset) int {
	size := 1
	for size < len(presets) && presets[size].Group == "" {
		size++
	}
	return size
}

func (c controls) presetGroups() (groups []*Node) {
	for rest := c.Setup.Spec.Presets; len(rest) > 0; rest = rest[firstGroupSize(rest):] {
		chips := Map(rest[:firstGroupSize(rest)], func(_ int, preset experiment.Preset) *Node {
			return toggle(preset.Title, preset.Help, c.Setup.Shows(preset), func() { c.ChoosePreset(preset) })
		})
		groups = append(groups, E("div", E("h2", cmp.Or(rest[0].Group, "Start from")), E("div.chips", chips)))
	}
	return groups
}

// field picks the control of a key, if the key matters.
func (c controls) field(k settings.Key) *Node {
	f := field{Key: k, s: c.State, id: "key-" + k.Name, text: c.Draft.Values.Text(k.Name)}
	switch p := c.Problem; {
	case p != nil && p.Typed.Key == k.Name:
		f.text, f.complaint = p.Typed.Value, p.Text
	case p != nil && p.Key == k.Name:
		f.complaint = p.Text
	case p == nil && c.Run.ErrorKey == k.Name:
		f.complaint = c.Run.Error
	}
	switch {
	case !k.Matters(c.Draft.Values) && !f.varied(), k.Control == settings.PinsControl && (f.text == "" && f.complaint == "" || c.Draft.Grid() != nil):
		return nil
	case c.special[k.Control] != nil:
		return c.special[k.Control](f)
	case k.Kind == settings.Choice && k.List:
		return choicesControl(f)
	case k.Kind == settings.Choice:
		return f.labelled(".inline", f.input("select", Map(f.choices(), func(_ int, choice string) *Node { return E("option", choice) })))
	case k.Kind != settings.Text && !k.List:
		return numberControl(f)
	}
	return f.labelled("", f.box())
}
