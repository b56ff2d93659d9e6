package dataset

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// Limits on a CSV file, beside those on any file.
const (
	maxLabelBytes = 500
	maxAsides     = 1000
)

// A csvFile is streamed several times: a sample for its layout, all of it to check and
// summarise it, and again for the rows that were picked. So memory does not grow with the file.
type csvFile struct {
	files fs.FS
	name  string
	separator
	layout
	roles
	numbers numberReader
}

func readCSV(files fs.FS, name string, r Request) (*table, error) {
	f := &csvFile{files: files, name: name}
	if err := f.study(r); err != nil {
		return nil, fileError(name, err)
	}
	// Unpacking is far quicker than parsing, so a file that is too large or cut short is refused first.
	if err := withStream(files, name, skim); err != nil {
		return nil, fileError(name, err)
	}
	t, err := f.survey()
	return t, fileError(name, err)
}

func skim(stream *bufio.Reader) error {
	_, err := io.Copy(io.Discard, decodeText(stream))
	return err
}

// study works out from the sample how to read the file.
func (f *csvFile) study(r Request) (err error) {
	var sample []record
	if f.separator, sample, err = readSample(f.files, f.name); err != nil {
		return err
	}
	if f.layout, err = findLayout(sample); err != nil {
		return err
	}
	if f.roles, err = f.assignRoles(r); err != nil {
		return err
	}
	if f.numbers.mark = map[string]byte{"point": '.', "comma": ','}[r.Decimal]; f.numbers.mark == 0 {
		f.numbers = f.findMark()
	}
	return nil
}

// findMark lets the cells that can be read only one way vote on the decimal mark. Where there are none, a column that
// is all like 1.234 is taken for fractions, which scales as thousands would; beside a 987 it could be either.
func (f *csvFile) findMark() numberReader {
	votes, doubts, mixed := map[byte]int{}, map[byte]int{}, false
	for _, j := range f.features {
		marked := 0
		for _, row := range f.body {
			cell := row.cell(j)
			if at := strings.IndexAny(cell, ".,"); at >= 0 && isNumber(cell) {
				votes[decidingMark(cell)]++
				doubts[cell[at]]++
				marked++
			}
		}
		mixed = mixed || marked > 0 && marked < len(f.body)
	}
	n := numberReader{likelyPoint: f.char != ';'}
	if votes['.']+votes[','] == 0 && !mixed && (doubts['.'] == 0 || doubts[','] == 0) {
		votes = doubts
	}
	if votes[','] > votes['.'] {
		n.mark = ','
	} else if votes['.'] > 0 {
		n.mark = '.'
	}
	return n
}

// eachRow calls use with every row of data until it returns an error, and returns the lines that it passed over.
func (f *csvFile) eachRow(use func(record) error) (skipped []int, err error) {
	err = withStream(f.files, f.name, func(stream *bufio.Reader) error {
		for row, err := range records(decodeText(stream), f.separator) {
			switch {
			case err != nil:
				return err
			case row.line < f.body[0].line:
			case f.isAside(row):
				if skipped = append(skipped, row.line); len(skipped) > maxAsides {
					return fmt.Errorf("by row %d, the rows that are not data pass the limit of %s", row.line, count(maxAsides))
				}
			default:
				if err := use(row); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return skipped, err
}

// isAside recognises what stands among the data and is none: the header again, a comment, a row of totals.
func (f *csvFile) isAside(row record) bool {
	if slices.Equal(row.cells, f.header.cells) || len(row.cells) == 1 && (strings.HasPrefix(row.cells[0], "# ") || strings.Trim(row.cells[0], "`\x1a") == "") {
		return true
	}
	j := slices.IndexFunc(row.cells, func(cell string) bool { return cell != "" })
	word := strings.ToLower(strings.TrimSuffix(row.cells[j], ":"))
	if word != "total" && word != "totals" && word != "grand total" && word != "sum" {
		return false
	}
	// It may be the name of a class.
	return !slices.ContainsFunc(f.body, func(other record) bool { return other.line != row.line && other.cell(j) == row.cells[j] })
}

func (f *csvFile) readFeatures(row record, features []float64) (err error) {
	for i, j := range f.features {
		if features[i], err = f.numbers.read(row.cell(j)); err != nil {
			return f.cellError(row, j, err)
		}
	}
	return nil
}

func (f *csvFile) cellError(row record, j int, err error) error {
	if last := row.cells[len(row.cells)-1]; strings.Contains(last, "\n") && strings.ContainsRune(last, f.char) {
		return fmt.Errorf("row %d opens a quote that it does not close", row.line)
	}
	return fmt.Errorf("row %d, column %s: %w", row.line, f.layout.name(j), err)
}

// survey checks every row, and gathers the classes and the summary of each feature.
func (f *csvFile) survey() (*table, error) {
	t := &table{name: f.name, shape: flat(len(f.features)), columns: make([]summary, len(f.features)), fetch: f.fetch}
	features := make([]float64, len(f.features))
	asides, err := f.eachRow(func(row record) error {
		switch {
		case len(row.cells) > f.width:
			return tooManyCells(row, f.width)
		case len(t.class) == maxRows:
			return errTooManyRows
		}
		if err := f.readFeatures(row, features); err != nil {
			return err
		}
		for i, x := range features {
			t.columns[i].add(x)
		}
		label := row.cell(f.label)
		if isMissing(label) || strings.Contains(label, "\n") && strings.ContainsRune(label, f.char) {
			return f.cellError(row, f.label, errors.New("the label is empty or missing; fill it in or delete the row"))
		}
		if len(label) > maxLabelBytes {
			return f.cellError(row, f.label, fmt.Errorf("the label is longer than the limit of %d bytes", maxLabelBytes))
		}
		class, ok := t.classes.add(label)
		if t.class = append(t.class, class); !ok {
			return f.notClasses("more than " + count(maxClasses))
		}
		return nil
	})
	switch classes := len(t.classes.names); {
	case err != nil:
		return nil, err
	case len(t.class) < 2:
		return nil, errors.New("there are fewer than 2 rows of data")
	case classes == 1:
		return nil, invalid.Errorf("label", "column %s has a single class, %s, which leaves nothing to learn; use a column with two or more",
			f.layout.name(f.label), invalid.Quote(t.classes.names[0]))
	case classes > 10 && 2*classes > len(t.class):
		return nil, f.notClasses(count(classes))
	}
	for j := range f.width {
		t.headings = append(t.headings, cmp.Or(f.header.cell(j), strconv.Itoa(j+1)))
	}
	t.labelColumn = f.label
	t.facts = f.describe(len(t.class), slices.Concat(f.skipped, asides))
	return t, nil
}

func (f *csvFile) notClasses(values string) error {
	return invalid.Errorf("label", "column %s has %s different values, so it does not hold classes; use the name or number of a column that does",
		f.layout.name(f.label), values)
}

func (f *csvFile) fetch(rows []int, put func(row, line int, features []float64)) error {
	features := make([]float64, len(f.features))
	at, done := -1, errors.New("done")
	_, err := f.eachRow(func(row record) error {
		if at++; at < rows[0] {
			return nil
		}
		if err := f.readFeatures(row, features); err != nil {
			return err
		}
		put(at, row.line, features)
		if rows = rows[1:]; len(rows) == 0 {
			return done
		}
		return nil
	})
	switch {
	case errors.Is(err, done):
		return nil
	case err == nil:
		return errors.New("the file changed while it was read")
	}
	return err
}

func (f *csvFile) describe(rows int, skipped []int) []Fact {
	format := "separated by " + f.separator.name
	if f.numbers.mark == ',' {
		format += ", with decimal commas"
	}
	if len(f.header.cells) == 0 {
		format += ", without a header"
	}
	facts := []Fact{
		{"Read", fmt.Sprintf("%s and %s of %s, %s", plural(rows, "row"), plural(f.width, "column"), shorten(baseName(f.name)), format)},
		{"Label column", f.layout.name(f.label)},
	}
	names := make([]string, len(f.features))
	for i, j := range f.features {
		names[i] = f.layout.name(j)
	}
	facts = append(facts, Fact{"Features", fmt.Sprintf("%s (%s)", plural(len(names), "column"), joinSome(names))})
	leftOut := slices.Clone(f.leftOut)
	for _, line := range skipped {
		leftOut = append(leftOut, "row "+strconv.Itoa(line)+" (not data)")
	}
	if len(leftOut) > 0 {
		facts = append(facts, Fact{"Left out", joinSome(leftOut)})
	}
	return facts
}
