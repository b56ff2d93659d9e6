package dataset

import (
	"bufio"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// A layout says where the table is in a CSV file.
type layout struct {
	separator separator
	header    record   // without cells if there is none
	body      []record // the head of the file, from its first row of data on
	width     int
	numeric   []int // the columns that hold mostly numbers
}

var (
	libsvm    = regexp.MustCompile(`^[-+.\d]+( [1-9]\d*:[-+.\deE]+){2,}$`)
	totalName = regexp.MustCompile(`^(?i:totals?|grand total|sum):?$`)
)

// findLayout looks for the header unless it is told its line, which is 0 for none.
func (l *layout) findLayout(stream *bufio.Reader, header string) (err error) {
	var head []record
	if l.separator, head, err = readHead(stream); err != nil {
		return err
	} else if libsvm.MatchString(strings.Join(head[len(head)/2].cells, " ")) {
		return errors.New("this is the libsvm format; save it as CSV")
	}
	if at := slices.IndexFunc(head, func(row record) bool { return strconv.Itoa(row.line) == header }); at >= 0 {
		l.header, head = head[at], head[at+1:]
	} else if header != "" && header != "0" {
		return invalid.Errorf("header", "row %s is empty or too far down; use the number of the row of headings, or 0 for none", header)
	}
	// Whatever stands above the table is in the first half of all but the smallest files.
	l.measure(head[len(head)/2:])
	first := slices.IndexFunc(head, func(row record) bool {
		return len(row.cells) > 1 && (2*l.countIn(row, isNumber) > len(l.numeric) || l.numeric == nil && 2*recurring(row, head) >= l.width)
	})
	if first < 0 {
		return errors.New("there are no rows of numbers or categories")
	}
	// The header is the fullest row of words above the data: titles are shorter, and units come after it.
	for _, row := range head[:first] {
		words := l.countIn(row, func(cell string) bool { return !isNumber(cell) && !isGap(cell) })
		if n := row.filled(); header == "" && n > max(1, l.header.filled()) && 2*n >= l.width && (words > l.countIn(row, isNumber) || l.numeric == nil) {
			l.header = row
		}
	}
	if header == "" && first+1 < len(head) && isNumberedHeader(head[first], head[first+1:]) {
		l.header, first = head[first], first+1
	}
	// A faulty row at the top of the data is data, and is counted or refused like any other.
	for ; first > 0 && head[first-1].line > l.header.line; first-- {
		if row := head[first-1]; len(row.cells) < min(l.width, 3) || l.countIn(row, isNumber)+recurring(row, head[first:]) == 0 {
			break
		}
	}
	l.body = head[first:]
	// R writes no heading for the names of the rows.
	isValue := func(row record) bool {
		return strings.ContainsAny(row.cells[0], ".,") && isNumber(row.cells[0]) || recurring(record{row.line, row.cells[:1]}, l.body[:min(50, len(l.body))]) > 0
	}
	if l.header.filled() == l.width-1 && len(l.header.cells) == l.width-1 && !slices.ContainsFunc(l.body, isValue) {
		l.header.cells = slices.Insert(l.header.cells, 0, "")
	}
	if l.header.cell(0) == "#" && len(l.header.cells) == l.width+1 { // NumPy writes its headings as a comment
		l.header.cells = l.header.cells[1:]
	}
	if named := len(l.header.cells); named > 0 && (named != l.width-1 || l.header.filled() == named) {
		l.width = named
	}
	if l.width > maxColumns {
		return fmt.Errorf("%s columns are more than the limit of %s", count(l.width), count(maxColumns))
	}
	return nil
}

// measure finds the usual width of some rows, and the columns in which at least half of the values are numbers.
func (l *layout) measure(rows []record) {
	widths := map[int]int{}
	for _, row := range rows {
		if widths[len(row.cells)]++; widths[len(row.cells)] > widths[l.width] && len(row.cells) > 1 {
			l.width = len(row.cells)
		}
	}
	for j := range l.width {
		numbers := countIf(rows, func(row record) bool { return isNumber(row.cell(j)) })
		if numbers > 0 && 2*numbers >= countIf(rows, func(row record) bool { return !isGap(row.cell(j)) }) {
			l.numeric = append(l.numeric, j)
		}
	}
}

// countIn counts the cells of a row that pass a test, where the data has numbers.
func (l *layout) countIn(row record, test func(string) bool) int {
	return countIf(l.numeric, func(j int) bool { return test(row.cell(j)) })
}

// recurring counts the cells of a row that stand in the same column of a different row.
func recurring(row record, rows []record) (n int) {
	for j, cell := range row.cells {
		if cell != "" && slices.ContainsFunc(rows, func(r record) bool {
			return r.cell(j) == cell && r.line != row.line && !slices.Equal(r.cells, row.cells)
		}) {
			n++
		}
	}
	return n
}

// isNumberedHeader recognises headings that are numbers: 0, 1, 2, ... as pandas
// writes them, or years and the like beside a heading that names the label.
func isNumberedHeader(row record, below []record) bool {
	run := 0
	for j, cell := range row.cells {
		if len(cell) > 1 && slices.Contains(labelNames, strings.ToLower(cell)) && !slices.ContainsFunc(below, func(r record) bool { return strings.EqualFold(r.cell(j), cell) }) {
			return true
		} else if cell == strconv.Itoa(run) {
			run++
		}
	}
	// A short run could be data, if the data is whole numbers too.
	fraction := func(r record) bool { return strings.ContainsAny(r.cell(0)+r.cell(1), ".,") }
	return run >= row.filled()-1 && (run >= 8 || run >= 3 && slices.ContainsFunc(below, fraction))
}

// isAside recognises what is not data: a title, a header, a comment or a row of totals.
func (l *layout) isAside(row record) bool {
	j, last := slices.IndexFunc(row.cells, func(cell string) bool { return cell != "" }), len(row.cells)-1
	isComment := last == 0 && strings.ContainsAny(row.cells[0][:1], "#%`\x1a") || strings.HasPrefix(row.cells[0], "% ")
	if isComment || row.line < l.body[0].line || slices.Equal(row.cells, l.header.cells) {
		return true
	}
	// The word may name a class, or be text in a whole row that ends as others do.
	recurs := func(k int) bool {
		return slices.ContainsFunc(l.body, func(r record) bool { return r.line != row.line && r.cell(k) == row.cells[k] })
	}
	return totalName.MatchString(row.cells[j]) && !recurs(j) && (slices.Contains(l.numeric, j) || row.filled() < l.body[0].filled() || !recurs(last))
}
