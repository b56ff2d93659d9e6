//go:build js && wasm

package main

import (
	"errors"
	"fmt"
	"io"

	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// pageFiles has the page fetch, read and write files for the coordinator. See serveFile in site/js/files.js.
type pageFiles struct{ page port.Value }

func (f pageFiles) ask(fields map[string]any, moved ...any) (port.Value, error) {
	near, far := port.Pair()
	answers := make(chan port.Value, 1)
	defer port.Listen(near, func(data port.Value) { answers <- data })()
	fields["replyTo"] = far
	port.Send(f.page, protocol.Message{File: true}, fields, append(moved, far)...)
	answer := <-answers
	if failure := answer.Get("error"); failure.Truthy() {
		return answer, errors.New(failure.String())
	}
	return answer, nil
}

func (f pageFiles) blobIn(message port.Value) port.Blob {
	blob := port.BlobIn(message)
	blob.Read = func(blob port.Value, start, end int64) (port.Value, error) {
		answer, err := f.ask(map[string]any{"blob": blob, "start": start, "end": end})
		return answer.Get("buffer"), err
	}
	return blob
}

func (f pageFiles) fetch(name string) (protocol.Blob, error) {
	answer, err := f.ask(map[string]any{"name": name})
	return f.blobIn(answer), err
}

// write collects what is written in a blob, outside the wasm's memory.
func (f pageFiles) write(write func(io.Writer) error) (protocol.Blob, error) {
	w := blobWriter{files: f}
	err := write(&w)
	return w.blob, err
}

type blobWriter struct {
	files pageFiles
	blob  port.Blob
}

func (w *blobWriter) Write(data []byte) (int, error) {
	added := port.Join(data)
	answer, err := w.files.ask(map[string]any{"blob": w.blob, "added": added}, added.Get("buffer"))
	if err != nil {
		return 0, fmt.Errorf("the browser has no room for the file (%w)", err)
	}
	w.blob = w.files.blobIn(answer)
	return len(data), nil
}
