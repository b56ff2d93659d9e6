package counts

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	maxBreaks    = 20 // within a quoted cell
)

func unpacked(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(file, 1<<16)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

// lines cuts a file into the cells of each line that has any.
type lines struct {
	scanner *bufio.Scanner
	number  int
	// separator is the first of tab, semicolon and comma in the first line, or else a space.
	separator rune
}

func newLines(file io.Reader) (*lines, error) {
	text, err := unpacked(file)
	if err != nil {
		return nil, err
	}
	l := &lines{scanner: bufio.NewScanner(transform.NewReader(text, utf.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, 1<<16), maxLineBytes)
	l.scanner.Split(scanLine)
	return l, nil
}

// scanLine is bufio.ScanLines, which also takes a lone \r for the end of a line.
func scanLine(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// next returns the cells of the next line, without the empty ones at its end, or io.EOF.
func (l *lines) next() (cells []string, err error) {
	for len(cells) == 0 {
		if l.number++; !l.scanner.Scan() {
			return nil, l.failure()
		}
		line := l.scanner.Text()
		if strings.HasPrefix(line, "#") || strings.TrimFunc(line, func(r rune) bool { return blank(r) || r == ',' || r == ';' }) == "" {
			continue
		}
		for breaks := 0; strings.Count(line, `"`)%2 == 1 && breaks < maxBreaks && l.scanner.Scan(); breaks++ {
			line, l.number = line+"\n"+l.scanner.Text(), l.number+1
		}
		if l.separator == 0 {
			l.separator = ' '
			if i := strings.IndexAny(line, "\t;,"); i >= 0 {
				l.separator = rune(line[i])
			}
		}
		if cells, err = l.split(line); err != nil {
			return nil, err
		}
		width := 0
		for i, cell := range cells {
			if cells[i] = strings.TrimFunc(cell, blank); cells[i] != "" {
				width = i + 1
			}
		}
		cells = cells[:width]
	}
	return cells, nil
}

func (l *lines) split(line string) ([]string, error) {
	switch {
	case strings.Contains(line, `"`):
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = l.separator, true, l.separator != '\t'
		return r.Read()
	case l.separator == ' ':
		return strings.Fields(line), nil
	}
	return strings.Split(line, string(l.separator)), nil
}

func (l *lines) failure() error {
	switch err := l.scanner.Err(); {
	case err == nil:
		return io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("it is longer than the limit of %d MB", maxLineBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is cut short")
	default:
		return err
	}
}
