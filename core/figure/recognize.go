package figure

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// An Export is what a file turns out to be, judged as the SVG or CSV of a figure.
type Export int

// The kinds of file, in the order in which they supersede each other.
const (
	NotAnExport Export = iota
	UnfinishedExport
	FinishedExport
)

// Supersedes reports whether a file of this kind may replace the other without a backup.
func (e Export) Supersedes(other Export) bool { return other != NotAnExport && e >= other }

var svgStart = regexp.MustCompile(`^<svg xmlns="[^>]* role="img">\r?\n<title>[^<]*</title>\r?\n<desc>(?:[^<]*\n)?(simbias [^<]*)</desc>`)

// Recognize tells from the start of a file whether SVG or CSV wrote it. One that an editor
// has saved again, or that has gained a column, is the user's work and not an export.
func Recognize(start []byte) Export {
	source := csvSource(start)
	if match := svgStart.FindSubmatch(start); match != nil {
		source = string(match[1])
	}
	return ExportOf(source)
}

// ExportOf tells the kind of a file by the source that it carries, which is empty if it has none.
func ExportOf(source string) Export {
	switch {
	case !strings.HasPrefix(source, "simbias "):
		return NotAnExport
	case strings.Contains(source, " # Unfinished"):
		return UnfinishedExport
	}
	return FinishedExport
}

func csvSource(start []byte) string {
	reader := csv.NewReader(bytes.NewReader(start))
	header, err := reader.Read()
	if err != nil || len(header) < 3 || !slices.Equal(header, csvHeader(header[1], header[2])) && !slices.Equal(header[len(header)-2:], sheetEnd) {
		return ""
	}
	first, err := reader.Read()
	if err != nil {
		return ""
	}
	return first[len(first)-1]
}
