package coordinator

import (
	"fmt"
	"io"
	"io/fs"
	"time"

	"simbias/core/invalid"
	"simbias/internal/protocol"
)

// userFiles are the files that the user has chosen, by name.
type userFiles map[string]protocol.Blob

func (u userFiles) find(name string) (protocol.Blob, error) {
	if u[name] == nil {
		return nil, fmt.Errorf("a link cannot carry a file, so choose %s or drop it on the page: %w", invalid.Quote(name), fs.ErrNotExist)
	}
	return u[name], nil
}

// A blobFS is an fs.FS of the blobs that it returns.
type blobFS func(name string) (protocol.Blob, error)

func (find blobFS) Open(name string) (fs.File, error) {
	blob, err := find(name)
	if err != nil {
		return nil, err
	}
	return blobFile{blob.Open(), blob, name}, nil
}

// A blobFile is an fs.File and its own fs.FileInfo.
type blobFile struct {
	io.Reader
	protocol.Blob
	name string
}

func (f blobFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f blobFile) Name() string               { return f.name }
func (blobFile) Close() error                 { return nil }
func (blobFile) Mode() fs.FileMode            { return 0o444 }
func (blobFile) ModTime() time.Time           { return time.Time{} }
func (blobFile) IsDir() bool                  { return false }
func (blobFile) Sys() any                     { return nil }
