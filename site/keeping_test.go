package site_test

import (
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"simbias/core/experiment/experimenttest"
)

// catchDownloads keeps what the page would save, by its name.
const catchDownloads = `window.downloads = {};
{
  const blobs = {}, create = URL.createObjectURL, click = HTMLAnchorElement.prototype.click;
  URL.createObjectURL = (blob) => { const address = create(blob); blobs[address] = blob; return address; };
  HTMLAnchorElement.prototype.click = function () { if (this.download) downloads[this.download] = blobs[this.href]; else click.call(this); };
}`

func (b *tab) export(name string) (contents []byte) {
	b.Helper()
	b.eval(fmt.Sprintf(`document.querySelector('[data-file=%q]').click()`, name), nil)
	b.assert(fmt.Sprintf(`downloads[%q]`, name))
	b.eval(fmt.Sprintf(`await new Promise((read) => { const r = new FileReader(); r.onload = () => read(r.result.split(",")[1]); r.readAsDataURL(downloads[%q]) })`, name), &contents)
	return contents
}

func TestEveryExportOpensAgain(t *testing.T) {
	b := newTab(t)
	b.before(catchDownloads)
	b.load("sample?draws=3000&view=table")
	b.reach("done")
	b.press("Export")

	folder := t.TempDir()
	for _, id := range []string{"rank", "simplicity", "lz", "ones"} {
		runCommand(t, "sample", "--draws", "3000", "--figure", id, "--svg", folder+"/svg", "--csv", folder+"/csv")
		svg := b.export("simbias-sample-" + id + ".svg")
		if want, _ := os.ReadFile(folder + "/svg"); !bytes.Equal(svg, want) || xml.Unmarshal(svg, new(struct{})) != nil {
			t.Errorf("the SVG of %s is malformed, or differs from the command's", id)
		}
		rows, err := csv.NewReader(bytes.NewReader(b.export("simbias-sample-" + id + ".csv"))).ReadAll()
		want, _ := os.ReadFile(folder + "/csv")
		if err != nil || len(rows) != bytes.Count(want, []byte("\n")) || !bytes.Contains(want, []byte(rows[1][7])) {
			t.Errorf("the CSV of %s differs from the command's: %v", id, err)
		}
	}
	if picture, err := png.Decode(bytes.NewReader(b.export("simbias-sample-rank.png"))); err != nil || picture.Bounds().Dx() != 1920 {
		t.Errorf("the PNG cannot be read, or is not 1920 wide: %v", err)
	}
	result, run := b.export("simbias-sample.json"), b.export("simbias-sample.simbias")
	b.eval(`document.getElementById("dialog").close()`, nil)

	b.follow("complexity?view=table")
	b.reach("done")
	b.choose(writeFile(t, "result.json", result))
	b.shows("#notices", "result.json")
	b.shows("#plots", "Zipf")
	b.matches("sample", "--draws", "3000")

	b.choose(writeFile(t, "short.simbias", run[:len(run)-40]))
	b.shows("#errors", "short.simbias: ")
	b.choose(writeFile(t, "short.json", result[:len(result)/2]))
	b.shows("#errors", "short.json: this is not a simbias result, or it is cut short")

	saved := writeFile(t, "run.simbias", run)
	b.choose(saved)
	b.assert(`!document.getElementById("notices").innerText && !document.getElementById("errors").innerText`)
	b.set("draws", "9000")
	b.reach("done")
	b.matches("sample", "--draws", "9000")
	b.matches("resume", saved, "--draws", "9000")
}

const storedDraws = `await new Promise((found) => {
  const opening = indexedDB.open("simbias");
  opening.onupgradeneeded = () => opening.transaction.abort();
  opening.onerror = () => found(0);
  opening.onsuccess = () => {
    const all = opening.result.transaction("checkpoints").objectStore("checkpoints").getAll();
    all.onsuccess = () => { opening.result.close(); found(Math.max(0, ...all.result.map((c) => c.count))); };
  };
})`

func TestReloadResumesWithTheSameCountsBesideASecondTab(t *testing.T) {
	b := newTab(t)
	b.load("sample?draws=1e9&workers=1&view=table")
	b.reach("running")
	other := b.sibling()
	other.load("sample?draws=1e9&workers=1&view=table")
	b.await(storedDraws + " > 0")
	other.follow("sample?draws=5000&seed=2&view=table")
	other.reach("done")
	other.matches("sample", "--draws", "5000", "--seed", "2")
	b.await(drawsSoFar + " > 300000")
	b.press("Pause")
	b.await(storedDraws + " >= " + drawsSoFar)
	reached := b.result()["draws"].(float64)

	b.do(chromedp.Reload())
	b.await(`document.getElementById("resume")`)
	b.press("Reset") // so that only the checkpoint can bring the draws back
	b.press("Resume it")
	b.await(drawsSoFar + fmt.Sprintf(" > %.0f", reached))
	b.finishLikeAnUnbrokenRun()
}

// finishLikeAnUnbrokenRun gives an endless run an end, and compares it with the command's.
func (b *tab) finishLikeAnUnbrokenRun() {
	b.Helper()
	b.press("Pause")
	b.reach("paused")
	total := fmt.Sprintf("%.0f", b.result()["draws"].(float64)+5000)
	b.set("draws", total)
	b.reach("done")
	b.matches("sample", "--draws", total)
}

func TestSingleFileRunsFromDisk(t *testing.T) {
	b := newTab(t)
	page, err := os.ReadFile(filepath.Join(dist, "simbias.html"))
	if err != nil || len(page) >= 20e6 {
		t.Fatalf("simbias.html has %d bytes: %v", len(page), err)
	}
	b.do(chromedp.Navigate("file://" + writeFile(t, "copy on a stick.html", page) + "#sample?draws=2e4"))
	b.reach("done")
	b.matches("sample", "--draws", "2e4")
	b.awaitCurve()
	b.follow("bound?data=mnist,fashion&m=50")
	b.reach("done")
	experimenttest.Agree(t, "bound", b.result(), runCommand(t, "bound", "--data", "mnist,fashion", "--m", "50"))
}

func TestACheckpointOfTheFirstReleaseResumes(t *testing.T) {
	const path = "../core/experiment/sample/testdata/format1.run"
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	link := string(bytes.SplitN(file, []byte("\n"), 3)[1])
	b := newTab(t)
	b.load("complexity?view=table")
	b.reach("done")
	b.eval(fmt.Sprintf(`await new Promise((stored) => {
  const blob = new Blob([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))]), opening = indexedDB.open("simbias", 1);
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("checkpoints", "readwrite");
    transaction.objectStore("checkpoints").put({ key: %s, count: 1000, finished: false, time: Date.now(), blob });
    transaction.oncomplete = () => stored(opening.result.close());
  };
})`, base64.StdEncoding.EncodeToString(file), quote(link)), nil)
	b.load("?view=table")
	b.press("Resume it")
	b.assert(`!location.hash.includes("preset=uniform")`)
	b.reach("done")
	name, query, _ := strings.Cut(link, "?")
	experimenttest.Agree(t, name, b.result(), runCommand(t, flagsOf(name, query)...))
}
