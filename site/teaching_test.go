package site_test

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

func TestEveryLinkInTheDocsIsSound(t *testing.T) {
	links := regexp.MustCompile(`index\.html#([a-z][^")\s` + "`" + `]*)`)
	for _, name := range []string{"../docs/teaching.md", "../docs/recipes.md", "../README.md"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range links.FindAllSubmatch(text, -1) {
			if err := checkLink(html.UnescapeString(string(match[1]))); err != nil {
				t.Errorf("%s: %s: %v", name, match[1], err)
			}
		}
	}
}

func checkLink(text string) error {
	link, err := settings.ParseLink(text)
	if err != nil || link.Experiment == "tour" {
		return err
	}
	for _, k := range protocol.DisplayKeys {
		link = link.Without(k.Name)
	}
	spec, err := catalog.Find(link.Experiment)
	if err != nil {
		return err
	}
	values, err := spec.Resolve(link.Query)
	if err != nil {
		return err
	}
	run, err := spec.Start(values, protocol.Env())
	if err == nil {
		_, err = run.View().Pick(values.Text("figure"))
	}
	return err
}

// tabTo presses Tab until an element that matches has the focus.
func (b *tab) tabTo(selector string) {
	b.Helper()
	for range 60 {
		b.do(chromedp.KeyEvent(kb.Tab))
		var there bool
		if b.eval(fmt.Sprintf(`document.activeElement.matches(%q)`, selector), &there); there {
			return
		}
	}
	b.Fatalf("Tab never reaches %s", selector)
}

func TestPresenterModeAndEmbedding(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=1e9&workers=1&view=table")
	b.reach("running")
	b.do(chromedp.Click(chromedp.CSS("#present")))
	b.assert(`location.hash.includes("present=1") && parseFloat(getComputedStyle(document.body).fontSize) >= 18 && document.querySelector("#room-link .qr").checkVisibility()`)
	b.do(chromedp.KeyEvent(" "))
	b.reach("paused")
	b.do(chromedp.Click(chromedp.CSS("#present")))

	b.press("Share")
	b.shows("#dialog", "simbias sample --draws 1e9")
	b.press("Activation")
	b.follow(html.UnescapeString(b.text(`document.getElementById("dialog").innerText.match(/<iframe src="[^#]*#([^"]*)"/)[1]`)))
	b.eval(`document.getElementById("dialog").close()`, nil)
	b.assert(`String([...document.querySelectorAll("input, select, header, .chip")].filter((e) => e.checkVisibility()).map((e) => e.name)) === "activation"`)
}

func TestAccessibleInBothThemesAndOnAPhone(t *testing.T) {
	axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		need(t, fmt.Errorf("run npm ci in site/ for axe-core: %w", err))
	}
	b := newTab(t)
	b.load("complexity")
	b.reach("done")
	b.eval("void (() => {"+string(axe)+"\n})()", nil)
	audit := func(what string) {
		t.Helper()
		var violations []string
		b.eval(`(await axe.run({ exclude: "iframe" }, { preload: false })).violations.filter((v) => ["serious", "critical"].includes(v.impact))
			.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 150) + " " + v.nodes[0].failureSummary)`, &violations)
		for _, violation := range violations {
			t.Errorf("%s: %s", what, violation)
		}
		var overflow float64
		if b.eval(`document.documentElement.scrollWidth - document.documentElement.clientWidth`, &overflow); overflow > 0 {
			t.Errorf("%s: the page is %v pixels too wide", what, overflow)
		}
	}
	// 640 pixels is a laptop at 200% zoom.
	for width, theme := range map[int64]string{360: "light", 640: "dark", 1280: "light", 1440: "dark"} {
		b.do(chromedp.EmulateViewport(width, 720))
		for _, link := range []string{
			"sample?draws=2000&target=majority&pins=preset:3~draws:100",
			"bound?m=30&corruption=0,1&test=20&view=table",
			"map?resolution=16&m=2&network=0,0&tour=globe&beat=2",
			"plane?m=4&runs=1&width=4",
			"learn?runs=1&present=1",
		} {
			b.follow(link + "&theme=" + theme)
			b.reach("done")
			b.eval(`document.querySelectorAll("details").forEach((d) => (d.open = true))`, nil)
			audit(theme + " " + link)
		}
		b.follow("complexity?theme=" + theme)
		b.follow("complexity?target=(")
		audit(theme + " error")
		for _, dialog := range []string{"Share", "Export"} {
			b.press(dialog)
			audit(theme + " " + dialog)
			b.eval(`document.getElementById("dialog").close()`, nil)
		}
	}
}
