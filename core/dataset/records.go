package dataset

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

type separator struct {
	char rune
	name string
}

// Where two separators fit equally well the earlier wins: 1,5;2,5 has decimal commas.
var separators = []separator{{'\t', "tabs"}, {';', "semicolons"}, {'|', "bars"}, {',', "commas"}, {' ', "spaces"}}

var (
	// preamble matches what ARFF puts above its rows, and scikit-learn's line of counts and class names.
	preamble  = regexp.MustCompile(`^((?is:.*?\n@data\b)|\d+,\d+(,[A-Za-z][\w -]*){2,}\n)`)
	errEnough = errors.New("enough rows were read")
)

// A record is a row that is not empty, without its trailing empty cells.
type record struct {
	line  int
	cells []string
}

func (r record) cell(j int) string {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return ""
}

func (r record) clone() record { return record{r.line, slices.Clone(r.cells)} }

func (r record) filled() int { return countIf(r.cells, func(cell string) bool { return cell != "" }) }

// eachRecord calls use with every row, cleaned, until it returns an error. The next row overwrites the cells.
func eachRecord(text io.Reader, separator rune, use func(record) error) error {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = separator, -1, true, true
	r.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	for {
		cells, err := r.Read()
		width := 0
		for j, cell := range cells {
			if cells[j] = clean(cell); cells[j] != "" {
				width = j + 1
			}
		}
		if err == nil && width > 0 {
			line, _ := r.FieldPos(0)
			err = use(record{line, cells[:width]})
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readHead returns the first rows of a file, cut by the separator that cuts most rows and makes most cells numbers.
func readHead(stream *bufio.Reader) (best separator, head []record, _ error) {
	text := decodeText(stream)
	first, err := io.ReadAll(io.LimitReader(text, 4*maxLineBytes))
	// Unpacking is far quicker than parsing, so a file that is too large or cut short is refused first.
	if _, rest := io.Copy(io.Discard, text); err != nil || rest != nil {
		return best, nil, cmp.Or(err, rest)
	}
	start, bestScore := string(first), 0.0
	above := preamble.FindString(start[:min(len(start), 1<<17)])
	// The line of counts is one only if its second number is that of the features.
	if next, _, _ := strings.Cut(start[len(above):], "\n"); next == "" || strings.HasPrefix(start[strings.Index(start, ",")+1:], strconv.Itoa(strings.Count(next, ","))+",") {
		start = strings.Repeat("\n", strings.Count(above, "\n")) + start[len(above):]
	}
	for _, s := range separators {
		var rows []record
		var cut, numbers, cells int
		_ = eachRecord(strings.NewReader(start), s.char, func(row record) error {
			rows, cut, numbers, cells = append(rows, row.clone()), cut+min(1, len(row.cells)-1), numbers+countIf(row.cells, isNumber), cells+len(row.cells)
			if len(rows) > sampleSize(len(row.cells)) {
				return errEnough
			}
			return nil
		})
		if s.char != ',' && s.char != ' ' && numbers > 0 {
			cut *= 2 // a tab, semicolon or bar in nearly every row is no accident, whatever the commas do
		}
		if score := float64(cut)/float64(len(rows)) + float64(numbers)/float64(cells); cut > 0 && score > bestScore {
			best, head, bestScore = s, rows, score
		}
	}
	if head == nil {
		err = errors.New("no row has two cells; a table needs features and a label, separated by commas, semicolons or tabs")
	}
	return best, head, err
}

// sampleSize is how many rows of that width a guess may look at.
func sampleSize(width int) int { return max(20, min(1000, 200_000/width)) }

const (
	maxLineBytes = 1 << 20
	// maxLines leaves room for an empty line after every row.
	maxLines = 2*maxRows + 1000
)

var errTooManyRows = fmt.Errorf("the file has more than the limit of %s rows", count(maxRows))

// isText reports whether a file starts as UTF-16 does, or with next to no control characters.
func isText(start []byte) bool {
	controls := bytes.Count(start, []byte{0, 0})
	for _, c := range start {
		if c > 0 && c < '\t' || c > '\r' && c < ' ' && c != 0x1b {
			controls++
		}
	}
	return controls <= 1+len(start)/50 || bytes.HasPrefix(start, []byte{0xff, 0xfe}) || bytes.HasPrefix(start, []byte{0xfe, 0xff})
}

func decodeText(r io.Reader) io.Reader {
	return &lineReader{r: transform.NewReader(r, utf.BOMOverride(transform.Nop))}
}

// A lineReader ends every line with \n and holds it to its limits. It drops
// zero bytes, which leaves the Latin letters of UTF-16 without a byte-order mark.
type lineReader struct {
	r             io.Reader
	lines, length int
	previous      byte
}

func (l *lineReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == 0:
			continue
		case c != '\r' && c != '\n':
			kept, l.length = append(kept, c), l.length+1
		case c == '\r' || l.previous != '\r':
			kept, l.lines, l.length = append(kept, '\n'), l.lines+1, 0
		}
		l.previous = c
	}
	if l.length > maxLineBytes {
		err = fmt.Errorf("row %d is longer than the limit of %d MB", l.lines+1, maxLineBytes>>20)
	} else if l.lines > maxLines {
		err = errTooManyRows
	}
	return len(kept), err
}

// clean returns a cell as UTF-8 without outer spaces or invisible marks, with
// one spelling for each accent, digit, space and minus sign.
func clean(cell string) string {
	if len(cell) == 1 && cell[0]-'0' <= 9 || utf8.RuneCountInString(cell) == len(cell) && utf8.ValidString(cell) {
		return strings.TrimSpace(cell)
	}
	if !utf8.ValidString(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().String(cell) // it takes any byte
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '−' || r == '–':
			return '-'
		case r == '’':
			return '\''
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, norm.NFC.String(cell)))
}
