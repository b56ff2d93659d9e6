// Package numeral writes numbers for people to read.
package numeral

import (
	"math"
	"strconv"
	"strings"
)

// Number writes x for people, to three significant digits or as a whole number: 0.107, 1,204, 8.1e-5.
func Number(x float64) string { return Digits(x, 3) }

// Digits is Number with that many significant digits.
func Digits(x float64, digits int) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 0):
		return strings.Replace(strconv.FormatFloat(x, 'g', -1, 64), "Inf", "∞", 1)
	case size == 0:
		return "0"
	case size < 1e-3 || size >= 1e15:
		return strings.NewReplacer("e-0", "e-", "e+", "e").Replace(withoutTrailingZeros(strconv.FormatFloat(x, 'e', digits-1, 64)))
	case size >= math.Pow10(digits)-0.5 && x < 0:
		return "-" + Whole(uint64(math.Round(size)))
	case size >= math.Pow10(digits)-0.5 || x >= 1000 && x == math.Trunc(x):
		return Whole(uint64(math.Round(size)))
	}
	return strconv.FormatFloat(significant(x, digits), 'f', -1, 64)
}

func withoutTrailingZeros(scientific string) string {
	mantissa, exponent, _ := strings.Cut(scientific, "e")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + "e" + exponent
}

func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// Whole writes n with commas between the thousands.
func Whole(n uint64) string {
	text := strconv.FormatUint(n, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Power writes a power with a raised exponent: 2⁻¹²⁸.
func Power(base, exponent int) string {
	raised := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	return strconv.Itoa(base) + strings.Map(func(r rune) rune {
		if r == '-' {
			return '⁻'
		}
		return raised[r-'0']
	}, strconv.Itoa(exponent))
}
