package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"
)

const bytesPerSecond = 5e6 / 8

// A line is a slow connection that all responses share.
type line struct {
	lock sync.Mutex
	free time.Time
}

type slowWriter struct {
	http.ResponseWriter
	*line
}

func (w slowWriter) Write(data []byte) (written int, err error) {
	for piece := range slices.Chunk(data, 1<<14) {
		w.lock.Lock()
		if idle := time.Now().Add(-10 * time.Millisecond); w.free.Before(idle) {
			w.free = idle
		}
		w.free = w.free.Add(time.Duration(float64(len(piece)) / bytesPerSecond * float64(time.Second)))
		arrival := w.free
		w.lock.Unlock()
		time.Sleep(time.Until(arrival))
		n, err := w.ResponseWriter.Write(piece)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// firstPoint times a first visit to the front door, from a host that compresses nothing, until a draw is plotted.
func (p *page) firstPoint() *measurement {
	return &measurement{name: "page", unit: perRun, take: func() (float64, error) {
		var l line
		// Each port is an origin of its own, of which nothing is cached.
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.FileServer(http.Dir("dist")).ServeHTTP(slowWriter{w, &l}, r)
		}))
		defer server.Close()
		defer server.CloseClientConnections()
		visitor := page{tab: p.tab, address: server.URL}
		const plotted = `document.querySelector("#sketch circle") && parseInt(document.querySelector("#stats dd").innerText) > 0`
		return visitor.measure("", plotted, `1000 / performance.now()`)
	}}
}

// transfer is the time of that many bytes on the line, and nothing else.
func transfer(bytes float64) *measurement {
	return &measurement{name: fmt.Sprintf("%.1f MB alone", bytes/1e6), unit: perRun, take: func() (float64, error) { return bytesPerSecond / bytes, nil }}
}
