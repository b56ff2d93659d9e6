//go:build js && wasm

package page

import (
	"errors"
	"syscall/js"

	"simbias/internal/protocol"
	"simbias/wasm/internal/dom"
	"simbias/wasm/internal/port"
)

// A backend is the page's end of the coordinator, for which it also starts workers and fetches files.
type backend struct {
	host, port js.Value
	workers    map[int]js.Value // the coordinator is number 0
	waiting    map[int]chan answer
	lastID     int
}

type answer struct {
	reply protocol.Reply
	blob  js.Value
}

func startBackend(host js.Value, onUpdate func(protocol.Update), onDeath func()) *backend {
	near, far := port.Pair()
	b := &backend{host: host, port: near, waiting: map[int]chan answer{}}
	var closePort func()
	died := dom.Callback(func(number js.Value) {
		switch _, alive := b.workers[number.Int()]; {
		case !alive:
		case number.Int() > 0:
			b.send(protocol.Request{Op: protocol.Mourn, Worker: number.Int()}, js.Undefined())
		default:
			closePort()
			b.shutDown()
			onDeath()
		}
	})
	b.workers = map[int]js.Value{0: host.Call("spawn", "coordinator", far, died, 0)}
	closePort = port.Listen(near, func(data js.Value) {
		switch m := port.Receive[protocol.Message](data); {
		case m.Update != nil:
			onUpdate(*m.Update)
		case m.Reply != nil:
			b.answer(answer{*m.Reply, data.Get("blob")})
		case m.Spawn > 0:
			b.workers[m.Spawn] = host.Call("spawn", "worker", data.Get("port"), died, m.Spawn)
		case m.Kill > 0:
			b.workers[m.Kill].Call("terminate")
			delete(b.workers, m.Kill)
		default:
			go b.fetch(m.Fetch, data.Get("port"))
		}
	})
	return b
}

func (b *backend) answer(a answer) {
	b.waiting[a.reply.ID] <- a
	delete(b.waiting, a.reply.ID)
}

func (b *backend) shutDown() {
	for _, worker := range b.workers {
		worker.Call("terminate")
	}
	clear(b.workers)
	for id := range b.waiting {
		b.answer(answer{reply: protocol.Reply{ID: id, Error: "the run stopped before it could answer"}})
	}
}

func (b *backend) fetch(name string, replyTo js.Value) {
	blob, err := port.Await(b.host.Call("load", name))
	if err != nil {
		port.Post(replyTo, map[string]any{"error": err.Error()}, nil)
	} else {
		port.Post(replyTo, map[string]any{"blob": blob}, nil)
	}
}

// send makes a request at once, so that requests keep their order, and returns a function that waits for the reply.
func (b *backend) send(r protocol.Request, blob js.Value) (wait func() (protocol.Reply, js.Value, error)) {
	b.lastID++
	r.ID = b.lastID
	answers := make(chan answer, 1)
	b.waiting[r.ID] = answers
	port.Send(b.port, r, map[string]any{"blob": blob})
	return func() (protocol.Reply, js.Value, error) {
		a := <-answers
		if a.reply.Error != "" {
			return a.reply, a.blob, errors.New(a.reply.Error)
		}
		return a.reply, a.blob, nil
	}
}

func (b *backend) call(r protocol.Request, blob js.Value) (protocol.Reply, js.Value, error) {
	return b.send(r, blob)()
}

// tell makes a request whose only interesting reply is an error, which it shows.
func (p *page) tell(r protocol.Request) {
	wait := p.backend.send(r, js.Undefined())
	go func() {
		if _, _, err := wait(); err != nil {
			p.complain(err)
		}
	}()
}
