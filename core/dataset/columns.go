package dataset

import (
	"errors"
	"slices"
	"strings"
)

// remarkNames are headings, in the singular, of columns that are not guessed to be the label.
var remarkNames = []string{"remark", "note", "comment"}

// roles says what each column of a CSV file is used for.
type roles struct {
	label    int
	features []int
	// leftOut names the other columns that hold anything, with the reason.
	leftOut []string
}

func (l layout) assignRoles(r Request) (roles, error) {
	ignored := make([]bool, l.width)
	for _, name := range splitList(r.Ignore) {
		j, err := l.find("ignore", name)
		if err != nil {
			return roles{}, err
		}
		ignored[j] = true
	}
	var ro roles
	var err error
	if r.Label == "" {
		ro.label = l.guessLabel(ignored)
	} else if ro.label, err = l.find("label", r.Label); err != nil {
		return ro, err
	}

	for j := range l.width {
		reason := ""
		switch {
		case j == ro.label:
			continue
		case ignored[j]:
			reason = "as asked"
		case l.tally(j).filled == 0:
			if l.header.cell(j) == "" {
				continue
			}
			reason = "empty"
		case !mostly(l.body, j, resemblesNumber):
			reason = "text"
		case l.isRowName(j):
			reason = "it numbers the rows"
		default:
			ro.features = append(ro.features, j)
			continue
		}
		ro.leftOut = append(ro.leftOut, "column "+l.name(j)+" ("+reason+")")
	}
	if len(ro.features) == 0 {
		return ro, errors.New("there is no column of numbers beside the label, column " + l.name(ro.label))
	}
	return ro, nil
}

// guessLabel goes by the headings, and else takes a column with few values: the last, one of text, or the first.
func (l layout) guessLabel(ignored []bool) int {
	var full []int
	for j := range l.width {
		isRemark := slices.Contains(remarkNames, strings.TrimSuffix(strings.ToLower(l.header.cell(j)), "s"))
		if !ignored[j] && !isRemark && 2*l.tally(j).filled > len(l.body) {
			full = append(full, j)
		}
	}
	for _, name := range labelNames {
		if j := l.headed(name); j >= 0 && !ignored[j] {
			return j
		}
	}
	if j := l.headed("y"); j >= 0 && !ignored[j] && l.tally(j).distinct <= l.mostClasses() {
		return j
	}
	if len(full) == 0 {
		return l.width - 1
	}
	first, last := full[0], full[len(full)-1]
	if l.holdsClasses(last) {
		return last
	}
	for _, j := range slices.Backward(full) {
		if !mostly(l.body, j, resemblesNumber) && l.holdsClasses(j) {
			return j
		}
	}
	// A constant last column is an image's corner, or else a single class, which must not go unnoticed.
	if l.holdsClasses(first) && (l.width >= minPixels || l.tally(last).distinct > 1) {
		return first
	}
	return last
}

// A tally counts a column's cells in the sample: those with a value, the different values, and the commonest.
type tally struct{ filled, distinct, commonest int }

func (l layout) tally(j int) (t tally) {
	counts := map[string]int{}
	for _, row := range l.body {
		if cell := row.cell(j); cell != "" {
			counts[cell]++
			t = tally{t.filled + 1, len(counts), max(t.commonest, counts[cell])}
		}
	}
	return t
}

func (l layout) mostClasses() int { return min(30, max(2, len(l.body)/2)) }

// holdsClasses reports whether a column has a few values, none of which fills nearly all of a wide table, as in an image's corner.
func (l layout) holdsClasses(j int) bool {
	t := l.tally(j)
	return t.distinct > 1 && t.distinct <= l.mostClasses() && (l.width < minPixels || 10*t.commonest < 9*t.filled)
}

// isRowName recognises an identifier by its heading, or an index without one by its distinct whole numbers.
func (l layout) isRowName(j int) bool {
	switch strings.ToLower(l.header.cell(j)) {
	case "id", "index", "row", "#", "unnamed: 0":
		return true
	case "":
		fraction := func(row record) bool { _, whole := parseDigits(row.cell(j)); return !whole }
		return j == 0 && len(l.header.cells) > 0 && l.tally(j).commonest == 1 && !slices.ContainsFunc(l.body, fraction)
	}
	return false
}
