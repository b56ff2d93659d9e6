package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/chromedp/chromedp"

	"simbias/internal/chromium"
)

// A page is the built site in Chromium.
type page struct {
	tab              context.Context
	address, version string
}

func openPage() (p *page, stop func(), err error) {
	path, err := chromium.Path()
	if err != nil {
		return nil, nil, err
	}
	tab, stopBrowser, err := chromium.Launch(path)
	if err != nil {
		return nil, nil, err
	}
	server := httptest.NewServer(http.FileServer(http.Dir("dist")))
	p = &page{tab: tab, address: server.URL}
	stop = func() {
		stopBrowser()
		server.Close()
	}
	if err := chromium.Eval(tab, `navigator.userAgent.match(/Chrome\/\d+/)[0].replace("Chrome/", "Chromium ")`, &p.version); err != nil {
		stop()
		return nil, nil, err
	}
	return p, stop, nil
}

// measure opens a link, waits for a condition, and returns the value of a script. It leaves nothing running.
func (p *page) measure(link, ready, script string) (rate float64, err error) {
	err = chromedp.Do(p.tab, chromedp.Navigate(p.address+"/#"+link))
	if err == nil {
		err = chromium.Await(p.tab, ready, time.Minute)
	}
	if err == nil {
		err = chromium.Eval(p.tab, script, &rate)
	}
	if err == nil {
		// A page that is only left stays in the back-forward cache with its workers.
		err = chromium.Eval(p.tab, `location.replace("about:blank")`, nil)
		time.Sleep(500 * time.Millisecond)
	}
	return rate, err
}

// sample reads the merged draws of an endless run at two times, after the paced first second and the compiler's warming up.
func (p *page) sample(name, query string) *measurement {
	return &measurement{name: name, unit: "draws/s", take: func() (float64, error) {
		return p.measure("sample?draws=1e12&"+query, `document.body.dataset.state === "running"`, `await (async () => {
			const readAfter = async (wait) => {
				await new Promise((r) => setTimeout(r, wait));
				return [(await simbias.result()).draws, performance.now() / 1000];
			};
			const [before, began] = await readAfter(3000), [after, ended] = await readAfter(4000);
			return (after - before) / (ended - began);
		})()`)
	}}
}

// bound times a whole run on the first MNIST images, from the change of link to its result.
func (p *page) bound(query string) *measurement {
	const common = "bound?subset=first&test=0&workers=1&view=table&"
	return &measurement{name: "page", unit: perRun, take: func() (float64, error) {
		// A small run of the same kind starts the worker.
		return p.measure(common+query+"&m=150", `document.body.dataset.state === "done"`, fmt.Sprintf(`await new Promise((resolve, reject) => {
			const began = performance.now();
			new MutationObserver(() => {
				if (document.body.dataset.state === "done") resolve(1000 / (performance.now() - began));
				if (document.body.dataset.state === "error") reject(new Error(document.getElementById("errors").innerText));
			}).observe(document.body, { attributeFilter: ["data-state"] });
			location.hash = %q;
		})`, common+query))
	}}
}

func (p *page) plainJavaScript() *measurement {
	return &measurement{name: "plain JavaScript", unit: "draws/s", take: func() (rate float64, err error) {
		source, err := os.ReadFile("bench/peers/sample.js")
		if err == nil {
			err = chromium.Eval(p.tab, "(() => {"+string(source)+"\nreturn sampleRate();})()", &rate)
		}
		return rate, err
	}}
}
