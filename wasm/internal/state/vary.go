package state

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// Grid is what the setup varies, if anything.
func (s Setup) Grid() experiment.Grid { return experiment.GridOf(s.Values) }

// Varied returns the values that a key takes, or nil if it is not varied.
func (s Setup) Varied(key string) []string {
	if grid := s.Grid(); grid.Index(key) >= 0 {
		return grid[grid.Index(key)].Values
	}
	return nil
}

// Variables lists what can be varied at a key's control: the key itself, or the depth and the width of a shape.
func (s Setup) Variables(k settings.Key) []settings.Key {
	return slices.DeleteFunc(experiment.Variable(s.Values.Keys()), func(v settings.Key) bool {
		if v.Name == k.Name {
			return s.Varied(v.Name) == nil && len(s.suggest(v)) < 2
		}
		return k.Control != settings.ShapeControl || s.Values.Has(v.Name) || !v.Matters(s.Values) && s.Varied(v.Name) == nil
	})
}

// suggest returns values worth trying, around the one that the key has.
func (s Setup) suggest(k settings.Key) []string {
	var now float64
	if s.Values.Has(k.Name) && (k.Kind == settings.Count || k.Kind == settings.Real) {
		now = slices.Max(append(s.Values.Floats(k.Name), 0))
	}
	span := Span{From: now / 4, To: now * 8, Steps: 6, Log: true}
	switch {
	case k.Plain:
		return nil
	case k.Control == settings.TargetControl:
		return []string{"half", "majority", "lz:40", "lz:80", "random", "parity"}
	case k.Kind == settings.Choice:
		return slices.DeleteFunc(slices.Clone(k.Choices), func(choice string) bool { return s.needsFile(k.Name, choice) })
	case k.Kind == settings.Text:
		return nil
	case k.List && len(s.Values.Texts(k.Name)) > 2:
		return s.Values.Texts(k.Name)
	case k.Name == experiment.SeedKey:
		span = Span{From: 1, To: 5, Steps: 5}
	case k.Kind == settings.Count && k.Max <= 40:
		span = Span{From: 1, To: min(6, k.Max), Steps: 6}
	case k.Kind == settings.Count && now == 0:
		span.From, span.To = 4, 128
	case k.Kind == settings.Count: // more is slower
		span.From, span.To = max(1, now/16), max(now*2, 8)
	case now == 0 && k.Min > 0:
		span.From, span.To, span.Steps = 1e-4, 1, 5
	case now == 0:
		span = Span{From: 0, To: min(2, k.Max), Steps: 6}
	}
	span.From, span.To = max(significant(span.From, 3), k.Min), min(significant(span.To, 3), k.Max)
	return span.values(k)
}

// needsFile reports whether a choice makes the experiment read a file, and there is none.
func (s Setup) needsFile(key, choice string) bool {
	changed, err := s.Values.With(settings.Query{{Key: key, Value: choice}})
	file, name := changed.Find(settings.FileControl)
	return err == nil && file.Name != "" && name == "" && file.Matters(changed)
}

// A Span is a number of values from one to another, a fixed step or a fixed factor apart.
type Span struct {
	From, To float64
	Steps    int
	Log      bool
}

// SpanOf returns the span that is most like the values, or false if they are not all numbers.
func SpanOf(values []string) (Span, bool) {
	numbers := make([]float64, len(values))
	for i, text := range values {
		var err error
		if numbers[i], err = strconv.ParseFloat(text, 64); err != nil {
			return Span{}, false
		}
	}
	slices.Sort(numbers)
	last := len(numbers) - 1
	span, share := Span{From: numbers[0], To: numbers[last], Steps: len(numbers)}, float64(last/2)/float64(max(1, last))
	even, byFactor := span.at(share), Span{From: span.From, To: span.To, Log: true}.at(share)
	span.Log = span.From > 0 && math.Abs(numbers[last/2]-byFactor) < math.Abs(numbers[last/2]-even)*0.999
	return span, true
}

func (s Span) at(share float64) float64 {
	if s.Log {
		return s.From * math.Pow(s.To/s.From, share)
	}
	return s.From + (s.To-s.From)*share
}

func significant(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

// values rounds to as few digits as keep the values apart, and to at least three.
func (s Span) values(k settings.Key) (values []string) {
	for digits := 3; digits <= 15 && len(values) < s.Steps; digits++ {
		values = nil
		for i := range s.Steps {
			x := s.at(float64(i) / float64(max(1, s.Steps-1)))
			if i > 0 && i < s.Steps-1 {
				x = significant(x, digits)
			}
			if k.Kind == settings.Count {
				x = math.Round(x)
			}
			values = append(values, strconv.FormatFloat(x, 'g', 15, 64))
		}
		values = slices.Compact(values)
	}
	return values
}

// Vary starts to vary a key over sensible values, or stops. A third key takes the place of the second.
func (s *State) Vary(k settings.Key) {
	if s.Draft.Varied(k.Name) != nil {
		s.SetVaried(k.Name, "")
		return
	}
	// A grid of full-length runs would keep its first point waiting. An amount of work that the user chose stays.
	const share = 10
	work, amount := s.Draft.Values.Find(settings.WorkControl)
	if amount != "" && s.Draft.Grid() == nil && s.Draft.Link.Query.Get(work.Name) == "" && work.Name != k.Name {
		less := strconv.FormatFloat(max(work.Min, math.Ceil(s.Draft.Values.Float(work.Name)/share)), 'f', -1, 64)
		if link, err := s.Draft.with(work.Name, less); err == nil {
			s.Draft, _ = Prepare(link)
		}
	}
	s.SetVaried(k.Name, strings.Join(s.Draft.suggest(k), ";"))
}

// SetSpan gives a varied key the values of a span.
func (s *State) SetSpan(k settings.Key, span Span) {
	switch {
	case span.Steps < 1 || span.Steps > experiment.MaxVaried || !(math.Abs(span.To-span.From) < math.MaxFloat64):
		s.Complain(invalid.Errorf(experiment.VaryKey, "a range needs a number at each end, and 1 to %d steps", experiment.MaxVaried))
	case span.Log && min(span.From, span.To) <= 0:
		s.Complain(invalid.Errorf(experiment.VaryKey, "a logarithmic range needs both ends above 0"))
	default:
		s.SetVaried(k.Name, strings.Join(span.values(k), ";"))
	}
}

// SetVaried gives a key the values of a list as the key vary has it. An empty one ends its varying.
func (s *State) SetVaried(key, list string) {
	grid := s.Draft.Grid()
	axis := experiment.GridAxis{Key: key, Values: []string{list}}
	switch i := grid.Index(key); {
	case strings.TrimSpace(list) == "":
		grid = slices.DeleteFunc(grid, func(a experiment.GridAxis) bool { return a.Key == key })
	case i >= 0:
		grid[i] = axis
	default:
		grid = append(grid[:min(1, len(grid))], axis)
	}
	if len(grid) < 2 {
		s.Draft.Link = s.Draft.Link.Without(experiment.PlotKey)
	}
	if s.Change(experiment.VaryKey, grid.String()); s.Problem != nil {
		s.Problem.Typed = settings.Pair{Key: experiment.VaryKey + ":" + key, Value: list}
		s.Changed(true)
	}
}

// OpenPoint moves to the single run that a point of a grid stands for.
func (s *State) OpenPoint(changes string) {
	query, _ := settings.ParseQuery(changes) // the grid wrote it
	link, _ := s.Setup.with(experiment.VaryKey, "")
	s.Visit(link.Without(experiment.PlotKey).WithAll(query))
}

// Cancel ends the jobs of a grid and keeps its points. Any other run is reset.
func (r *Run) Cancel() {
	if r.s.Setup.Grid() == nil || r.State != experiment.Running {
		r.Reset(true)
		return
	}
	r.Ask(protocol.Request{Op: protocol.Stop}, nil, nil)
}
