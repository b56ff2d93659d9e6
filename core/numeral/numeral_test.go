package numeral

import "testing"

func TestNumbers(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 0.10749: "0.107", 8.1e-5: "8.1e-5", 1e-10: "1e-10", 1204.4: "1,204", -1828.6: "-1,829", 999.7: "1,000", 62.25: "62.2", 3e20: "3e20"} {
		if got := Number(x); got != want {
			t.Errorf("Number(%v) = %s, want %s", x, got, want)
		}
	}
}
