package complexity

import (
	"encoding/json"
	"strings"
	"testing"

	"simbias/core/experiment/experimenttest"
)

func TestFields(t *testing.T) {
	for target, want := range map[string]map[string]any{
		"0001101001000101":          {"lz76": 6.0, "lz": 24.0, "length": 16.0},
		"0":                         {"lz76": 1.0, "lz": 0.0, "entropy": 0.0, "csr": nil},
		"010":                       {"lz76": 3.0, "csr": nil, "generalization": nil, "expression": nil},
		"0110":                      {"entropy": 1.0, "csr": 1.0, "generalization": 1.0, "expression": 5.0, "expression_exact": true},
		"x1 and not x9":             {"length": 512.0, "expression": 2.0, "formula": "x1 & !x9"},
		"lz84":                      {"lz": 84.0},
		strings.Repeat("01", 1<<15): {"lz76": 3.0, "lz": 48.0, "expression": nil},
	} {
		var got map[string]any
		view := experimenttest.Run(t, Spec, "target="+target, experimenttest.Env(nil), 2, &got).View()
		for field, value := range want {
			if got[field] != value {
				t.Errorf("%.20s: %s is %v, want %v", target, field, got[field], value)
			}
		}
		if _, err := json.Marshal(view); err != nil || view.Progress != 1 {
			t.Errorf("%.20s: progress %g, %v", target, view.Progress, err)
		}
	}
}

func TestPresetsShowEveryMeasure(t *testing.T) {
	for _, preset := range Spec.Presets {
		view := experimenttest.Run(t, Spec, "preset="+preset.Name, experimenttest.Env(nil), 1, nil).View()
		if len(view.Stats) != 5 || len(view.Figures[0].Series[0].Points) != 5 {
			t.Errorf("%s: %+v", preset.Name, view.Stats)
		}
	}
}
