//go:build js && wasm

package port

import (
	"bufio"
	"fmt"
	"io"
	"syscall/js"
)

// A Blob is a Blob or File of the browser's.
type Blob struct{ js.Value }

// BlobIn returns the field "blob" of a message or record.
func BlobIn(object js.Value) Blob { return Blob{object.Get("blob")} }

// NewBlob copies the data.
func NewBlob(data []byte, mediaType string) Blob {
	return Blob{js.Global().Get("Blob").New([]any{Join(data)}, map[string]any{"type": mediaType})}
}

// Size is the length of the blob.
func (b Blob) Size() int64 { return int64(b.Get("size").Float()) }

// Open streams the blob from its start. Like Await, reading blocks.
func (b Blob) Open() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(b, 0, b.Size()), int(min(b.Size(), 1<<21)))
}

// ReadAt reads a part that lies within the blob.
func (b Blob) ReadAt(into []byte, at int64) (int, error) {
	contents, err := Await(b.Call("slice", at, at+int64(len(into))).Call("arrayBuffer"))
	if err != nil {
		return 0, fmt.Errorf("the file could not be read; it may have changed since it was chosen (%w)", err)
	}
	defer release(contents)
	return js.CopyBytesToGo(into, uint8Array.New(contents)), nil
}

// WriteBlob collects what is written in a Blob, outside the wasm's memory. Like Await, it blocks.
func WriteBlob(write func(io.Writer) error) (Blob, error) {
	var w blobWriter
	err := write(&w)
	return Blob{js.Global().Get("Blob").New(w.parts, map[string]any{"type": "application/octet-stream"})}, err
}

type blobWriter struct{ parts []any }

func (w *blobWriter) Write(data []byte) (int, error) {
	array := Join(data)
	part := js.Global().Get("Blob").New([]any{array})
	release(array.Get("buffer"))
	w.parts = append(w.parts, part)
	// Reading waits until the browser has taken the bytes, which would otherwise pile up in the tab.
	if _, err := Await(part.Call("slice", 0, 1).Call("arrayBuffer")); err != nil {
		return 0, fmt.Errorf("the browser has no room for the file (%w)", err)
	}
	return len(data), nil
}

// release gives up an ArrayBuffer now, as Go's collector might hold on to it for a long time.
func release(buffer js.Value) {
	js.Global().Call("structuredClone", js.Null(), map[string]any{"transfer": []any{buffer}})
}
