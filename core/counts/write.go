// Package counts writes and reads tables of how often each string of bits came up.
package counts

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"simbias/core/complexity"
	"simbias/core/figure"
	"simbias/core/tally"
)

// The headings that have a meaning.
const (
	functionColumn    = "function"
	countColumn       = "count"
	probabilityColumn = "probability"
	sizeColumn        = "size"
	weightColumn      = "weight"
	sourceColumn      = "settings"
)

// slowRows is how many of the first rows get the measures that take milliseconds.
func slowRows(length int) int { return min(1000, 1<<24/(length*length)) }

// Write lists all that a tally holds, the most probable first. The source stands in the last column of the first row.
func Write(to io.Writer, t *tally.Tally, source string) error {
	space := t.Space()
	measures := complexity.MeasuresFor(space.Length)
	header := []string{functionColumn, countColumn, probabilityColumn}
	if space.ByClass() {
		header = append(header, sizeColumn)
	}
	if !t.Exact() {
		header = append(header, weightColumn)
	}
	for _, m := range measures {
		header = append(header, m.Name)
	}
	var quoted bytes.Buffer
	_ = csv.NewWriter(&quoted).WriteAll([][]string{{strings.Join(strings.Fields(source), " ")}}) // a buffer cannot fail

	w := bufio.NewWriterSize(to, 1<<16)
	line, end, rows := []byte(strings.Join(append(header, sourceColumn), ",")+"\n"), quoted.String(), 0
	for f, weight := range t.All() {
		line = append(append(line, figure.TextMark...), f.Table.String()...)
		line = appendFloat(appendWhole(line, f.Count), f.Probability(t.Draws()))
		if space.ByClass() {
			line = appendWhole(line, f.Size)
		}
		if !t.Exact() {
			line = appendWhole(line, weight)
		}
		for _, m := range measures {
			value := complexity.Value{Number: f.LZ, AtMost: m.Slow}
			if m.Name != "lz" && (!m.Slow || rows < slowRows(space.Length)) {
				value = m.Of(f.Table)
			}
			if value.AtMost { // a cell holds an exact value or none
				line = append(line, ',')
			} else {
				line = appendFloat(line, value.Number)
			}
		}
		if _, err := w.Write(append(append(line, ','), end...)); err != nil {
			return err
		}
		line, end, rows = line[:0], "\n", rows+1
	}
	if rows == 0 {
		line = append(line, strings.Repeat(",", len(header))+end...)
		_, _ = w.Write(line) // Flush has the error
	}
	return w.Flush()
}

func appendWhole(line []byte, n uint64) []byte { return strconv.AppendUint(append(line, ','), n, 10) }

func appendFloat(line []byte, x float64) []byte {
	return strconv.AppendFloat(append(line, ','), x, 'g', -1, 64)
}

// Source returns the source in the start of a file that Write wrote, and otherwise "".
func Source(start io.Reader) string {
	text, err := unpacked(start)
	if err != nil {
		return ""
	}
	rows := csv.NewReader(text)
	header, err := rows.Read()
	if err != nil || len(header) < 4 || header[len(header)-1] != sourceColumn || !slices.Equal(header[:3], []string{functionColumn, countColumn, probabilityColumn}) {
		return ""
	}
	for _, name := range header[3 : len(header)-1] {
		if name != sizeColumn && name != weightColumn && !slices.ContainsFunc(complexity.Measures, func(m complexity.Measure) bool { return m.Name == name }) {
			return "" // the user has added a column
		}
	}
	first, err := rows.Read()
	if err != nil {
		return ""
	}
	return first[len(first)-1]
}
