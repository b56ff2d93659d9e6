package bound

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/experiment/experimenttest"
	"simbias/core/settings"
)

// Each file in testdata/tables is made up, and has a trait of a well-known public data set.
const tables = "data=file&data-path=testdata/tables/"

func TestTablesAreReadAsTheirOwnersMeanThem(t *testing.T) {
	for query, want := range map[string]struct {
		label, features string
		rows            int
		bound           float64
		warns           string // all of these words, between bars, or no warning at all
	}{
		"1a-label-first.csv":                               {"fruit", "width height seeds", 24, 0.647, `rivals are column "seeds"`},
		"1a-label-first.csv&label=fruit":                   {"fruit", "width height seeds", 24, 0.647, ""},
		"1b-label-survived.csv":                            {"Survived", "weight length", 24, 0.601, `"Harbour"`},
		"1c-class-is-a-feature.csv":                        {"survived", "price deck_no", 24, 0.905, `rivals are column "class"`},
		"1d-sorted-by-class.csv&m=60&test=200":             {"faulty", "a b", 1200, 0, `"side"`},
		"1d-sorted-by-class.expected.csv&m=60":             {"faulty", "a b", 1200, 0, `"side"`},
		"1e-one-hot-labels.csv":                            {"y2", "a b c y0 y1", 40, 0, `given away by columns "y0", "y1"`},
		"2a-row-number-no-header.csv":                      {"4", "2 3", 40, 0.816, "left out: column 1.|--keep"},
		"2b-row-number-named.csv":                          {"label", "girth height", 40, 0.816, `left out: column "SampleId"`},
		"2b-row-number-named.csv&keep=SampleId":            {"label", "SampleId girth height", 40, 0.497, ""},
		"3a-categories.csv":                                {"label", "noise weight", 40, 0.875, `"colour"|--categories onehot`},
		"3a-categories.csv&categories=onehot":              {"label", "colour noise weight", 40, 0, `given away by column "colour"`},
		"3b-all-categories.csv":                            {"label", "shape tone size", 18, 0, `given away by column "shape"`},
		"3c-range-categories.csv":                          {"label", "weight", 24, 0, `Text is left out: column "band"`},
		"3d-clash-from-dropped-text.csv&categories=onehot": {"label", "colour floors", 12, 0, `"colour"`},
		"3e-dates-and-money.csv":                           {"label", "depth width", 24, 0, `Dates are left out: column "visit"|"fee"|"region"`},
		"4-missing.csv":                                    {"label", "a b c", 21, 0.815, "3 of 24"},
		"4-missing.expected.csv":                           {"label", "a b c", 21, 0.815, ""},
		"5a-comment-as-header.arff":                        {"4", "1 2 3", 24, 0, ""},
		"5b-comment-too-short.arff":                        {"4", "1 2 3", 24, 0, ""},
		"5c-trailing-percent.arff":                         {"7", "1 2 3 4 5 6", 24, 0, ""},
		"5d-count-line.csv":                                {"7", "1 2 3 4 5 6", 24, 0, ""},
		"5e-count-line-as-header.csv":                      {"5", "1 2 3 4", 24, 0, ""},
		"5f-r-write-table.txt":                             {"kind", "rim base", 24, 0, "left out: column 1."},
		"5h-words-like-total.csv":                          {"label", "length share", 20, 0, `"word"`},
	} {
		t.Run(query, func(t *testing.T) {
			var out output
			view := experimenttest.Run(t, Spec, tables+query, experimenttest.Env(nil), 1, &out).View()
			got := out.Reading[0]
			if got.Label != want.label || strings.Join(got.Features, " ") != want.features || got.Rows != want.rows {
				t.Errorf("%+v", got)
			}
			if bound := *out.Points[0].Bound; want.bound > 0 && math.Abs(bound-want.bound) > 6e-4 {
				t.Errorf("the bound is %.4f, want %.3f", bound, want.bound)
			}
			warnings := strings.Join(got.Warnings, "\n")
			lacks := func(words string) bool { return !strings.Contains(warnings, words) }
			if slices.ContainsFunc(strings.Split(want.warns, "|"), lacks) || want.warns == "" && warnings != "" || !slices.Equal(view.Warnings, got.Warnings) {
				t.Errorf("warnings: %s", warnings)
			}
		})
	}
}

func TestDoubtfulColumnsAreNamed(t *testing.T) {
	for _, c := range []struct {
		header string
		row    func(i int) string
		query  string
		says   string
	}{
		{"no,a,label", func(i int) string {
			return fmt.Sprintf("%s,%d.5,%d", map[bool]string{true: fmt.Sprint(i)}[i != 7], i*7%20, i%2)
		}, "", `keys are left out: column \"no\"`},
		{"no,a,label", func(i int) string { return fmt.Sprintf("%d,%d.5,%d", 20-i, i*7%20, i%2) }, "", `fall from each row to the next in column \"no\"`},
		{"rate,a,label", func(i int) string { return fmt.Sprintf("%d%%,%d.5,%d", i, i*7%20, i%2) }, "keep=rate", `a category of its own, and not a number, in column \"rate\"`},
		{"rate,a,label", func(i int) string { return fmt.Sprintf("%d%%,%d.5,%d", i, i%3, i%2) }, "", `without column "rate", row`},
		{"a,sick,b", func(i int) string { return fmt.Sprintf("%d.5,%d,%d.25", i*7%20, i%2, i*3%20) }, "", `a few classes, such as "sick"`},
		{"# a b label", func(i int) string { return fmt.Sprintf("%d.5 %d.25 %d", i*7%20, i*3%20, i%2) }, "", `"label":"label","features":["a","b"]`},
	} {
		text := c.header
		for i := range 20 {
			text += "\n" + c.row(i)
		}
		r := must(experimenttest.New(Spec, "data=file&data-path=a.csv&"+c.query, withFile(text)))
		err := experimenttest.Enter(t.Context(), 1, r.Execute)
		if said := fmt.Sprint(string(must(json.Marshal(r.Result()))), err); !strings.Contains(said, c.says) {
			t.Errorf("%s: no %s in %s", c.header, c.says, said)
		}
	}
}

func TestCategoriesTeachAsMuchAsTheirNumericTwin(t *testing.T) {
	text, twin := compute(t, tables+"3a-categories.csv&categories=onehot"), compute(t, tables+"3a-categories.expected.csv")
	if a, b := *text.Points[0].Bound, *twin.Points[0].Bound; math.Abs(b-0.412) > 6e-4 || math.Abs(a-b) > 0.05 {
		t.Errorf("the bound is %.3f, and the twin's %.3f", a, b)
	}
}

func TestRefusedTablesNameTheTrueCause(t *testing.T) {
	const wave = "6-one-feature-wave.csv&m=100&test=0&depth=2&sigma-w=1.5&sigma-b=0.05&scale="
	for query, words := range map[string][2]string{ // what the message has, and what it must not have
		"3d-clash-from-dropped-text.csv": {`column "colour"`, "probit"},
		"5g-libsvm.txt":                  {"libsvm", "mend"},
		wave + "none":                    {"try scale=range", "depth"},
		"6-outlier.csv":                  {`outlier in row 42 of column "a"`, "no network fits"},
	} {
		if err := failure(t, tables+query, experimenttest.Env(nil)); err == nil || !strings.Contains(err.Error(), words[0]) || strings.Contains(err.Error(), words[1]) {
			t.Errorf("%s: %v", query, err)
		}
	}
	if bound := *compute(t, tables+wave+"range").Points[0].Bound; math.Abs(bound-0.857) > 6e-4 {
		t.Errorf("the advice gives a bound of %.4f", bound)
	}
}

func TestLaplaceDoesNotPassCoinFlipsForTheGibbsError(t *testing.T) {
	out := compute(t, tables+"6-near-constant.csv&m=80&method=laplace")
	if got := *out.Points[0].GibbsError; math.Abs(got-0.051) > 0.002 || out.says("above the bound") {
		t.Errorf("%g; %v", got, out.Notes)
	}
}

func TestTheErrorBesideTheBoundIsTheOneThatItBounds(t *testing.T) {
	var out output
	view := experimenttest.Run(t, Spec, "data=boolean&depth=2&target=parity&m=112,128", experimenttest.Env(assets.FS), 1, &out).View()
	part, all := out.Points[0], out.Points[1]
	if *part.GibbsError < *part.Bound || math.Abs(*part.BoundedError-*part.GibbsError*16/128) > 1e-12 || *all.BoundedError != 0 || out.says("above the bound") {
		t.Errorf("%+v", out)
	}
	if curve := view.Figures[0].Series[1].Points; curve[0].Y != *part.BoundedError || view.Stats[2].Value != "0.000" {
		t.Errorf("%+v, %+v", curve, view.Stats)
	}
	if p := compute(t, "m=20&test=20").Points[0]; *p.BoundedError != *p.GibbsError {
		t.Errorf("on images: %+v", p)
	}
}

func TestCIFARAsTheUsersFile(t *testing.T) {
	var batch bytes.Buffer
	packer := gzip.NewWriter(&batch)
	for i := range 30 {
		_, _ = packer.Write(append([]byte{byte(i % 10)}, bytes.Repeat([]byte{byte(8 * i), byte(i * i), 200}, 1024)...))
	}
	_ = packer.Close()
	env := experimenttest.Env(nil)
	env.Files = fstest.MapFS{"data_batch_1.bin": {Data: batch.Bytes()}}
	var file, cifar output
	experimenttest.Run(t, Spec, "data=file&data-path=data_batch_1.bin&m=20", env, 1, &file).View()
	experimenttest.Run(t, Spec, "data=cifar10&data-path=data_batch_1.bin&m=20", env, 1, &cifar)
	if *file.Points[0].Bound != *cifar.Points[0].Bound {
		t.Errorf("%+v, and as cifar10 %+v", file, cifar)
	}
}

func TestAFileThatIsNotReadIsWarnedOf(t *testing.T) {
	values, err := Spec.Resolve(settings.Query{{Key: "data-path", Value: "mine.csv"}})
	if warnings := Spec.Warnings(values); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "data-path") || !strings.Contains(warnings[0], "data=file") {
		t.Errorf("%v, %v", warnings, err)
	}
}

func TestEveryButtonOfTheSheetDoesWhatItSays(t *testing.T) {
	env := withFile("2,2,\"a,b\",,kind\n1,5,x,7,p\n2,6,y,7,q\n3,5,x,8,r\n4,6,y,8,p\n5,5,y,7,q\n6,6,x,9,r\n")
	sheetOf := func(query string) *experiment.Sheet {
		r := must(experimenttest.New(Spec, "data=file&data-path=a.csv&header=1&likelihood=probit&"+query, env))
		_ = experimenttest.Enter(t.Context(), 1, r.Execute) // a refused file has a sheet too
		return r.View().Sheet
	}
	first := sheetOf("ignore=4")
	for j, column := range first.Columns {
		for role, button := range column.Roles {
			after := sheetOf(button.Changes.String())
			if !after.Columns[j].Roles[role].Chosen || j != 3 && !after.Columns[3].Roles[2].Chosen {
				t.Errorf("%s as %s: %v gives %+v", column.Name, button.Label, button.Changes, after.Columns)
			}
		}
	}
	for class, button := range first.Classes[:2] {
		if after := sheetOf(button.Changes.String()); button.Count != "2" || !after.Classes[class].Chosen || !after.Classes[2].Chosen {
			t.Errorf("%+v gives %+v", button, after.Classes)
		}
	}
}
