package catalog_test

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
	"simbias/core/invalid"
	"simbias/core/settings"
)

// corners are the values of a key at which a special case is likely.
func corners(k settings.Key) []string {
	switch {
	case k.Name == experiment.Shape.Name:
		return []string{"1,1", "3,1", "3,1,1", "2,2,2,1", "3,2,3,1"}
	case k.Kind == settings.Count || k.Kind == settings.Real:
		return []string{strconv.FormatFloat(k.Min, 'f', -1, 64), "1", "2"}
	}
	return k.Choices
}

func TestCornersOfTheSettingsAreRefusedOrShown(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spec := range catalog.All {
		started := 0
		for range 300 {
			var query settings.Query
			for _, k := range spec.Keys {
				if values := corners(k); len(values) > 0 && random.IntN(3) == 0 {
					query = query.Set(k.Name, values[random.IntN(len(values))])
				}
			}
			func() {
				defer func() {
					if p := recover(); p != nil {
						t.Errorf("%s?%s panics: %v", spec.Name, query, p)
					}
				}()
				var run experiment.Run
				v, err := spec.Resolve(query)
				if err == nil {
					run, err = spec.Start(v, experimenttest.Env(assets.FS))
				}
				if err != nil {
					if invalid.Split(err).Key == "" {
						t.Errorf("%s?%s is refused without a key: %v", spec.Name, query, err)
					}
					return
				}
				if _, err := json.Marshal([]any{run.View(), run.Result(), spec.Warnings(v)}); err != nil {
					t.Errorf("%s?%s: %v", spec.Name, query, err)
				}
				started++
			}()
		}
		if started < 10 {
			t.Errorf("only %d runs of %s started", started, spec.Name)
		}
	}
}

// The command ends with status 2 on an error that blames a key, and else with 1. Both are released.
func TestWhatACollapsedKernelIsBlamedOn(t *testing.T) {
	for link, key := range map[string]string{
		"#bound?m=60&test=50&depth=32&sigma-w=0.1":          "",
		"#agreement?depth=32&sigma-w=0.1&draws=100":         "",
		"#probability?target=0111&depth=32&activation=tanh": "sigma-w",
	} {
		if _, _, err := outcome(t, link); err == nil || invalid.Split(err).Key != key {
			t.Errorf("%s: %v", link, err)
		}
	}
}
