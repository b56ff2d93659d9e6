package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	heading = "height,tilt,mass,kind\n"
	rows    = `1.5,-2,1000.5,rosé
2.5,0,3000.5,tulip
3.5,2,2000.5,rosé
5.5,6,5000.5,tulip
1.5,2,1000.5,rosé
5.5,-2,3000.5,tulip
`
	plants = heading + rows
)

// The six plants, scaled by range.
var (
	plantValues = []float32{0, 0, 0, .25, .25, .5, .5, .5, .25, 1, 1, 1, 0, .5, 0, 1, 0, .5}
	plantLabels = []uint8{0, 1, 0, 1, 0, 1}
)

func loadText(text string, r Request) (*Data, error) {
	r.Name, r.Path = File, "table.csv"
	if r.Train == 0 {
		r.Train = 6
	}
	return Load(nil, oneFile(r.Path, []byte(text)), r)
}

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func eachLine(text string, edit func(n int, line string) string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for n, line := range lines {
		lines[n] = edit(n, line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func spellings() map[string]string {
	european := swap(plants, ",", ";", ".", ",")
	quoted := func(_ int, line string) string { return `"` + swap(line, ";", `","`) + `"` }
	return map[string]string{
		"clean":                  plants,
		"no header":              rows,
		"no final newline":       strings.TrimSpace(plants),
		"gzip":                   string(gzipped([]byte(plants))),
		"CRLF":                   swap(plants, "\n", "\r\n"),
		"CR":                     swap(plants, "\n", "\r"),
		"semicolons":             swap(plants, ",", ";"),
		"tabs":                   swap(plants, ",", "\t"),
		"spaces":                 swap(plants, ",", "   "),
		"space after comma":      swap(plants, ",", ", "),
		"decimal commas":         european,
		"decimal commas, bare":   swap(rows, ",", ";", ".", ","),
		"decimal commas, quoted": eachLine(european, quoted),
		"thousands points":       swap(european, "000,", ".000,"),
		"thousands spaces":       swap(european, "000,", "\u202f000,"),
		"sep line":               "sep=;\n" + european,
		"BOM":                    "\ufeff" + rows,
		"UTF-16":                 encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), swap(plants, ",", "\t")),
		"UTF-16 without BOM":     encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), plants),
		"Windows-1252":           encoded(charmap.Windows1252, plants),
		"loose labels":           strings.Replace(strings.Replace(plants, "rosé", "ROSE\u0301 ", 1), "tulip", "Tulip.", 1),
		"minus sign":             swap(plants, "-", "−"),
		"titles":                 "Plants of 2024, by height\n\nRows:,6,,\n" + plants,
		"title, no header":       "Plants\n" + rows,
		"units":                  heading + "cm,deg,g,\n" + rows,
		"empty rows":             swap(plants, "\n", "\n\n,,,\n  \n"),
		"trailing separators":    swap(plants, "\n", ",,\n"),
		"leading separators":     eachLine(plants, func(_ int, line string) string { return "," + line }),
		"totals":                 plants + "Total,6,15003,\n",
		"header again":           strings.Replace(plants, "3.5,", heading+"3.5,", 1),
		"numbered header":        "0,1,2,3\n" + rows,
		"number labels":          swap(plants, "rosé", "-1", "tulip", "1.0"),
		"label first": eachLine(plants, func(_ int, line string) string {
			at := strings.LastIndex(line, ",")
			return line[at+1:] + "," + line[:at]
		}),
		"index":           "," + heading + eachLine(rows, func(n int, line string) string { return fmt.Sprint(n, ",", line) }),
		"id":              "ID," + heading + eachLine(rows, func(n int, line string) string { return fmt.Sprint(n+7, ",", line) }),
		"constant column": "year," + heading + eachLine(rows, func(_ int, line string) string { return "2024," + line }),
		"remarks":         swap(heading, "\n", ",Remarks\n") + swap(rows, "\n", ",\"seen, twice\"\n"),
	}
}

func TestSpreadsheetsSpellOneTableManyWays(t *testing.T) {
	for name, text := range spellings() {
		d, err := loadText(text, Request{Test: 10})
		switch {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case !slices.Equal(d.Train.X, plantValues) || !slices.Equal(d.Train.Labels, plantLabels) || d.Test.Len() != 0:
			t.Errorf("%s: values %v, labels %v. %s", name, d.Train.X, d.Train.Labels, d.Describe())
		}
	}
}

func TestDescriptionSaysWhatWasRead(t *testing.T) {
	d, err := loadText("Plants\n"+spellings()["id"], Request{Train: 4, Test: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"6 rows and 5 columns", `Label column: "kind"`, `column "ID"`, "row 1 (not data)", "Classes: 2",
		"Label 1: tulip (3 rows)", "Label 0: rosé (3 rows)", "least value", "4 to train and 1 ",
	} {
		if !strings.Contains(d.Describe(), want) {
			t.Errorf("%q lacks %q", d.Describe(), want)
		}
	}
	if d.Train.RowName(0) != "row 3" || d.Test.RowName(0) != "row 8" {
		t.Errorf("the sets start at %s and %s", d.Train.RowName(0), d.Test.RowName(0))
	}
}

func TestUserChoices(t *testing.T) {
	const mean, meanSquare = 20.0 / 6, 83.5 / 6 // of the heights
	standard := float32((1.5 - mean) / math.Sqrt(meanSquare-mean*mean))
	for _, c := range []struct {
		request Request
		first   []float32
		labels  []uint8
	}{
		{Request{Positive: "ROSÉ"}, []float32{0, 0, 0}, []uint8{1, 0, 1, 0, 1, 0}},
		{Request{Label: "Tilt", Scale: "none"}, []float32{1.5, 1000.5}, []uint8{0, 0, 1, 1, 1, 0}},
		{Request{Label: "2", Positive: "-2, 6.0", Ignore: "mass", Scale: "none"}, []float32{1.5}, []uint8{1, 0, 0, 1, 0, 1}},
		{Request{Ignore: "2,3", Scale: "standard"}, []float32{standard}, plantLabels},
		{Request{Ignore: "2,3", Scale: "pixels"}, []float32{1.5 / 255}, plantLabels},
	} {
		d, err := loadText(plants, c.request)
		if err != nil {
			t.Fatal(err)
		}
		near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }
		if !slices.EqualFunc(d.Train.Row(0), c.first, near) || !slices.Equal(d.Train.Labels, c.labels) {
			t.Errorf("%+v: first row %v, labels %v", c.request, d.Train.Row(0), d.Train.Labels)
		}
	}
}

func TestAmbiguousNumbersNeedTheDecimalKey(t *testing.T) {
	const text = "a;label\n1,234;x\n987;y\n"
	_, err := loadText(text, Request{Train: 2})
	wantRefusal(t, err, "data-path", "row 2", `"1,234"`, "decimal")
	for mark, want := range map[string]float32{"point": 1234, "comma": 1.234} {
		if d, err := loadText(text, Request{Train: 2, Decimal: mark, Scale: "none"}); err != nil || d.Train.X[0] != want {
			t.Errorf("decimal=%s: %v, %v", mark, d, err)
		}
	}
}

func TestImagesInCSVEqualTheShippedOnes(t *testing.T) {
	shipped := mustLoad(t, nil, Request{Name: MNIST, Train: 60}).Train
	var text strings.Builder
	for i, class := range shipped.Class {
		fmt.Fprintf(&text, "%d,%s\n", class, swap(fmt.Sprintf("%d", shipped.Pixels(i)), " ", ",", "[", "", "]", ""))
	}
	d, err := loadText(text.String(), Request{Train: 60})
	if err != nil || d.Train.Shape != shipped.Shape || !slices.Equal(d.Train.X, shipped.X) || !slices.Equal(d.Train.Labels, shipped.Labels) {
		t.Errorf("the images differ (%v)", err)
	}
}

func TestSmallFilesShrinkOnlyIfAsked(t *testing.T) {
	_, err := loadText(plants, Request{Train: 1000})
	wantRefusal(t, err, "m", "2 to 6")
	d, err := loadText(plants, Request{Train: 1000, Test: 1000, Shrink: true, Random: true})
	if err != nil || d.Train.Len() != 4 || d.Test.Len() != 2 || len(d.Notes) != 2 {
		t.Fatalf("%+v, %v", d, err)
	}
	if all := slices.Sorted(slices.Values(slices.Concat(d.Train.Origin, d.Test.Origin))); !slices.Equal(all, []int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("rows %v", all)
	}
}

func TestFaultsNameTheirRowAndCause(t *testing.T) {
	once := func(old, with string) string { return strings.Replace(plants, old, with, 1) }
	measurements := eachLine(strings.Repeat("\n", 40), func(n int, _ string) string { return fmt.Sprintf("%d.5,%d.25", n, n) })
	for name, c := range map[string]struct {
		text    string
		request Request
		key     string
		words   []string
	}{
		"word":                   {text: once("3.5", "tall"), words: []string{"row 4", `"height"`, `"tall"`}},
		"huge":                   {text: once("3.5", "1e300"), words: []string{"row 4", "limit"}},
		"long row":               {text: once("3.5", "3,5"), words: []string{"row 4", "5 cells"}},
		"unquoted commas":        {text: swap(plants, ".", ","), words: []string{"row 2", "6 cells"}},
		"mixed marks":            {text: swap(once("3.5", "3:5"), ",", ";", ":", ","), words: []string{"row 4", "decimal point"}},
		"open quote":             {text: once("2.5", `"2.5`), words: []string{"row 3", "quote"}},
		"open quote in a label":  {text: swap(plants, "2000.5,", `2000.5,"`), words: []string{"row 4", "quote"}},
		"all constant":           {text: "1,2,a\n1,2,b\n1,2,a\n", words: []string{"constant"}},
		"header only":            {text: heading, words: []string{"no rows"}},
		"one column":             {text: "1\n2\n3\n", words: []string{"two cells"}},
		"empty file":             {words: []string{"empty"}},
		"workbook":               {text: "PK\x03\x04" + plants, words: []string{"save the sheet as CSV"}},
		"cut short":              {text: spellings()["gzip"][:60], words: []string{"cut short"}},
		"single class":           {text: swap(plants, "tulip", "rosé"), key: "label", words: []string{"single class", "rosé"}},
		"measurements":           {text: measurements, key: "label", words: []string{"40 different values"}},
		"unknown column":         {text: plants, request: Request{Label: "colour"}, key: "label", words: []string{`"colour"`, "1 to 4", "height, tilt"}},
		"unknown ignored column": {text: plants, request: Request{Ignore: "9"}, key: "ignore", words: []string{`"9"`}},
		"unknown class":          {text: plants, request: Request{Positive: "daisy"}, key: "positive", words: []string{`"daisy"`, "rosé, tulip"}},
		"every class":            {text: plants, request: Request{Positive: "rosé,tulip"}, key: "positive", words: []string{"same label"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := loadText(c.text, c.request)
			if c.key == "" {
				c.key = "data-path"
			}
			wantRefusal(t, err, c.key, c.words...)
		})
	}
}

func TestRowsWithGapsAreLeftOutAndCounted(t *testing.T) {
	for _, gap := range []string{"9.5,,1.5,tulip", "9.5,?,1.5,tulip", "NA,n/a,1.5,rosé", "9.5,NaN,1.5,tulip", "9.5,1,1.5,", "9.5,1", ",,,rosé"} {
		for line, text := range map[int]string{1: gap + "\n" + rows, 2: heading + gap + "\n" + rows, 8: plants + gap} {
			d, err := loadText(text, Request{})
			if err != nil || !slices.Equal(d.Train.X, plantValues) || !slices.Equal(d.Reading.GapLines, []int{line}) && (line != 1 || gap != "9.5,1") {
				t.Errorf("%q in row %d: %+v, %v", gap, line, d, err)
			}
		}
	}
	if d, err := loadText(strings.Replace(plants, "2.5,0,", "2.5,,", 1), Request{Ignore: "tilt"}); err != nil || d.Reading.GapLines != nil {
		t.Errorf("a gap in a column that is not used: %+v, %v", d, err)
	}
}

func TestCategoriesBecomeIndicatorsWhateverTheOrderOfRows(t *testing.T) {
	for text, want := range map[string][]float32{
		"zone,label\nNA,a\nEU,b\n?,b\neu,a\n,a\nNA,b\nNA,b\n": {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0},
		"zone,label\n?,a\nEU,b\nNA,b\nNA,a\nNA,a\nNA,b\n":     {0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0, 0},
	} {
		if d, err := loadText(text, Request{Train: 4}); err != nil || !slices.Equal(d.Train.X, want) {
			t.Errorf("%q: %+v, %v", text, d, err)
		}
	}
}

func TestTheHeaderCanBeOverruled(t *testing.T) {
	if d, err := loadText("2021,2022,2023,tulip\n"+rows, Request{Header: "1"}); err != nil || !slices.Equal(d.Train.X, plantValues) {
		t.Errorf("%+v, %v", d, err)
	}
	if d, err := loadText("0,1,2,3\n"+swap(rows, "rosé", "3", "tulip", "4"), Request{Header: "0"}); err != nil || d.Reading.Rows != 7 {
		t.Errorf("%+v, %v", d, err)
	}
}

func TestARefusedTableStillShowsItsColumns(t *testing.T) {
	d, err := loadText(plants, Request{Label: "colour"})
	if err == nil || d.Reading.Columns[1].Head[0] != "-2" {
		t.Errorf("%+v, %v", d, err)
	}
}

func TestBombsAreRefused(t *testing.T) {
	// Gzip members can follow one another, so one small member makes a large file.
	bomb := func(start, filler string, megabytes int) string {
		member := gzipped(bytes.Repeat([]byte(filler), 1<<20/len(filler)))
		return string(gzipped([]byte(start))) + strings.Repeat(string(member), megabytes)
	}
	for name, text := range map[string]string{
		"one line":    bomb(plants, "1", 1000),
		"empty lines": bomb(plants, "\n", 1000),
		"rows":        bomb("", "1,0\n2,1\n", 1000),
		"wide rows":   bomb("", strings.Repeat("1,", 500)+"0\n", 1000),
		"totals":      heading + strings.Repeat(rows, 200) + strings.Repeat("Total,1,2\n", 2000),
		"columns":     strings.Repeat(strings.Repeat("1,", maxColumns)+"0\n", 3),
		"IDX":         bomb(string(idxHeader(idxByte, 1<<20, 28, 28)), "\x00", 1000),
	} {
		t.Run(name, func(t *testing.T) {
			_, err := loadText(text, Request{})
			wantRefusal(t, err, "data-path", "limit")
		})
	}
}

func TestReadingCanBeStopped(t *testing.T) {
	files := Until(func() error { return errors.New("stopped") }, oneFile("a.csv", []byte(plants)))
	_, err := Load(nil, files, Request{Name: File, Path: "a.csv", Train: 2})
	wantRefusal(t, err, "data-path", "stopped")
}

func TestTextBeforeScoresOnOneScaleIsTheLabel(t *testing.T) {
	text := eachLine(strings.Repeat("\n", 200), func(n int, _ string) string { return fmt.Sprintf("%c,%d,%d,%d", 'A'+n*n%23, n%11, n%13, n*5%14) })
	if d, err := loadText(text, Request{}); err != nil || !d.Reading.Columns[0].IsLabel || !d.Reading.Columns[3].IsRival {
		t.Errorf("%+v, %v", d, err)
	}
}
