package site_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"simbias/internal/chromium"
)

const (
	dist    = "../dist"
	command = "../bin/simbias"
	// subPath is where the tests' host keeps the site, as a university's would.
	subPath = "/~lecturer/course/"
	// patience only ends a test that is stuck. No test is about speed.
	patience = 100 * time.Second
)

var (
	launchOnce  sync.Once
	browser     context.Context
	stopBrowser = func() {}
	launchErr   error
)

func TestMain(m *testing.M) {
	status := m.Run()
	stopBrowser()
	os.Exit(status)
}

// need skips a test for lack of something, except in CI, which never skips.
func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
}

func needBuild(t *testing.T) {
	t.Helper()
	if _, err := os.Stat(dist + "/index.html"); err != nil {
		need(t, fmt.Errorf("run ./build.sh first: %w", err))
	}
}

// A host serves dist as the plainest static server would: no special header, and no type for wasm or data.
type host struct {
	*httptest.Server
	lock   sync.Mutex
	served map[string]int // bytes, by file
	// alter, if not nil, may change a file on its way, or fail it by returning nil.
	alter func(name string, contents []byte) []byte
	// quirk, if not nil, sees each request first, and reports whether it has answered it.
	quirk func(w http.ResponseWriter, r *http.Request, name string) bool
}

func newHost(t *testing.T) *host {
	needBuild(t)
	h := &host{served: map[string]int{}}
	h.Server = httptest.NewServer(h)
	t.Cleanup(h.Close)
	return h
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, ok := strings.CutPrefix(r.URL.Path, subPath)
	h.lock.Lock()
	quirk := h.quirk
	h.lock.Unlock()
	if quirk != nil && quirk(w, r, plainName(name)) {
		return
	}
	name = cmp.Or(name, "index.html")
	contents, _ := os.ReadFile(filepath.Join(dist, name))
	name = plainName(name)
	h.lock.Lock()
	if h.alter != nil {
		contents = h.alter(name, contents)
	}
	h.served[name] += len(contents)
	h.lock.Unlock()
	if !ok || contents == nil {
		http.NotFound(w, r)
		return
	}
	kind, known := map[string]string{".html": "text/html", ".js": "text/javascript"}[path.Ext(name)]
	if !known {
		kind = "application/octet-stream"
	}
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(contents)
}

func (h *host) setAlter(alter func(name string, contents []byte) []byte) {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.alter = alter
}

func (h *host) setQuirk(quirk func(w http.ResponseWriter, r *http.Request, name string) bool) {
	h.lock.Lock()
	defer h.lock.Unlock()
	h.quirk = quirk
}

// plainName is a file's name without its hash.
func plainName(name string) string {
	return regexp.MustCompile(`\.[0-9a-f]{12}\.`).ReplaceAllString(name, ".")
}

// takeServed returns the bytes of each file that have been served since the last call, and their sum.
func (h *host) takeServed() (served map[string]int, total int) {
	h.lock.Lock()
	defer h.lock.Unlock()
	served, h.served = h.served, map[string]int{}
	for _, size := range served {
		total += size
	}
	return served, total
}

// A tab is a page in a browser profile of its own.
type tab struct {
	*testing.T
	ctx  context.Context
	host *host

	lock sync.Mutex
	// errors are what went to the console as such. Any that a test does not expect fails it.
	errors   []string
	expected []string
}

func newTab(t *testing.T) *tab {
	h := newHost(t)
	program, err := chromium.Path()
	need(t, err)
	launchOnce.Do(func() {
		var stop func()
		if browser, stop, launchErr = chromium.Launch(program); launchErr == nil {
			stopBrowser = stop
		}
	})
	if launchErr != nil {
		t.Fatal(launchErr)
	}
	return attach(t, h, browser, chromedp.WithNewBrowserContext())
}

// sibling opens another tab in the same profile.
func (b *tab) sibling() *tab { return attach(b.T, b.host, b.ctx) }

func attach(t *testing.T, h *host, parent context.Context, options ...chromedp.ContextOption) *tab {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	b := &tab{T: t, ctx: ctx, host: h}
	b.do(chromedp.EmulateViewport(1280, 720))
	messages := chromedp.Console(ctx)
	go func() {
		for m, err := range messages {
			if err == nil && (m.Type == "error" || m.Type == "exception" || strings.HasPrefix(m.Text, "panic")) {
				b.lock.Lock()
				b.errors = append(b.errors, m.Text)
				b.lock.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		b.lock.Lock()
		defer b.lock.Unlock()
		for _, text := range b.errors {
			if !containsAny(text, b.expected) {
				t.Errorf("the console says: %s", text)
			}
		}
	})
	return b
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func (b *tab) must(err error) {
	b.Helper()
	if err != nil {
		var screen string
		_ = chromium.Eval(b.ctx, `location.hash + " " + document.body.dataset.state + " " + document.getElementById("errors")?.innerText`, &screen)
		b.Fatalf("%v\nthe page is at: %s", err, screen)
	}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if c := chromedp.FromContext(b.ctx); c.Target == nil {
		ctx = b.ctx // the tab lives as long as the context of its first action
	}
	b.must(chromedp.Do(ctx, actions...))
}

// before runs a script ahead of the page's own, on every load.
func (b *tab) before(script string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	b.must(err)
}

// load opens a link in a fresh document.
func (b *tab) load(link string) {
	b.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.host.URL+subPath+"#"+link))
}

// follow changes the link, as a user who edits the address would, and returns once the page has seen it.
func (b *tab) follow(link string) {
	b.Helper()
	b.eval(fmt.Sprintf(`await new Promise((seen) => { addEventListener("hashchange", seen, { once: true }); location.hash = %s }), 0`, quote(link)), nil)
}

func (b *tab) eval(expression string, result any) {
	b.Helper()
	b.must(chromium.Eval(b.ctx, expression, result))
}

func (b *tab) text(expression string) (text string) {
	b.Helper()
	b.eval(expression, &text)
	return text
}

func (b *tab) await(condition string) {
	b.Helper()
	b.must(chromium.Await(b.ctx, condition, patience))
}

func (b *tab) assert(condition string) {
	b.Helper()
	b.must(chromium.Await(b.ctx, condition, 20*time.Second))
}

// reach waits for a state, and fails at once on an error that was not asked for.
func (b *tab) reach(state string) {
	b.Helper()
	b.await(fmt.Sprintf(`[%q, "error"].includes(document.body.dataset.state)`, state))
	if got := b.text(`document.body.dataset.state`); got != state && got == "error" {
		b.must(fmt.Errorf("the state is %s, want %s", got, state))
	}
}

func (b *tab) shows(selector, text string) {
	b.Helper()
	b.assert(fmt.Sprintf(`document.querySelector(%s).innerText.includes(%s)`, quote(selector), quote(text)))
}

// press clicks the visible button or link with that text.
func (b *tab) press(label string) {
	b.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll("button, a, summary")].find((e) => e.checkVisibility() && e.innerText.trim() === %s)`, quote(label))
	b.assert(find)
	b.eval(find+".click()", nil)
}

// set types a value into a key's control.
func (b *tab) set(key, value string) {
	b.Helper()
	b.eval(fmt.Sprintf(`((e) => { e.value = %s; e.dispatchEvent(new Event("change", { bubbles: true })) })(document.getElementById("key-%s"))`, quote(value), key), nil)
}

func (b *tab) choose(paths ...string) {
	b.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), paths))
}

func (b *tab) result() (result map[string]any) {
	b.Helper()
	b.eval("await simbias.result()", &result)
	return result
}

// matches checks that the page's result is, field for field, what the command prints.
func (b *tab) matches(args ...string) {
	b.Helper()
	got, want := b.result(), runCommand(b.T, args...)
	for field := range want {
		if !reflect.DeepEqual(got[field], want[field]) {
			b.Errorf("%s differs from that of simbias %v:\n%.300s\n%.300s", field, args, fmt.Sprint(got[field]), fmt.Sprint(want[field]))
		}
	}
}

func runCommand(t *testing.T, args ...string) (result map[string]any) {
	t.Helper()
	out, err := exec.Command(command, append(args, "--json")...).Output()
	if err == nil {
		err = json.Unmarshal(out, &result)
	}
	if err != nil {
		t.Fatalf("simbias %v: %v", args, err)
	}
	return result
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func writeFile(t *testing.T, name string, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, contents, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

const (
	drawn      = `document.getElementById("canvas").dataset.drawn`
	drawsSoFar = `(await simbias.result()).draws`
)
