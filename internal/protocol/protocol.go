// Package protocol is what the page and the coordinator say to each other.
//
// The page owns the DOM and the link. The coordinator, a worker, owns the runs:
// it hands out their jobs and merges what comes back, so the page's thread never does.
package protocol

import (
	"io"
	"time"

	"simbias/core/experiment"
)

// Env is what a browser tab offers to a run, apart from its files.
func Env() experiment.Env {
	return experiment.Env{Memory: 1500 << 20, Slowdown: 4, Threads: 1}
}

// Op is what the page asks for.
type Op int

// The requests. All but the last get a Reply.
const (
	Open       Op = iota // show the run of Link and Files: a kept one as it was left, or a new one
	Reset                // the same, but with a new run in place of any kept one
	Steer                // move the run on screen to Link, which only a pointer has changed
	Prepare              // compute the run of Link for a later Open, and reply once that has ended or been interrupted
	Skip                 // end the introduction
	Load                 // read the saved run in the message's blob for the next Open, and reply with its link in Text
	Start                // run, or go on
	Pause                // hold the run
	Leave                // hold the run until it is opened again
	Pin                  // stop the run, and reply with its pins and itself in Text
	Stop                 // hold it and end its jobs, which only an Adjuster outlives
	Step                 // reply with the next draw in Text
	Inspect              // reply with the Inspection of Function
	Result               // reply with the JSON in Text
	Save                 // reply with a blob
	Counts               // reply with a blob of all counts, in the form that Name asks for
	Offer                // take the message's blob as the user's next file, with that Name
	WorkerDied           // the Worker with that number has died
)

// OnlyReads reports whether the request leaves the run as it is.
func (op Op) OnlyReads() bool {
	return op == Inspect || op == Prepare || op == Result || op == Save || op == Counts
}

// A Blob is a file's contents, which travel beside a request or a reply.
type Blob interface {
	Open() io.Reader
	Size() int64
}

// A Request goes from the page to the coordinator.
type Request struct {
	ID int
	Op Op
	// Epoch counts the page's changes of run, so that it can tell a stale update.
	Epoch int
	Link  string
	// Files numbers the user's files that the link names, in the order of their offers.
	Files   []int
	Workers int
	Paused  bool
	Paced   bool
	// Introduce asks a new run to begin slowly, until Skip.
	Introduce bool
	// Apart forbids moving another run to these settings, as that one will be wanted again.
	Apart bool

	Function string
	Name     string
	Worker   int
}

// A Message goes from the coordinator to the page. One of its fields is set.
type Message struct {
	Reply  *Reply
	Update *Update
	// Spawn asks for a worker on the message's port, and Kill for its end. Both hold its number.
	Spawn, Kill int
	// File says that the message asks for work on a file, which serveFile in site/js/files.js answers.
	File bool
}

// A Reply answers the Request with the same ID.
type Reply struct {
	ID         int
	Error      string
	Text       string
	Count      uint64
	Inspection experiment.Inspection
}

// An Update is the run as it stands.
type Update struct {
	Epoch int
	State experiment.State
	// Error is why the run failed, and ErrorKey the setting to blame, if any.
	Error, ErrorKey string
	// Held says that the run waits for the user to look at what was read.
	Held    bool
	Notices []string
	// Forecast is what the run expected of its time before it began. Left, once known, takes its place.
	Forecast string
	View     experiment.View

	// Earlier is the part of Elapsed that went into results which the user has since changed.
	Elapsed, Earlier, Left time.Duration
	Rate                   float64
}
