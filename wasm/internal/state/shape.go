package state

import (
	"slices"
	"strconv"
	"strings"

	"simbias/core/settings"
)

// A Shape is the value of a key with settings.ShapeControl: the number of inputs, the hidden widths, and 1.
type Shape []int

func (s Shape) String() string {
	texts := make([]string, len(s))
	for i, size := range s {
		texts[i] = strconv.Itoa(size)
	}
	return strings.Join(texts, ",")
}

// Hidden returns the widths of the hidden layers.
func (s Shape) Hidden() []int { return s[1 : len(s)-1] }

// Deeper repeats the last hidden layer.
func (s Shape) Deeper() Shape {
	const firstWidth = 40
	width := firstWidth
	if len(s) > 2 {
		width = s[len(s)-2]
	}
	return slices.Insert(slices.Clone(s), len(s)-1, width)
}

// Shallower drops the last hidden layer. Like Resized, it returns nil where there is nothing to change.
func (s Shape) Shallower() Shape {
	if len(s) == 2 {
		return nil
	}
	return slices.Delete(slices.Clone(s), len(s)-2, len(s)-1)
}

var roundWidths = []int{1, 2, 3, 4, 6, 8, 10, 16, 20, 32, 40, 64, 100, 128, 200, 256, 400, 512, 1024}

// Resized gives a hidden layer, counted from 0, the next round width above or below its own.
func (s Shape) Resized(layer int, wider bool) Shape {
	at, isRound := slices.BinarySearch(roundWidths, s[layer+1])
	if !wider {
		at--
	} else if isRound {
		at++
	}
	if at < 0 || at == len(roundWidths) {
		return nil
	}
	return slices.Replace(slices.Clone(s), layer+1, layer+2, roundWidths[at])
}

// Allows reports whether the key, taken alone, accepts the shape.
func (s Setup) Allows(key string, shape Shape) bool {
	_, err := s.Values.With(settings.Query{{Key: key, Value: shape.String()}})
	return err == nil
}

// Resize changes the width of a hidden layer, or of them all where only equal widths make sense, as with residual links.
func (s *State) Resize(key string, layer int, wider bool) {
	one := Shape(s.Draft.Values.Ints(key)).Resized(layer, wider)
	all := slices.Clone(one)
	for i := range all.Hidden() {
		all[i+1] = one[layer+1]
	}
	runs := func(shape Shape) bool {
		_, err := Prepare(s.Draft.Link.With(key, shape.String()))
		return err == nil
	}
	if !runs(one) && runs(all) {
		one = all
	}
	s.Change(key, one.String())
}
