// Package job lets an experiment hand work to workers without knowing whether
// they are goroutines or Web Workers.
//
// An experiment defines its kinds of work once, as package variables:
//
//	var drawTask = job.Define("sample.draw", func(in drawInput, report job.Reporter) (drawOutput, error) { ... })
//
// and its Execute method is straight-line code that calls Do or Each on them.
//
// Execute holds its run's lock all the time, except while it waits in a call of
// this package. Views are taken under that lock, so an experiment needs no locks
// of its own; and whatever is slow belongs in a job or in Context.Unlocked.
package job

import (
	"errors"
	"fmt"

	"simbias/core/invalid"
	"simbias/internal/wire"
)

// Progress is news from a job that is still running.
type Progress struct {
	Fraction float64
	Values   []float64
	Text     string
}

// A Reporter sends progress to the run. Reports that come faster than a screen
// needs are dropped, so each must stand alone, and none may decide a result.
// It is cheap to call, and copies Values.
type Reporter func(Progress)

// A Task is a kind of job.
type Task[In, Out any] struct {
	name string
	work func(In, Reporter) (Out, error)
}

// Define registers a task. The work must depend on its input alone, since a job
// may be run again if its worker dies, and must not change that input, which
// goroutines share. Only the text and the key of its error survive. In and Out are plain
// data as package wire defines it: unexported fields are fine, maps, interfaces
// and functions are not.
func Define[In, Out any](name string, work func(In, Reporter) (Out, error)) Task[In, Out] {
	if err := errors.Join(wire.Check[In](), wire.Check[Out]()); err != nil {
		panic(fmt.Sprintf("job %s: %v", name, err))
	}
	if served[name] != nil {
		panic("job " + name + " is defined twice")
	}
	t := Task[In, Out]{name, work}
	served[name] = func(input func([]byte), report Reporter) ([][]byte, error) {
		out, err := t.run(wire.Decode[In](input), report)
		return wire.Encode(out), err
	}
	return t
}

var served = map[string]func(input func([]byte), report Reporter) ([][]byte, error){}

// Serve runs the named task on an encoded input. It is all that a remote worker does.
func Serve(name string, input func([]byte), report Reporter) ([][]byte, error) {
	serve := served[name]
	if serve == nil {
		return nil, fmt.Errorf("no task is called %q", name)
	}
	return serve(input, report)
}

func (t Task[In, Out]) run(in In, report Reporter) (out Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v", t.name, cause)
		}
	}()
	if out, err = t.work(in, throttled(report)); err != nil {
		err = invalid.Join(invalid.Split(err))
	}
	return out, err
}

// Do runs one job and waits for it.
func (t Task[In, Out]) Do(c *Context, in In) (out Out, err error) {
	err = t.Each(c, Batch[In, Out]{
		Input: func(i int) (In, bool) { return in, i == 0 },
		Merge: func(_ int, result Out) error { out = result; return nil },
	})
	return out, err
}
