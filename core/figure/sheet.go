package figure

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
)

// TextMark before a cell keeps a spreadsheet from reading it as a formula or, like 0001, as a number.
const TextMark = "'"

// A Sheet is the data behind some figures, with a row for each run. Each row has one cell more than there are Columns: its error.
type Sheet struct {
	Columns []string
	Rows    [][]string
}

var sheetEnd = []string{"error", "settings"}

// CSV writes the sheet, with the source of one of its figures in the last column of the first row.
func (s *Sheet) CSV(f *Figure, source string) []byte {
	rows := [][]string{slices.Concat(s.Columns, sheetEnd)}
	for _, cells := range s.Rows {
		row := append(slices.Clone(cells), "")
		for i, cell := range row {
			if _, err := strconv.ParseFloat(cell, 64); err != nil {
				row[i] = inert(cell)
			}
		}
		rows = append(rows, row)
	}
	return f.withSource(rows, source)
}

func (f *Figure) withSource(rows [][]string, source string) []byte {
	if len(rows) == 1 {
		rows = append(rows, make([]string, len(rows[0])))
	}
	rows[1][len(rows[1])-1] = inert(f.marked(source))
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll(rows) // a buffer cannot fail
	return b.Bytes()
}
