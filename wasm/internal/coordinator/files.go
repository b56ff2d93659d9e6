package coordinator

import (
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"simbias/core/invalid"
	"simbias/internal/protocol"
)

// A userFile is one that the user has chosen. Its digest is the same for the same contents.
type userFile struct {
	protocol.Blob
	name, digest string
}

// mostDigested is the size above which a file is not read just to be recognised.
const mostDigested = 256 << 20

var digestSeed = maphash.MakeSeed()

// offer adds a user's file.
func (c *coordinator) offer(name string, blob protocol.Blob) {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	digest := fmt.Sprint("file ", len(c.files))
	if blob.Size() <= mostDigested {
		// The run that reads the file reports any error.
		if _, err := io.Copy(&hash, blob.Open()); err == nil {
			digest = fmt.Sprint(hash.Sum64(), strings.ToLower(path.Ext(name))) // the ending may say how to read it
		}
	}
	c.files = append(c.files, userFile{blob, name, digest})
}

// userFiles are the files of one run, by name.
type userFiles map[string]userFile

func (c *coordinator) chosen(numbers []int) userFiles {
	files := userFiles{}
	for _, n := range numbers {
		files[c.files[n].name] = c.files[n]
	}
	return files
}

func (u userFiles) find(name string) (protocol.Blob, error) {
	if u[name].Blob == nil {
		return nil, fmt.Errorf("a link cannot carry a file, so choose %s or drop it on the page: %w", invalid.Quote(name), fs.ErrNotExist)
	}
	return u[name].Blob, nil
}

// contents stands for what the files hold. Several keep their names, which may say which is for testing.
func (u userFiles) contents(names []string) (text string) {
	for _, name := range names {
		if text += u[name].digest; len(names) > 1 || u[name].Blob == nil {
			text += " " + name + ","
		}
	}
	return text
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
