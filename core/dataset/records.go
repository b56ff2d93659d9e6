package dataset

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"
)

// The layout of a CSV file is worked out from its start.
const (
	sampleBytes = 4 * maxLineBytes
	sampleRows  = 1000
	sampleCells = 200_000
)

var errTooManyRows = fmt.Errorf("the file has more than the limit of %s rows", count(maxRows))

type separator struct {
	char rune
	name string
}

// Where two separators fit equally well the earlier wins: 1,5;2,5 has decimal commas.
var separators = []separator{{'\t', "tabs"}, {';', "semicolons"}, {'|', "bars"}, {',', "commas"}, {' ', "spaces"}}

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

func (r record) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// records yields cleaned rows, whose cells are overwritten by the next, and ends after an error.
func records(text io.Reader, s separator) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		r := csv.NewReader(text)
		r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = s.char, -1, true, true
		r.TrimLeadingSpace = s.char != '\t' // it would swallow empty cells
		for {
			cells, err := r.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(record{}, err)
				}
				return
			}
			width := 0
			for j, cell := range cells {
				if cells[j] = clean(cell); cells[j] != "" {
					width = j + 1
				}
			}
			if line, _ := r.FieldPos(0); width > 0 && !yield(record{line, cells[:width]}, nil) {
				return
			}
		}
	}
}

// readSample returns the first rows of a file, cut by the separator that fits them best.
func readSample(files fs.FS, name string) (best separator, sample []record, err error) {
	var start []byte
	err = withStream(files, name, func(r *bufio.Reader) (err error) {
		start, err = io.ReadAll(io.LimitReader(decodeText(r), sampleBytes))
		return err
	})
	if err != nil {
		return best, nil, err
	}
	if len(start) == sampleBytes {
		start = start[:bytes.LastIndexByte(start, '\n')+1]
	}
	bestScore := 0.0
	for _, s := range separators {
		rows := firstRecords(start, s)
		if score := s.fit(rows); score > bestScore {
			best, sample, bestScore = s, rows, score
		}
	}
	if bestScore == 0 {
		return best, nil, errors.New("no row has two cells; a table needs features and a label, separated by commas, semicolons or tabs")
	}
	return best, sample, nil
}

func firstRecords(text []byte, s separator) (rows []record) {
	cells := 0
	for row, err := range records(bytes.NewReader(text), s) {
		if err != nil || len(rows) == sampleRows || cells > sampleCells && len(rows) > 20 {
			break
		}
		// Excel's first line, sep=;
		if len(rows) == 0 && len(row.cells) == 1 && len(row.cells[0]) <= 5 && strings.HasPrefix(row.cells[0], "sep=") {
			continue
		}
		cells += len(row.cells)
		rows = append(rows, record{row.line, slices.Clone(row.cells)})
	}
	return rows
}

// fit scores a separator by the share of rows that it cuts, and of cells that become numbers.
// A tab, semicolon or bar in nearly every row is no accident, whatever the commas do.
func (s separator) fit(rows []record) float64 {
	cut, numbers, cells := 0.0, 0.0, 0.0
	for _, row := range rows {
		if len(row.cells) > 1 {
			cut++
		}
		for _, cell := range row.cells {
			if cells++; isNumber(cell) {
				numbers++
			}
		}
	}
	if cut == 0 {
		return 0
	}
	score := cut/float64(len(rows)) + numbers/cells
	if s.char != ',' && s.char != ' ' && numbers > 0 {
		score += cut / float64(len(rows))
	}
	return score
}
