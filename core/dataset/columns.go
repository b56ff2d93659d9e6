package dataset

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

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
	var candidates []int
	for j := range l.width {
		if !ignored[j] && slices.ContainsFunc(l.body, func(row record) bool { return row.cell(j) != "" }) {
			candidates = append(candidates, j)
		}
	}
	var ro roles
	var err error
	if r.Label != "" {
		ro.label, err = l.find("label", r.Label)
	} else if len(candidates) > 0 {
		ro.label = l.guessLabel(candidates)
	}
	if err != nil {
		return ro, err
	}

	for j := range l.width {
		reason := ""
		switch {
		case j == ro.label:
			continue
		case ignored[j]:
			reason = "as asked"
		case !slices.Contains(candidates, j):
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
func (l layout) guessLabel(candidates []int) int {
	for _, name := range labelNames {
		for _, j := range candidates {
			if strings.EqualFold(l.header.cell(j), name) {
				return j
			}
		}
	}
	first, last := candidates[0], candidates[len(candidates)-1]
	if l.holdsClasses(last) {
		return last
	}
	for _, j := range slices.Backward(candidates) {
		if !mostly(l.body, j, resemblesNumber) && l.holdsClasses(j) {
			return j
		}
	}
	if l.holdsClasses(first) && (len(l.header.cells) == 0 || !l.isConstant(last)) {
		return first
	}
	return last
}

func (l layout) isConstant(j int) bool {
	return !slices.ContainsFunc(l.body, func(row record) bool { return row.cell(j) != l.body[0].cell(j) })
}

// holdsClasses reports whether a column has a few values, none of which fills nearly all of a wide table, as an image's corner does.
func (l layout) holdsClasses(j int) bool {
	counts, commonest := map[string]int{}, 0
	for _, row := range l.body {
		counts[row.cell(j)]++
		commonest = max(commonest, counts[row.cell(j)])
	}
	n := len(l.body)
	return len(counts) > 1 && len(counts) <= min(30, max(2, n/2)) && (l.width < minPixels || 10*commonest < 9*n)
}

// isRowName recognises an identifier by its heading, or an index without one by its distinct whole numbers.
func (l layout) isRowName(j int) bool {
	switch strings.ToLower(l.header.cell(j)) {
	case "id", "index", "row", "#", "unnamed: 0":
		return true
	case "":
		if j > 0 || len(l.header.cells) == 0 {
			return false
		}
		seen := map[string]bool{}
		for _, row := range l.body {
			if _, err := strconv.Atoi(row.cell(j)); err != nil || seen[row.cell(j)] {
				return false
			}
			seen[row.cell(j)] = true
		}
		return true
	}
	return false
}
