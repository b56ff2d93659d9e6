package site_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// seriesPixels counts the pixels of the plot that have the first series' colour.
func (b *tab) seriesPixels() int {
	b.Helper()
	shot, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS(".plot")))
	b.must(err)
	picture, err := png.Decode(bytes.NewReader(shot))
	b.must(err)
	count := 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, blue, _ := picture.At(x, y).RGBA(); r>>8 == 0x17 && g>>8 == 0x65 && blue>>8 == 0xb8 {
				count++
			}
		}
	}
	return count
}

func (b *tab) awaitCurve() {
	b.Helper()
	b.await(drawn + ` && !document.querySelector("#sketch svg")`)
	b.seeCurve()
}

// seeCurve looks at the screen, whether the canvas or the SVG is on it.
func (b *tab) seeCurve() {
	b.Helper()
	for range 40 {
		if b.seriesPixels() > 400 {
			return
		}
		b.eval(`await new Promise((r) => setTimeout(r, 250))`, nil)
	}
	b.Error("the plot shows no curve")
}

func TestFrontDoorDrawsTheRankPlot(t *testing.T) {
	b := newTab(t)
	b.load("")
	b.await(drawsSoFar + " > 5000")
	b.press("Pause")
	b.reach("paused")
	b.awaitCurve()
	b.assert(`location.hash === "#sample?preset=uniform" && (await simbias.result()).settings.dist === "uniform"`)
	b.assert(`document.querySelectorAll("#galleries .truth").length >= 6`)
}

func TestPageAndCommandCountAlike(t *testing.T) {
	b := newTab(t)
	b.load("sample?view=table&draws=1")
	b.reach("done")
	for _, query := range []string{
		"preset=uniform&draws=3e4",
		"shape=5,13,7,9,1&activation=tanh&inputs=pm1&sigma-w=2&draws=5000&seed=7",
		"shape=10,17,1&activation=erf&draws=2000",
		"preset=fan-in&draws=5e4&memory=0.1",
	} {
		for _, workers := range []int{1, 3} {
			b.follow(fmt.Sprintf("sample?%s&workers=%d&view=table", query, workers))
			b.reach("done")
			b.press("Run again")
			b.reach("done")
			b.matches(flagsOf("sample", fmt.Sprintf("%s&workers=%d", query, 4-workers))...)
		}
	}
	b.assert(`!document.querySelector("iframe, canvas") && document.querySelectorAll("#plots tbody tr").length > 5`)
	b.host.lock.Lock()
	defer b.host.lock.Unlock()
	if b.host.served["canvas.wasm.gz"] > 0 {
		t.Error("view=table fetched the canvas")
	}
}

func flagsOf(experiment, query string) []string {
	args := []string{experiment}
	for pair := range strings.SplitSeq(query, "&") {
		key, value, _ := strings.Cut(pair, "=")
		args = append(args, "--"+key, value)
	}
	return args
}

func TestRunPauseResetDrawOneAndBack(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=1e9&view=table")
	b.await(drawsSoFar + " > 100")
	b.press("Pause")
	b.reach("paused")
	paused := b.result()["draws"]
	b.eval(`await new Promise((r) => setTimeout(r, 500))`, nil)
	if now := b.result()["draws"]; now != paused {
		t.Errorf("a paused run went from %v draws to %v", paused, now)
	}
	b.press("Reset")
	b.assert(drawsSoFar + " === 0")
	for n := 1; n <= 2; n++ {
		b.press("Draw one")
		b.assert(fmt.Sprintf("%s === %d", drawsSoFar, n))
	}
	b.shows("#inspector", "The network just drawn")

	b.set("draws", "4000")
	b.reach("done")
	b.matches("sample", "--draws", "4000")
	b.press("Draw one")
	b.assert(drawsSoFar + ` === 4001 && location.hash.includes("draws=4001")`)
	b.set("draws", "4000")
	b.set("sigma-b", "0.5")
	b.assert(`location.hash.includes("sigma-b=0.5")`)
	b.reach("done")
	b.matches("sample", "--draws", "4000", "--sigma-b", "0.5")
	b.eval(`history.back()`, nil)
	b.assert(`document.getElementById("key-sigma-b").value === "1"`)
	b.reach("done")
	b.matches("sample", "--draws", "4000")

	b.press("Pin")
	b.set("activation", "tanh")
	b.reach("done")
	b.assert(`location.hash.includes("pins=") && document.querySelectorAll(".pins li").length === 1`)
}

func TestBadValuesAreNamedAndKeepTheRun(t *testing.T) {
	b := newTab(t)
	b.load("sample?dist=cauchy&view=table")
	b.reach("error")
	b.shows("#errors", `dist: "cauchy" is not allowed; use one of gaussian, uniform`)

	b.follow("sample?draws=2000&view=table")
	b.reach("done")
	b.follow("sample?dist=<img src=x onerror=alert()>")
	b.reach("error")
	b.shows("#errors", "<img src=x onerror=alert()>")
	b.assert(`!document.querySelector("#errors img")`)
	b.press("Dismiss")
	b.reach("done")
	b.set("sigma-w", "lots")
	b.shows("#controls", `sigma-w: "lots" is not allowed; use a number from 0`)
	b.assert(`location.hash === "#sample?draws=2000&view=table"`)
	b.matches("sample", "--draws", "2000")
}

func TestInspectorByKeyboardPointerAndPaint(t *testing.T) {
	b := newTab(t)
	b.load("sample?preset=uniform&draws=5000&figure=rank,simplicity")
	b.reach("done")
	b.do(chromedp.Focus(chromedp.CSS(".plot")), chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowDown))
	b.shows(".tooltip", "Rank")
	b.shows("#inspector", "LZ phrases")
	b.eval(`document.activeElement.blur()`, nil)
	b.assert(`!document.querySelector("#inspector .card")`)

	b.do(chromedp.Click(chromedp.CSS("#galleries .tile")))
	b.shows("#inspector", "Minimised formula")

	b.set("target", "parity")
	b.do(chromedp.MouseEvent("mouseMoved", 5, 5))
	b.eval(`document.activeElement.blur()`, nil)
	b.shows("#inspector", "Your function")
	b.assert(drawsSoFar + " === 5000")

	b.press("More settings (1 changed)")
	b.press("Pick or paint one")
	b.do(chromedp.Focus(chromedp.CSS(".paint")), chromedp.KeyEvent(" "))
	b.assert(`document.getElementById("key-target").value.startsWith("11101001")`)
}

func TestMovingBetweenExperimentsKeepsResults(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=1e9&view=table")
	b.await(drawsSoFar + " > 20000")
	b.press("Pause")
	b.reach("paused")
	reached := b.result()["draws"].(float64)
	b.press("Random networks")
	b.press("Complexity")
	b.assert(`(await simbias.result()).experiment === "complexity"`)
	b.assert(`!document.querySelector("#menu [open]")`)
	b.press("Random networks")
	b.press("Sample")
	b.assert(`(await simbias.result()).experiment === "sample"`)
	if now := b.result()["draws"].(float64); now < reached {
		t.Errorf("the run fell back from %v draws to %v", reached, now)
	}
}

func TestLayersAreEditedByButtons(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=300&view=table")
	b.reach("done")
	for _, label := range []string{"Add a hidden layer", "Widen hidden layer 3", "Narrow hidden layer 1", "Add a hidden layer", "Remove a hidden layer"} {
		b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf(`[aria-label=%q]`, label))))
	}
	b.assert(`document.getElementById("key-shape").value === "7,32,40,64,1"`)
	b.reach("done")
	b.matches("sample", "--draws", "300", "--shape", "7,32,40,64,1")
}

func TestALongDecimalIsWholeOnlyWhileItIsEdited(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=10&sigma-w=1.41421356&view=table")
	const box = `document.getElementById("key-sigma-w").value`
	b.assert(box + ` === "1.41"`)
	b.do(chromedp.Focus(chromedp.CSS("#key-sigma-w")))
	b.assert(box + ` === "1.41421356"`)
	b.do(chromedp.Focus(chromedp.CSS("#run")))
	b.assert(box + ` === "1.41" && location.hash.includes("sigma-w=1.41421356")`)
}
