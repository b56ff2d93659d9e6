package experiment

import (
	"path/filepath"
	"slices"
	"strings"

	"simbias/core/invalid"
	"simbias/core/settings"
)

// Table returns all the keys of the experiment.
func (s *Spec) Table() []settings.Key {
	names := make([]string, len(s.Presets))
	for i, p := range s.Presets {
		names[i] = p.Name
	}
	presetKey := settings.Key{
		Name: "preset", Kind: settings.Text, Control: settings.NoControl, Local: true,
		Allowed: "one of " + strings.Join(names, ", "),
		Help:    "A named set of values to start from. Other keys override it.",
	}
	keys := append(slices.Clip(s.Keys), seedKey)
	return slices.Concat(keys, s.pinKeys(), varyKeys(keys), []settings.Key{workersKey, presetKey, figureKey})
}

// Preset returns the preset with that name or alias.
func (s *Spec) Preset(name string) (Preset, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, p := range s.Presets {
		if p.Name == name || slices.Contains(p.Aliases, name) {
			return p, true
		}
	}
	return Preset{}, false
}

// Resolve checks the given settings, and fills in the rest from their preset and the defaults.
func (s *Spec) Resolve(given settings.Query) (settings.Values, error) {
	keys := s.Table()
	if name := given.Get("preset"); name != "" {
		preset, ok := s.Preset(name)
		if !ok {
			allowed := keys[slices.IndexFunc(keys, func(k settings.Key) bool { return k.Name == "preset" })].Allowed
			return settings.Values{}, invalid.Errorf("preset", "%s is not allowed; use %s", invalid.Quote(name), allowed)
		}
		base, err := settings.ParseQuery(preset.Query)
		if err != nil {
			return settings.Values{}, err
		}
		given = slices.Concat(base, given.Set("preset", preset.Name))
	}
	return settings.Resolve(keys, given)
}

// Open returns the run of a link, not yet started. On an error it holds as much as was sound.
func Open(text string, find func(experiment string) (*Spec, error), env Env) (s Saved, err error) {
	link, err := settings.ParseLink(text)
	if err == nil {
		s.Spec, err = find(link.Experiment)
	}
	if err == nil {
		s.Settings, err = s.Spec.Resolve(link.Query)
	}
	if err == nil {
		s.Run, err = s.Spec.Start(s.Settings, env)
	}
	return s, err
}

// Pick returns the indices of the figures that the `figure` key names, or of the first if it is empty.
func (v View) Pick(names string) ([]int, error) {
	if names == "" {
		return []int{0}[:min(1, len(v.Figures))], nil
	}
	ids := make([]string, len(v.Figures))
	for i, f := range v.Figures {
		ids[i] = f.ID
	}
	var picked []int
	for name := range strings.SplitSeq(names, ",") {
		i := slices.Index(ids, strings.TrimSpace(name))
		if i < 0 && slices.Contains(v.Replaced, strings.TrimSpace(name)) {
			return v.Pick("")
		}
		if i < 0 || len(picked) == 2 {
			return nil, invalid.Errorf("figure", "%s is not allowed; use one or two of %s", invalid.Quote(names), strings.Join(ids, ", "))
		}
		picked = append(picked, i)
	}
	return picked, nil
}

// Source is the command line that makes a figure, with every setting written out. Exports carry it.
func Source(spec *Spec, values settings.Values, figureID string) string {
	query := values.Query()
	if figureID != "" {
		// Of the local keys, the experiment's own say how its pictures are seen.
		for _, k := range spec.Keys {
			if text := values.Text(k.Name); k.Local && text != k.Default {
				query = query.Set(k.Name, text)
			}
		}
		query = query.Set("figure", figureID)
	}
	if query.Get(DataPath.Name) != "" {
		// A figure gets published, and the folders on its maker's machine should not be.
		names := values.Texts(DataPath.Name)
		for i, name := range names {
			names[i] = filepath.Base(name)
		}
		query = query.Set(DataPath.Name, strings.Join(names, ","))
	}
	return settings.Link{Experiment: spec.Name, Query: query}.Command()
}
