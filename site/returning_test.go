package site_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"simbias/core/experiment/experimenttest"
	"simbias/core/numeral"
)

// travel is Back for -1 and Forward for 1.
func (b *tab) travel(steps int) {
	b.Helper()
	b.eval(fmt.Sprintf(`await new Promise((seen) => { addEventListener("popstate", seen, { once: true }); history.go(%d) }), 0`, steps), nil)
}

// slide moves a key's slider by some stops.
func (b *tab) slide(key string, stops int) {
	b.Helper()
	b.eval(fmt.Sprintf(`((e) => { e.valueAsNumber += %d; e.dispatchEvent(new Event("change", { bubbles: true })) })(document.getElementById("key-%s").parentNode.querySelector("[type=range]"))`, stops, key), nil)
}

func TestEverySlipIsUndoneAtOnce(t *testing.T) {
	b := newTab(t)
	b.load("sample?preset=uniform&sigma-w=1.3&draws=1e5&view=table")
	b.reach("done")
	want := b.result()
	// A run that had to be made again would have fewer draws at the first look.
	kept := func(what string) {
		t.Helper()
		if draws := b.result()["draws"]; draws != 1e5 {
			t.Errorf("after %s the run has %v draws", what, draws)
		}
		b.reach("done")
		experimenttest.Agree(t, what, b.result()["rank"], want["rank"])
	}
	for what, slip := range map[string]func(){
		"a typo":      func() { b.set("shape", "7,400,40,1") },
		"fewer draws": func() { b.set("draws", "100") },
		"a chip":      func() { b.press("Large offsets") },
		"the logo":    func() { b.press("simbias") },
		"10× more":    func() { b.press("10× more"); b.await(drawsSoFar + " > 1e5") },
	} {
		slip()
		b.travel(-1)
		kept(what)
	}
	b.slide("sigma-w", 1)
	b.slide("sigma-w", 1)
	b.slide("sigma-w", -2)
	kept("the slider")

	for _, focused := range []string{"#main", "#run"} {
		b.do(chromedp.Focus(chromedp.CSS(focused)), chromedp.KeyEvent(" "))
		kept("the space bar on " + focused)
	}
	b.press("Pin")
	b.assert(`location.hash.includes("pins=")`)
	b.slide("sigma-b", 1)
	b.travel(-1)
	kept("a pin and a nudge")
}

func TestAnUnfinishedRunSaysSoEverywhere(t *testing.T) {
	b := newTab(t)
	b.before(catchDownloads)
	b.load("sample?draws=1e9&view=table")
	b.await(drawsSoFar + " > 2000")
	b.do(chromedp.KeyEvent(" "))
	b.reach("paused")
	draws := uint64(b.result()["draws"].(float64))
	reached := numeral.Whole(draws) + " of 1,000,000,000 draws"
	b.shows("#transport", reached)

	b.press("Export")
	files := map[string][]byte{}
	for _, ending := range []string{"-rank.svg", "-rank.csv", ".json", ".simbias"} {
		files[ending] = b.export("simbias-sample" + ending)
		if ending != ".simbias" && !bytes.Contains(files[ending], []byte(reached)) {
			t.Errorf("%s does not say %q", ending, reached)
		}
	}
	b.eval(`document.getElementById("dialog").close()`, nil)

	b.press("Pin")
	b.shows(".pins", fmt.Sprint(draws, " draws"))
	b.reach("paused")
	b.assert(fmt.Sprint(drawsSoFar, " === ", draws))

	b.choose(writeFile(t, "part.json", files[".json"]))
	b.shows("#notices", reached)
	b.choose(writeFile(t, "part.simbias", files[".simbias"]))
	b.shows("#transport", reached)

	b.press("Draw one")
	b.shows("#inspector", "The network just drawn")
	b.set("sigma-b", "3")
	b.shows("#inspector", "This function")
}

func TestFilesComeBackByTheirContents(t *testing.T) {
	table := func(name string, period int) string {
		rows := []string{"a,b,label"}
		for i := range 40 {
			rows = append(rows, fmt.Sprintf("%d,%d,%d", i*7%11, i*5%period, i*7%11/6))
		}
		return writeFile(t, name, []byte(strings.Join(rows, "\n")))
	}
	b := newTab(t)
	b.before(catchWorkers)
	b.load("complexity?view=table")
	b.reach("done")
	var results []any
	for _, path := range []string{table("a.csv", 13), table("b.csv", 17), table("b.csv", 19)} {
		b.choose(path)
		b.press("Looks right: run")
		b.reach("done")
		results = append(results, b.result()["points"])
	}
	b.choose(writeFile(t, "a.csv", []byte("a,b,label\n1,2")))
	b.reach("error")
	// With no workers to be had, only a run that was kept can be done.
	b.eval(`window.sabotage = 1000, started.filter((w) => w.role === "worker").forEach((w) => w.terminate())`, nil)
	b.press("Back to the last result")
	for _, step := range []struct{ steps, want int }{{0, 2}, {-3, 1}, {-1, 0}, {1, 1}, {1, 2}} {
		if step.steps != 0 {
			b.travel(step.steps)
		}
		b.reach("done")
		experimenttest.Agree(t, fmt.Sprint("file ", step.want), b.result()["points"], results[step.want])
	}
}

func TestAKeyWithoutEffectIsNamedOrLeavesTheLink(t *testing.T) {
	b := newTab(t)
	b.load("bound?m=10&test=10&data-path=mine.csv&view=table")
	b.shows("#notices", "data-path has no effect")
	b.set("m", "12")
	b.assert(`location.hash === "#bound?m=12&test=10&view=table" && !document.querySelector(".warning")`)
}

func TestTheAddressCatchesUpWhenHistoryIsRationed(t *testing.T) {
	b := newTab(t)
	b.before(`for (const name of ["pushState", "replaceState"]) {
  const change = history[name].bind(history);
  history[name] = (...args) => { if (window.rationed) throw new DOMException("too often", "SecurityError"); change(...args); };
}`)
	b.load("sample?draws=100&view=table")
	b.reach("done")
	b.eval(`window.rationed = true`, nil)
	b.set("draws", "200")
	b.set("draws", "300")
	b.eval(`window.rationed = false`, nil)
	b.assert(`location.hash.includes("draws=300")`)
	b.travel(-1)
	b.assert(drawsSoFar + " === 100")
}
