//go:build js && wasm

// Package port sends Go values between the page, its workers and the canvas, and waits for promises.
package port

import (
	"errors"
	"syscall/js"

	"simbias/internal/wire"
)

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
	message, bytes := js.ValueOf(fields), Join(pieces...)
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
	size := 0
	for _, piece := range pieces {
		size += len(piece)
	}
	array, at := uint8Array.New(size), 0
	for _, piece := range pieces {
		switch {
		case len(piece) == 0:
		case at == 0:
			js.CopyBytesToJS(array, piece)
		default:
			js.CopyBytesToJS(array.Call("subarray", at), piece)
		}
		at += len(piece)
	}
	return array
}

// Source reads a message's bytes for package wire. Large reads go straight to where they belong.
func Source(data js.Value) func([]byte) {
	const bufferSize = 1 << 15
	array := data.Get("bytes")
	size, at := array.Length(), 0
	var buffered []byte
	fetch := func(into []byte) {
		at += js.CopyBytesToGo(into, array.Call("subarray", at))
		if at == size && size > 1<<20 {
			release(array.Get("buffer"))
		}
	}
	return func(next []byte) {
		n := copy(next, buffered)
		buffered, next = buffered[n:], next[n:]
		switch {
		case len(next) >= bufferSize:
			fetch(next)
		case len(next) > 0:
			buffered = make([]byte, min(bufferSize, size-at))
			fetch(buffered)
			buffered = buffered[copy(next, buffered):]
		}
	}
}

// Await blocks until the promise settles. It must not be called from an event handler's own goroutine.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	fulfil := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = Error(args[0])
		close(settled)
		return nil
	})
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
