package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// classes numbers the distinct labels of a file. Labels that differ only in case,
// spacing or a final full stop are one class, and so are equal numbers.
type classes struct {
	names []string // as first seen, and numbers in their usual spelling
	keys  []string
	index map[string]int
}

func classKey(label string) (key string, isNumber bool) {
	if x := valueOf(label); !math.IsNaN(x) && strings.ContainsAny(label, digits) {
		return strconv.FormatFloat(x+0, 'f', -1, 64), true
	}
	return strings.ToLower(strings.Join(strings.Fields(strings.TrimSuffix(label, ".")), " ")), false
}

// add returns the number of a label's class, or false past maxClasses.
func (c *classes) add(label string) (int, bool) {
	if class, ok := c.index[label]; ok {
		return class, true
	}
	key, isNumber := classKey(label)
	class, ok := c.index[key]
	if !ok {
		if isNumber {
			label = key
		}
		if class = len(c.keys); class == 0 {
			c.index = map[string]int{}
		}
		key = strings.Clone(key)
		c.names, c.keys, c.index[key] = append(c.names, strings.Clone(label)), append(c.keys, key), class
	}
	return class, len(c.keys) <= maxClasses
}

// sort puts numbers first, by size, and then words by the alphabet. It renumbers the rows to match.
func (c *classes) sort(rows []int) {
	size := func(key string) float64 {
		if x, ok := parseWithMark(key, "."); ok {
			return x
		}
		return math.Inf(1)
	}
	c.keys = slices.SortedFunc(maps.Keys(c.index), func(a, b string) int { return cmp.Or(cmp.Compare(size(a), size(b)), cmp.Compare(a, b)) })
	renumbered, names := make([]int, len(c.keys)), make([]string, len(c.keys))
	for class, key := range c.keys {
		old := c.index[key]
		renumbered[old], names[class], c.index[key] = class, c.names[old], class
	}
	c.names = names
	for i, old := range rows {
		rows[i] = renumbered[old]
	}
}

// labels returns the label of each sorted class: 1 for those listed, or else for the later half.
// Images of more than two classes among 0 to 9 split at 5, as the shipped sets do, even if some are absent.
func (c *classes) labels(positive string, images bool) ([]uint8, error) {
	n := len(c.keys)
	labels := make([]uint8, n)
	if positive == "" {
		first := (n + 1) / 2
		notDigit := func(key string) bool { return len(key) != 1 || key < "0" || key > "9" }
		if five, _ := slices.BinarySearch(c.keys, "5"); images && !slices.ContainsFunc(c.keys, notDigit) && five > 0 && five < n {
			first = five
		}
		for class := first; class < n; class++ {
			labels[class] = 1
		}
		return labels, nil
	}
	listed := splitList(positive)
	if key, isNumber := classKey(clean(positive)); !isNumber && slices.Contains(c.keys, key) {
		listed = []string{positive} // one class with a comma in its name
	}
	for _, name := range listed {
		key, _ := classKey(clean(name))
		class, ok := c.index[key]
		if !ok {
			return nil, invalid.Errorf("positive", "%s is not a class; use some of %s", invalid.Quote(name), shortList(c.names))
		}
		labels[class] = 1
	}
	if !slices.Contains(labels, 0) || !slices.Contains(labels, 1) {
		return nil, invalid.Errorf("positive", "%s gives every row the same label; use some but not all of %s", invalid.Quote(positive), shortList(c.names))
	}
	return labels, nil
}

// describe says which classes have each label, and how many rows each class has.
func (c *classes) describe(d *Data, rows []int, labels []uint8) {
	sizes := make([]int, len(c.names))
	for _, class := range rows {
		sizes[class]++
	}
	var sides [2][]string
	for class, name := range c.names {
		sides[labels[class]] = append(sides[labels[class]], fmt.Sprintf("%s (%s)", shorten(name), plural(sizes[class], "row")))
	}
	if lone := slices.Index(sizes, 1); lone >= 0 && len(rows) > 3*len(sizes) {
		d.Notes = append(d.Notes, fmt.Sprintf("Only one row has the class %s. If that is a slip, mend it: it may shift which classes get label 1.", invalid.Quote(c.names[lone])))
	}
	d.ClassSizes = sizes
	d.Facts = append(d.Facts, Fact{"Classes", count(len(c.names))}, Fact{"Label 1", joinSome(sides[1])}, Fact{"Label 0", joinSome(sides[0])})
}

// shorten makes a name from a file safe for one line of a terminal.
func shorten(name string) string {
	quoted := invalid.Quote(name)
	return quoted[1 : len(quoted)-1]
}

func shortList(names []string) string {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = shorten(name)
	}
	return joinSome(short)
}

func joinSome(items []string) string {
	const most = 10
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:most-1], ", "), count(len(items)-most+1))
}
