package site_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"simbias/core/experiment/catalog"
	"simbias/core/experiment/experimenttest"
)

// A webKit is a WebDriver session of WebKitGTK, the engine of Safari. Under automation it is in private mode.
type webKit struct {
	*testing.T
	address string
}

func startProgram(t *testing.T, program *exec.Cmd) {
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = program.Process.Signal(os.Interrupt)
		_ = program.Wait()
	})
}

func newWebKit(t *testing.T) *webKit {
	for _, program := range []string{"WebKitWebDriver", "Xvfb"} {
		if _, err := exec.LookPath(program); err != nil {
			need(t, fmt.Errorf("install WebKit and a screen for it (sudo apt-get install webkit2gtk-driver xvfb): %w", err))
		}
	}
	screen := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp")
	out, _ := screen.StdoutPipe() // it has not started
	startProgram(t, screen)
	var display int
	_, err := fmt.Fscan(out, &display)
	free, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err = cmp.Or(err, listenErr); err != nil {
		t.Fatal(err)
	}
	w := &webKit{t, "http://" + free.Addr().String()}
	driver := exec.Command("WebKitWebDriver", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	driver.Env = append(os.Environ(), fmt.Sprint("DISPLAY=:", display), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1")
	free.Close()
	startProgram(t, driver)
	for deadline := time.Now().Add(patience); w.try("GET", "/status", nil, nil) != nil && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	var session struct{ SessionID string }
	w.post("/session", map[string]any{"capabilities": map[string]any{"alwaysMatch": map[string]any{"timeouts": map[string]any{"script": patience.Milliseconds()}}}}, &session)
	w.address += "/session/" + session.SessionID
	t.Cleanup(func() { _ = w.try("DELETE", "", nil, nil) })
	return w
}

func (w *webKit) try(method, path string, body, result any) error {
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body)
	}
	request, _ := http.NewRequest(method, w.address+path, bytes.NewReader(text))
	response, err := (&http.Client{Timeout: 2 * patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		return cmp.Or(err, fmt.Errorf("%s", answer.Value))
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (w *webKit) post(path string, body, result any) {
	w.Helper()
	if err := w.try("POST", path, body, result); err != nil {
		w.Fatal(err)
	}
}

// webKitHelpers are what the scripts may call. Until fails as soon as the page shows an error.
const webKitHelpers = `const until = async (met) => {
  while (!(await met())) {
    if (document.body.dataset.state === "error") throw new Error(location.hash + " " + document.body.innerText.slice(0, 600));
    await new Promise((r) => setTimeout(r, 50));
  }
};
const reach = (state) => until(() => document.body.dataset.state === state);
const follow = (link) => new Promise((seen) => { addEventListener("hashchange", seen, { once: true }); location.hash = link; });
const button = (label) => [...document.querySelectorAll("button")].find((e) => e.innerText.trim() === label);
const press = async (label) => (await until(() => button(label)), button(label).click());
const drop = (file) => { const dataTransfer = new DataTransfer(); dataTransfer.items.add(file); dispatchEvent(new DragEvent("drop", { dataTransfer })); };
`

// run runs the body of an async function in the page, and returns its value.
func (w *webKit) run(body string) any {
	w.Helper()
	var outcome struct {
		Text, Failure string
	}
	script := webKitHelpers + "(async () => {" + body + `})().then((value) => ({ text: JSON.stringify(value ?? null) }), (e) => ({ failure: String(e) })).then(arguments[0])`
	w.post("/execute/async", map[string]any{"script": script, "args": []any{}}, &outcome)
	var value any
	if outcome.Failure != "" || json.Unmarshal([]byte(outcome.Text), &value) != nil {
		w.Fatalf("%s\nin: %s", outcome.Failure, body)
	}
	return value
}

func TestEveryExperimentInWebKitHostedAndFromDisk(t *testing.T) {
	site, w := newHost(t), newWebKit(t)
	single, _ := filepath.Abs(dist + "/simbias.html")
	rows := []string{"a,b,label"}
	for i := range 40 {
		rows = append(rows, fmt.Sprintf("%d,%d,%d", i*7%11, i*5%13, i*7%11/6))
	}
	table := strings.Join(rows, "\n")
	ownData := runCommand(t, "bound", "--data", "file", "--data-path", writeFile(t, "mine.csv", []byte(table)))
	want := map[string]any{}
	for _, spec := range catalog.All {
		want[spec.Name] = runCommand(t, flagsOf(spec.Name, mainPaths[spec.Name])...)
	}

	for _, address := range []string{site.URL + subPath, "file://" + single} {
		t.Log(address)
		w.post("/url", map[string]any{"url": address + "#sample?draws=500"}, nil)
		w.run(`await reach("done"); await until(() => ` + drawn + ` || document.querySelector("#sketch circle"))`)
		for _, spec := range catalog.All {
			got := w.run(fmt.Sprintf(`await follow(%s); await reach("done"); return simbias.result()`, quote(spec.Name+"?"+mainPaths[spec.Name])))
			experimenttest.Agree(t, spec.Name, got, want[spec.Name])
		}

		points := w.run(fmt.Sprintf(`await follow("bound?view=table&m=20"); await reach("done");
			drop(new File([%s], "mine.csv")); await press("Looks right: run"); await reach("done"); return (await simbias.result()).points`, quote(table)))
		experimenttest.Agree(t, "points", points, ownData["points"])

		// A run is saved, left and opened again.
		draws := w.run(catchDownloads + `await follow("sample?draws=3000&seed=5&view=table"); await reach("done");
			await press("Export"); await press("Save the run"); await until(() => downloads["simbias-sample.simbias"]);
			document.getElementById("dialog").close(); await press("Reset"); await reach("paused");
			drop(new File([downloads["simbias-sample.simbias"]], "run.simbias"));
			await until(async () => ` + drawsSoFar + ` > 0); return ` + drawsSoFar)
		if draws != 3000.0 {
			t.Errorf("the saved run opens with %v draws", draws)
		}
		notice := w.run(`await follow("sample?draws=1e9&workers=1&view=table");
			const notice = () => document.getElementById("notices").innerText;
			await until(async () => notice() || ` + storedDraws + ` > 0); await press("Pause"); return notice()`)
		if notice != "" {
			t.Errorf("no checkpoint was kept: %s", notice)
		}
	}

	// WebKit allows 100 changes of the history in 10 s.
	w.run(`await follow("complexity?view=table");
		const seed = document.getElementById("key-seed");
		for (let i = 1; i <= 120; i++) { seed.value = i; seed.dispatchEvent(new Event("change")); }
		await until(() => location.hash.includes("seed=120"))`)
}
