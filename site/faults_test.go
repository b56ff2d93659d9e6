package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// catchWorkers lists the workers that the page starts. If window.sabotage is set, the next one for jobs gets a program that traps.
const catchWorkers = `window.started = [];
window.Worker = class extends Worker {
  constructor(address, options) { super(address, options); this.role = options.name; started.push(this); }
  postMessage(message, transfer) {
    if (window.sabotage && this.role === "worker") { sabotage--; message.module = null; }
    super.postMessage(message, transfer);
  }
};`

func TestDeadWorkersChangeNoCount(t *testing.T) {
	b := newTab(t)
	b.before(catchWorkers + "window.sabotage = 2;")
	b.load("sample?draws=1e9&workers=2&view=table")
	for range 2 {
		b.eval(`window.mark = `+drawsSoFar, nil)
		b.await(drawsSoFar + " > mark + 10000")
		b.eval(`started.filter((w) => w.role === "worker").forEach((w) => w.terminate())`, nil)
	}
	b.eval(`window.mark = `+drawsSoFar, nil)
	b.await(drawsSoFar + " > mark + 20000")
	b.finishLikeAnUnbrokenRun()

	// A job that kills every worker, as one that needs too much memory does, ends in a message.
	b.eval(`sabotage = 1000`, nil)
	b.follow("complexity?view=table")
	b.reach("error")
	b.shows("#errors", "memory")
	b.eval(`sabotage = 0`, nil)
	b.press("Try again")
	b.reach("done")

	b.eval(`started.find((w) => w.role === "coordinator").terminate()`, nil)
	b.reach("error")
	b.press("Try again")
	b.reach("done")
	b.matches("complexity")
}

func TestCanvasSurvivesALostContextAndAnotherScreen(t *testing.T) {
	b := newTab(t)
	b.load("sample?preset=uniform&draws=2e4")
	b.reach("done")
	b.awaitCurve()
	const frame = `document.querySelector("iframe").contentDocument`
	b.eval(`window.lost = `+frame+`, lost.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`, nil)
	b.await(frame + ` !== lost && ` + frame + `.querySelector("canvas")`)
	b.awaitCurve()
	b.matches("sample", "--preset", "uniform", "--draws", "2e4")

	b.do(chromedp.EmulateViewport(1000, 720, chromedp.EmulateScale(2)))
	b.await(frame + `.querySelector("canvas").width === 2 * document.querySelector("iframe").clientWidth`)
	b.awaitCurve()
}

func TestFailedDownloadsOfferARetry(t *testing.T) {
	b := newTab(t)
	b.expected = []string{"404"}
	spoil := func(part string, keep float64) {
		b.host.setAlter(func(name string, contents []byte) []byte {
			switch {
			case name == "sw.js" || keep == 0 && strings.Contains(name, part):
				return nil
			case strings.Contains(name, part):
				return contents[:int(keep*float64(len(contents)))]
			}
			return contents
		})
	}
	for keep, message := range map[float64]string{0: "does not have", 0.5: "cut short"} {
		spoil("app.wasm", keep)
		b.load("bound?m=20&test=20&view=table")
		b.reach("error")
		b.shows("#loading", message)

		spoil("data/", keep)
		b.press("Try again")
		b.await(`document.getElementById("errors").innerText.includes("Try again")`)
		spoil("nothing", 1)
		b.press("Try again")
		b.reach("done")
	}

	spoil("canvas.wasm", 0.5)
	b.load("sample?preset=uniform&draws=2e4")
	b.reach("done")
	b.shows("#errors", "canvas.wasm.gz")
	spoil("nothing", 1)
	b.press("Try again")
	b.awaitCurve()
}

func TestBrowsersThatLackSomething(t *testing.T) {
	t.Run("SIMD", func(t *testing.T) {
		b := newTab(t)
		b.before(`WebAssembly.validate = () => false`)
		b.load("")
		b.reach("error")
		b.shows("#loading", "lacks WebAssembly SIMD")
	})
	t.Run("WebGL", func(t *testing.T) {
		b := newTab(t)
		b.before(`HTMLCanvasElement.prototype.getContext = () => null`)
		b.load("sample?preset=uniform&draws=2e4")
		b.reach("done")
		b.seeCurve()
		b.assert(`!document.getElementById("errors").innerText`)
	})
	t.Run("frames and quick timers, as a hidden tab does", func(t *testing.T) {
		b := newTab(t)
		b.before(`requestAnimationFrame = () => 0; { const wait = setTimeout; setTimeout = (f, ms = 0) => wait(f, Math.max(ms, 1000)) }`)
		b.load("sample?draws=3e4")
		b.reach("done")
		b.matches("sample", "--draws", "3e4")
	})
	for name, script := range map[string]string{
		"blocked storage": `for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`,
		"full storage":    `IDBObjectStore.prototype.put = () => { throw new DOMException("no room", "QuotaExceededError") }`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			b.before(script)
			b.load("sample?draws=1e9&workers=1&view=table")
			b.await(`document.getElementById("notices").innerText.includes("storage is full or blocked")`)
			b.press("Dark")
			b.assert(`document.documentElement.classList.contains("dark") && document.body.dataset.state === "running"`)
		})
	}
}

func TestPolicyForbidsOtherHostsAndInlineScripts(t *testing.T) {
	b := newTab(t)
	b.expected = []string{"Content Security Policy"}
	other := newHost(t)
	b.load("complexity?view=table")
	b.reach("done")
	b.assert(fmt.Sprintf(`await fetch(%q, { mode: "no-cors" }).then(() => false, () => true)`, other.URL+subPath))
	b.eval(`document.body.append(Object.assign(document.createElement("script"), { text: "window.injected = true" }))`, nil)
	b.assert(`!window.injected && performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin) || r.transferSize === 0)`)
	if len(other.served) > 0 {
		t.Errorf("another host was reached: %v", other.served)
	}
}
