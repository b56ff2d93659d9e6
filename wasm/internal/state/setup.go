package state

import (
	"cmp"
	"slices"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// A Setup is an experiment with settings.
type Setup struct {
	Spec   *experiment.Spec
	Link   settings.Link
	Values settings.Values
	// Blank is a run that is never executed. It tells what such a run can do and will show.
	Blank experiment.Run
	// Files numbers the user's files that the link names, of those that have been chosen. A name alone may stand for several.
	Files []int
}

// FrontDoor is where an experiment's entry in the menu leads at first.
func FrontDoor(spec *experiment.Spec) settings.Link {
	if len(spec.Presets) == 0 {
		return settings.Link{Experiment: spec.Name}
	}
	return settings.Link{Experiment: spec.Name}.With(experiment.PresetKey, spec.Presets[0].Name)
}

// Prepare checks a link's settings. On an error the setup holds as much as was sound.
func Prepare(link settings.Link) (Setup, error) {
	run, err := experiment.Open(link.String(), catalog.Find, protocol.Env())
	if err == nil {
		_, err = run.Run.View().Pick(run.Settings.Text(experiment.FigureKey))
	}
	return Setup{Spec: run.Spec, Link: link, Values: run.Settings, Blank: run.Run}, err
}

// Can reports whether the setup's run has an optional interface, such as experiment.Saver.
func Can[T any](s Setup) bool { return experiment.Can[T](s.Blank) }

// sameRun reports whether both setups have one result.
func (s Setup) sameRun(other Setup) bool {
	return s.Spec == other.Spec && len(s.Values.Differences(other.Values)) == 0 && slices.Equal(s.Files, other.Files)
}

// resolved reports whether each value is sound alone.
func (s Setup) resolved() bool { return s.Values.Keys() != nil }

// with returns the shortest link in which a control has changed its key.
func (s Setup) with(key, value string) (settings.Link, error) {
	values, err := s.Values.With(settings.Query{{Key: key, Value: value}})
	if err != nil {
		return s.Link, err
	}
	link := s.Link.With(key, values.Text(key)).Without(values.Key(key).Clears...)
	if base, err := s.Spec.Resolve(link.Query.Without(key)); err == nil && base.Text(key) == values.Text(key) {
		link = link.Without(key)
	}
	return link, nil
}

func (s Setup) presetValues(preset experiment.Preset) settings.Values {
	values, _ := s.Spec.Resolve(settings.Query{{Key: experiment.PresetKey, Value: preset.Name}})
	return values
}

// withPreset returns the link of a preset. What the user has pinned, has chosen to read and is looking at outlasts the change.
func (s Setup) withPreset(preset experiment.Preset) settings.Link {
	link, base := settings.Link{Experiment: s.Spec.Name}.With(experiment.PresetKey, preset.Name), s.presetValues(preset)
	reading := readingKeys(s.Values)
	for _, k := range s.Values.Keys() {
		// What was done to a picture belongs to that picture, but the choice of figure and of workers does not.
		lasts := (k.Local && !slices.ContainsFunc(s.Spec.Keys, func(own settings.Key) bool { return own.Name == k.Name }) || k.Control == settings.PinsControl || k.Control == settings.FileControl) && base.Text(k.Name) == k.Default
		if value := s.Link.Query.Get(k.Name); value != "" && (lasts || slices.Contains(reading, k.Name)) {
			link = link.With(k.Name, value)
		}
	}
	return link
}

// readingKeys names the keys that say how the user's file is read: the one that switches to the file, and all that matter only then.
func readingKeys(v settings.Values) (names []string) {
	file, _ := v.Find(settings.FileControl)
	for _, source := range v.Keys() {
		without, err := v.With(settings.Query{{Key: source.Name, Value: source.Default}})
		if err != nil || !file.Matters(v) || file.Matters(without) {
			continue
		}
		for _, k := range v.Keys() {
			if k.Name != file.Name && k.Matters(v) && !k.Matters(without) {
				names = append(names, source.Name, k.Name)
			}
		}
	}
	return names
}

// Shows reports whether the setup is the preset's. One that was chosen may have gained pins or work since.
func (s Setup) Shows(preset experiment.Preset) bool {
	values, chosen := s.presetValues(preset), s.Values.Text(experiment.PresetKey) == preset.Name
	figure := s.Values.Text(experiment.FigureKey)
	return (chosen || cmp.Or(values.Text(experiment.FigureKey), figure) == figure) &&
		!slices.ContainsFunc(values.Steering(s.Values), func(name string) bool { return values.Key(name).Control != settings.NoControl }) &&
		!slices.ContainsFunc(values.Differences(s.Values), func(name string) bool {
			control := values.Key(name).Control
			return !chosen || control != settings.PinsControl && control != settings.WorkControl
		})
}
