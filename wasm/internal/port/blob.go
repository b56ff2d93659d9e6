//go:build js && wasm

package port

import (
	"fmt"
	"io"
	"syscall/js"
)

// A BlobReader streams a Blob or File. Like Await, it blocks.
type BlobReader struct {
	blob     js.Value
	at, size float64
	buffer   []byte
	unread   []byte
}

// NewBlobReader reads the blob from its start.
func NewBlobReader(blob js.Value) *BlobReader {
	return &BlobReader{blob: blob, size: blob.Get("size").Float()}
}

// Size is the length of the blob.
func (r *BlobReader) Size() int64 { return int64(r.size) }

func (r *BlobReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		if err := r.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(into, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *BlobReader) fill() error {
	const chunk = 1 << 21
	if r.at >= r.size {
		return io.EOF
	}
	if r.buffer == nil {
		r.buffer = make([]byte, int(min(chunk, r.size)))
	}
	contents, err := Await(r.blob.Call("slice", r.at, r.at+chunk).Call("arrayBuffer"))
	if err != nil {
		return fmt.Errorf("the file could not be read; it may have changed since it was chosen (%w)", err)
	}
	r.unread = r.buffer[:js.CopyBytesToGo(r.buffer, uint8Array.New(contents))]
	r.at += chunk
	release(contents)
	return nil
}

// A BlobWriter collects what is written in a Blob, outside the wasm's memory. Like Await, it blocks.
type BlobWriter struct{ parts []any }

func (w *BlobWriter) Write(data []byte) (int, error) {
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

// Blob returns all that was written.
func (w *BlobWriter) Blob(mediaType string) js.Value {
	return js.Global().Get("Blob").New(w.parts, map[string]any{"type": mediaType})
}

// release gives up an ArrayBuffer now, as Go's collector might hold on to it for a long time.
func release(buffer js.Value) {
	js.Global().Call("structuredClone", js.Null(), map[string]any{"transfer": []any{buffer}})
}
