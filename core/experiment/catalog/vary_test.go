package catalog_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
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
