package dataset

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"simbias/core/invalid"
)

const maxLabelBytes, maxAsides, maxClasses, maxCategories = 500, 1000, 1000, 100

// A csvFile is streamed several times, so that memory does not grow with it: for its layout,
// for what its columns hold, to check and summarise the rows, and for those that were picked.
type csvFile struct {
	files fs.FS
	path  string
	layout
	Reading
	asides []int    // the lines that are not data
	sample []record // rows from all over the file, in random order

	label    int
	features []int
	mark     string // the decimal mark, or empty if no cell decides it
}

// readCSV returns a table even with an error, which then holds at most its reading.
func readCSV(files fs.FS, name string, r Request) (*table, error) {
	f, t := &csvFile{files: files, path: name, Reading: Reading{File: baseName(name)}}, &table{name: name}
	err := withStream(files, name, func(stream *bufio.Reader) error { return f.findLayout(stream, r.Header) })
	if err == nil {
		err = f.profile()
	}
	if err == nil {
		t.reading, err = &f.Reading, f.assignRoles(r)
		f.mark = cmp.Or(map[string]string{"point": ".", "comma": ","}[r.Decimal], f.findMark())
	}
	if err == nil {
		err = f.survey(t)
	}
	return t, fileError(name, err)
}

// eachRow calls use with every row of data until it returns an error.
func (f *csvFile) eachRow(use func(record) error) error {
	f.asides = nil
	return withStream(f.files, f.path, func(stream *bufio.Reader) error {
		return eachRecord(decodeText(stream), f.separator.char, func(row record) error {
			// An open quote takes the rest of the file into one cell, which then holds whole rows.
			_, rest, _ := strings.Cut(row.cells[len(row.cells)-1], "\n")
			switch {
			case row.line == f.header.line:
			case row.line >= f.body[0].line && strings.Count(rest, string(f.separator.char)) >= f.width-1:
				return fmt.Errorf("row %d opens a quote that it does not close", row.line)
			case !f.isAside(row):
				return use(row)
			case len(f.asides) == maxAsides:
				return fmt.Errorf("by row %d, the rows that are not data pass the limit of %s", row.line, count(maxAsides))
			default:
				f.asides = append(f.asides, row.line)
			}
			return nil
		})
	})
}

// profile finds what each column holds, and draws the sample.
func (f *csvFile) profile() error {
	for j := range f.width {
		f.Columns = append(f.Columns, &Column{Heading: f.header.cell(j)})
	}
	coins := rand.New(rand.NewPCG(0, 0))
	err := f.eachRow(func(row record) error {
		if f.Rows++; f.Rows > maxRows {
			return errTooManyRows
		} else if len(row.cells) > f.width {
			return fmt.Errorf("row %d has %d cells, but the table has %d columns; is a heading missing, or a comma in a cell not in quotes?", row.line, len(row.cells), f.width)
		}
		for j, c := range f.Columns {
			c.add(row.cell(j))
		}
		if at, size := coins.IntN(f.Rows), sampleSize(f.width); f.Rows <= size {
			f.sample = slices.Insert(f.sample, at, row.clone())
		} else if at < size {
			f.sample[at] = row.clone()
		}
		return nil
	})
	if err == nil && f.Rows < 2 {
		err = errors.New("there are fewer than 2 rows of data")
	}
	return err
}

// encode appends the values of a row, with a 0 or 1 for each category, and lists the columns in which it has gaps.
func (f *csvFile) encode(row record, values []float64) (_ []float64, gaps []int, err error) {
	for _, j := range f.features {
		c, cell, x := f.Columns[j], row.cell(j), 0.0
		if !c.isText() {
			x, err = f.readNumber(cell)
			values = append(values, x)
		} else if c.distinct() > maxCategories || len(values) > maxColumns {
			err = fmt.Errorf("its categories pass the limit of %d, or of %s features in all; name it in ignore", maxCategories, count(maxColumns))
		} else if values = append(values, make([]float64, c.distinct())...); cell != "" {
			category, _ := c.values.add(cell)
			values[len(values)-1-category] = 1
		}
		if err != nil {
			return nil, nil, fmt.Errorf("row %d, column %s: %w", row.line, f.Names(j), err)
		} else if cell == "" || math.IsNaN(x) {
			gaps = append(gaps, j)
		}
	}
	if label := row.cell(f.label); label == "" || !f.Columns[f.label].isText() && isGap(label) {
		gaps = append(gaps, f.label)
	} else if len(label) > maxLabelBytes {
		err = fmt.Errorf("row %d, column %s: the label is longer than the limit of %d bytes", row.line, f.Names(f.label), maxLabelBytes)
	}
	return values, gaps, err
}

// survey checks every row, and gathers the classes and the summary of each feature.
func (f *csvFile) survey(t *table) error {
	var origins []int // the column of each value that encode gives
	for _, j := range f.features {
		if origins = append(origins, j); f.Columns[j].isText() {
			f.Columns[j].values.sort(nil)
			origins, t.hasCategories = append(origins, slices.Repeat([]int{j}, f.Columns[j].distinct()-1)...), true
		}
	}
	t.shape, t.columns, t.fetch = flat(len(origins)), make([]summary, len(origins)), f.fetch
	buffer := make([]float64, 0, len(origins))
	err := f.eachRow(func(row record) error {
		values, gaps, err := f.encode(row, buffer)
		for _, j := range gaps {
			f.Columns[j].Gaps++
		}
		if err != nil || gaps != nil {
			f.GapLines = append(f.GapLines, row.line)
			return err
		}
		for i, x := range values {
			t.columns[i].add(x, row.line)
		}
		class, ok := t.classes.add(row.cell(f.label))
		if t.class = append(t.class, class); !ok {
			return f.notClasses("more than " + count(maxClasses) + " different values")
		}
		return nil
	})
	switch classes := len(t.classes.names); {
	case err != nil:
		return err
	case classes < 2 && f.GapLines != nil:
		return fmt.Errorf("the rows without gaps have no two classes; fill in column %s, or name it in ignore", f.Names(f.Where(func(c *Column) bool { return c.Gaps > 0 })...))
	case classes == 1:
		return f.notClasses("a single class, " + invalid.Quote(t.classes.names[0]))
	case classes > 10 && 2*classes > len(t.class):
		return f.notClasses(count(classes) + " different values")
	}
	for i, j := range origins {
		if s := t.columns[i]; s.high-s.low > 1000*f.spread(j) {
			f.Columns[j].OutlierRow = s.peakRow
		}
	}
	f.markGiveaways()
	t.facts = f.facts(len(t.class))
	return nil
}

func (f *csvFile) notClasses(values string) error {
	rivals := strings.TrimSuffix(", such as "+f.Names(f.Where(func(c *Column) bool { return c.IsRival })...), ", such as ")
	return invalid.Errorf("label", "column %s has %s; use the name or number of a column that holds a few classes%s", f.Names(f.label), values, rivals)
}

func (f *csvFile) fetch(rows []int, put func(row, line int, features []float64)) error {
	at, changed := -1, errors.New("the file changed while it was read")
	err := f.eachRow(func(row record) error {
		if _, hasGap := slices.BinarySearch(f.GapLines, row.line); !hasGap {
			at++
		}
		if at < rows[0] {
			return nil
		}
		values, gaps, err := f.encode(row, nil)
		if err != nil || gaps != nil {
			return changed
		}
		put(at, row.line, values)
		if rows = rows[1:]; len(rows) == 0 {
			return errEnough
		}
		return nil
	})
	if len(rows) == 0 {
		return nil
	}
	return cmp.Or(err, changed)
}
