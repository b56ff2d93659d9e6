// Package settings reads and checks the settings of an experiment. One table of
// keys drives the link, the flags, the controls, validation and the reference page.
package settings

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// Kind is the type of a key's value.
type Kind int

// The kinds of value.
const (
	Choice Kind = iota // one of Choices
	Count              // a whole number from Min to Max, which may be written 1e6
	Real               // a number from Min to Max
	Text               // whatever Check accepts
)

// Control is what a key stands for, which is all that the page knows of it. Other keys get the usual control for their Kind.
type Control string

// The special controls.
const (
	TargetControl Control = "target" // text, with a truth table to paint
	FileControl   Control = "file"   // a file picker; the value is the names, separated by commas
	PinsControl   Control = "pins"   // the list of pinned runs
	ShapeControl  Control = "shape"  // the number of inputs, the hidden widths and 1
	WorkControl   Control = "work"   // the amount of work, in the units of a view's Count; raising it goes on with the run
	NoControl     Control = "none"   // set by a link or flag only
)

// Limits on any value.
const (
	MaxListItems   = 64
	MaxValueLength = 1 << 17
)

// A Key is one row of the table of settings.
type Key struct {
	Name    string // in links and flags
	Label   string // beside the control
	Help    string // one line
	Kind    Kind
	Default string

	Choices  []string
	Min, Max float64
	// Check vets a Text value and returns its usual spelling. Allowed describes such values.
	Check   func(value string) (string, error)
	Allowed string
	// List allows several values, separated by commas.
	List bool

	Control Control
	// Choose, for a file, returns the changes of other keys that make the experiment read files of these names, or false if none do.
	Choose func(v Values, names []string) (Query, bool)
	// Also, if not nil, names the files that other keys read in the same way.
	Also func(Values) []string
	// Recognize, if not nil, tells a file that is meant for this key. Others are taken only while the key matters.
	Recognize func(file io.Reader) bool
	// Items, for pins, names the pinned runs.
	Items func(Values) []string
	// Plain leaves out the page's offer to vary the key, as that would show nothing.
	Plain bool
	// Advanced folds the control away until it is asked for.
	Advanced bool
	// When, if not nil, says whether the key matters under the other settings. The page hides it otherwise.
	When func(Values) bool
	// Clears names the keys whose values mean nothing once this one's control is changed.
	Clears []string
	// Local marks a key that cannot change a result, and is left out of it.
	Local bool
	// Steers marks a local key that the run must still hear of, by Adjust, such as the zoom of a globe.
	Steers bool
	// Optional leaves the key out of Query while it has its default. Checkpoints are named
	// by that query, so a key that joins a released experiment must be optional.
	Optional bool
}

// WithDefault returns the key with another default.
func (k Key) WithDefault(value string) Key {
	k.Default = value
	return k
}

// WithHelp returns the key with another line of help.
func (k Key) WithHelp(help string) Key {
	k.Help = help
	return k
}

// Folded returns the key marked as advanced.
func (k Key) Folded() Key {
	k.Advanced = true
	return k
}

// Added returns the key marked as optional, for an experiment that was released without it.
func (k Key) Added() Key {
	k.Optional = true
	return k
}

// ShownWhen returns the key with a condition under which it matters.
func (k Key) ShownWhen(when func(Values) bool) Key {
	k.When = when
	return k
}

// Matters reports whether the key has any effect under these settings.
func (k Key) Matters(v Values) bool { return k.When == nil || k.When(v) }

// Describe says which values the key allows.
func (k Key) Describe() string {
	var one string
	switch k.Kind {
	case Choice:
		one = "one of " + strings.Join(k.Choices, ", ")
	case Count:
		one = fmt.Sprintf("a whole number from %s to %s", formatNumber(k.Min), formatNumber(k.Max))
	case Real:
		one = fmt.Sprintf("a number from %s to %s", formatNumber(k.Min), formatNumber(k.Max))
	case Text:
		one = k.Allowed
	}
	if k.List {
		return fmt.Sprintf("%s, or up to %d of them separated by commas", one, MaxListItems)
	}
	return one
}

// Spell checks a value and returns its usual spelling.
func (k Key) Spell(value string) (string, error) {
	if len(value) > MaxValueLength {
		return "", invalid.Errorf(k.Name, "%s is longer than the limit of %d characters", invalid.Quote(value), MaxValueLength)
	}
	if !k.List {
		return k.canonicalItem(strings.TrimSpace(value))
	}
	items := strings.Split(value, ",")
	if len(items) > MaxListItems {
		return "", k.refuse(value)
	}
	for i, item := range items {
		var err error
		if items[i], err = k.canonicalItem(strings.TrimSpace(item)); err != nil {
			return "", err
		}
	}
	return strings.Join(items, ","), nil
}

func (k Key) canonicalItem(value string) (string, error) {
	switch k.Kind {
	case Choice:
		if lower := strings.ToLower(value); slices.Contains(k.Choices, lower) {
			return lower, nil
		}
	case Count, Real:
		x, err := strconv.ParseFloat(value, 64)
		if err == nil && x >= k.Min && x <= k.Max && (k.Kind == Real || x == math.Trunc(x)) {
			return formatNumber(x), nil
		}
	case Text:
		if k.Check == nil {
			return value, nil
		}
		spelled, err := k.Check(value)
		if err != nil {
			return "", &invalid.Error{Key: k.Name, Reason: err.Error()}
		}
		return spelled, nil
	}
	return "", k.refuse(value)
}

func (k Key) refuse(value string) error {
	return invalid.Errorf(k.Name, "%s is not allowed; use %s", invalid.Quote(value), k.Describe())
}

var shortExponent = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")

// formatNumber writes x exactly, and round millions as 2e6.
func formatNumber(x float64) string {
	if x == 0 {
		return "0"
	}
	plain := strconv.FormatFloat(x, 'f', -1, 64)
	short := shortExponent.Replace(strconv.FormatFloat(x, 'e', -1, 64))
	if len(plain) > 6 && len(short) < len(plain)-1 {
		return short
	}
	return plain
}
