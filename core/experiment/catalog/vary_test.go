package catalog_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
)

func decoded(t *testing.T, text []byte, into any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		t.Fatal(err)
	}
}

func TestAVariedPointIsTheSingleRunToTheLastDigit(t *testing.T) {
	links, err := os.ReadFile("testdata/links.txt")
	if err != nil {
		t.Fatal(err)
	}
	covered := map[string]bool{}
	for line := range strings.FieldsSeq(string(links)) {
		link, _ := settings.ParseLink(line)
		if covered[link.Experiment] {
			continue
		}
		covered[link.Experiment] = true
		var grid struct {
			Varied  []struct{ Settings, Numbers map[string]any }
			Figures []struct {
				ID     string
				Series []struct{ Mark string }
			}
		}
		decoded(t, resultOf(t, link.With(experiment.VaryKey, "seed:2;3")), &grid)

		var want map[string]any
		decoded(t, resultOf(t, link.With("seed", "3")), &want)
		spec, _ := catalog.Find(link.Experiment)
		if list, ok := want[spec.Variation.Point].([]any); ok {
			maps.Copy(want, list[len(list)-1].(map[string]any))
		}
		maps.DeleteFunc(want, func(name string, value any) bool {
			_, isNumber := value.(json.Number)
			return !isNumber || name == "format"
		})
		if got := grid.Varied[1]; len(want) == 0 || !maps.Equal(got.Numbers, want) || got.Settings["seed"] != json.Number("3") {
			t.Errorf("%s: %v, want %v", line, got, want)
		}
		if first := grid.Figures[0]; want[first.ID] == nil {
			t.Errorf("%s: the result has no %s to plot", line, first.ID)
		}
	}
}

func TestARunIsNeverShownAtASizeThatItDidNotHave(t *testing.T) {
	view := func(link string) experiment.View {
		run := opened(t, link).Run
		execute(t, run, 0)
		return run.View()
	}
	// The default m shrinks to 64, which is half of the inputs.
	if rows := view("#bound?data=boolean&vary=m:20;1000").Runs.Rows; rows[0][1] == "" || rows[1][1] != "" || !strings.HasSuffix(rows[1][len(rows[1])-1], "would take 64") {
		t.Errorf("the grid has %q", rows)
	}
	if v := view("#bound?data=boolean&m=20&pins=m:1000"); v.Tables[0].Rows[1][0] != "m 64" || !strings.HasSuffix(v.Figures[0].Caption, `grey belongs to "m 20" alone.`) {
		t.Errorf("the runs are %q, over %s", v.Tables[0].Rows, v.Figures[0].Caption)
	}
	// The epochs that training took are not those that it was allowed.
	if columns := view("#learn?target=x1&shape=3,4,1&m=4&runs=1&vary=epochs:4000;5000").Runs.Columns; columns[0] != "epochs" || !slices.Contains(columns, "epochs_result") {
		t.Errorf("the columns are %q", columns)
	}
}
