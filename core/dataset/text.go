package dataset

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const (
	maxLineBytes = 1 << 20
	// maxLines leaves room for an empty line after every row.
	maxLines = 2*maxRows + 1000
)

// utf16Order recognises UTF-16 by its byte-order mark, or by the zero bytes of Latin text.
func utf16Order(start []byte) (order utf16.Endianness, ok bool) {
	switch {
	case bytes.HasPrefix(start, []byte{0xff, 0xfe}):
		return utf16.LittleEndian, true
	case bytes.HasPrefix(start, []byte{0xfe, 0xff}):
		return utf16.BigEndian, true
	}
	var zeros [2]int
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		order = utf16.BigEndian
	} else {
		order = utf16.LittleEndian
	}
	return order, max(zeros[0], zeros[1]) > len(start)/4 && min(zeros[0], zeros[1]) <= len(start)/50
}

// isText reports whether a file starts with next to no control characters.
func isText(start []byte) bool {
	if _, ok := utf16Order(start); ok {
		return true
	}
	controls := 0
	for _, c := range start {
		if c < '\t' || c > '\r' && c < ' ' && c != 0x1b {
			controls++
		}
	}
	return controls <= 1+len(start)/50
}

// decodeText returns a stream without its byte-order mark, UTF-16 as UTF-8, and every line end as \n.
// Other encodings are left to clean, since a file can turn out not to be UTF-8 on its last line.
func decodeText(r *bufio.Reader) io.Reader {
	start, _ := r.Peek(1024) // an error comes up again on reading
	if order, ok := utf16Order(start); ok {
		return &lineReader{r: utf16.UTF16(order, utf16.UseBOM).NewDecoder().Reader(r)}
	}
	if mark := "\ufeff"; bytes.HasPrefix(start, []byte(mark)) {
		_, _ = r.Discard(len(mark))
	}
	return &lineReader{r: r}
}

// A lineReader evens out line ends, and holds lines to their limits.
type lineReader struct {
	r             io.Reader
	lines, length int
	afterReturn   bool
}

func (l *lineReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		secondHalf := c == '\n' && l.afterReturn
		l.afterReturn = c == '\r'
		switch {
		case secondHalf:
			continue
		case c == '\r' || c == '\n':
			c, l.lines, l.length = '\n', l.lines+1, 0
		default:
			l.length++
		}
		kept = append(kept, c)
	}
	switch {
	case l.length > maxLineBytes:
		err = fmt.Errorf("row %d is longer than the limit of %d MB", l.lines+1, maxLineBytes>>20)
	case l.lines > maxLines:
		err = errTooManyRows
	}
	return len(kept), err
}

// clean returns a cell as UTF-8 without outer spaces or invisible marks, with
// one spelling for each accent, digit, space and minus sign.
func clean(cell string) string {
	plain := true
	for i := 0; i < len(cell) && plain; i++ {
		plain = cell[i] < utf8.RuneSelf && cell[i] != 0
	}
	if plain {
		return strings.TrimSpace(cell)
	}
	if !utf8.ValidString(cell) {
		var decoded strings.Builder
		for _, c := range []byte(cell) {
			decoded.WriteRune(charmap.Windows1252.DecodeByte(c))
		}
		cell = decoded.String()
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
		case r == 0 || unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, norm.NFC.String(cell)))
}
