// Command simbias runs the experiments of the simbias page in a terminal.
//
//	simbias EXPERIMENT [--key value ...] [--json] [--csv FILE] [--svg FILE]
//
// Run `simbias help` for the rest.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusBadSetting  = 2
	statusInterrupted = 130
)

var errInterrupted = errors.New("interrupted")

// A terminal is where the command writes: results to out, and all else to log.
type terminal struct{ out, log io.Writer }

func (t terminal) say(format string, args ...any) { fmt.Fprintf(t.log, format+"\n", args...) }

func main() {
	// The heap is mostly tables without pointers, which are cheap to collect and dear to keep twice.
	debug.SetGCPercent(25)
	os.Exit(execute(untilInterrupted(), os.Args[1:], terminal{os.Stdout, os.Stderr}))
}

func execute(ctx context.Context, args []string, t terminal) (status int) {
	err := dispatch(ctx, args, t)
	if err == nil {
		return 0
	}
	t.say("simbias: %s", strings.ReplaceAll(err.Error(), "\n", " "))
	if errors.Is(err, errInterrupted) {
		return statusInterrupted
	}
	if bad := new(invalid.Error); errors.As(err, &bad) {
		return statusBadSetting
	}
	return statusFailed
}

func dispatch(ctx context.Context, args []string, t terminal) error {
	if len(args) == 0 {
		return help(nil, t)
	}
	switch args[0] {
	case "help", "--help", "-h":
		return help(args[1:], t)
	case "version", "--version":
		return printVersion(t)
	case "merge":
		return merge(ctx, args[1:], t)
	case "resume":
		return resume(ctx, args[1:], t)
	}
	spec, err := catalog.Find(args[0])
	if err != nil {
		return err
	}
	return start(ctx, spec, args[1:], t)
}
