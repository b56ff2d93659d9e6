// Package record writes and reads a stream of small, checked pieces.
//
// A record is its length, its bytes and a checksum, the numbers as 32 bits with
// the lowest byte first. The checksum is the CRC-32 of the bytes of all records
// so far, so one that is damaged, missing or out of place is found before it is used.
package record

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// MaxBytes is the limit on one record.
const MaxBytes = 1 << 22

// What can be wrong with a stream.
var (
	ErrCutShort = errors.New("the saved run is cut short")
	ErrDamaged  = errors.New("the saved run is damaged")
)

// A Writer writes records.
type Writer struct {
	to  io.Writer
	sum uint32
}

// NewWriter returns a Writer at the start of a stream.
func NewWriter(to io.Writer) *Writer { return &Writer{to: to} }

// Write writes one record.
func (w *Writer) Write(data []byte) error {
	if len(data) > MaxBytes {
		return errors.New("a piece of the run is too large to save")
	}
	w.sum = crc32.Update(w.sum, crc32.IEEETable, data)
	for _, part := range [][]byte{binary.LittleEndian.AppendUint32(nil, uint32(len(data))), data, binary.LittleEndian.AppendUint32(nil, w.sum)} {
		if _, err := w.to.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// A Reader reads records.
type Reader struct {
	from   io.Reader
	sum    uint32
	buffer []byte
}

// NewReader returns a Reader at the start of a stream.
func NewReader(from io.Reader) *Reader { return &Reader{from: from} }

// Read returns the next record, which is valid until the next call.
func (r *Reader) Read() ([]byte, error) {
	if err := r.fill(4); err != nil {
		return nil, err
	}
	length := binary.LittleEndian.Uint32(r.buffer)
	if length > MaxBytes {
		return nil, ErrDamaged
	}
	if err := r.fill(int(length) + 4); err != nil {
		return nil, err
	}
	data := r.buffer[:length]
	if r.sum = crc32.Update(r.sum, crc32.IEEETable, data); r.sum != binary.LittleEndian.Uint32(r.buffer[length:]) {
		return nil, ErrDamaged
	}
	return data, nil
}

func (r *Reader) fill(n int) error {
	r.buffer = slices.Grow(r.buffer[:0], n)[:n]
	_, err := io.ReadFull(r.from, r.buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}
