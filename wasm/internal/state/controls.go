package state

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/settings"
)

// A memory is what the controls of one key of one experiment remember.
type memory struct {
	// idle is the value that left the link when the key ceased to matter.
	idle string
	// odd are its last values that are not round.
	odd []float64
}

func (s *State) memory(spec *experiment.Spec, key string) *memory {
	name := spec.Name + " " + key
	if s.memories[name] == nil {
		s.memories[name] = new(memory)
	}
	return s.memories[name]
}

// Change is Visit for a control's new value.
func (s *State) Change(key, value string) { s.change(key, value, false) }

func (s *State) change(key, value string, paused bool) {
	link, err := s.Draft.with(key, value)
	if err != nil {
		s.refuse(Setup{}, err, Problem{})
	} else if s.visit(s.withoutIdle(s.withWoken(link)), s.Draft.Files, paused) {
		return
	}
	s.Problem.Typed = settings.Pair{Key: key, Value: value}
	s.recordSlip()
	s.Changed(true)
}

// ChangeAll is Change for several keys at once, whose values the run has offered.
func (s *State) ChangeAll(changes settings.Query) {
	link := s.Setup.Link
	for _, change := range changes {
		if link = link.With(change.Key, change.Value); change.Value == "" {
			link = link.Without(change.Key)
		}
	}
	s.visit(link, s.Setup.Files, false)
}

// ChoosePreset is Visit for a preset's chip.
func (s *State) ChoosePreset(preset experiment.Preset) {
	s.Visit(s.withoutIdle(s.Draft.withPreset(preset)))
}

// withoutIdle drops the keys that have no effect, whose controls are hidden.
func (s *State) withoutIdle(link settings.Link) settings.Link {
	next, _ := Prepare(link)
	for _, k := range next.Values.Keys() {
		if value := link.Query.Get(k.Name); value != "" && !k.Matters(next.Values) {
			s.memory(next.Spec, k.Name).idle, link = value, link.Without(k.Name)
		}
	}
	return link
}

// withWoken gives the keys that matter again the values that they had.
func (s *State) withWoken(link settings.Link) settings.Link {
	next, _ := Prepare(link)
	for _, k := range next.Values.Keys() {
		if m := s.memory(next.Spec, k.Name); m.idle != "" && k.Matters(next.Values) && !k.Matters(s.Draft.Values) {
			link, m.idle = link.With(k.Name, m.idle), ""
		}
	}
	return link
}

// SliderStops returns the values that a number's slider offers: round ones, and the last others that it has had.
func (s *State) SliderStops(k settings.Key) []float64 {
	const remembered = 3
	stops, m := roundValues(k), s.memory(s.Draft.Spec, k.Name)
	if value := s.Draft.Values.Float(k.Name); s.Draft.Values.Text(k.Name) != "" && !slices.Contains(stops, value) && !slices.Contains(m.odd, value) {
		m.odd = append(m.odd[max(0, len(m.odd)+1-remembered):], value)
	}
	return slices.Sorted(slices.Values(append(stops, m.odd...)))
}

func roundValues(k settings.Key) []float64 {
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

// Rounded gives a long decimal with three digits, such as 1.41 for 1.41421356, and leaves other text as it is.
func Rounded(text string) string {
	x, err := strconv.ParseFloat(text, 64)
	if digits := strings.TrimLeft(strings.Replace(text, ".", "", 1), "0"); err != nil || len(digits) <= 5 || math.Abs(x) >= 100 {
		return text
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// IsUsual reports whether a key has the value that its preset, or else its default, gives it.
func (s Setup) IsUsual(key string) bool {
	usual, err := s.Spec.Resolve(s.Link.Query.Without(key))
	return err != nil || usual.Text(key) == s.Values.Text(key)
}
