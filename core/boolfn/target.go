package boolfn

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"simbias/core/invalid"
)

// Limits on a target.
const (
	MaxBits    = 1 << 16 // in a string of bits
	MaxLength  = 1 << 17 // bytes of text
	MaxNesting = 200     // parentheses within each other
)

// usualInputs is the size of the paper's functions, which names and formulas get if none is asked for.
const usualInputs = 7

// ParseTarget reads a function of that many inputs: a string of 0s and 1s, which
// may hold white space; a formula in x1, x2, ...; or a name such as parity,
// random:7 or lz:60. With inputs 0 a string of bits may have any length up to
// MaxBits, a name gets 7 inputs, and a formula 7 or as many as it uses.
// Its errors are invalid.Errors of the key target.
func ParseTarget(text string, inputs int) (Table, error) {
	t, err := parseTarget(text, inputs)
	if err != nil {
		return Table{}, invalid.Errorf("target", "%v", err)
	}
	return t, nil
}

func parseTarget(text string, inputs int) (Table, error) {
	if inputs < 0 || inputs > MaxInputs {
		return Table{}, fmt.Errorf("a function can have 1 to %d inputs, not %d", MaxInputs, inputs)
	}
	if len(text) > MaxLength {
		return Table{}, fmt.Errorf("%s is longer than the limit of %d characters", invalid.Quote(text), MaxLength)
	}
	packed := strings.Join(strings.Fields(text), "")
	switch {
	case packed == "":
		return Table{}, fmt.Errorf("it is empty; give 0s and 1s, a formula such as x1 & !x2, or one of %s", nameList)
	case strings.Trim(packed, "01") == "" && (len(packed) > 1 || inputs == 0):
		return parseBits(packed, inputs)
	case len(packed) > 2 && !strings.ContainsFunc(packed, isOperator) && strings.Trim(packed[:2], "01") == "":
		at := strings.IndexFunc(text, func(r rune) bool { return r != '0' && r != '1' && !unicode.IsSpace(r) })
		bad, _ := utf8.DecodeRuneInString(text[at:])
		return Table{}, syntaxError(text, at, "0 or 1", string(bad))
	}
	if t, isName, err := parseName(strings.ToLower(packed), inputs); isName {
		return t, err
	}
	return parseFormula(text, inputs)
}

func parseBits(digits string, inputs int) (Table, error) {
	switch {
	case inputs > 0 && len(digits) != 1<<inputs:
		return Table{}, fmt.Errorf("%s has %d bits; a function of %s needs exactly %d",
			invalid.Quote(digits), len(digits), inputCount(inputs), 1<<inputs)
	case len(digits) > MaxBits:
		return Table{}, fmt.Errorf("%s has %d bits; the limit is %d", invalid.Quote(digits), len(digits), MaxBits)
	}
	return FromFunc(len(digits), func(i int) bool { return digits[i] == '1' }), nil
}

func inputCount(n int) string {
	if n == 1 {
		return "1 input"
	}
	return fmt.Sprintf("%d inputs", n)
}

// syntaxError reports what was found at a byte offset of the text; "" is its end.
func syntaxError(text string, offset int, expected, found string) error {
	if found == "" {
		found = "the end"
	} else {
		found = invalid.Quote(found)
	}
	return fmt.Errorf("at position %d of %s: expected %s, found %s",
		utf8.RuneCountInString(text[:offset])+1, invalid.Quote(text), expected, found)
}
