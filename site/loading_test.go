package site_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// stall holds back a file until the returned function is called.
func (b *tab) stall(file string) (asked chan struct{}, release func()) {
	asked = make(chan struct{}, 16)
	released := make(chan struct{})
	b.host.setQuirk(func(_ http.ResponseWriter, r *http.Request, name string) bool {
		if name == file {
			asked <- struct{}{}
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		return false
	})
	return asked, func() { close(released) }
}

func TestTheFirstPlotWaitsForNothingButTheApp(t *testing.T) {
	b := newTab(t)
	_, release := b.stall("app.wasm.gz")
	b.load("sample?preset=uniform&draws=2e4")
	b.shows("#loading", "random weights")
	asked, releaseCanvas := b.stall("canvas.wasm.gz")
	release()

	<-asked
	b.assert(`document.querySelector("#sketch circle")`)
	b.reach("done")
	b.seeCurve()
	b.matches("sample", "--preset", "uniform", "--draws", "2e4")
	if served, total := b.host.takeServed(); total > 3.6e6 {
		t.Errorf("%d bytes came before the first plot, over 3.6 MB: %v", total, served)
	}
	b.do(chromedp.Focus(chromedp.CSS(".plot")), chromedp.KeyEvent(kb.ArrowRight))
	b.shows(".tooltip", "Rank")
	b.eval(`document.activeElement.blur()`, nil)

	releaseCanvas()
	b.awaitCurve()
}

const readyOffline = `document.getElementById("offline").innerText.includes("is ready for offline use")`

func TestOfflineOnAHostWithoutIndexAndAfterAnUpdate(t *testing.T) {
	b := newTab(t)
	b.expected = []string{"Failed to load resource", "ERR_"}
	b.host.setQuirk(func(w http.ResponseWriter, _ *http.Request, name string) bool {
		if name == "" {
			http.Error(w, "no index", http.StatusForbidden)
		}
		return name == ""
	})
	load := func(link string) {
		b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.host.URL+subPath+"index.html#"+link))
	}
	load("sample?draws=1000")
	b.await(readyOffline)
	app, _ := filepath.Glob(dist + "/app.*")
	info, err := os.Stat(app[0])
	b.must(err)
	if served, _ := b.host.takeServed(); served["app.wasm.gz"] != int(info.Size()) {
		t.Errorf("the app was not fetched just once: %v", served)
	}

	// The first release kept a cache for each version.
	b.eval(`await caches.open("simbias " + new URL(".", location) + " 0123456789ab"), 0`, nil)
	b.host.setAlter(func(_ string, contents []byte) []byte {
		return regexp.MustCompile(`"version":"\w+"`).ReplaceAll(contents, []byte(`"version":"newer"`))
	})
	load("sample?draws=1000")
	b.await(readyOffline)
	b.assert(`(await caches.keys()).length === 1`)
	if served, total := b.host.takeServed(); total > 5e5 {
		t.Errorf("an update fetched files that it left unchanged: %v", served)
	}

	b.host.CloseClientConnections()
	b.host.Close()
	load("bound?data=fashion&m=50&test=50")
	b.reach("done")
	b.await(drawn)
	b.await(readyOffline)
	b.assert(`(await simbias.result()).points[0].log_pu < 0 && release().version === "newer"`)
}

func TestNothingIsKeptInAnEmbedOrUnaskedUnderSaveData(t *testing.T) {
	b := newTab(t)
	b.before(`Object.defineProperty(navigator.connection, "saveData", { get: () => location.hash.includes("seed=2") })`)
	b.load("sample?draws=1000&embed=1")
	b.await(drawn)
	b.eval(`await new Promise((r) => setTimeout(r, 3000))`, nil)
	b.load("sample?draws=1000&seed=2")
	b.await(`document.getElementById("offline-keep").checkVisibility()`)
	served, _ := b.host.takeServed()
	for name := range served {
		if name == "sw.js" || strings.HasPrefix(name, "data/") {
			t.Errorf("%s was fetched", name)
		}
	}
	b.press("Keep for offline use")
	b.await(readyOffline)
}

func TestEveryFileThatChangesHasItsHashInItsName(t *testing.T) {
	needBuild(t)
	err := fs.WalkDir(os.DirFS(dist), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && plainName(name) == name && !slices.Contains([]string{"index.html", "simbias.html", "sw.js"}, name) {
			t.Errorf("%s has no hash", name)
		}
		return err
	})
	page, _ := os.ReadFile(dist + "/index.html")
	if err != nil || bytes.Contains(page, []byte("<script src")) {
		t.Errorf("the page has a script that a cache could pair with another release's: %v", err)
	}
}

func TestALostNetworkOrAnUpdateStopsNoRunAndIsNamed(t *testing.T) {
	b := newTab(t)
	b.expected = []string{"Failed to load resource", "ERR_"}
	b.load("sample?draws=100&view=table&embed=1")
	b.reach("done")
	// After an update the old files are gone, and this host answers with its front page.
	b.host.setQuirk(func(w http.ResponseWriter, r *http.Request, _ string) bool {
		http.ServeFile(w, r, dist+"/index.html")
		return true
	})
	b.follow("bound?m=20&test=20&view=table&embed=1")
	b.reach("error")
	b.shows("#errors", "The host does not have data/mnist/")
	b.shows("#errors", "reload the page")

	b.host.CloseClientConnections()
	b.host.Close()
	b.press("Try again")
	b.shows("#errors", "Check the network")
	b.follow("complexity?view=table&embed=1") // whose workers are new
	b.reach("done")
}

func TestPlotsShowWhereGamepadsAreForbiddenAndHaveNoSeam(t *testing.T) {
	b := newTab(t)
	b.host.setQuirk(func(w http.ResponseWriter, _ *http.Request, _ string) bool {
		w.Header().Set("Permissions-Policy", "gamepad=()")
		return false
	})
	b.do(chromedp.EmulateViewport(1281, 721, chromedp.EmulateScale(1.5)))
	b.load("sample?preset=uniform&draws=2e4&theme=light")
	b.reach("done")
	b.awaitCurve()
	for width := range int64(4) {
		b.do(chromedp.EmulateViewport(1281+width, 721+width, chromedp.EmulateScale(1.5)))
		b.eval(`await new Promise((r) => setTimeout(r, 500))`, nil)
		shot, err := chromedp.Run(b.ctx, chromedp.Screenshot(chromedp.CSS("#stage")))
		b.must(err)
		picture, err := png.Decode(bytes.NewReader(shot))
		b.must(err)
		var edges struct{ Right, Bottom int }
		b.eval(`((s, c) => ({ Right: Math.round(1.5 * (c.right - s.left)), Bottom: Math.round(1.5 * (c.bottom - s.top)) }))(...["stage", "canvas"].map((id) => document.getElementById(id).getBoundingClientRect()))`, &edges)
		// The corner of a plot is empty.
		for y := edges.Bottom - 8; y < edges.Bottom+2; y++ {
			for x := edges.Right - 8; x < edges.Right+2; x++ {
				if red, _, _, _ := picture.At(x, y).RGBA(); red>>8 < 250 {
					t.Fatalf("at a width of %d, the pixel %d, %d at the canvas's corner has the brightness %d", 1281+width, x, y, red>>8)
				}
			}
		}
	}
}

func TestCheckpointsOutlastRefusedBlobsAndAFailure(t *testing.T) {
	b := newTab(t)
	b.before(`{
  const put = IDBObjectStore.prototype.put;
  let full = true;
  IDBObjectStore.prototype.put = function (record) {
    if (record.blob instanceof Blob) throw new DOMException("no blobs", "DataCloneError");
    if (!full) return put.call(this, record);
    full = false;
    throw new DOMException("no room", "QuotaExceededError");
  };
}`)
	b.load("sample?draws=1e9&workers=1&view=table")
	b.shows("#notices", "storage is full or blocked")
	b.press("Pause")
	b.await(storedDraws + " > 0")
	reached := b.result()["draws"].(float64)
	b.do(chromedp.Reload())
	b.await(`document.getElementById("resume")`)
	b.press("Reset")
	b.press("Resume it")
	b.assert(`document.getElementById("errors").innerText === "" && ` + drawsSoFar + fmt.Sprintf(" > %.0f", reached))
}

// The linter checks the stylesheets against the list in package.json.
func TestTheOldestBrowsersAreStatedAsTheyAreChecked(t *testing.T) {
	var manifest struct{ Browserslist []string }
	text, err := os.ReadFile("package.json")
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil || len(manifest.Browserslist) == 0 {
		t.Fatal("package.json lists no browsers: ", err)
	}
	stated := strings.ReplaceAll(strings.Join(manifest.Browserslist, ", "), " >=", "")
	for _, name := range []string{"js/page.js", "../docs/hosting.md"} {
		if text, _ := os.ReadFile(name); !strings.Contains(string(text), stated) {
			t.Errorf("%s does not say %q", name, stated)
		}
	}
}
