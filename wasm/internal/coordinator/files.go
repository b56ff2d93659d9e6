//go:build js && wasm

package coordinator

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall/js"
	"time"

	"simbias/core/invalid"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// userFiles are the files that the user has chosen, by name.
type userFiles map[string]js.Value

func (u userFiles) Open(name string) (fs.File, error) {
	blob, ok := u[name]
	if !ok {
		return nil, fmt.Errorf("a link cannot carry a file, so choose %s or drop it on the page: %w", invalid.Quote(name), fs.ErrNotExist)
	}
	return blobFile{port.NewBlobReader(blob), name}, nil
}

// shippedFiles asks the page for a file, since it knows whether that is a download or part of itself.
type shippedFiles struct{ page js.Value }

func (s shippedFiles) Open(name string) (fs.File, error) {
	near, far := port.Pair()
	answers := make(chan js.Value, 1)
	defer port.Listen(near, func(data js.Value) { answers <- data })()
	port.Send(s.page, protocol.Message{Fetch: name}, map[string]any{"port": far}, far)
	answer := <-answers
	if failure := answer.Get("error"); failure.Truthy() {
		return nil, errors.New(failure.String())
	}
	return blobFile{port.NewBlobReader(answer.Get("blob")), name}, nil
}

// A blobFile is an fs.File and its own fs.FileInfo.
type blobFile struct {
	*port.BlobReader
	name string
}

func (f blobFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f blobFile) Name() string               { return f.name }
func (blobFile) Close() error                 { return nil }
func (blobFile) Mode() fs.FileMode            { return 0o444 }
func (blobFile) ModTime() time.Time           { return time.Time{} }
func (blobFile) IsDir() bool                  { return false }
func (blobFile) Sys() any                     { return nil }
