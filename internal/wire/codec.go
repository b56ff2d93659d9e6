package wire

import (
	"reflect"
	"sync"
	"unsafe"
)

// A codec is what reflection says about a type, looked up once.
type codec struct {
	of      reflect.Type
	kind    reflect.Kind
	size    uintptr
	flat    bool
	element *codec
	fields  []field
}

type field struct {
	offset uintptr
	*codec
}

var (
	codecsLock sync.Mutex
	codecs     = map[reflect.Type]*codec{}
)

func codecFor(t reflect.Type) *codec {
	codecsLock.Lock()
	defer codecsLock.Unlock()
	return build(t)
}

func build(t reflect.Type) *codec {
	if c := codecs[t]; c != nil {
		return c
	}
	c := &codec{of: t, kind: t.Kind(), size: t.Size(), flat: flat(t)}
	codecs[t] = c
	switch c.kind {
	case reflect.Array, reflect.Slice, reflect.Pointer:
		c.element = build(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			c.fields = append(c.fields, field{f.Offset, build(f.Type)})
		}
	}
	return c
}

func (c *codec) encode(e *encoder, p unsafe.Pointer) {
	switch {
	case c.flat:
		e.write(memory(p, c.size))
	case c.kind == reflect.String:
		text := *(*string)(p)
		e.length(len(text))
		e.open = append(e.open, text...)
	case c.kind == reflect.Struct:
		for _, f := range c.fields {
			f.encode(e, unsafe.Add(p, f.offset))
		}
	case c.kind == reflect.Array:
		c.element.encodeMany(e, p, c.of.Len())
	case c.kind == reflect.Slice:
		header := *(*[]byte)(p) // every slice has the same header
		e.length(len(header))
		c.element.encodeMany(e, unsafe.Pointer(unsafe.SliceData(header)), len(header))
	case *(*unsafe.Pointer)(p) == nil:
		e.length(0)
	default:
		e.length(1)
		c.element.encode(e, *(*unsafe.Pointer)(p))
	}
}

func (c *codec) encodeMany(e *encoder, p unsafe.Pointer, n int) {
	if c.flat {
		e.write(memory(p, c.size*uintptr(n)))
		return
	}
	for i := range uintptr(n) {
		c.encode(e, unsafe.Add(p, i*c.size))
	}
}

func (c *codec) decode(source func([]byte), p unsafe.Pointer) {
	switch {
	case c.flat:
		source(memory(p, c.size))
	case c.kind == reflect.Struct:
		for _, f := range c.fields {
			f.decode(source, unsafe.Add(p, f.offset))
		}
	case c.kind == reflect.Array:
		c.element.decodeMany(source, p, c.of.Len())
	default:
		if n := readLength(source); n > 0 {
			c.decodeReferent(source, p, n)
		}
	}
}

// decodeReferent reads the n items that a string, slice or pointer refers to.
func (c *codec) decodeReferent(source func([]byte), p unsafe.Pointer, n int) {
	switch c.kind {
	case reflect.String:
		text := make([]byte, n)
		source(text)
		*(*string)(p) = unsafe.String(&text[0], n)
	case reflect.Slice:
		slice := reflect.MakeSlice(c.of, n, n)
		c.element.decodeMany(source, slice.UnsafePointer(), n)
		reflect.NewAt(c.of, p).Elem().Set(slice)
	default:
		referent := reflect.New(c.element.of).UnsafePointer()
		c.element.decode(source, referent)
		*(*unsafe.Pointer)(p) = referent
	}
}

func (c *codec) decodeMany(source func([]byte), p unsafe.Pointer, n int) {
	if c.flat {
		source(memory(p, c.size*uintptr(n)))
		return
	}
	for i := range uintptr(n) {
		c.decode(source, unsafe.Add(p, i*c.size))
	}
}
