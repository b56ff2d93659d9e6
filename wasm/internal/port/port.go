//go:build js && wasm

// Package port sends Go values between the page, its workers and the canvas, and waits for promises.
package port

import (
	"bufio"
	"errors"
	"io"
	"syscall/js"

	"simbias/internal/wire"
)

// A Value is anything of JavaScript's.
type Value = js.Value

// Host is the program's link to the outside, which site/js/start.js leaves for it.
var Host = js.Global().Get("simbiasHost")

var uint8Array = js.Global().Get("Uint8Array")

// Listen calls handle with the data of each message. The handler must not block.
// The returned function closes the port.
func Listen(port js.Value, handle func(data js.Value)) (closePort func()) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0].Get("data"))
		return nil
	})
	port.Set("onmessage", listener)
	return func() {
		port.Set("onmessage", js.Null())
		port.Call("close")
		listener.Release()
	}
}

// Pair returns the two ends of a new channel.
func Pair() (near, far js.Value) {
	channel := js.Global().Get("MessageChannel").New()
	return channel.Get("port1"), channel.Get("port2")
}

// Post sends an object with these fields and, in its field "bytes", the pieces joined. The ports among the fields move with it.
func Post(port js.Value, fields map[string]any, pieces [][]byte, ports ...any) {
	if blob, ok := fields["blob"].(Blob); ok {
		fields["blob"] = blob.Value
	}
	message, bytes := js.ValueOf(fields), join(messageArray, pieces)
	message.Set("bytes", bytes)
	port.Call("postMessage", message, append(ports, bytes.Get("buffer")))
}

// Send posts a value, with fields that only JavaScript can hold.
func Send[T any](port js.Value, value T, fields map[string]any, ports ...any) {
	Post(port, fields, wire.Encode(value), ports...)
}

// Receive returns the value in a message of Send.
func Receive[T any](data js.Value) T { return wire.Decode[T](Source(data)) }

// Join copies the pieces into one Uint8Array.
func Join(pieces ...[]byte) js.Value {
	return join(func(size int) js.Value { return uint8Array.New(size) }, pieces)
}

func join(newArray func(size int) js.Value, pieces [][]byte) js.Value {
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	array, at := newArray(size), 0
	for _, piece := range pieces {
		if len(piece) > 0 {
			at += js.CopyBytesToJS(array.Call("subarray", at), piece)
		}
	}
	return array
}

// messageArray makes a huge array resizable. Only shrinking frees it at once: a busy worker's collector may not run for minutes.
func messageArray(size int) js.Value {
	if size < 64<<20 {
		return uint8Array.New(size)
	}
	return uint8Array.New(js.Global().Get("ArrayBuffer").New(size, map[string]any{"maxByteLength": size}), 0, size)
}

// Bytes copies an array of bytes.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Source reads a message's bytes for package wire. Large reads go straight to where they belong.
func Source(data js.Value) func([]byte) {
	array := data.Get("bytes")
	size := array.Length()
	r := bufio.NewReaderSize(io.NewSectionReader(message{array, size}, 0, int64(size)), min(size, 1<<15))
	return func(next []byte) { _, _ = io.ReadFull(r, next) } // the sender is of the same build
}

type message struct {
	array js.Value
	size  int
}

func (m message) ReadAt(into []byte, at int64) (int, error) {
	n := js.CopyBytesToGo(into, m.array.Call("subarray", at))
	if int(at)+n == m.size && m.size > 1<<20 {
		release(m.array.Get("buffer"))
	}
	return n, nil
}

// Await blocks until the promise settles. It must not be called from an event handler's own goroutine.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	settle := func(keep func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			keep(args[0])
			close(settled)
			return nil
		})
	}
	fulfil, reject := settle(func(v js.Value) { value = v }), settle(func(v js.Value) { err = Error(v) })
	defer fulfil.Release()
	defer reject.Release()
	promise.Call("then", fulfil, reject)
	<-settled
	return value, err
}

// Error turns what JavaScript threw into an error.
func Error(thrown js.Value) error {
	if thrown.Type() == js.TypeObject && thrown.Get("message").Truthy() {
		return errors.New(thrown.Get("message").String())
	}
	return errors.New(js.Global().Call("String", thrown).String())
}

// Try calls f and returns any JavaScript exception as an error.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = Error(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

// DeviceGB returns the device's memory, rounded down to a power of two, or 0 where the browser does not tell.
func DeviceGB() float64 {
	if size := js.Global().Get("navigator").Get("deviceMemory"); size.Type() == js.TypeNumber {
		return size.Float()
	}
	return 0
}
