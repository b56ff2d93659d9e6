package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how long a repeated signal counts as the same one: timeout(1) sends each of its own twice.
const echoTime = 300 * time.Millisecond

// untilInterrupted returns a context that ends on Ctrl-C, on SIGTERM, or when the terminal closes.
func untilInterrupted() context.Context {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		// The terminal or the other end of a pipe may be gone, and the files must still be written.
		signal.Ignore(syscall.SIGHUP, syscall.SIGPIPE)
		cancel()
		time.Sleep(echoTime)
		signal.Reset(os.Interrupt, syscall.SIGTERM) // a second Ctrl-C ends it at once
	}()
	return ctx
}
