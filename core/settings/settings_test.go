package settings

import (
	"errors"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"simbias/core/invalid"
)

var table = []Key{
	{Name: "draws", Kind: Count, Default: "1000", Min: 1, Max: 1e13},
	{Name: "sigma", Kind: Real, Default: "1", Max: 1e6},
	{Name: "dist", Kind: Choice, Default: "gaussian", Choices: []string{"gaussian", "uniform"}},
	{Name: "m", Kind: Count, Default: "10", Min: 2, Max: 100, List: true},
	{Name: "target", Kind: Text},
	{Name: "workers", Kind: Count, Min: 1, Max: 8, Local: true},
}

func resolve(query string) (Values, error) {
	q, err := ParseQuery(query)
	if err != nil {
		return Values{}, err
	}
	return Resolve(table, q)
}

func TestValuesAreReadAndRespelled(t *testing.T) {
	v, err := resolve("draws=2000000&sigma=0.50&dist=Uniform&m=1e1,%2020&target=x1+x2 & x3&workers=3&draws=1e+7")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]any{"draws": 1e7, "sigma": 0.5, "dist": "uniform", "m": []float64{10, 20}, "target": "x1+x2 & x3"}
	if got := v.Typed(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := v.Query().String(), "draws=1e7&sigma=0.5&dist=uniform&m=10,20&target=x1%2Bx2%20%26%20x3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	defaults, _ := resolve("sigma=.5")
	if got := v.Differences(defaults); !reflect.DeepEqual(got, []string{"draws", "dist", "m", "target"}) {
		t.Errorf("the differences are %v", got)
	}
}

func TestBadValuesNameTheKeyTheValueAndWhatIsAllowed(t *testing.T) {
	for query, want := range map[string]string{
		"draws=1.5":                          `draws: "1.5" is not allowed; use a whole number from 1 to 1e13`,
		"draws=":                             `draws: "" is not allowed`,
		"sigma=NaN":                          `sigma: "NaN" is not allowed; use a number from 0 to 1e6`,
		"sigma=inf":                          `sigma: "inf"`,
		"dist=a%0Ab":                         `dist: "a\nb" is not allowed; use one of gaussian, uniform`,
		"m=5,1":                              `m: "1" is not allowed`,
		"m=2" + strings.Repeat(",2", 64):     "up to 64",
		"colour=red":                         `"colour": no such key; the keys are draws, sigma`,
		"dist=" + strings.Repeat("é", 500):   strings.Repeat("é", 60) + `…" is not allowed`,
		"target=" + strings.Repeat("0", 2e5): "longer than the limit",
		strings.Repeat("m=2&", 300):          "link: too long",
	} {
		_, err := resolve(query)
		if _, ok := errors.AsType[*invalid.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", query, err, want)
		}
	}
}

func TestCommandSurvivesAShell(t *testing.T) {
	values := []string{"x1 & !x2 | x3", "it's", "a;b~c", "$HOME", "", "1,2"}
	link := Link{Experiment: "sample"}
	want := "sample\n"
	for _, value := range values {
		link.Query = append(link.Query, Pair{"target", value})
		want += "--target\n" + value + "\n"
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	got, err := exec.Command("sh", "-c", `simbias() { printf '%s\n' "$@"; }; `+link.Command()).Output()
	if err != nil || string(got) != want {
		t.Errorf("the shell read %q (%v), want %q", got, err, want)
	}
}

func FuzzLink(f *testing.F) {
	for _, seed := range []string{"#sample?draws=1e6&m=2,3", "a?target=x1&x2&sigma=%", "?=&&=%zz%4", "b?target=%26&target&dist"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		link, err := ParseLink(text)
		if err != nil || len(text) > MaxLinkLength/3 {
			return
		}
		if again, err := ParseLink(link.String()); err != nil || !reflect.DeepEqual(again, link) {
			t.Fatalf("%v became %v, %v", link, again, err)
		}
		values, err := Resolve(table, link.Query)
		if err != nil {
			if message := err.Error(); strings.Contains(message, "\n") || !utf8.ValidString(message) {
				t.Fatalf("the message %q is not one line of text", message)
			}
			return
		}
		if again, err := Resolve(table, values.Query()); err != nil || len(again.Differences(values)) > 0 {
			t.Fatalf("%v does not resolve to itself: %v", values.Query(), err)
		}
	})
}

func TestCommandsAreQuotedForEachShell(t *testing.T) {
	link, _ := ParseLink("sample?draws=10&target=x1 %26 !x2&pins=")
	if got := link.Command(); got != `simbias sample --draws 10 --target 'x1 & !x2' --pins ''` {
		t.Error(got)
	}
	if got := link.CommandForCmd(); got != `simbias sample --draws 10 --target "x1 & !x2" --pins ""` {
		t.Error(got)
	}
}
