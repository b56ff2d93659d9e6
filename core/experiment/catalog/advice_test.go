package catalog_test

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
	"simbias/core/settings"
)

// outcome returns the settings of a link, and its error or else its result.
func outcome(t *testing.T, text string) (v settings.Values, said string, err error) {
	t.Helper()
	link, _ := settings.ParseLink(text)
	spec, err := catalog.Find(link.Experiment)
	if err == nil {
		v, err = spec.Resolve(link.Query)
	}
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var run experiment.Run
	if run, err = spec.New(v, experimenttest.Env(assets.FS)); err == nil {
		err = experimenttest.Enter(t.Context(), 2, run.Execute)
	}
	if err != nil {
		return v, err.Error(), err
	}
	result, _ := json.Marshal(run.Result())
	return v, string(result), nil
}

func TestAdviceNamesKeysThatExistAndWorks(t *testing.T) {
	const tables = "#bound?data=file&data-path=../bound/testdata/tables/"
	advice := regexp.MustCompile(`; try ((?:[a-z-]+=[\w.-]*\w(?: with |, or )?)+)`)
	for _, link := range []string{
		"#agreement?n=3&width=4&draws=500&method=laplace&depth=0",
		"#agreement?n=3&width=4&draws=500&method=laplace&activation=linear",
		"#bound?data=boolean&target=parity&m=40&depth=0",
		"#bound?data=boolean&target=parity&m=40&activation=linear&sigma-w=10&sigma-b=10",
		"#bound?data=boolean&m=40&depth=0&method=laplace&target=x1",
		"#bound?data=boolean&target=!x1&m=128&sigma-b=0",
		"#bound?m=20&test=0&sigma-w=0",
		"#bound?m=30&test=0&runs=1&width=32&rate=100&epochs=200",
		"#bound?m=30&test=0&runs=1&width=32&optimizer=adam&epochs=1",
		"#bound?m=30&test=0&runs=1&width=32&rate=1e-6&epochs=200&optimizer=adam",
		"#bound?m=20&test=0&runs=1&init=prior&sigma-w=10&sigma-b=10&depth=6&width=16&epochs=500",
		"#compare?sets=1&runs=3&activation=linear&epochs=30",
		"#probability?target=01101001&depth=0&activation=linear",
		tables + "3d-clash-from-dropped-text.csv",
		tables + "3d-clash-from-dropped-text.csv&ignore=colour",
		tables + "6-one-feature-wave.csv&m=100&test=0&depth=2&sigma-w=1.5&sigma-b=0.05&scale=none",
		"#probability?target=01101001&depth=0",
		"#probability?target=1110&sigma-b=0",
		"#probability?target=0110&sigma-w=0",
	} {
		before, said, _ := outcome(t, link)
		found := advice.FindStringSubmatch(said)
		if found == nil {
			t.Errorf("%s gives no advice: %.300s", link, said)
			continue
		}
		for cure := range strings.SplitSeq(found[1], ", or ") {
			for change := range strings.SplitSeq(cure, " with ") {
				if key, value, _ := strings.Cut(change, "="); !before.Has(key) || before.Text(key) == value {
					t.Errorf("%s advises %s, which changes nothing", link, change)
				}
			}
			// The other methods of probability may still have no answer, and are listed after the chosen one.
			_, said, err := outcome(t, link+"&"+strings.ReplaceAll(cure, " with ", "&"))
			if said, _, _ = strings.Cut(said, `"methods"`); err != nil || advice.MatchString(said) {
				t.Errorf("%s advises %s, which ends in %.400s", link, cure, said)
			}
		}
	}
}

// Without biases the signs of a ReLU network do not depend on its scale. Other networks may refuse.
func TestUnderflowNeverPassesForAResult(t *testing.T) {
	const deep = "4,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,8,1"
	for link, field := range map[string]string{
		"#bound?m=20&test=20&depth=32":                                         "log_pu",
		"#bound?m=20&test=20&depth=32&method=laplace":                          "gibbs_error",
		"#bound?m=10&test=5&net=cnn":                                           "gibbs_error",
		"#probability?target=0010&depth=32":                                    "log_p",
		"#csr?m=12&nets=3&width=4&seed=2":                                      "csr",
		"#csr?m=12&nets=3&width=4":                                             "log_p",
		"#sample?draws=500&shape=" + deep:                                      "p_constant",
		"#learn?target=x1&m=4&optimizer=guess&init=prior&runs=3&shape=" + deep: "log_pu|bound|test_error",
	} {
		numbers := func(sigma string) (xs []float64, err error) {
			_, said, err := outcome(t, link+"&sigma-b=0&sigma-w="+sigma)
			for _, match := range regexp.MustCompile(`"(?:`+field+`)":([-+.\de]+)`).FindAllStringSubmatch(said, -1) {
				x, _ := strconv.ParseFloat(match[1], 64)
				xs = append(xs, x)
			}
			return xs, err
		}
		usual, err := numbers("1.5")
		if err != nil || usual == nil {
			t.Errorf("%s: %v, %v", link, usual, err)
		}
		for _, sigma := range []string{"1e-6", "1e-12", "1e-40", "1e-200", "1e6"} {
			got, err := numbers(sigma)
			if err != nil && !strings.Contains(err.Error(), "sigma") || err == nil && !slices.EqualFunc(got, usual, func(a, b float64) bool { return math.Abs(a-b) < 5e-3 }) {
				t.Errorf("%s at sigma-w=%s: %v, %v, and at 1.5 %v", link, sigma, got, err, usual)
			}
		}
	}
}
