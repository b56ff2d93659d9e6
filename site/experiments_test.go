package site_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
)

// mainPaths has a small run of each experiment.
var mainPaths = map[string]string{
	"sample":      "preset=uniform&draws=2e4",
	"map":         "resolution=64&m=3&darts=20&descents=4&dist=uniform",
	"plane":       "m=20&runs=2&width=12",
	"complexity":  "target=majority",
	"probability": "target=lz84",
	"agreement":   "draws=2000",
	"bound":       "m=60,120&corruption=0,0.5&test=100&runs=1&width=16",
	"learn":       "target=half&runs=3",
	"compare":     "sets=2&runs=6",
	"csr":         "m=10&nets=4&width=2",
}

func TestEveryExperimentAgreesWithTheCommand(t *testing.T) {
	b := newTab(t)
	b.load("complexity")
	b.reach("done")
	for _, spec := range catalog.All {
		b.follow(spec.Name + "?" + mainPaths[spec.Name])
		b.reach("done")
		experimenttest.Agree(t, spec.Name, b.result(), runCommand(t, flagsOf(spec.Name, mainPaths[spec.Name])...))
		b.assert(`!/NaN|undefined|Inf\b/.test(document.querySelector("main").innerText)`)
	}
}

// firefoxDriver walks the links in a frame and posts the results, so that Firefox needs no driver program.
const firefoxDriver = `<!doctype html><iframe width="1280" height="720"></iframe><script type="module">
const frame = document.querySelector("iframe"), results = {};
for (const [name, query] of Object.entries(%s)) {
  await new Promise((loaded) => { frame.onload = loaded; frame.src = "about:blank"; });
  await new Promise((loaded) => { frame.onload = loaded; frame.src = "%s#" + name + "?" + query; });
  const { body } = frame.contentDocument;
  while (!["done", "error"].includes(body.dataset.state)) await new Promise((r) => setTimeout(r, 100));
  results[name] = body.dataset.state === "done" ? await frame.contentWindow.simbias.result() : body.innerText;
}
fetch("/results", { method: "POST", body: JSON.stringify(results) });
</script>`

func firefoxPath() (path string, err error) {
	for _, name := range []string{os.Getenv("SIMBIAS_FIREFOX"), "firefox-esr", "firefox"} {
		if path, err = exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no Firefox was found: install it (sudo apt-get install firefox-esr), or name it in SIMBIAS_FIREFOX: %w", err)
}

// firefoxPreferences keep a new profile from calling home.
const firefoxPreferences = `user_pref("network.proxy.type", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.shell.checkDefaultBrowser", false);
`

func TestEveryExperimentInFirefox(t *testing.T) {
	site := newHost(t)
	program, err := firefoxPath()
	need(t, err)
	links, _ := json.Marshal(mainPaths)
	posted := make(chan []byte, 1)
	routes := http.NewServeMux()
	routes.Handle(subPath, site)
	routes.HandleFunc("/driver", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, firefoxDriver, links, subPath) })
	routes.HandleFunc("/results", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- body
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	// Not t.TempDir, which fails if Firefox's children still write as it is removed.
	profile, err := os.MkdirTemp("", "simbias-firefox")
	if err == nil {
		defer os.RemoveAll(profile)
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644)
	}
	firefox := exec.Command(program, "--headless", "--no-remote", "--profile", profile, server.URL+"/driver")
	firefox.Env = append(os.Environ(), "HOME="+profile)
	if err == nil {
		err = firefox.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = firefox.Process.Kill()
		_ = firefox.Wait()
	}()

	var results map[string]any
	select {
	case body := <-posted:
		if err := json.Unmarshal(body, &results); err != nil {
			t.Fatal(err)
		}
	case <-time.After(2 * patience):
		t.Fatal("Firefox sent no results")
	}
	for _, spec := range catalog.All {
		if screen, failed := results[spec.Name].(string); failed {
			t.Errorf("%s failed: %.600s", spec.Name, screen)
			continue
		}
		experimenttest.Agree(t, spec.Name, results[spec.Name], runCommand(t, flagsOf(spec.Name, mainPaths[spec.Name])...))
	}
}

func TestOwnDataIsShownBeforeItRuns(t *testing.T) {
	rows := []string{"\ufeffwidth;height;<b>kind</b>"}
	for i := range 80 {
		rows = append(rows, fmt.Sprintf("%d,5;%d,25;%s", i%17, i*7%23, []string{"<i>pear</i>", "plum"}[i%17/9]))
	}
	path := writeFile(t, "fruit.csv", []byte(strings.Join(rows, "\r\n")))

	b := newTab(t)
	b.load("complexity?view=table")
	b.reach("done")
	b.choose(path)
	b.reach("paused")
	b.shows("main", "80 rows")
	b.shows("main", "<i>pear</i>")
	b.press("<i>pear</i>") // picks the class that gets label 1
	b.assert(`location.hash.includes("positive=")`)
	b.press("Looks right: run")
	b.reach("done")
	got := b.result()
	args := []string{"bound", "--data-path", path}
	for key, value := range got["settings"].(map[string]any) {
		if key != "data-path" {
			args = append(args, "--"+key, strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ","))
		}
	}
	experimenttest.Agree(t, "points", got["points"], runCommand(t, args...)["points"])
}

func TestCIFARIsAskedForAndStreamed(t *testing.T) {
	archive, _ := filepath.Abs("../../shared/data/cifar-10-sample-binary.tar.gz")
	if _, err := os.Stat(archive); err != nil {
		t.Skip("../shared/data is absent")
	}
	const query = "data=cifar10&m=100&test=100&subset=first"
	b := newTab(t)
	b.load("bound?view=table&" + query)
	b.reach("error")
	b.shows("#errors", "cs.toronto.edu")
	b.choose(archive)
	b.await(`["paused", "done"].includes(document.body.dataset.state)`)
	if b.text(`document.body.dataset.state`) == "paused" {
		b.press("Looks right: run")
	}
	b.reach("done")
	experimenttest.Agree(t, "points", b.result()["points"], runCommand(t, append(flagsOf("bound", query), "--data-path", archive)...)["points"])
}
