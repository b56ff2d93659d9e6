//go:build js && wasm

package port

import (
	"bufio"
	"fmt"
	"io"
	"syscall/js"
)

// A Blob is a Blob or File of the browser's.
type Blob struct {
	js.Value
	// Read, if not nil, gets a part as an ArrayBuffer, for a thread that cannot.
	Read func(blob js.Value, start, end int64) (js.Value, error)
}

// BlobIn returns the field "blob" of a message or record.
func BlobIn(object js.Value) Blob { return Blob{Value: object.Get("blob")} }

// NewBlob copies the data.
func NewBlob(data []byte, mediaType string) Blob {
	return Blob{Value: js.Global().Get("Blob").New([]any{Join(data)}, map[string]any{"type": mediaType})}
}

// Size is the length of the blob.
func (b Blob) Size() int64 { return int64(b.Get("size").Float()) }

// Open streams the blob from its start. Like Await, reading blocks.
func (b Blob) Open() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(b, 0, b.Size()), int(min(b.Size(), 1<<21)))
}

// ReadAt reads a part that lies within the blob.
func (b Blob) ReadAt(into []byte, at int64) (int, error) {
	if b.Read == nil {
		b.Read = func(blob js.Value, start, end int64) (js.Value, error) {
			return Await(blob.Call("slice", start, end).Call("arrayBuffer"))
		}
	}
	contents, err := b.Read(b.Value, at, at+int64(len(into)))
	if err != nil {
		return 0, fmt.Errorf("the file could not be read; it may have changed since it was chosen (%w)", err)
	}
	defer release(contents)
	return js.CopyBytesToGo(into, uint8Array.New(contents)), nil
}

// release gives up an ArrayBuffer now, as Go's collector might hold on to it for a long time.
func release(buffer js.Value) {
	if buffer.Get("resizable").Truthy() {
		buffer.Call("resize", 0)
	}
	js.Global().Call("structuredClone", js.Null(), map[string]any{"transfer": []any{buffer}})
}
