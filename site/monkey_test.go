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
  const avoided = /^(Open|Choose a file|Present|Copy .*|SVG|PNG|CSV|JSON|Save the run|All counts|Compressed)$/;
  window.poke = () => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const e = pick([...root.querySelectorAll("button, a[href^='#'], input:not([type=file]), select, summary, .plot, .paint")]
      .filter((e) => e.checkVisibility() && !avoided.test(e.innerText)));
    if (e.matches(".plot, .paint")) return e.dispatchEvent(new KeyboardEvent("keydown", { key: pick(["ArrowRight", "ArrowDown", "End", "Enter"]), bubbles: true }));
    if (!e.matches("input, select")) return e.click();
    e.value = e.type === "range" ? Math.floor(random() * e.max) : e.type === "text" ? pick(texts) : pick([...e.options]).value;
    e.dispatchEvent(new Event("change", { bubbles: true }));
  };
  // pokeAndCheck now and then goes Back after a poke that led elsewhere, and says what was not restored.
  const pause = (ms) => new Promise((r) => setTimeout(r, ms));
  const travel = (steps) => new Promise((seen) => { addEventListener("popstate", seen, { once: true }); history.go(steps); });
  const look = async () => {
    const { experiment, settings, figures, unfinished } = await simbias.result().catch(() => ({}));
    return { address: location.hash, run: JSON.stringify([experiment, settings]), progress: unfinished?.progress ?? 1, done: unfinished?.done ?? 0, figures: JSON.stringify(figures), state: document.body.dataset.state };
  };
  window.returns = 0;
  window.pokeAndCheck = async () => {
    if (random() > 0.3 || document.getElementById("errors").innerText) return poke(), await pause(40), "";
    await pause(210); // the page writes its address at most every 200 ms
    const before = await look(), entry = navigation.currentEntry.key;
    poke();
    await pause(40);
    await look();
    if (navigation.currentEntry.key === entry || before.state === "error") return "";
    await travel(-1);
    let after = await look();
    // A job that was under way may have to start again, but no draw or point that had ended.
    const undone = after.progress < 1 && (before.progress === 1 || after.done < before.done);
    const lost = after.address !== before.address || after.run !== before.run || undone;
    while (!lost && before.state === "done" && before.progress === 1 && after.state === "running") after = (await pause(40), await look());
    if (lost || before.state === "done" && before.progress === 1 && (await look()).figures !== before.figures) {
      return "Back from " + navigation.entries()[navigation.currentEntry.index + 1].url + " did not restore " + JSON.stringify([before, after].map((seen) => ({ ...seen, figures: 0 })));
    }
    returns++;
    return await travel(1), "";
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

func TestMonkeyMeetsNoErrorLosesNoRunAndLeavesNoWorkerBehind(t *testing.T) {
	pokes := 100
	if os.Getenv("SIMBIAS_SLOW") != "" {
		pokes = 1500
	}
	b := newTab(t)
	b.before(monkey)
	b.load("sample?draws=1000")
	b.reach("done")
	for round := range 3 {
		for range pokes {
			if fault := b.text(`await pokeAndCheck()`); fault != "" {
				t.Error(fault)
			}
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
	}
	b.assert(`returns > 5`)
	b.await(`live === 1`) // every worker but the coordinator ends, and its memory with it
}

// Memory is a high-water mark, so only laps that show the same things can be compared.
func TestThePagesMemoryStopsGrowing(t *testing.T) {
	b := newTab(t)
	b.before(monkey)
	b.load("complexity")
	var sizes [8]float64
	for lap := range sizes {
		for _, link := range []string{"sample?draws=2000", "map?resolution=96", "plane?m=10&runs=1&width=8", "bound?m=20&test=20"} {
			seed := fmt.Sprint(lap + 2)
			b.follow(link + "&view=table&seed=" + seed)
			b.await(`(({ experiment, settings }) => location.hash.startsWith("#" + experiment) && settings.seed == ` + seed + `)(await simbias.result().catch(() => ({})))`)
			b.reach("done")
		}
		b.eval(`memory.buffer.byteLength`, &sizes[lap])
	}
	// The mark may still step up once, by Go's doubling. A leak keeps it climbing.
	if sizes[7] > 2*sizes[1] {
		t.Errorf("the page's memory grew: %v bytes after each lap", sizes)
	}
	t.Log(sizes)
}
