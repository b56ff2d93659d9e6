package bound

import (
	"math"
	"strings"
	"testing"

	"simbias/core/experiment/experimenttest"
)

func TestAPriorPickedFromAGridPaysForTheChoice(t *testing.T) {
	const query = "data=boolean&m=40&test=0"
	var single struct{ Points []struct{ Bound float64 } }
	experimenttest.Run(t, Spec, query+"&sigma-w=2&delta=0.000244140625", experimenttest.Env(nil), 2, &single)
	for vary, priors := range map[string]bool{"sigma-w:1;3;4;2~seed:2;1": true, "m:20;40": false} {
		var grid struct {
			Varied []struct{ Numbers, More map[string]float64 }
		}
		view := experimenttest.Run(t, Spec, query+"&vary="+vary, experimenttest.Env(nil), 2, &grid).View()
		last, warnings := grid.Varied[len(grid.Varied)-1], view.Warnings
		if quoted := view.Stats[1].Label; strings.HasPrefix(quoted, "Corrected") != priors {
			t.Errorf("%s: the headline is %s", vary, quoted)
		}
		want := last.Numbers["bound"]
		if priors {
			want = single.Points[0].Bound
		}
		if math.Abs(last.More["corrected_bound"]-want) > 1e-12 || strings.Contains(strings.Join(warnings, ""), "divides δ by 4.") != priors {
			t.Errorf("%s: %v, want %v; %q", vary, last.More, want, warnings)
		}
	}
}
