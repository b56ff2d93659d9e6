package experimenttest

import (
	"fmt"
	"math"
	"testing"
)

// Agree checks that a decoded result has every field of another, figures and the wording of notes aside: counts exactly, and other numbers to rounding.
func Agree(t testing.TB, where string, got, want any) {
	t.Helper()
	switch w := want.(type) {
	case map[string]any:
		g, _ := got.(map[string]any)
		for field := range w {
			if field != "figures" && field != "notes" {
				Agree(t, where+"."+field, g[field], w[field])
			}
		}
	case []any:
		g, _ := got.([]any)
		if len(g) != len(w) {
			t.Errorf("%s has %d items, want %d", where, len(g), len(w))
			return
		}
		for i := range w {
			Agree(t, fmt.Sprintf("%s[%d]", where, i), g[i], w[i])
		}
	case float64:
		if g, ok := got.(float64); !ok || g != w && (w == math.Trunc(w) || math.Abs(g-w) > 1e-4*(1+math.Abs(w))) {
			t.Errorf("%s = %v, want %v", where, got, w)
		}
	default:
		if got != want {
			t.Errorf("%s = %v, want %v", where, got, want)
		}
	}
}
