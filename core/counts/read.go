package counts

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/symmetry"
	"simbias/core/tally"
)

// Limits on a file.
const (
	MinBits, MaxBits = 2, 1 << boolfn.MaxInputs
	// MaxTotal is the most that the counts may add up to. Every whole number below it is a float64.
	MaxTotal = 1e15
)

// A Reader reads one string of bits a line, or a table with the headings function and count.
type Reader struct {
	// Space is what the file counts, which its first row decides.
	Space tally.Space
	// Weighted says that the rows are a sample. Draws is then the number that it was taken from, or 0 if the file does not tell.
	Weighted bool
	Draws    uint64
	// Source is the command line that wrote the file, if simbias did.
	Source string

	lines *lines
	// The places of the columns, or -1. In a file without a function column, each cell is a bit.
	function, count, size, weight int
	width                         int // the most cells in a row, or 0
	firstLine                     int
	ahead                         []string // the first row, until it is read
	total                         float64
}

// NewReader reads as far as the first row. Its errors and those of Read name the line.
func NewReader(file io.Reader) (*Reader, error) {
	text, err := newLines(file)
	if err != nil {
		return nil, err
	}
	r := &Reader{lines: text}
	if err := r.start(); errors.Is(err, io.EOF) {
		return nil, errors.New("it holds no string of bits")
	} else if err != nil {
		return nil, r.atLine(err)
	}
	return r, nil
}

// Recognize reports whether a file starts as only outputs do, and not as a table of examples with labels could.
func Recognize(file io.Reader) bool {
	text, err := newLines(file)
	if err != nil {
		return false
	}
	first, _ := text.next()
	return len(first) == 1 && isBits(unmarked(first[0])) && len(first[0]) >= MinBits ||
		column(first, functionColumn) >= 0 && (len(first) == 1 || column(first, countColumn) >= 0)
}

func (r *Reader) atLine(err error) error { return fmt.Errorf("line %d: %w", r.lines.number, err) }

func column(headings []string, name string) int {
	return slices.IndexFunc(headings, func(heading string) bool { return strings.EqualFold(heading, name) })
}

func cell(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

func unmarked(text string) string { return strings.TrimPrefix(text, figure.TextMark) }

func isBits(text string) bool { return text != "" && strings.Trim(text, "01") == "" }

// firstRow passes over a title, if a row of headings follows it.
func (r *Reader) firstRow() ([]string, error) {
	const mostAbove = 10
	first, err := r.lines.next()
	if err != nil || column(first, functionColumn) >= 0 || isBits(unmarked(first[0])) {
		return first, err
	}
	number, text := r.lines.number, r.lines.scanner.Text()
	for range mostAbove {
		r.lines.separator = 0
		if row, err := r.lines.next(); column(row, functionColumn) >= 0 {
			return row, nil
		} else if err != nil || isBits(unmarked(row[0])) {
			break
		}
	}
	r.lines.number = number
	return nil, notAStart(text)
}

func notAStart(line string) error {
	return fmt.Errorf("%s is neither a string of 0s and 1s nor a row of headings with function and count", invalid.Quote(line))
}

func (r *Reader) start() error {
	first, err := r.firstRow()
	if err != nil {
		return err
	}
	r.function, r.count, r.size, r.weight = column(first, functionColumn), column(first, countColumn), column(first, sizeColumn), column(first, weightColumn)
	r.ahead = first
	switch {
	case r.function >= 0 && r.count < 0 && len(first) > 1:
		return errors.New("the table has no column with the heading count")
	case r.function >= 0:
		r.width = len(first)
		if r.ahead, err = r.lines.next(); err != nil {
			return err
		}
	case len(first) > 1 && !slices.ContainsFunc(first, func(cell string) bool { return cell != "0" && cell != "1" }):
	case isBits(unmarked(first[0])) && len(first) == 1:
		r.function, r.width = 0, 1
	case isBits(unmarked(first[0])) && len(first) == 2 && r.lines.separator != ' ':
		r.function, r.count, r.width = 0, 1, 2
	default:
		return notAStart(r.lines.scanner.Text())
	}
	r.firstLine, r.Weighted, r.Source = r.lines.number, r.weight >= 0, cell(r.ahead, column(first, sourceColumn))

	text, err := r.bitsOf(r.ahead)
	if r.Space.Length = len(text); err != nil {
		return err
	}
	if len(text) < MinBits || len(text) > MaxBits {
		return fmt.Errorf("a string may have %d to %s bits, and this one has %d", MinBits, numeral.Whole(MaxBits), len(text))
	}
	row, err := r.rowOf(r.ahead)
	r.total = 0
	if p, _ := strconv.ParseFloat(strings.Replace(cell(r.ahead, column(first, probabilityColumn)), ",", ".", 1), 64); r.Weighted && p > 0 && p <= 1 {
		r.Draws = uint64(min(MaxTotal, math.Round(float64(row.Count)/p/float64(row.Size))))
	}
	if err != nil || r.size < 0 {
		return err
	}
	return r.findGroup(boolfn.FromFunc(len(text), func(i int) bool { return text[i] == '1' }), row.Size)
}

// findGroup tells from one class whether negation is among the moves.
func (r *Reader) findGroup(f boolfn.Table, size uint64) error {
	for _, negation := range []bool{true, false} {
		if g := (symmetry.Group{Inputs: f.Inputs(), Negation: negation}); g.Inputs > 0 && g.ClassOf(f).Size == size {
			if r.Space.Group = g; r.Draws > tally.MaxScore/g.Order() {
				r.Draws = 0
			}
			return nil
		}
	}
	return fmt.Errorf("the column size is for symmetry classes, and this function's class does not have %d members; give the column another heading", size)
}

func (r *Reader) bitsOf(cells []string) (string, error) {
	text := unmarked(cell(cells, r.function))
	if r.function < 0 {
		if slices.ContainsFunc(cells, func(cell string) bool { return len(cell) != 1 }) {
			return "", fmt.Errorf("line %d has one bit in each cell, and this one does not; a table of counts needs the headings function and count", r.firstLine)
		}
		text = strings.Join(cells, "")
	}
	switch i := strings.IndexFunc(text, func(c rune) bool { return c != '0' && c != '1' }); {
	case r.width > 0 && len(cells) > r.width:
		return "", fmt.Errorf("it has %d cells where %d belong; leave out row names, and the separators of thousands", len(cells), r.width)
	case text == "":
		return "", errors.New("the function is missing")
	case i >= 0:
		return "", fmt.Errorf("%s has %s at position %d, where 0 or 1 belongs", invalid.Quote(text), invalid.Quote(string([]rune(text[i:])[0])), i+1)
	}
	return text, nil
}

// grouped matches a whole number whose thousands are set apart. Nobody gives a count three decimals, unless they are all 0.
var (
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}([,.'’\pZ]\d{3})+$`)
	ambiguous = regexp.MustCompile(`^\d+\.000$`)
	nonDigit  = regexp.MustCompile(`\D`)
)

// whole reads the cell of a column, which is 1 if the file has no such column.
func whole(cells []string, i int, name string) (uint64, error) {
	if i < 0 {
		return 1, nil
	}
	text := cell(cells, i)
	if n, err := strconv.ParseUint(text, 10, 49); err == nil {
		return n, nil
	}
	number := strings.Replace(text, ",", ".", 1)
	if grouped.MatchString(text) {
		number = nonDigit.ReplaceAllString(text, "")
	}
	switch x, err := strconv.ParseFloat(number, 64); {
	case text == "":
		return 0, fmt.Errorf("the %s is missing", name)
	case ambiguous.MatchString(text):
		return 0, fmt.Errorf("the %s %s can be read in two ways; write it without the point", name, invalid.Quote(text))
	case err == nil && x >= 0 && x <= MaxTotal && x == math.Trunc(x):
		return uint64(x), nil
	}
	return 0, fmt.Errorf("the %s %s is not a whole number from 0 to 1e15", name, invalid.Quote(text))
}

func (r *Reader) rowOf(cells []string) (row tally.Row, err error) {
	weight := uint64(1)
	if row.Count, err = whole(cells, r.count, countColumn); err == nil {
		row.Size, err = whole(cells, r.size, sizeColumn)
	}
	if err == nil {
		weight, err = whole(cells, r.weight, weightColumn)
	}
	if err != nil {
		return row, err
	}
	if bits.OnesCount64(weight) != 1 {
		return row, fmt.Errorf("the column weight is for the powers of two that simbias exports, and has %d; give it another heading", weight)
	}
	row.Level, row.Line = uint8(bits.TrailingZeros64(weight)), r.lines.number
	r.total += float64(row.Count) * float64(weight)
	if most := min(MaxTotal, tally.MaxScore/r.Space.Group.Order()); r.total > float64(most) {
		return row, fmt.Errorf("the counts add up to more than the limit of %s", numeral.Whole(most))
	}
	if r.Draws > 0 && row.Count > r.Draws {
		return row, fmt.Errorf("its count is above the %s draws that the probability in line %d stands for", numeral.Whole(r.Draws), r.firstLine)
	}
	return row, nil
}

// Read returns the rows of up to that many lines, and io.EOF with the last of them.
func (r *Reader) Read(most int) (rows tally.Rows, err error) {
	for range most {
		cells := r.ahead
		if r.ahead = nil; cells == nil {
			cells, err = r.lines.next()
		}
		if err == nil {
			err = r.add(&rows, cells)
		}
		if errors.Is(err, io.EOF) {
			return rows, err
		} else if err != nil {
			return rows, r.atLine(err)
		}
	}
	return rows, nil
}

func (r *Reader) add(rows *tally.Rows, cells []string) error {
	text, err := r.bitsOf(cells)
	if err != nil {
		return err
	}
	if len(text) != r.Space.Length {
		return fmt.Errorf("the string has %d bits, and that in line %d has %d; all must have one length, and a spreadsheet may have dropped leading zeros", len(text), r.firstLine, r.Space.Length)
	}
	row, err := r.rowOf(cells)
	if err != nil || row.Count == 0 {
		return err
	}
	first := len(rows.Words)
	rows.Words, rows.Rows = append(rows.Words, make([]uint64, boolfn.WordsFor(len(text)))...), append(rows.Rows, row)
	for i := range len(text) {
		rows.Words[first+i/64] |= uint64(text[i]&1) << (i % 64)
	}
	return nil
}
