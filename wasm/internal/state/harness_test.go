package state_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"simbias/core/experiment"
	"simbias/internal/job"
	"simbias/internal/protocol"
	"simbias/wasm/internal/coordinator"
	"simbias/wasm/internal/state"
)

type blob []byte

func (b blob) Open() io.Reader { return bytes.NewReader(b) }
func (b blob) Size() int64     { return int64(len(b)) }

// A session is the page's state joined to a real coordinator, with a history and a storage in place of the browser's.
type session struct {
	testing.TB
	*state.State
	// events are what the browser would deliver. Only the test's goroutine runs them.
	events  chan func()
	history []state.Entry
	at      int
	stored  []state.Checkpoint
	// jobs counts those that have started.
	jobs atomic.Int64
}

type countingPool struct {
	job.Pool
	s *session
}

func (p countingPool) Run(ctx context.Context, call job.Call) error {
	p.s.jobs.Add(1)
	return p.Pool.Run(ctx, call)
}

func open(t *testing.T, address string) *session {
	s := &session{TB: t, events: make(chan func(), 1<<12), history: []state.Entry{{Address: address}}}
	inbox := make(chan coordinator.Letter, 1<<12)
	s.State = state.New(state.Host{
		Send: func(r protocol.Request, b protocol.Blob) { inbox <- coordinator.Letter{Request: r, Blob: b} },
		Record: func(e state.Entry, push bool) {
			if twin := e.Twin; push && (twin || !reflect.DeepEqual(e, s.history[s.at])) {
				e.Twin = false
				s.history = append(s.history[:s.at+1], e)
				s.at++
			}
			s.history[s.at] = e
		},
		Store: func(c state.Checkpoint, done func(error)) {
			drop, write := c.Admit(slices.Clone(s.stored))
			gone := slices.Concat(drop, write)
			s.stored = append(write, slices.DeleteFunc(s.stored, func(old state.Checkpoint) bool {
				return slices.ContainsFunc(gone, func(c state.Checkpoint) bool { return c.Key == old.Key })
			})...)
			s.events <- func() { done(nil) }
		},
		Changed: func(bool) {},
		Watched: func() bool { return false },
		Cores:   2,
	})
	var serving sync.WaitGroup
	serving.Go(func() {
		coordinator.Serve(coordinator.Host{
			Send: func(m protocol.Message, b protocol.Blob) { s.events <- func() { s.Run.Receive(m, b) } },
			Fetch: func(name string) (protocol.Blob, error) {
				contents, err := os.ReadFile("../../../assets/" + name)
				return blob(contents), err
			},
			Write: func(write func(io.Writer) error) (protocol.Blob, error) {
				var out bytes.Buffer
				err := write(&out)
				return blob(out.Bytes()), err
			},
			NewPool: func(func() int) job.Pool { return countingPool{job.Goroutines(2), s} },
		}, inbox)
	})
	t.Cleanup(func() {
		s.Run.Ask(protocol.Request{Op: protocol.Leave}, nil, nil)
		close(inbox)
		serving.Wait()
	})
	s.travel(0)
	return s
}

func (s *session) address() string { return s.history[s.at].Address }

// follow is a click on a link, or an edit of the address.
func (s *session) follow(address string) {
	s.Record(state.Entry{Address: address}, true)
	s.travel(0)
}

// travel is Back for -1 and Forward for 1.
func (s *session) travel(steps int) {
	s.at += steps
	s.Follow(s.history[s.at])
}

func (s *session) await(what string, condition func() bool) {
	s.Helper()
	for stuck := time.After(time.Minute); !condition(); {
		select {
		case event := <-s.events:
			event()
		case <-stuck:
			s.Fatalf("waited in vain for %s at %s: the run is %s, %s %+v", what, s.address(), s.Run.State, s.Run.Error, s.Problem)
		}
	}
}

// result returns the JSON fields of what is on show. Everything that was asked before it has been answered by then.
func (s *session) result() (fields map[string]any) {
	s.Helper()
	s.Run.Result(func(text string, err error) {
		if err == nil {
			err = json.Unmarshal([]byte(text), &fields)
		}
		if err != nil {
			s.Fatal(err)
		}
	})
	s.await("the result", func() bool { return fields != nil })
	return fields
}

func (s *session) reach(want experiment.State) {
	s.Helper()
	s.result()
	s.await(string(want), func() bool { return s.Run.State == want })
}

func (s *session) drop(name, contents string) {
	s.OpenFiles([]state.File{{Name: name, Blob: blob(contents)}})
}

func (s *session) wantAddress(want string) {
	s.Helper()
	if s.address() != want {
		s.Errorf("the address is %s, want %s", s.address(), want)
	}
}

func (s *session) wantProblem(part string) {
	s.Helper()
	if s.Problem == nil || !strings.Contains(s.Problem.Text, part) {
		s.Errorf("at %s the problem is %+v, want one with %q", s.address(), s.Problem, part)
	}
}

func (s *session) wantDraws(want float64) {
	s.Helper()
	if got := s.result()["draws"]; got != want {
		s.Errorf("at %s the run has %v draws, want %v", s.address(), got, want)
	}
}
