package main

import "fmt"

// deadline stands in for a peer where the target is a time.
func deadline(seconds float64) *measurement {
	return &measurement{name: "the target", unit: perRun, take: func() (float64, error) { return 1 / seconds, nil }}
}

// timing gives the scripts below their tools. since counts seconds up to the first frame in which a condition holds.
const timing = `
	const frame = () => new Promise(requestAnimationFrame), text = (id) => document.getElementById(id).textContent;
	const since = async (began, condition) => { do await frame(); while (!condition()); return (performance.now() - began) / 1000; };
	const done = () => document.body.dataset.state === "done", median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
	const point = (kind, across, down) => {
		const area = document.querySelector(".plot"), box = area.getBoundingClientRect();
		area.dispatchEvent(new PointerEvent(kind, { clientX: box.left + across * box.width, clientY: box.top + down * box.height, pointerId: 1, bubbles: true }));
	};`

// timed runs a script that returns seconds, once a first run has warmed the workers and the canvas up.
func (p *page) timed(link, script string) *measurement {
	const ready = `document.body.dataset.state === "done" && document.querySelector("#canvas[data-drawn]")`
	return &measurement{name: "page, two workers", unit: perRun, take: func() (float64, error) {
		return p.measure(link+"&workers=2", ready, "1 / await (async () => {"+timing+script+"})()")
	}}
}

// globe times a change of seed, up to a condition.
func (p *page) globe(query, until string) *measurement {
	return p.timed("map?"+query, fmt.Sprintf(`
		const began = performance.now(), before = text("stats");
		location.hash += "&seed=2";
		await since(began, () => !done());
		return since(began, () => %s);`, until))
}

func pictureComparisons(p *page) []comparison {
	const turning = `
		location.hash += "&shape=7,40,40,1";
		await new Promise((r) => setTimeout(r, 1000));
		const times = [];
		point("pointerdown", 0.25, 0.4);
		for (let i = 1; i <= 30; i++) {
			const began = performance.now();
			point("pointermove", 0.25 + i / 200, 0.4);
			await frame();
			times.push(await since(began, () => true) / 2);
		}
		if (done()) throw new Error("the workers were not busy");
		return median(times);`
	// A point is added against the pattern and kept outside its disc, so that every move changes the numbers.
	const grab = `
		point("pointerdown", 0.02, 0.5), point("pointerup", 0.02, 0.5);
		await since(0, () => !done());
		await since(0, done);
		point("pointerdown", 0.02, 0.5);
		const numbers = () => document.querySelector("#stats > div").innerHTML;`
	const drag = grab + `
		const times = [];
		for (let i = 1; i <= 15; i++) {
			const began = performance.now(), before = numbers();
			point("pointermove", 0.03 + i % 2 * 0.03, 0.5 + i / 1000);
			times.push(await since(began, () => numbers() !== before));
		}
		return median(times);`
	const wall = grab + `
		const began = performance.now(), progress = () => document.querySelector("#transport progress").value;
		point("pointermove", 0.1, 0.2);
		await since(began, () => progress() < 0.3);
		return since(began, () => progress() >= 0.3);`
	return []comparison{
		{"`map`, from a change to a first picture", p.globe("preset=continents", `text("stats") !== before && parseInt(document.querySelector("#stats dd").textContent) > 20`), deadline(0.3), 1},
		{"`map`, from a change to a sharp picture", p.globe("preset=continents", "done()"), deadline(2), 1},
		{"`map` 7,40,40,1, to a sharp picture", p.globe("preset=paper", "done()"), deadline(10), 1},
		{"`map`, a frame of turning while the workers are busy", p.timed("map?preset=continents", turning), deadline(0.1), 0},
		{"`plane`, 100 points, from a drag to the numbers", p.timed("plane?m=100", drag), deadline(0.1), 1},
		{"`plane`, 100 points, from a drag to the second wall", p.timed("plane?m=100", wall), deadline(1), 1},
	}
}
