package site_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"

	"simbias/core/experiment/catalog"
)

func TestAVariedPointIsTheSingleRunInThePage(t *testing.T) {
	b := newTab(t)
	b.load("complexity?view=table")
	b.reach("done")
	for _, spec := range catalog.All {
		link := spec.Name + "?view=table&" + mainPaths[spec.Name]
		b.follow(link + "&vary=seed:2;3")
		b.reach("done")
		got := b.result()["varied"].([]any)[1].(map[string]any)["numbers"].(map[string]any)
		b.assert(`!/NaN|undefined|Inf\b/.test(document.querySelector("main").innerText)`)
		b.follow(link + "&seed=3")
		b.reach("done")
		want := b.result()
		if list, ok := want[spec.Variation.Point].([]any); ok {
			maps.Copy(want, list[len(list)-1].(map[string]any))
		}
		maps.DeleteFunc(want, func(name string, value any) bool {
			_, isNumber := value.(float64)
			return !isNumber || name == "format"
		})
		if len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", spec.Name, got, want)
		}
	}
}

func TestAControlIsVariedAndACellOpensItsRun(t *testing.T) {
	b := newTab(t)
	b.before(catchDownloads)
	b.load("sample?shape=4,6,1&draws=300")
	b.reach("done")
	b.eval(`document.getElementById("vary-sigma-w").click(), document.getElementById("vary-depth").click()`, nil)
	b.assert(`(await simbias.result()).varied?.length === 36`)
	b.reach("done")
	b.matches("sample", "--shape", "4,6,1", "--draws", "300", "--vary", "sigma-w:0.25;0.5;1;2;4;8~depth:1..6")
	b.press("Export")
	if rows := bytes.Count(b.export("simbias-sample-mean_lz.csv"), []byte("\n")); rows != 37 {
		t.Errorf("the CSV has %d lines", rows)
	}
	b.eval(`document.getElementById("dialog").close()`, nil)

	var corner [2]float64
	b.await(drawn)
	b.eval(`((r) => [r.right - 20, r.top + 45])(document.querySelector(".plot").getBoundingClientRect())`, &corner)
	b.do(chromedp.MouseClickXY(corner[0], corner[1]))
	b.assert(`location.hash === "#sample?shape=4,6,6,6,6,6,6,1&draws=300&sigma-w=8"`)
}

func TestClassesAreTheCommandsAndTheirCountsComeBack(t *testing.T) {
	b := newTab(t)
	b.before(catchDownloads)
	b.load("sample?preset=uniform&symmetry=on&draws=20000")
	b.reach("done")
	counts := filepath.Join(t.TempDir(), "counts.csv")
	b.matches("sample", "--preset", "uniform", "--symmetry", "on", "--draws", "20000", "--counts", counts)
	b.eval(`document.querySelector("button.tile").click()`, nil)
	b.shows("#inspector", "2 of 2 members")
	drawn := b.result()

	b.press("Export")
	want, _ := os.ReadFile(counts)
	if got := b.export("simbias-sample-counts.csv"); bytes.Count(got, []byte("\n")) != bytes.Count(want, []byte("\n")) || !bytes.Equal(got[:230], want[:230]) {
		t.Errorf("the page's counts differ from the command's:\n%.300s", got)
	}
	packed := writeFile(t, "counts.csv.gz", b.export("simbias-sample-counts.csv.gz"))
	b.eval(`document.getElementById("dialog").close()`, nil)
	b.choose(packed)
	b.assert(`location.hash.includes("net=file")`)
	b.reach("done")
	if !reflect.DeepEqual(b.result()["rank"], drawn["rank"]) {
		t.Error("the counts that were read back give another rank plot")
	}
}

func TestADroppedFileOfOutputsIsPlottedAndPinned(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=500")
	b.reach("done")
	var lines bytes.Buffer
	for i := range 600 {
		fmt.Fprintf(&lines, "%020b\n", i*i%(1+i%37))
	}
	b.choose(writeFile(t, "my <b>map.txt", lines.Bytes()))
	b.assert(`(await simbias.result()).draws === 600`)
	b.reach("done")
	b.assert(`[...document.getElementById("key-measure").options].map((o) => o.value).join() === "lz,entropy" && !document.querySelector("#key-symmetry, #draw-one")`)
	b.eval(`document.querySelector("button.tile").click()`, nil)
	b.shows("#inspector", "Entropy")
	b.press("Pin")
	b.press("Large offsets")
	b.assert(`(({ draws, pins }) => draws > 600 && pins[0].draws === 600 && pins[0].label === "my <b>map.txt")(await simbias.result())`)

	b.choose(writeFile(t, "bad.txt", []byte("0101\n01x1\n")))
	b.shows("#errors", "line 2")
}
