package settings

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// Values holds a checked value for every key of a table. It is immutable.
// Its getters panic on a name that the table lacks, which is a programming error.
type Values struct {
	keys []Key
	text map[string]string
}

// Resolve checks the given values against the table and fills in the defaults.
// Where a key is given twice, the later value holds.
func Resolve(keys []Key, given Query) (Values, error) {
	v := Values{keys: keys, text: make(map[string]string, len(keys))}
	for _, k := range keys {
		v.text[k.Name] = k.spelledDefault()
	}
	return v.With(given)
}

// With returns the values with some of them changed.
func (v Values) With(changes Query) (Values, error) {
	v.text = maps.Clone(v.text)
	for _, p := range changes {
		i := slices.IndexFunc(v.keys, func(k Key) bool { return k.Name == p.Key })
		if i < 0 {
			return Values{}, invalid.Errorf(invalid.Quote(p.Key), "no such key; the keys are %s", strings.Join(v.names(), ", "))
		}
		if p.Value == "" && v.keys[i].Default == "" {
			v.text[p.Key] = ""
			continue
		}
		spelled, err := v.keys[i].Spell(p.Value)
		if err != nil {
			return Values{}, err
		}
		v.text[p.Key] = spelled
	}
	return v, nil
}

func (v Values) names() []string {
	names := make([]string, len(v.keys))
	for i, k := range v.keys {
		names[i] = k.Name
	}
	return names
}

// Keys returns the table.
func (v Values) Keys() []Key { return v.keys }

// Key returns the table's row of that name.
func (v Values) Key(name string) Key {
	return v.keys[slices.IndexFunc(v.keys, func(k Key) bool { return k.Name == name })]
}

// Find returns the key that has that control, and its value. Both are empty if the table has none.
func (v Values) Find(control Control) (key Key, text string) {
	if i := slices.IndexFunc(v.keys, func(k Key) bool { return k.Control == control }); i >= 0 {
		key = v.keys[i]
	}
	return key, v.text[key.Name]
}

// Has reports whether the table has the key.
func (v Values) Has(name string) bool {
	_, ok := v.text[name]
	return ok
}

// Text returns a value as it is written in a link.
func (v Values) Text(name string) string {
	text, ok := v.text[name]
	if !ok {
		panic(fmt.Sprintf("settings: no key %q in the table", name))
	}
	return text
}

// IsDefault reports whether a key has its default.
func (v Values) IsDefault(name string) bool { return v.Text(name) == v.Key(name).spelledDefault() }

// Float returns a Real or Count. An empty value is 0.
func (v Values) Float(name string) float64 { return number(v.Text(name)) }

// Int returns a Count.
func (v Values) Int(name string) int { return int(v.Float(name)) }

// Uint64 returns a Count.
func (v Values) Uint64(name string) uint64 { return uint64(v.Float(name)) }

// Texts returns the items of a list.
func (v Values) Texts(name string) []string {
	if text := v.Text(name); text != "" {
		return strings.Split(text, ",")
	}
	return nil
}

// Floats returns the items of a list of numbers.
func (v Values) Floats(name string) []float64 { return numbers[float64](v.Texts(name)) }

// Ints returns the items of a list of whole numbers.
func (v Values) Ints(name string) []int { return numbers[int](v.Texts(name)) }

func number(text string) float64 {
	x, _ := strconv.ParseFloat(text, 64) // checked on the way in
	return x
}

func numbers[T int | float64](texts []string) []T {
	list := make([]T, len(texts))
	for i, text := range texts {
		list[i] = T(number(text))
	}
	return list
}

// Differences names the keys whose values differ, local ones aside.
func (v Values) Differences(other Values) []string {
	var names []string
	for _, k := range v.keys {
		if !k.Local && v.text[k.Name] != other.text[k.Name] {
			names = append(names, k.Name)
		}
	}
	return names
}

// Steering names the keys that differ and that a run must hear of, though they change no result.
func (v Values) Steering(other Values) []string {
	var names []string
	for _, k := range v.keys {
		if k.Steers && v.text[k.Name] != other.text[k.Name] {
			names = append(names, k.Name)
		}
	}
	return names
}

// Query lists, in the table's order, every value that is neither empty, nor local, nor an optional key's default.
func (v Values) Query() Query {
	var q Query
	for _, k := range v.keys {
		if text := v.text[k.Name]; text != "" && !k.Local && (!k.Optional || text != k.spelledDefault()) {
			q = append(q, Pair{k.Name, text})
		}
	}
	return q
}

// Typed returns the values that are neither empty nor local as JSON holds them: numbers, strings and lists of those.
func (v Values) Typed() map[string]any {
	typed := map[string]any{}
	for _, k := range v.keys {
		numeric := k.Kind == Count || k.Kind == Real
		switch {
		case k.Local || v.text[k.Name] == "":
		case numeric && k.List:
			typed[k.Name] = v.Floats(k.Name)
		case numeric:
			typed[k.Name] = v.Float(k.Name)
		default:
			typed[k.Name] = v.text[k.Name]
		}
	}
	return typed
}

func (k Key) spelledDefault() string {
	if spelled, err := k.Spell(k.Default); err == nil {
		return spelled
	}
	return k.Default
}
