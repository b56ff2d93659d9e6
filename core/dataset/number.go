package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// Decimals lists the decimal marks of a CSV file. The first finds it from the numbers.
var Decimals = []string{"auto", "point", "comma"}

const digits = "0123456789"

var (
	truths = map[string]float64{"true": 1, "yes": 1, "false": 0, "no": 0}
	// gaps are the ways in which programs write that a number is missing.
	gaps = []string{"", "?", "na", "n/a", "nan", "null", "#n/a", "#value!", "#div/0!", "#ref!", "#num!"}
)

func isGap(cell string) bool { return slices.Contains(gaps, strings.ToLower(cell)) }

// parseWithMark reads a finite number whose decimal mark is "." or ",".
// The other mark, a space or an apostrophe may set its thousands apart.
func parseWithMark(cell, mark string) (float64, bool) {
	if len(cell) == 1 { // most cells of an image
		return float64(cell[0] - '0'), cell[0]-'0' <= 9
	}
	if strings.Trim(cell, digits+"+-.,eE '") != "" {
		return 0, false
	}
	whole, _, _ := strings.Cut(cell, mark)
	if at := strings.IndexAny(whole, "., '"); at >= 0 {
		groups := strings.Split(whole, whole[at:at+1])
		odd := func(group string) bool { return len(group) != 3 || strings.Trim(group, digits) != "" }
		if lead := strings.TrimLeft(groups[0], "+-"); lead == "" || len(lead) > 3 || lead[0] == '0' || slices.ContainsFunc(groups[1:], odd) {
			return 0, false
		}
		cell = strings.Join(groups, "") + cell[len(whole):]
	}
	x, err := strconv.ParseFloat(strings.Replace(cell, mark, ".", 1), 64)
	return x, err == nil
}

// valueOf reads a number under either decimal mark, or true or false. It is NaN for any other text.
func valueOf(cell string) float64 {
	if x, ok := parseWithMark(cell, "."); ok {
		return x
	} else if x, ok := parseWithMark(cell, ","); ok {
		return x
	} else if x, ok := truths[strings.ToLower(cell)]; ok {
		return x
	}
	return math.NaN()
}

func isNumber(cell string) bool { return !math.IsNaN(valueOf(cell)) }

// decidingMark returns the only decimal mark under which a cell is a number, if there is one.
func decidingMark(cell string) string {
	_, point := parseWithMark(cell, ".")
	_, comma := parseWithMark(cell, ",")
	return map[[2]bool]string{{true, false}: ".", {false, true}: ","}[[2]bool{point, comma}]
}

// findMark lets the cells that can be read only one way vote on the decimal mark. Where there are none, a column that
// is all like 1.234 is taken for fractions, which scales as thousands would; beside a 987 it could be either.
func (f *csvFile) findMark() string {
	votes, doubts, mixed := map[string]int{}, map[string]int{}, false
	for _, j := range f.features {
		marked := 0
		for _, row := range f.sample {
			if at := strings.IndexAny(row.cell(j), ".,"); at >= 0 && !f.Columns[j].isText() && isNumber(row.cell(j)) {
				votes[decidingMark(row.cell(j))]++
				doubts[row.cell(j)[at:at+1]]++
				marked++
			}
		}
		mixed = mixed || marked > 0 && marked < countIf(f.sample, func(row record) bool { return !isGap(row.cell(j)) })
	}
	if votes["."]+votes[","] == 0 && !mixed && len(doubts) == 1 {
		votes = doubts
	}
	if votes[","] > votes["."] {
		return ","
	}
	return "."[:min(1, votes["."])]
}

// readNumber reads a cell of a column of numbers, and returns NaN for a gap.
func (f *csvFile) readNumber(cell string) (float64, error) {
	mark := f.mark
	if mark == "" && strings.ContainsAny(cell, ".,") {
		if mark = decidingMark(cell); mark == "" && isNumber(cell) && (f.separator.char == ';' || strings.Contains(cell, ",")) {
			return 0, fmt.Errorf("%s could be a fraction or thousands; set decimal to point or comma", invalid.Quote(cell))
		}
	}
	x, ok := parseWithMark(cell, cmp.Or(mark, "."))
	if !ok {
		x, ok = truths[strings.ToLower(cell)]
	}
	switch {
	case ok && math.Abs(x) <= maxFeature:
		return x, nil
	case ok:
		return 0, fmt.Errorf("%s is past the limit of ±%g", invalid.Quote(cell), maxFeature)
	case isGap(cell):
		return math.NaN(), nil
	case isNumber(cell):
		return 0, fmt.Errorf("%s is not written with a decimal %s like the rest", invalid.Quote(cell), map[string]string{".": "point", ",": "comma"}[mark])
	}
	return 0, fmt.Errorf("%s is not a plain number; mend it, or name the column in ignore", invalid.Quote(cell))
}
