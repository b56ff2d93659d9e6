package dataset

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"simbias/core/invalid"
)

// Decimals lists the decimal marks of a CSV file. The first finds it from the numbers.
var Decimals = []string{"auto", "point", "comma"}

// parseWithMark reads a finite number whose decimal mark is '.' or ','.
// The other mark, a space or an apostrophe may set its thousands apart.
func parseWithMark(cell string, mark byte) (float64, bool) {
	if strings.Trim(cell, "0123456789+-.,eE '") != "" {
		return 0, false
	}
	whole, fraction, hasFraction := strings.Cut(cell, string(mark))
	if at := strings.IndexAny(whole, "., '"); at >= 0 {
		groups := strings.Split(whole, whole[at:at+1])
		if lead := strings.TrimLeft(groups[0], "+-"); lead == "" || len(lead) > 3 || lead[0] == '0' {
			return 0, false
		}
		for _, group := range groups[1:] {
			if len(group) != 3 || strings.Trim(group, "0123456789") != "" {
				return 0, false
			}
		}
		whole = strings.Join(groups, "")
		cell = whole
	}
	if hasFraction && (mark == ',' || cell == whole) {
		cell = whole + "." + fraction
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil
}

// parseDigits is the fast path for the cells of an image.
func parseDigits(cell string) (float64, bool) {
	n := 0
	for i := range len(cell) {
		if cell[i]-'0' > 9 {
			return 0, false
		}
		n = 10*n + int(cell[i]-'0')
	}
	return float64(n), cell != "" && len(cell) < 10
}

func parseTruth(cell string) (float64, bool) {
	switch strings.ToLower(cell) {
	case "true", "yes":
		return 1, true
	case "false", "no":
		return 0, true
	}
	return 0, false
}

// isNumber reports whether a cell is a feature's value under either decimal mark.
func isNumber(cell string) bool {
	for _, mark := range []byte{'.', ','} {
		if _, ok := parseWithMark(cell, mark); ok {
			return true
		}
	}
	_, ok := parseTruth(cell)
	return ok
}

// resemblesNumber also accepts 5 cm, $5, (5) and dates: a column of those is refused, not passed over as text.
func resemblesNumber(cell string) bool {
	rest := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.Is(unicode.Sc, r) || strings.ContainsRune("+-.(<>~ ", r) })
	first, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsDigit(first) || isNumber(cell)
}

// decidingMark returns the only decimal mark under which a cell is a number, or 0.
func decidingMark(cell string) byte {
	if !strings.ContainsAny(cell, ".,") {
		return 0
	}
	_, point := parseWithMark(cell, '.')
	_, comma := parseWithMark(cell, ',')
	switch {
	case point && !comma:
		return '.'
	case comma && !point:
		return ','
	}
	return 0
}

// A numberReader reads the features of one file, which has one decimal mark throughout.
type numberReader struct {
	mark byte // 0 while no cell has decided it
	// likelyPoint takes 1.234 for a fraction while the mark is undecided.
	likelyPoint bool
}

func (n *numberReader) read(cell string) (float64, error) {
	if x, ok := parseDigits(cell); ok {
		return x, nil
	}
	if n.mark == 0 && strings.ContainsAny(cell, ".,") {
		if n.mark = decidingMark(cell); n.mark == 0 && isNumber(cell) {
			if !n.likelyPoint || strings.Contains(cell, ",") {
				return 0, fmt.Errorf("%s could be a fraction or thousands; set decimal to point or comma", invalid.Quote(cell))
			}
			n.mark = '.'
		}
	}
	mark, markName := byte('.'), "point"
	if n.mark == ',' {
		mark, markName = ',', "comma"
	}
	x, ok := parseWithMark(cell, mark)
	if !ok {
		x, ok = parseTruth(cell)
	}
	switch {
	case ok && math.Abs(x) <= maxFeature:
		return x, nil
	case ok:
		return 0, fmt.Errorf("%s is past the limit of ±%g", invalid.Quote(cell), maxFeature)
	case cell == "":
		return 0, errors.New("the cell is empty; fill it in, delete the row, or name the column in ignore")
	case isNumber(cell):
		return 0, fmt.Errorf("%s is not written with a decimal %s like the rest", invalid.Quote(cell), markName)
	}
	return 0, fmt.Errorf("%s is not a plain number; mend it, or name the column in ignore", invalid.Quote(cell))
}
