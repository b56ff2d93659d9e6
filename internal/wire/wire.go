// Package wire copies values between programs of one build, such as the page and its workers.
//
// Memory without pointers is copied as it lies, so a kernel of 100 MB costs one
// memmove, where gob or JSON would visit every number. The price is that the
// bytes mean nothing to another build: they are never stored, and never come from a user.
//
// Numbers, strings, and the arrays, slices, pointers and structs of such can be
// sent, unexported fields too. Maps, interfaces, functions and channels cannot.
package wire

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"
)

// Check reports why values of type T cannot be sent, or nil if they can.
func Check[T any]() error { return check(reflect.TypeFor[T](), map[reflect.Type]bool{}) }

func check(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] || flat(t) {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.String:
		return nil
	case reflect.Array, reflect.Slice, reflect.Pointer:
		return check(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if err := check(f.Type, seen); err != nil {
				return fmt.Errorf("%s.%s: %w", t, f.Name, err)
			}
		}
		return nil
	}
	return fmt.Errorf("a %s cannot be sent to a worker", t.Kind())
}

// flat reports whether t holds no pointers.
func flat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return flat(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !flat(f.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// Encode returns the value as pieces whose concatenation Decode reads. Large
// pieces share the value's memory, so that the caller's copy is the only one.
func Encode[T any](value T) [][]byte {
	var e encoder
	codecFor(reflect.TypeFor[T]()).encode(&e, unsafe.Pointer(&value))
	return append(e.pieces, e.open)
}

// Decode reads a value that Encode wrote. The source fills each buffer that it
// is given with the next bytes.
func Decode[T any](source func(next []byte)) T {
	var value T
	codecFor(reflect.TypeFor[T]()).decode(source, unsafe.Pointer(&value))
	return value
}

// Bytes returns a source for Decode that reads from memory.
func Bytes(data []byte) func([]byte) {
	return func(next []byte) { data = data[copy(next, data):] }
}

type encoder struct {
	pieces [][]byte
	open   []byte
}

func (e *encoder) write(data []byte) {
	const large = 1 << 14
	if len(data) < large {
		e.open = append(e.open, data...)
		return
	}
	e.pieces = append(e.pieces, e.open, data)
	e.open = nil
}

func (e *encoder) length(n int) { e.open = binary.LittleEndian.AppendUint32(e.open, uint32(n)) }

func readLength(source func([]byte)) int {
	var n uint32
	source(memory(unsafe.Pointer(&n), 4))
	return int(n)
}

func memory(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
