package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// A layout says where the table is in a CSV file.
type layout struct {
	header record // without cells if there is none
	// body is the sample from its first row of data on, and skipped the lines above it but the header.
	body    []record
	skipped []int
	width   int
}

// labelNames are headings that mark the label column, the surest first.
var labelNames = []string{"label", "labels", "class", "target", "species", "outcome", "diagnosis", "category"}

func findLayout(sample []record) (layout, error) {
	// Whatever stands above the table is in the first half of all but the smallest files.
	lower := sample[len(sample)/2:]
	width := usualWidth(lower)
	var numeric []int
	for j := range width {
		if mostly(lower, j, resemblesNumber) {
			numeric = append(numeric, j)
		}
	}
	numbersIn := func(row record) (n int) {
		for _, j := range numeric {
			if resemblesNumber(row.cell(j)) {
				n++
			}
		}
		return n
	}
	first := slices.IndexFunc(sample, func(row record) bool { return 2*numbersIn(row) > len(numeric) && len(row.cells) > 1 })
	if first < 0 {
		return layout{}, errors.New("there are no rows of numbers")
	}

	// The header is the fullest row of words above the numbers: titles are shorter, and units come after it.
	var l layout
	for _, row := range sample[:first] {
		if row.filled() > l.header.filled() && 2*row.filled() >= width && len(row.cells) > 1 && isHeader(row, sample[first:], numeric) {
			l.header = row
		}
	}
	if first+1 < len(sample) && isNumberedHeader(sample[first], sample[first+1:]) {
		l.header = sample[first]
		first++
	}
	// A faulty row at the top of the data is data, and gets its message like any other.
	for first > 0 && sample[first-1].line > l.header.line && isFaultyData(sample[first-1], sample[first:], numbersIn, width) {
		first--
	}
	for _, row := range sample[:first] {
		if row.line != l.header.line {
			l.skipped = append(l.skipped, row.line)
		}
	}
	l.body, l.width = sample[first:], max(width, len(l.header.cells))
	if l.width > maxColumns {
		return l, fmt.Errorf("%s columns are more than the limit of %s", count(l.width), count(maxColumns))
	}
	if named := len(l.header.cells); named > 0 && named < width-1 || named == width-1 && l.header.filled() == named {
		return l, tooManyCells(l.body[max(0, slices.IndexFunc(l.body, func(r record) bool { return len(r.cells) == width }))], named)
	}
	return l, nil
}

func tooManyCells(row record, width int) error {
	return fmt.Errorf("row %d has %d cells, but the table has %d columns; is a heading missing, or a comma in a cell not in quotes?", row.line, len(row.cells), width)
}

func usualWidth(rows []record) (usual int) {
	counts := map[int]int{}
	for _, row := range rows {
		if counts[len(row.cells)]++; counts[len(row.cells)] > counts[usual] {
			usual = len(row.cells)
		}
	}
	return usual
}

// mostly reports whether at least half of the cells of column j that hold a value pass the test.
func mostly(rows []record, j int, test func(string) bool) bool {
	passed, filled := 0, 0
	for _, row := range rows {
		if cell := row.cell(j); !isMissing(cell) {
			if filled++; test(cell) {
				passed++
			}
		}
	}
	return passed > 0 && 2*passed >= filled
}

// isMissing recognises the ways in which programs write that there is no value.
func isMissing(cell string) bool {
	return cell == "" || len(cell) <= 7 && (cell[0] > '9' || cell[0] < '0') &&
		slices.Contains([]string{"?", "na", "n/a", "nan", "null", "#n/a", "#value!", "#div/0!", "#ref!", "#num!"}, strings.ToLower(cell))
}

// isHeader reports whether a row has words where the data has numbers. An index column may lack its heading.
func isHeader(row record, body []record, numeric []int) bool {
	words := 0
	for _, j := range numeric {
		if cell := row.cell(j); !isMissing(cell) && !isNumber(cell) {
			words++
		}
	}
	return 2*words >= len(numeric) && (2*words > len(numeric) || len(row.cells) == len(body[0].cells) && row.cell(0) == "")
}

// isNumberedHeader recognises headings that are numbers: 0, 1, 2, ... as pandas
// writes them, or years and the like beside a heading that names the label.
func isNumberedHeader(row record, below []record) bool {
	run := 0
	for j, cell := range row.cells {
		if slices.Contains(labelNames, strings.ToLower(cell)) && !slices.ContainsFunc(below, func(r record) bool { return strings.EqualFold(r.cell(j), cell) }) {
			return true
		}
		if cell == strconv.Itoa(run) {
			run++
		}
	}
	// A short run could be data, if the data is whole numbers too.
	fraction := func(r record) bool { return strings.ContainsAny(r.cell(0)+r.cell(1), ".,") }
	return run >= row.filled()-1 && (run >= 8 || run >= 3 && slices.ContainsFunc(below, fraction))
}

func isFaultyData(row record, body []record, numbersIn func(record) int, width int) bool {
	if numbersIn(row) > 0 && (row.filled() > 2 || width <= 3) {
		return true
	}
	// It has no numbers, but it ends or starts as rows of data do.
	last := len(row.cells) - 1
	return last == width-1 && slices.ContainsFunc(body, func(r record) bool {
		return r.cell(last) == row.cell(last) || r.cell(0) != "" && r.cell(0) == row.cell(0)
	})
}

// name is how messages call a column.
func (l layout) name(j int) string {
	if heading := l.header.cell(j); heading != "" {
		return invalid.Quote(heading)
	}
	return strconv.Itoa(j + 1)
}

// headed returns the column with a heading, in any case if none has it exactly, or -1.
func (l layout) headed(name string) int {
	if j := slices.Index(l.header.cells, name); j >= 0 {
		return j
	}
	return slices.IndexFunc(l.header.cells, func(heading string) bool { return strings.EqualFold(heading, name) })
}

// find returns the column with a heading or, failing that, a number from 1. The error blames the key.
func (l layout) find(key, wanted string) (int, error) {
	name := clean(wanted)
	if j := l.headed(name); j >= 0 && name != "" {
		return j, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= l.width {
		return number - 1, nil
	}
	allowed := fmt.Sprintf("a number from 1 to %d", l.width)
	if len(l.header.cells) > 0 {
		allowed += " or one of " + shortList(l.header.cells)
	}
	return 0, invalid.Errorf(key, "%s is not a column; use %s", invalid.Quote(wanted), allowed)
}
