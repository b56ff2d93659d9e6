package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"simbias/core/invalid"
	"simbias/core/settings"
)

const (
	pinsKey     = "pins"
	maxPins     = 6
	allowedPins = "up to 6 runs separated by ;, each written key:value~key:value, such as depth:3~sigma-w:2;activation:tanh"
)

// A value in a pin must not hold the marks that part pins and their keys.
var (
	escapeInPin   = strings.NewReplacer("%", "%25", ";", "%3B", "~", "%7E")
	unescapeInPin = strings.NewReplacer("%25", "%", "%3B", ";", "%7E", "~")
)

// pinKeys is the key that lists the pinned runs, if the frame overlays them.
func (s *Spec) pinKeys() []settings.Key {
	if s.PinsFollow == nil {
		return nil
	}
	return []settings.Key{{
		Name: pinsKey, Label: "Pinned runs", Kind: settings.Text, Control: settings.PinsControl, Optional: true, Allowed: allowedPins,
		Check: func(text string) (string, error) { return strings.Join(pinItems(text), ";"), nil },
		Items: func(v settings.Values) []string {
			runs, err := s.withPins(v)
			if err != nil {
				return pinItems(v.Text(pinsKey))
			}
			return labels(runs)[1:]
		},
		Help: "Other runs to overlay, up to six. One that does not give its own follows the main run in its task and seed, and has the defaults for its network.",
	}}
}

func pinItems(text string) (items []string) {
	for item := range strings.SplitSeq(text, ";") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// pinnable are the keys that say what one run computes.
func (s *Spec) pinnable() []settings.Key { return append(slices.Clip(s.Keys), seedKey) }

func (s *Spec) pinFollows(key string) bool {
	return key == seedKey.Name || slices.Contains(s.PinsFollow, key)
}

// withPins returns the settings of the main run alone, and then of each pinned one.
func (s *Spec) withPins(v settings.Values) ([]settings.Values, error) {
	items := pinItems(v.Text(pinsKey))
	if len(items) > maxPins {
		return nil, invalid.Errorf(pinsKey, "there are %d runs; use %s", len(items), allowedPins)
	}
	main, _ := v.With(settings.Query{{Key: pinsKey}}) // empty is its default
	runs, allowed, shared := []settings.Values{main}, []string{PresetKey}, settings.Query{{Key: VaryKey}, {Key: PlotKey}}
	for _, k := range s.pinnable() {
		if allowed = append(allowed, k.Name); s.pinFollows(k.Name) {
			shared = shared.Set(k.Name, v.Text(k.Name))
		}
	}
	for i, item := range items {
		query := shared
		for part := range strings.SplitSeq(item, "~") {
			key, value, ok := strings.Cut(part, ":")
			if key = strings.TrimSpace(key); !ok || !slices.Contains(allowed, key) {
				return nil, invalid.Errorf(pinsKey, "%s is not allowed in pinned run %d; write key:value with one of %s", invalid.Quote(part), i+1, strings.Join(allowed, ", "))
			}
			query = query.Set(key, unescapeInPin.Replace(value))
		}
		pin, err := s.Resolve(query)
		if err != nil {
			return nil, invalid.Errorf(pinsKey, "in pinned run %d, %v", i+1, err)
		}
		runs = append(runs, pin)
	}
	return runs, nil
}

// pinItem writes a run as a pin that no change of the main run alters. Runs that compute the same get the same text.
func (s *Spec) pinItem(v settings.Values) string {
	var parts []string
	for _, k := range s.pinnable() {
		if k.Matters(v) && (s.pinFollows(k.Name) || v.Text(k.Name) != k.Default) {
			parts = append(parts, k.Name+":"+escapeInPin.Replace(v.Text(k.Name)))
		}
	}
	return strings.Join(parts, "~")
}

// PinnedFiles is the Also of a file key, for an experiment whose runs the frame overlays.
func PinnedFiles(v settings.Values) (names []string) {
	for _, item := range pinItems(v.Text(pinsKey)) {
		for part := range strings.SplitSeq(item, "~") {
			if list, ok := strings.CutPrefix(part, DataPath.Name+":"); ok && list != "" {
				names = append(names, strings.Split(unescapeInPin.Replace(list), ",")...)
			}
		}
	}
	return names
}

// labels names runs by the settings that set them apart.
func labels(runs []settings.Values) []string {
	names := make([]string, len(runs))
	for i, v := range runs {
		var parts []string
		for _, k := range v.Keys() {
			differs := func(other settings.Values) bool { return k.Matters(other) && other.Text(k.Name) != v.Text(k.Name) }
			if !k.Local && k.Matters(v) && slices.ContainsFunc(runs, differs) {
				parts = append(parts, describeSetting(k, v.Text(k.Name)))
			}
		}
		names[i] = cmp.Or(strings.Join(parts, ", "), "This run")
	}
	return names
}

func describeSetting(k settings.Key, value string) string {
	const most = 24
	if runes := []rune(value); len(runes) > most {
		value = string(runes[:most-1]) + "…"
	}
	if k.Kind == settings.Choice && !slices.Contains([]string{"on", "off", "none", "auto"}, value) || k.Control == settings.FileControl || k.Control == settings.TargetControl {
		return value
	}
	return fmt.Sprint(strings.Replace(k.Name, "sigma-", "σ", 1), " ", cmp.Or(value, "as usual"))
}
