package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
	"simbias/core/settings"
)

// The keys that run an experiment over a grid of settings, and the one whose values are averaged.
const VaryKey, PlotKey, SeedKey = "vary", "plot", "seed"

// MaxVaried is the most runs in a grid.
const MaxVaried = 400

// The parts of a shape that can be varied as if they were keys.
const DepthPart, WidthPart = "depth", "width"

// A Grid is the value of the key vary: one axis or two.
type Grid []GridAxis

// A GridAxis is a key with the values that it takes.
type GridAxis struct {
	Key    string
	Values []string
}

// String writes the grid as the key vary holds it.
func (g Grid) String() string {
	parts := make([]string, len(g))
	for i, a := range g {
		parts[i] = a.Key + ":" + strings.Join(a.Values, ";")
	}
	return strings.Join(parts, "~")
}

// Index returns the place of a key's axis, or -1.
func (g Grid) Index(key string) int {
	return slices.IndexFunc(g, func(a GridAxis) bool { return a.Key == key })
}

func (g Grid) size() int {
	size := 1
	for _, a := range g {
		size *= len(a.Values)
	}
	return size
}

var allowedGrids = fmt.Sprintf("KEY:V1;V2;… and perhaps a second such after ~, with up to %d runs in all", MaxVaried)

func varyKeys(keys []settings.Key) []settings.Key {
	return []settings.Key{{
		Name: VaryKey, Kind: settings.Text, Control: settings.NoControl, Allowed: allowedGrids,
		Help: "Makes a run for each value of one key, or of two, and plots their headline numbers. 1..5 stands for 1;2;3;4;5, and seeds are averaged.",
		Check: func(text string) (string, error) {
			grid, err := parseGrid(text, Variable(keys))
			return grid.String(), err
		},
	}, {
		Name: PlotKey, Kind: settings.Choice, Choices: []string{"lines", "heat"}, Control: settings.NoControl,
		When: func(v settings.Values) bool { return strings.Contains(v.Text(VaryKey), "~") },
		Help: "Shows two varied keys as lines or as a heat map; by the size of the grid if empty.",
	}}
}

// Variable lists the keys of a table that can be varied. A shape adds its depth and its width, unless those are keys.
func Variable(keys []settings.Key) (variable []settings.Key) {
	for _, k := range keys {
		if !k.Local && k.Control != settings.PinsControl && k.Name != VaryKey && k.Name != PlotKey {
			variable = append(variable, k)
		}
		if k.Control != settings.ShapeControl {
			continue
		}
		for _, part := range []settings.Key{
			{Name: DepthPart, Label: "Hidden layers", Max: maxHiddenLayers, Help: "The number of hidden layers, each as wide as the shape's first."},
			{Name: WidthPart, Label: "Width", Min: 1, Max: maxWidth, Help: "The number of units in every hidden layer."},
		} {
			if keyNamed(keys, part.Name) < 0 {
				part.Kind, part.When = settings.Count, hasWeights
				variable = append(variable, part)
			}
		}
	}
	return variable
}

func keyNamed(keys []settings.Key, name string) int {
	return slices.IndexFunc(keys, func(k settings.Key) bool { return k.Name == name })
}

// GridOf returns the grid of checked settings, which is empty for a single run.
func GridOf(v settings.Values) Grid {
	if !v.Has(VaryKey) || v.Text(VaryKey) == "" {
		return nil
	}
	grid, _ := parseGrid(v.Text(VaryKey), Variable(v.Keys())) // checked on the way in
	return grid
}

// parseGrid checks the keys and the size. A value that its key refuses is kept, and fails alone.
func parseGrid(text string, keys []settings.Key) (Grid, error) {
	var grid Grid
	for _, part := range splitAxes(text) {
		name, list, ok := strings.Cut(part, ":")
		name = strings.ToLower(strings.TrimSpace(name))
		k := keyNamed(keys, name)
		switch {
		case !ok:
			return nil, fmt.Errorf("%s is not allowed; use %s", invalid.Quote(part), allowedGrids)
		case k < 0:
			var names []string
			for _, k := range keys {
				names = append(names, k.Name)
			}
			return nil, fmt.Errorf("%s cannot be varied; use one of %s", invalid.Quote(name), strings.Join(names, ", "))
		case grid.Index(name) >= 0:
			return nil, fmt.Errorf("%s is varied twice; list all its values once", name)
		case len(grid) == 2:
			return nil, errors.New("at most two keys can be varied at once")
		}
		values, err := parseValues(list, keys[k])
		if err != nil {
			return nil, err
		}
		grid = append(grid, GridAxis{name, values})
	}
	if size := grid.size(); size > MaxVaried {
		return nil, fmt.Errorf("this grid has %d runs, and the limit is %d; use fewer values", size, MaxVaried)
	}
	return grid, nil
}

// splitAxes cuts at each ~, but for one that negates a variable in a formula.
func splitAxes(text string) (parts []string) {
	for piece := range strings.SplitSeq(text, "~") {
		name, _, isAxis := strings.Cut(piece, ":")
		if last := len(parts) - 1; last >= 0 && strings.HasPrefix(strings.TrimSpace(parts[last]), Target.Name) && (!isAxis || strings.Contains(name, ";")) {
			parts[last] += "~" + piece
		} else {
			parts = append(parts, piece)
		}
	}
	return parts
}

func parseValues(list string, k settings.Key) (values []string, err error) {
	tooMany := fmt.Errorf("%s has more values than the limit of %d runs; use fewer", k.Name, MaxVaried)
	if k.Kind != settings.Text && !k.List && strings.Contains(list, ",") {
		return nil, fmt.Errorf("the values of %s have a comma; separate them by ; and write decimals with a point, as in %[1]s:1;2", k.Name)
	}
	for item := range strings.SplitSeq(list, ";") {
		items := []string{strings.TrimSpace(item)}
		left, right, _ := strings.Cut(items[0], "..")
		from, fromErr := strconv.ParseUint(left, 10, 63)
		if to, err := strconv.ParseUint(right, 10, 63); err == nil && fromErr == nil && from <= to {
			if to-from >= MaxVaried {
				return nil, tooMany
			}
			for items = nil; from <= to; from++ {
				items = append(items, strconv.FormatUint(from, 10))
			}
		}
		for _, value := range items {
			if spelled, err := k.Spell(value); err == nil && value != "" {
				value = spelled
			}
			if value != "" && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		if len(values) > MaxVaried {
			return nil, tooMany
		}
	}
	if len(values) == 0 {
		return nil, fmt.Errorf("%s has no values; use %s", k.Name, allowedGrids)
	}
	return values, nil
}

// usualWidth is that of the layers added to a shape that has none.
const usualWidth = 40

// changesAt returns the changes of settings that give the axes these values.
func changesAt(v settings.Values, at settings.Query) (changes settings.Query, err error) {
	shape, text := v.Find(settings.ShapeControl)
	for _, p := range at {
		if v.Has(p.Key) {
			changes = changes.Set(p.Key, p.Value)
		}
		if p.Key == shape.Name {
			text = p.Value
		}
	}
	variable := Variable(v.Keys())
	for _, part := range []string{DepthPart, WidthPart} {
		if v.Has(part) || at.Get(part) == "" {
			continue
		}
		_, partErr := variable[keyNamed(variable, part)].Spell(at.Get(part))
		if text, err = shape.Spell(text); partErr != nil || err != nil {
			return nil, cmp.Or(partErr, err)
		}
		sizes := strings.Split(text, ",")
		hidden := sizes[1 : len(sizes)-1]
		layers, width := len(hidden), at.Get(WidthPart)
		if part == DepthPart {
			layers, _ = strconv.Atoi(at.Get(part))
			width = append(hidden, strconv.Itoa(usualWidth))[0]
		}
		text = sizes[0] + "," + strings.Repeat(width+",", layers) + "1"
		changes = changes.Set(shape.Name, text)
	}
	return changes, nil
}
