package sample

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
)

// The value of pins is runs like preset:3~draws:1e6, with pinSeparator between them.
const (
	maxPins      = 6
	pinSeparator = ";"
	allowedPins  = "up to 6 runs separated by ;, each written key:value~key:value, such as preset:3~draws:1e6;sigma-w:2"
)

// The name of a file may hold what a pin uses or drops.
var (
	escapeInPin   = strings.NewReplacer("%", "%25", ";", "%3B", "~", "%7E", " ", "%20", "\u00a0", "%C2%A0", "\u202f", "%E2%80%AF")
	unescapeInPin = strings.NewReplacer("%25", "%", "%3B", ";", "%7E", "~", "%20", " ", "%C2%A0", "\u00a0", "%E2%80%AF", "\u202f")
)

// pinSpec resolves the settings of one pinned run.
var pinSpec = &experiment.Spec{Keys: curveKeys, Presets: runPresets}

// pinKeys names the keys that say what a run draws.
func pinKeys() []string {
	var names []string
	for _, k := range curveKeys {
		names = append(names, k.Name)
	}
	return append(names, "seed")
}

func checkPins(text string) (string, error) {
	_, err := parsePins(text, nil)
	return strings.Join(pinItems(text), pinSeparator), err
}

func pinItems(text string) []string {
	return strings.FieldsFunc(strings.Join(strings.Fields(text), ""), func(r rune) bool { return string(r) == pinSeparator })
}

// sharedKeys are those in which a pinned run follows the main one, unless it gives its own.
var sharedKeys = []string{"draws", "symmetry", "seed"}

// pinsOf returns the settings of the pinned runs, which were checked on the way in.
func pinsOf(v settings.Values) []settings.Values {
	var shared settings.Query
	for _, key := range append(slices.Clip(sharedKeys), outputsKey.Name) {
		shared = shared.Set(key, v.Text(key))
	}
	pins, _ := parsePins(v.Text("pins"), shared)
	return pins
}

func parsePins(text string, shared settings.Query) ([]settings.Values, error) {
	items := pinItems(text)
	if len(items) > maxPins {
		return nil, fmt.Errorf("%s has %d runs; use %s", invalid.Quote(text), len(items), allowedPins)
	}
	allowed := append(pinKeys(), "preset")
	pins := make([]settings.Values, len(items))
	for i, item := range items {
		query := shared
		for part := range strings.SplitSeq(item, "~") {
			key, value, _ := strings.Cut(part, ":")
			if !slices.Contains(allowed, key) {
				return nil, fmt.Errorf("%s is not allowed in pinned run %d; write key:value with one of %s", invalid.Quote(part), i+1, strings.Join(allowed, ", "))
			}
			query = query.Set(key, unescapeInPin.Replace(value))
		}
		var err error
		if pins[i], err = pinSpec.Resolve(query); err != nil {
			return nil, fmt.Errorf("in pinned run %d, %w", i+1, err)
		}
	}
	return pins, nil
}

// Pin returns the value of the key pins with the run of these settings added, unless it is there already.
func Pin(v settings.Values) (string, error) {
	pins := pinsOf(v)
	if slices.ContainsFunc(pins, func(pin settings.Values) bool { return orderOf(pin).is(orderOf(v)) }) {
		return v.Text("pins"), nil
	}
	if len(pins) == maxPins {
		return "", invalid.Errorf("pins", "%d runs are pinned, which is the most; remove one first", maxPins)
	}
	defaults, _ := pinSpec.Resolve(nil)
	var parts []string
	for _, key := range pinKeys() {
		ofFile := key == outputsKey.Name
		if (readsFile(v) == ofFile || key == "net" || key == "seed") && (slices.Contains(sharedKeys, key) || v.Text(key) != defaults.Text(key)) {
			parts = append(parts, key+":"+escapeInPin.Replace(v.Text(key)))
		}
	}
	return strings.Join(append(pinItems(v.Text("pins")), strings.Join(parts, "~")), pinSeparator), nil
}

// Pin pins the draws that have been made, or those that are planned if there are none yet.
func (r *run) Pin() (string, error) {
	v := r.plan.values
	if draws := r.main.draws(); draws > 0 && !r.main.isFile() {
		v, _ = v.With(settings.Query{{Key: "draws", Value: fmt.Sprint(draws)}})
	}
	return Pin(v)
}

// PinLabels returns the name that each pinned run has in the legend.
func PinLabels(v settings.Values) []string {
	return describe(append([]settings.Values{v}, pinsOf(v)...))[1:]
}

// describe names files by their names, and networks as describeNetworks does.
func describe(runs []settings.Values) (labels []string) {
	networks := describeNetworks(slices.DeleteFunc(slices.Clone(runs), readsFile))
	for _, v := range runs {
		if readsFile(v) {
			labels = append(labels, filepath.Base(v.Text(outputsKey.Name)))
		} else {
			labels, networks = append(labels, networks[0]), networks[1:]
		}
	}
	return labels
}

// describeNetworks names runs: by their presets if all have one, and otherwise by what sets them apart.
func describeNetworks(runs []settings.Values) []string {
	varying := slices.DeleteFunc(pinKeys(), func(key string) bool {
		return key == outputsKey.Name || !slices.ContainsFunc(runs, func(v settings.Values) bool { return v.Text(key) != runs[0].Text(key) })
	})
	titles := make([]string, len(runs))
	for i, v := range runs {
		titles[i] = presetTitle(v)
	}
	labels := make([]string, len(runs))
	for i, v := range runs {
		var parts []string
		titled := titles[i] != "" && (!slices.Contains(titles, "") || len(varying) > 2)
		if titled {
			parts = append(parts, titles[i])
		}
		for _, key := range varying {
			if !titled || slices.Contains(sharedKeys, key) {
				parts = append(parts, describeKey(v, key))
			}
		}
		if len(parts) == 0 {
			parts = []string{describeKey(v, "shape"), describeKey(v, "activation"), describeKey(v, "sigma-w")}
		}
		labels[i] = strings.Join(parts, ", ")
	}
	return labels
}

// presetTitle returns the title of the preset with this prior, or "".
func presetTitle(v settings.Values) string {
	for _, preset := range runPresets {
		values, _ := pinSpec.Resolve(settings.Query{{Key: "preset", Value: preset.Name}, {Key: "seed", Value: v.Text("seed")}})
		if reflect.DeepEqual(priorOf(values).Design, priorOf(v).Design) {
			return preset.Title
		}
	}
	return ""
}

func describeKey(v settings.Values, key string) string {
	text := v.Text(key)
	switch key {
	case "draws":
		return text + " draws"
	case "symmetry":
		return map[string]string{"on": "by class", "off": "plain"}[text]
	case "shape":
		return describeShape(v.Ints("shape"))
	case "activation", "dist", "net":
		return strings.Replace(text, "fc", "fully connected", 1)
	case "norm":
		return strings.Replace(text, "none", "no", 1) + " norm"
	case "sigma-w", "sigma-b":
		return "σ" + strings.TrimPrefix(key, "sigma-") + " " + numeral.Digits(v.Float(key), 4)
	}
	return key + " " + text
}

func describeShape(sizes []int) string {
	hidden := sizes[1 : len(sizes)-1]
	if len(hidden) == 0 || slices.Min(hidden) != slices.Max(hidden) {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", "-")
	}
	text := fmt.Sprintf("%s of %d", counted(uint64(len(hidden)), "hidden layer"), hidden[0])
	if sizes[0] != paperInputs {
		text = counted(uint64(sizes[0]), "input") + ", " + text
	}
	return text
}
