// Package chromium drives the page in a real browser, for the tests and the benchmark.
package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// Path returns the browser that SIMBIAS_CHROMIUM names, or else the one on PATH.
func Path() (string, error) {
	if name := os.Getenv("SIMBIAS_CHROMIUM"); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium was found: install it (sudo apt-get install chromium), or name it in SIMBIAS_CHROMIUM")
}

// Launch starts a headless browser with WebGL 2 in software. Contexts made from the result are its tabs.
func Launch(path string) (browser context.Context, stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1280, 720),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-gpu", false), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(browser, chromedp.Navigate("about:blank")); err != nil {
		stop()
		return nil, nil, err
	}
	return browser, stop, nil
}

// Eval runs a JavaScript expression, which may use await, and reads its value into result unless that is nil.
func Eval(tab context.Context, expression string, result any) error {
	text, err := chromedp.Run(tab, chromedp.Evaluate[string]("(async () => JSON.stringify(("+expression+") ?? null))()", chromedp.EvalAwaitPromise))
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal([]byte(text), result)
}

// Await waits until an expression is true. One that fails, as it does while a page loads, counts as false.
func Await(tab context.Context, condition string, patience time.Duration) error {
	var err error
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) && tab.Err() == nil; time.Sleep(50 * time.Millisecond) {
		var met bool
		if err = Eval(tab, "Boolean("+condition+")", &met); met {
			return nil
		}
	}
	return errors.Join(fmt.Errorf("still false after %v: %s", patience, condition), err)
}
