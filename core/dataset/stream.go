package dataset

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// maxBytes limits a file as it unpacks. The official CIFAR-10 archive unpacks to 184 MB.
const maxBytes = 256 << 20

var (
	errCutShort = errors.New("the file is cut short; download or copy it again")
	errDamaged  = errors.New("the compressed data is damaged; download or copy the file again")
	errTooLarge = fmt.Errorf("the file holds more than the limit of %d MB", maxBytes>>20)
)

// withStream calls use with the contents of a file, unpacked if they are gzip.
// The name says nothing about that: some hosts and browsers unpack on the way.
func withStream(files fs.FS, name string, use func(*bufio.Reader) error) error {
	file, err := files.Open(name)
	if err != nil {
		return explain(err)
	}
	defer func() { _ = file.Close() }()

	const buffer = 1 << 16
	packed := bufio.NewReaderSize(strict{file}, buffer)
	var contents io.Reader = packed
	start, err := packed.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if bytes.Equal(start, []byte{0x1f, 0x8b}) {
		if contents, err = gzip.NewReader(packed); err != nil {
			return explain(err)
		}
	}
	return explain(use(bufio.NewReaderSize(&limited{r: strict{contents}, left: maxBytes}, buffer)))
}

// strict turns an unexpected end into an error that no caller can take for a short file.
type strict struct{ io.Reader }

func (s strict) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	return n, explain(err)
}

// limited fails past its limit, and goes on failing after any error, which a Peek would otherwise swallow.
type limited struct {
	r    io.Reader
	left int
	err  error
}

func (l *limited) Read(p []byte) (n int, _ error) {
	if l.err == nil {
		n, l.err = l.r.Read(p)
	}
	if l.left -= n; l.left < 0 {
		n, l.err = 0, errTooLarge
	}
	return n, l.err
}

// explain puts the errors of the standard library into a user's words.
func explain(err error) error {
	if err == nil {
		return nil
	}
	var corrupt flate.CorruptInputError
	var path *fs.PathError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errCutShort
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		return errDamaged
	case errors.As(err, &path):
		return path.Err
	}
	return err
}

// readExactly reads n bytes, taking memory only as they arrive, since a header may lie.
func readExactly(r io.Reader, n int) ([]byte, error) {
	data := make([]byte, 0, min(n, 1<<20))
	for {
		_, err := io.ReadFull(r, data[len(data):cap(data)])
		if errors.Is(err, io.EOF) {
			err = errCutShort
		}
		if data = data[:cap(data)]; err != nil || len(data) == n {
			return data, explain(err)
		}
		data = append(make([]byte, 0, min(n, 8*len(data))), data...)
	}
}
