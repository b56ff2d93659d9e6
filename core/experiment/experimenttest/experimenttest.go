// Package experimenttest runs experiments in tests.
package experimenttest

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"sync"
	"testing"

	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/wire"
)

// Env returns an environment with the given assets, which may be nil, and the files of this machine.
func Env(assets fs.FS) experiment.Env {
	return experiment.Env{Assets: assets, Files: osFiles{}, Memory: 4 << 30, Slowdown: 1, Threads: 1}
}

type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error) { return os.Open(name) }

// New returns a run, not yet executed, with the settings of a link's query.
func New(spec *experiment.Spec, query string, env experiment.Env) (experiment.Run, error) {
	q, err := settings.ParseQuery(query)
	if err != nil {
		return nil, err
	}
	values, err := spec.Resolve(q)
	if err != nil {
		return nil, err
	}
	return spec.Start(values, env)
}

// Enter calls f with a pool that, like the page's, sends every input and output through package wire.
func Enter(ctx context.Context, workers int, f func(*job.Context) error) error {
	return job.Enter(ctx, job.Host{Lock: new(sync.Mutex), Pool: remote{job.Goroutines(workers)}}, f)
}

type remote struct{ job.Pool }

func (r remote) Run(ctx context.Context, call job.Call) error {
	call.Here = func(report job.Reporter) error {
		out, err := job.Serve(call.Task, wire.Bytes(bytes.Join(call.Input(), nil)), report)
		if err == nil {
			call.Output(wire.Bytes(bytes.Join(out, nil)))
		}
		return err
	}
	return r.Pool.Run(ctx, call)
}

// Run executes an experiment to its end, and reads its JSON fields into result unless that is nil.
func Run(t testing.TB, spec *experiment.Spec, query string, env experiment.Env, workers int, result any) experiment.Run {
	t.Helper()
	run, err := New(spec, query, env)
	if err == nil {
		run.View() // the page asks for one before any work is done
		err = Enter(t.Context(), workers, run.Execute)
	}
	if err != nil {
		t.Fatalf("%s?%s: %v", spec.Name, query, err)
	}
	text, err := json.Marshal(run.Result())
	if err == nil && result != nil {
		err = json.Unmarshal(text, result)
	}
	if err != nil {
		t.Fatalf("%s?%s: %v", spec.Name, query, err)
	}
	return run
}
