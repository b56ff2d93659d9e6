package site_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// inPicture returns the place in the window of a share of the first picture's width and height.
func (b *tab) inPicture(across, down float64) (at [2]float64) {
	b.eval(fmt.Sprintf(`((r) => [r.left + %v * r.width, r.top + %v * r.height])(document.querySelector(".plot").getBoundingClientRect())`, across, down), &at)
	return at
}

func (b *tab) mouseDrag(from, to [2]float64) {
	b.do(chromedp.MouseEvent("mouseMoved", from[0], from[1]), chromedp.MouseEvent("mousePressed", from[0], from[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", to[0], to[1], chromedp.ButtonLeft), chromedp.MouseEvent("mouseReleased", to[0], to[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// touch puts fingers down at the first places, moves them through the others, and lifts them.
func (b *tab) touch(moments ...[][2]float64) {
	kind := input.DispatchTouchEventTypeTouchStart
	for _, fingers := range append(moments, nil) {
		points := []*input.TouchPoint{}
		for i, at := range fingers {
			points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
		}
		if fingers == nil {
			kind = "touchEnd"
		}
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		b.must(err)
		kind = "touchMove"
	}
}

func (b *tab) becomePhone() {
	b.do(chromedp.EmulateViewport(360, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (b *tab) preferStill() {
	features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	b.must(err)
}

func (b *tab) linkHas(text string) {
	b.Helper()
	b.assert(fmt.Sprintf(`location.hash.includes(%s)`, quote(text)))
}

func TestTheGlobeByMouseAndKeyboard(t *testing.T) {
	b := newTab(t)
	b.before(catchDownloads)
	b.load("map?preset=continents&resolution=128")
	b.reach("done")
	b.await(`document.querySelector("#canvas[data-drawn]")`)
	b.mouseDrag(b.inPicture(0.25, 0.4), b.inPicture(0.3, 0.45))
	b.linkHas("turn=")
	b.shows("#inspector", "At this place")
	b.mouseDrag(b.inPicture(0.25, 0.4), b.inPicture(0.25, 0.4))
	b.linkHas("network=")
	b.do(chromedp.Focus(chromedp.CSS(".plot")), chromedp.KeyEvent("+"))
	b.linkHas("zoom=2")
	b.reach("done")

	b.press("Export")
	if svg := string(b.export("simbias-map-globe.svg")); strings.Count(svg, "data:image/png") < 2 || !strings.Contains(svg, "--zoom 2") {
		t.Errorf("the SVG lacks its discs or its view: %.400s", svg)
	}
	picture, err := png.Decode(bytes.NewReader(b.export("simbias-map-globe.png")))
	b.must(err)
	colours := map[any]bool{}
	for x := range picture.Bounds().Dx() {
		colours[picture.At(x, picture.Bounds().Dy()/2)] = true
	}
	if len(colours) < 30 {
		t.Errorf("the PNG has %d colours across its middle", len(colours))
	}
	b.do(chromedp.KeyEvent(kb.Escape))

	b.press("Open this network")
	b.shows("#plots h2", "The network at")
	b.mouseDrag(b.inPicture(0.2, 0.4), b.inPicture(0.3, 0.3))
	b.assert(`/weight=\d+:/.test(location.hash)`)
	b.eval(`((e) => { e.value = 0.5; e.dispatchEvent(new Event("change")) })(document.getElementById("noise"))`, nil)
	b.assert(`document.getElementById("plot-summary-0").textContent.includes("noisy copies")`)
}

func TestTheGlobeAndThePlaneByTouch(t *testing.T) {
	b := newTab(t)
	b.becomePhone()
	b.load("map?resolution=64")
	b.reach("done")
	b.eval(`document.querySelector(".plot").scrollIntoView({ block: "center" })`, nil)
	scroll := b.text(`String(scrollY)`)
	b.touch([][2]float64{b.inPicture(0.3, 0.2)}, [][2]float64{b.inPicture(0.3, 0.3)}, [][2]float64{b.inPicture(0.3, 0.4)})
	b.linkHas("turn=")
	b.assert(`String(scrollY) === ` + quote(scroll))
	b.touch([][2]float64{b.inPicture(0.25, 0.25), b.inPicture(0.35, 0.25)}, [][2]float64{b.inPicture(0.1, 0.25), b.inPicture(0.5, 0.25)})
	b.linkHas("zoom=")
	// The inspector opens over the foot of the screen, and the picture moves up out of its way.
	b.eval(`scrollTo(0, 0)`, nil)
	b.touch([][2]float64{b.inPicture(0.3, 0.2)})
	b.await(`document.querySelector(".plot").getBoundingClientRect().bottom <= document.querySelector(".picked")?.getBoundingClientRect().top + 1`)

	b.follow("plane?points=none&runs=2&width=8")
	b.reach("done")
	b.press("orange")
	b.eval(`document.querySelector(".plot").scrollIntoView({ block: "center" })`, nil)
	b.touch([][2]float64{b.inPicture(0.3, 0.2)})
	b.assert(`/points=-0[.\d]+,0[.\d]+,0(&|$)/.test(location.hash)`)
	b.touch([][2]float64{b.inPicture(0.3, 0.2)}, [][2]float64{b.inPicture(0.5, 0.4)}, [][2]float64{b.inPicture(0.7, 0.55)})
	b.assert(`/points=0[.\d]+,-0[.\d]+,0(&|$)/.test(location.hash)`)
	b.shows("#stats", "1 in 2")
	b.press("Undo")
	b.linkHas("points=-0")
}

func TestTheFrontDoorBeginsOneDrawAtATime(t *testing.T) {
	b := newTab(t)
	b.load("")
	b.await(`document.querySelector(".introduction .thumbnail")`)
	b.assert(`document.body.dataset.state === "running"`)
	b.do(chromedp.MouseClickXY(5, 700))
	b.await(`(await simbias.result()).draws > 5000 && !document.querySelector(".introduction")`)
	b.press("See why on the globe.")
	b.linkHas("#map")

	// Neither a link with settings nor a wish for less motion gets it.
	for _, still := range []bool{false, true} {
		b = newTab(t)
		b.before(`new MutationObserver(() => { window.introduced ||= !!document.querySelector(".introduction") }).observe(document, { childList: true, subtree: true })`)
		if still {
			b.preferStill()
			b.load("")
		} else {
			b.load("sample?preset=uniform")
		}
		b.await(`window.simbias && document.body.dataset.state === "running" && (await simbias.result()).draws > 100`)
		b.assert(`!window.introduced`)
	}
}

func TestTheCanvasHasThePaperOfEitherTheme(t *testing.T) {
	b := newTab(t)
	for theme, isLight := range map[string]bool{"dark": false, "light": true} {
		b.load("map?resolution=64&theme=" + theme)
		b.reach("done")
		b.await(`document.querySelector("#canvas[data-drawn]")`)
		shot, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS(".plot")))
		b.must(err)
		picture, err := png.Decode(bytes.NewReader(shot))
		b.must(err)
		if red, _, _, _ := picture.At(picture.Bounds().Dx()/2, 5).RGBA(); red > 0x8000 != isLight {
			t.Errorf("in the %s theme the paper between the discs has red %#x", theme, red)
		}
	}
}
