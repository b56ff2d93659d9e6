package experiment

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"simbias/core/settings"
)

// A Variation tells vary more about an experiment. With the zero one, every number at the top of the result is plotted under its JSON name.
type Variation struct {
	// Headlines are the numbers to plot, the default first.
	Headlines []Headline
	// Point names a list in the result whose last entry holds the numbers, such as the points of a learning curve.
	Point string
	// Yielding names a key whose value a run may lower to what it can do, and then gives in the field of that name.
	Yielding string
	// Quoted is the headline that is summed up, in place of the first, once Review has warned.
	Quoted string
	// Review, if not nil, sees the settings of all runs. It may return a warning, and a function that works out more numbers for a run.
	Review func(runs []settings.Values) (warning string, derive func(settings.Values, Numbers) Numbers)
}

// A Headline is a number of a result. One within an object has a name like target.probability.
type Headline struct {
	Name, Label, Help string
	Log               bool
	// When, if not nil, says whether a run with these settings has the number.
	When func(settings.Values) bool
}

// Numbers are fields of a result, by their JSON names.
type Numbers map[string]float64

// An outcome is what vary keeps of a run.
type outcome struct {
	// numbers are those at the top of the result, as they were written, and inner those of the objects there.
	numbers map[string]json.Number
	inner   Numbers
	// points is the length of the Variation's list.
	points          int
	notes, warnings []string
	err             error
}

func (v Variation) outcomeOf(run Run) (o outcome, err error) {
	text, err := json.Marshal(run.Result())
	if err != nil {
		return o, err
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return o, err
	}
	if list, _ := fields[v.Point].([]any); len(list) > 0 {
		last, _ := list[len(list)-1].(map[string]any)
		maps.Copy(fields, last)
		o.points = len(list)
	}
	o.numbers, o.inner = map[string]json.Number{}, Numbers{}
	for name, field := range fields {
		if number, ok := field.(json.Number); ok {
			o.numbers[name] = number
		}
		object, _ := field.(map[string]any)
		for inner, field := range object {
			if number, ok := field.(json.Number); ok {
				o.inner[name+"."+inner], _ = number.Float64()
			}
		}
	}
	return o, nil
}

// yielded returns the value that a run took for the Yielding key, if that is not the one that it was given.
func (v Variation) yielded(values settings.Values, o outcome) (taken string, ok bool) {
	number, ok := o.numbers[v.Yielding]
	return string(number), ok && !slices.Contains(values.Texts(v.Yielding), string(number))
}

// headlines returns those that any of the runs has. The blank run tells them if the experiment does not.
func (v Variation) headlines(runs []settings.Values, blank Run) (list []Headline) {
	for _, h := range v.Headlines {
		if h.When == nil || slices.ContainsFunc(runs, h.When) {
			list = append(list, h)
		}
	}
	if len(v.Headlines) > 0 {
		return list
	}
	for _, name := range numberFields(blank.Result()) {
		list = append(list, Headline{Name: name, Label: name, Help: "The field " + name + " of each run's result."})
	}
	return list
}

// numberFields names the numbers of a result. A struct's include those that are not known yet.
func numberFields(result any) (names []string) {
	isNumber := func(t reflect.Type) bool {
		if t != nil && t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		return t != nil && t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64
	}
	if fields, ok := result.(map[string]any); ok {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(name string) bool { return !isNumber(reflect.TypeOf(fields[name])) })
	}
	for _, field := range reflect.VisibleFields(reflect.Indirect(reflect.ValueOf(result)).Type()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" && isNumber(field.Type) {
			names = append(names, name)
		}
	}
	return names
}
