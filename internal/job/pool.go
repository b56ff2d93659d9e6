package job

import "context"

// briefQueue is how many brief jobs may be at a worker at a time.
const briefQueue = 3

// A Pool is a set of workers.
type Pool interface {
	Size() int
	// Run has a worker carry out the call, and waits for it.
	Run(ctx context.Context, call Call) error
}

// A Call is one job, in the two forms that a pool may want.
type Call struct {
	// Here runs the job in this process.
	Here func(Reporter) error

	// A remote worker passes Task and Input to Serve, whose answer goes to Output.
	Task   string
	Input  func() [][]byte
	Output func(source func([]byte))

	Report Reporter
	// Brief says that the job may wait at a busy worker.
	Brief bool
}

// Goroutines returns a pool that runs up to n jobs at a time in this process.
func Goroutines(n int) Pool { return make(goroutines, n) }

type goroutines chan struct{}

func (g goroutines) Size() int { return cap(g) }

func (g goroutines) Run(ctx context.Context, call Call) error {
	select {
	case g <- struct{}{}:
		defer func() { <-g }()
		return call.Here(call.Report)
	case <-ctx.Done():
		return ctx.Err()
	}
}
