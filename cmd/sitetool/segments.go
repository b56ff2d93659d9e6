package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// Parts of WebAssembly's binary format.
const (
	wasmHeaderSize = 8
	dataSection    = 11
	i32Const       = 0x41
	endOfCode      = 0x0b
)

var errNotGoWasm = errors.New("this is not WebAssembly as Go's linker writes it")

// joinSegments rewrites a program's data in fewer segments, which fill its memory alike. Go's linker starts a
// segment after every eight zeros, and their 100,000 addresses take 180 kB more to download than the zeros do.
func joinSegments(wasm []byte) ([]byte, error) {
	for at := wasmHeaderSize; at < len(wasm); {
		size, n := binary.Uvarint(wasm[at+1:])
		start := at + 1 + n
		if n <= 0 || size > uint64(len(wasm)-start) {
			break
		}
		end := start + int(size)
		if wasm[at] == dataSection {
			segments, err := readSegments(bytes.NewReader(wasm[start:end]))
			section := writeSegments(joined(segments))
			return slices.Concat(wasm[:at+1], binary.AppendUvarint(nil, uint64(len(section))), section, wasm[end:]), err
		}
		at = end
	}
	return nil, errNotGoWasm
}

type segment struct {
	address uint64
	data    []byte
}

func readSegments(r *bytes.Reader) (segments []segment, err error) {
	// Addresses are signed, but never negative, and such numbers read the same as unsigned ones.
	number := func() uint64 {
		x, failure := binary.ReadUvarint(r)
		err = errors.Join(err, failure)
		return x
	}
	for range number() {
		memory, operation, address, end, size := number(), number(), number(), number(), number()
		if err != nil || memory != 0 || operation != i32Const || end != endOfCode || size > uint64(r.Len()) {
			return nil, errNotGoWasm
		}
		segments = append(segments, segment{address, make([]byte, size)})
		_, err = io.ReadFull(r, segments[len(segments)-1].data)
	}
	return segments, err
}

// joined fills the gaps that are shorter than a page. Longer ones are memory that a worker may never touch.
func joined(segments []segment) (fewer []segment) {
	const page = 4096
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	for _, s := range segments {
		if last := len(fewer) - 1; last >= 0 {
			if gap := s.address - fewer[last].address - uint64(len(fewer[last].data)); gap < page {
				fewer[last].data = append(append(fewer[last].data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		fewer = append(fewer, s)
	}
	return fewer
}

func writeSegments(segments []segment) []byte {
	out := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		out = binary.AppendUvarint(append(out, 0, i32Const), s.address)
		if last := &out[len(out)-1]; *last&0x40 != 0 { // it would read as negative
			*last |= 0x80
			out = append(out, 0)
		}
		out = append(binary.AppendUvarint(append(out, endOfCode), uint64(len(s.data))), s.data...)
	}
	return out
}
