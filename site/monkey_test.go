package site_test

import (
	"fmt"
	"os"
	"testing"
)

// monkey works one control at random. Its random numbers are seeded (mulberry32).
const monkey = `{
  let state = 1;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const texts = ["0", "1", "2", "3", "8", "64", "0.5", "1e3", "1e6", "-1", "", "x", "3,4,1", "12,5,1", "2,30", "parity", "x1 ^ x2", "0110", "<b>", "1/2"];
  const avoided = /^(Open|Choose a file|Present|Copy .*|SVG|PNG|CSV|JSON|Save the run)$/;
  window.poke = () => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const e = pick([...root.querySelectorAll("button, a[href^='#'], input:not([type=file]), select, summary, .plot, .paint")]
      .filter((e) => e.checkVisibility() && !avoided.test(e.innerText)));
    if (e.matches(".plot, .paint")) return e.dispatchEvent(new KeyboardEvent("keydown", { key: pick(["ArrowRight", "ArrowDown", "End", "Enter"]), bubbles: true }));
    if (!e.matches("input, select")) return e.click();
    e.value = e.type === "range" ? Math.floor(random() * e.max) : e.type === "text" ? pick(texts) : pick([...e.options]).value;
    e.dispatchEvent(new Event("change", { bubbles: true }));
  };
  // The size of this thread's wasm memory, which never shrinks, and the number of live workers.
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => { const instance = await instantiate(...args); window.memory = instance.exports.mem; return instance; };
  window.live = 0;
  window.Worker = class extends Worker {
    constructor(...args) { super(...args); live++; }
    terminate() { live--; super.terminate(); }
  };
}`

func TestMonkeyMeetsNoErrorAndLeavesNoMemoryBehind(t *testing.T) {
	pokes := 150
	if os.Getenv("SIMBIAS_SLOW") != "" {
		pokes = 1500
	}
	b := newTab(t)
	b.before(monkey)
	b.load("sample?draws=1000")
	b.reach("done")
	var sizes []float64
	for round := range 3 {
		for range pokes {
			b.eval(`poke(), await new Promise((r) => setTimeout(r, 40))`, nil)
			var screen string
			b.eval(`document.querySelector("main").innerText.match(/.*(internal error|NaN|undefined|lack of memory).*/)?.[0] ?? (document.body.matches(".ready") ? "" : "stopped")`, &screen)
			if screen != "" {
				b.must(fmt.Errorf("the page says: %s", screen))
			}
		}
		b.eval(`document.getElementById("dialog").close()`, nil)
		b.follow(fmt.Sprintf("sample?draws=1000&seed=%d", 100+round))
		b.reach("done")
		b.matches("sample", "--draws", "1000", "--seed", fmt.Sprint(100+round))
		var size float64
		b.eval(`memory.buffer.byteLength`, &size)
		sizes = append(sizes, size)
	}
	// The heap's high-water mark may still step up once, by Go's doubling. A leak keeps it climbing.
	if sizes[2] > 2*sizes[0] {
		t.Errorf("the page's memory grew: %v bytes after each round", sizes)
	}
	b.await(`live === 1`) // every worker but the coordinator ends, and its memory with it
}
