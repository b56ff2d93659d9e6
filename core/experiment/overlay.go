package experiment

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

// A Comparable is a run that can share its plots with others. Its Execute may be stopped
// at any wait and called again, and then does whatever remains.
type Comparable interface {
	Run
	// Compared returns the view's figures with few series, in as few colours as will do, counted from 0.
	Compared() []figure.Figure
}

// An overlaid is a run with those that are pinned to it.
type overlaid struct {
	spec   *Spec
	env    Env
	values settings.Values
	shown  []*layer // the main run first; none twice
	labels []string
	// earlier are the latest runs that are no longer shown, so that going back costs nothing.
	earlier []*layer
}

type layer struct {
	name   string // as a pin
	values settings.Values
	Comparable
	done    bool
	err     error
	outcome outcome
}

const mostEarlier = 8

func (r *overlaid) adopt(v settings.Values) error {
	runs, err := r.spec.withPins(v)
	if err != nil {
		return err
	}
	known, names := slices.Concat(r.shown, r.earlier), labels(runs)
	var shown []*layer
	var shownLabels []string
	for i, values := range runs {
		l := &layer{name: r.spec.pinItem(values), values: values}
		same := func(other *layer) bool { return other.name == l.name }
		if slices.ContainsFunc(shown, same) {
			continue
		}
		if at := slices.IndexFunc(known, same); at >= 0 && known[at].err == nil {
			l = known[at]
			known = slices.Delete(known, at, at+1)
		} else {
			env := r.env
			env.Pinned = i > 0
			run, err := r.spec.New(values, env)
			if err != nil && i > 0 {
				return invalid.Errorf(pinsKey, "in pinned run %d, %v", i, err)
			} else if err != nil {
				return err
			}
			l.Comparable = run.(Comparable)
		}
		shown, shownLabels = append(shown, l), append(shownLabels, names[i])
	}
	r.values, r.shown, r.labels, r.earlier = v, shown, shownLabels, known[:min(len(known), mostEarlier)]
	return nil
}

// hasUseFor reports whether pins come into it. Other runs are better kept apart, where each can be let go of alone.
func (r *overlaid) hasUseFor(v settings.Values) bool {
	return v.Text(pinsKey) != "" || r.values.Text(pinsKey) != "" ||
		slices.ContainsFunc(r.earlier, func(l *layer) bool { return l.name == r.spec.pinItem(v) })
}

func (r *overlaid) Adjust(v settings.Values) bool { return r.hasUseFor(v) && r.adopt(v) == nil }

func (r *overlaid) Pin() (string, error) {
	runs, err := r.spec.withPins(r.values)
	items, own := pinItems(r.values.Text(pinsKey)), r.shown[0].name
	switch {
	case err != nil:
		return "", err
	case slices.ContainsFunc(runs[1:], func(pin settings.Values) bool { return r.spec.pinItem(pin) == own }):
	case len(items) == maxPins:
		return "", invalid.Errorf(pinsKey, "%d runs are pinned, which is the most; remove one first", maxPins)
	default:
		items = append(items, own)
	}
	return strings.Join(items, ";"), nil
}

// Execute ends with the main run's error. That of a pinned run is only a warning.
func (r *overlaid) Execute(c *job.Context) error {
	for i, l := range r.shown {
		if l.done {
			continue
		}
		err := l.Execute(c)
		if err != nil && (i == 0 || c.Err() != nil) {
			return err
		}
		l.done, l.err = true, err
		if r.spec.Variation.Yielding != "" {
			l.outcome, _ = r.spec.Variation.outcomeOf(l.Comparable) // without one, its label is that of its settings
		}
	}
	return nil
}

// label names a run by its settings, as it has taken them.
func (r *overlaid) label(i int) string {
	l, key := r.shown[i], r.spec.Variation.Yielding
	if taken, yielded := r.spec.Variation.yielded(l.values, l.outcome); yielded {
		return strings.Replace(r.labels[i], describeSetting(l.values.Key(key), l.values.Text(key)), key+" "+taken, 1)
	}
	return r.labels[i]
}

func (r *overlaid) View() View {
	v := r.shown[0].View()
	if len(r.shown) == 1 {
		return v
	}
	table := Table{Title: "The runs side by side", Columns: []string{"Run"}}
	for _, stat := range v.Stats {
		table.Columns = append(table.Columns, stat.Label)
	}
	v.Figures, v.Progress, v.Extent = r.figures(), 0, Extent{Unit: "runs", Planned: uint64(len(r.shown))}
	for i, l := range r.shown {
		own, row := l.View(), make([]string, len(table.Columns))
		if l.done {
			own.Progress, v.Extent.Done = 1, v.Extent.Done+1
		} else if i > 0 && v.Extent.Done == uint64(i) {
			v.Status = "Pinned: " + own.Status
		}
		if l.err != nil {
			v.Warnings = append(slices.Clip(v.Warnings), "The pinned run "+invalid.Quote(r.label(i))+" failed: "+l.err.Error())
		}
		for _, warning := range own.Warnings {
			if !slices.Contains(v.Warnings, warning) {
				v.Warnings = append(slices.Clip(v.Warnings), "In the pinned run "+invalid.Quote(r.label(i))+": "+warning)
			}
		}
		row[0], v.Progress = r.label(i), v.Progress+own.Progress
		for _, stat := range own.Stats {
			if at := slices.Index(table.Columns, stat.Label); at > 0 {
				row[at] = stat.Value
			}
		}
		table.Rows = append(table.Rows, row)
	}
	v.Progress, v.Tables = v.Progress/float64(len(r.shown)), slices.Insert(v.Tables, 0, table)
	return v
}

// particulars is the part of a title that is about one run.
var particulars = regexp.MustCompile(` \(.*\)|, with .*|: .*`)

// figures gives each run colours of its own, the same in every figure that has room for that.
func (r *overlaid) figures() []figure.Figure {
	merged := r.shown[0].Compared()
	all := [][]figure.Figure{slices.Clone(merged)}
	for _, l := range r.shown[1:] {
		all = append(all, l.Compared())
	}
	for at := range merged {
		f, color := &merged[at], 0
		f.Series = neutral(*f)
		if f.Inset != nil {
			f.Inset = &figure.Figure{ID: f.Inset.ID, Title: f.Inset.Title, X: f.Inset.X, Y: f.Inset.Y}
		}
		for i, figures := range all {
			j := slices.IndexFunc(figures, func(g figure.Figure) bool { return g.ID == f.ID })
			if j < 0 || figures[j].X.Label != f.X.Label || !slices.Equal(figures[j].X.Names, f.X.Names) {
				f.Caption += " " + invalid.Quote(r.label(i)) + " has other axes, and is left out."
				continue
			}
			g := figures[j]
			if g.Title != f.Title {
				f.Title = particulars.ReplaceAllString(f.Title, "")
			}
			if f.Inset != nil && g.Inset != nil {
				lay(f.Inset, *g.Inset, r.label(i), color)
			}
			if !reflect.DeepEqual(neutral(g), neutral(all[0][at])) && !strings.Contains(f.Caption, greyIsOf) {
				f.Caption += greyIsOf + invalid.Quote(r.label(0)) + " alone."
			}
			color = lay(f, g, r.label(i), color)
		}
	}
	return merged
}

const greyIsOf = " What is grey belongs to "

// neutral returns the series that a run's own are measured against.
func neutral(f figure.Figure) []figure.Series {
	return slices.DeleteFunc(slices.Clone(f.Series), func(s figure.Series) bool { return s.Color != figure.Neutral })
}

// lay adds the series of one run to a figure, from a colour on, and returns the next free colour.
func lay(f *figure.Figure, own figure.Figure, label string, color int) (next int) {
	f.X.Min, f.X.Max, f.Y.Max = min(f.X.Min, own.X.Min), max(f.X.Max, own.X.Max), max(f.Y.Max, own.Y.Max)
	next = color + 1
	for _, s := range own.Series {
		if s.Color == figure.Neutral {
			continue
		}
		if s.Color += color; s.Name != "" {
			s.Name = label + ": " + s.Name
		}
		f.Series, next = append(f.Series, s), max(next, s.Color+1)
	}
	return next
}

// Result is the main run's, with a list of the others under pins.
func (r *overlaid) Result() any {
	if len(r.shown) == 1 {
		return r.shown[0].Result()
	}
	fields := func(l *layer) (object map[string]any) {
		text, _ := json.Marshal(l.Result()) // a failure leaves the fields out
		decoder := json.NewDecoder(strings.NewReader(string(text)))
		decoder.UseNumber()
		object = map[string]any{}
		_ = decoder.Decode(&object)
		return object
	}
	main, pins := fields(r.shown[0]), []any{}
	for i, l := range r.shown[1:] {
		pin := fields(l)
		if pin["label"], pin["pin"] = r.label(i+1), l.name; l.err != nil {
			pin["error"] = l.err.Error()
		}
		pins = append(pins, pin)
	}
	main[pinsKey] = pins
	return main
}
