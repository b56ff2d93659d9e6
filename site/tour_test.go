package site_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"simbias/core/tour"
)

// misfits lists what of a step is off the screen, cut off, too small or too much.
const misfits = `(() => {
	const faults = [], all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	const text = document.getElementById("tour-text").getBoundingClientRect(), plot = document.querySelector(".plot").getBoundingClientRect();
	for (const e of all("#step, .plot, #plots h2, #stats > div, #tour-buttons a, #tour-controls .field, .actions button, .tools")) {
		const box = e.getBoundingClientRect();
		if (box.top < 0 || box.left < 0 || box.right > innerWidth + 0.5 || box.bottom > (e.id === "step" ? text.bottom : innerHeight) + 0.5) faults.push(e.id || e.className || e.innerText);
	}
	if (plot.height < 0.3 * innerHeight || all(".plot").length !== 1) faults.push("the figure is " + plot.height + " high");
	if (all("#work button, #tour-controls .field, #work input").length > 3) faults.push("more than three controls");
	if (innerWidth > 1000 && parseFloat(getComputedStyle(document.querySelector("#step p")).fontSize) < 20) faults.push("small type");
	if (document.documentElement.scrollHeight > innerHeight + 1) faults.push("the page scrolls");
	return faults;
})()`

func (b *tab) atStop(stop tour.Stop) {
	b.Helper()
	b.assert(fmt.Sprintf(`((q) => q.get("tour") === %q && Number(q.get("beat")) === %d)(new URLSearchParams(location.hash.split("?")[1]))`, stop.Name, stop.Beat))
	b.reach("done")
	var faults []string
	if b.eval(misfits, &faults); len(faults) > 0 {
		b.Errorf("%s, beat %d, at %s: %q", stop.Name, stop.Beat, b.text(`innerWidth + "×" + innerHeight`), faults)
	}
}

func (b *tab) tap(selector string) {
	var at [2]float64
	b.eval(fmt.Sprintf(`((r) => [r.left + r.width / 2, r.top + r.height / 2])(document.querySelector(%q).getClientRects()[0])`, selector), &at)
	b.touch([][2]float64{at})
}

// The figures are computed on the first way through, and kept for the others.
func TestTheWholeTourByOneKeyAndByTaps(t *testing.T) {
	b, stops := newTab(t), tour.Stops(false)
	b.preferStill()
	b.load("tour?present=1")
	for _, stop := range stops {
		b.atStop(stop)
		b.do(chromedp.KeyEvent(kb.PageDown))
	}
	b.do(chromedp.EmulateViewport(1024, 768))
	for _, stop := range slices.Backward(stops) {
		b.atStop(stop)
		b.do(chromedp.KeyEvent(kb.PageUp))
	}
	b.becomePhone()
	for _, short := range []bool{false, true} {
		b.follow(map[bool]string{false: "tour", true: "tour?short=1"}[short])
		for _, stop := range tour.Stops(short) {
			b.atStop(stop)
			b.tap("#tour-next")
		}
		b.assert(`!location.hash.includes("tour=")`)
	}
}

func TestAStepAnswersExplainsAndKeepsThePlace(t *testing.T) {
	b := newTab(t)
	b.load("tour?step=network")
	b.reach("done")
	b.tabTo("#step .term")
	b.shows("#meaning", "one for each possible input")
	b.tabTo("#tour-next") // the picture and its frame do not trap the keyboard
	b.do(chromedp.KeyEvent(kb.Enter))
	b.press("Nearly always")
	b.shows(".verdict", "Not quite. The answer is: Usually not")

	b.press("Full experiment")
	b.set("sigma-w", "2")
	b.press("Resume the tour")
	b.linkHas("tour=network&beat=2")

	// The released page wrote a step's link so.
	b.follow("sample?preset=uniform&draws=500&tour=3")
	b.shows("#step", "favourites")
	b.press("↩ Restore")
	b.linkHas("draws=2e5")
}

func TestOnAPhoneThePlotIsWholeAndATappedFunctionIsInView(t *testing.T) {
	b := newTab(t)
	b.becomePhone()
	b.load("sample?preset=uniform&draws=3000")
	b.reach("done")
	b.assert(`document.querySelector(".plot").getBoundingClientRect().bottom <= innerHeight`)
	b.eval(`document.querySelector(".tile").scrollIntoView({ block: "start" })`, nil)
	b.tap(".tile")
	b.assert(`((r) => r.top > 0 && r.bottom <= innerHeight + 1)(document.querySelector("#inspector .card").getBoundingClientRect())`)
	b.eval(`document.querySelector("#inspector .quiet").click(), document.querySelector("#plots .term").scrollIntoView({ block: "center" })`, nil)
	b.tap("#plots .term")
	b.assert(`((e) => !e.hidden && e.getBoundingClientRect().right <= innerWidth)(document.getElementById("meaning"))`)
}
