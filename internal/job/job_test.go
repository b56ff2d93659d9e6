package job

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// napTask sleeps for its input, in the tests' fake time, and returns it.
var napTask = Define("test.nap", func(d time.Duration, report Reporter) (time.Duration, error) {
	if d < 0 {
		panic("negative time")
	}
	report(Progress{Fraction: 0.5})
	time.Sleep(d)
	return d, nil
})

func naps(host Host, ctx context.Context, anyOrder bool, lengths ...time.Duration) (merged []int, reports int, err error) {
	host.Lock, host.Pool = new(sync.Mutex), Goroutines(3)
	err = Enter(ctx, host, func(c *Context) error {
		return napTask.Each(c, Batch[time.Duration, time.Duration]{
			Input: func(i int) (time.Duration, bool) {
				return lengths[min(i, len(lengths)-1)] * time.Second, i < len(lengths)
			},
			Merge:    func(i int, _ time.Duration) error { merged = append(merged, i); return nil },
			Progress: func(int, Progress) { reports++ },
			AnyOrder: anyOrder,
		})
	})
	return merged, reports, err
}

func TestJobsRunTogetherAndMergeInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for anyOrder, want := range map[bool][]int{false: {0, 1, 2, 3}, true: {2, 3, 1, 0}} {
			began := time.Now()
			merged, reports, err := naps(Host{}, t.Context(), anyOrder, 9, 5, 1, 2)
			if err != nil || !slices.Equal(merged, want) || reports != 4 || time.Since(began) != 9*time.Second {
				t.Errorf("merged %v with %d reports in %v (%v), want %v with 4 in 9s", merged, reports, time.Since(began), err, want)
			}
		}
	})
}

func TestAShutGateHoldsMergesUntilItOpensOrTheRunStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var gate Gate
		time.AfterFunc(1500*time.Millisecond, gate.Shut)
		time.AfterFunc(time.Hour, gate.Open)
		began := time.Now()
		if merged, _, err := naps(Host{Gate: &gate}, t.Context(), false, 1, 2, 3); err != nil || len(merged) != 3 || time.Since(began) != time.Hour {
			t.Errorf("merged %v in %v: %v", merged, time.Since(began), err)
		}

		time.AfterFunc(1500*time.Millisecond, gate.Shut)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if merged, _, err := naps(Host{Gate: &gate}, ctx, false, 1, 2, 3); !errors.Is(err, context.DeadlineExceeded) || len(merged) != 1 {
			t.Errorf("merged %v: %v", merged, err)
		}
	})
}

func TestAPanicInAJobIsAnError(t *testing.T) {
	if _, _, err := naps(Host{}, t.Context(), false, 0, -1); err == nil || !strings.Contains(err.Error(), "negative time") {
		t.Errorf("got %v", err)
	}
}

// interruptible is a pool whose jobs end with their context, as those of a Web Worker do.
type interruptible struct{ busy, begun *atomic.Int32 }

func (interruptible) Size() int { return 1 }

func (p interruptible) Run(ctx context.Context, call Call) error {
	p.begun.Add(1)
	p.busy.Add(1)
	defer p.busy.Add(-1)
	select {
	case <-time.After(time.Minute):
		return call.Here(call.Report)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestARecalledJobFreesItsWorkerAndStartsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var gate Gate
		pool := interruptible{new(atomic.Int32), new(atomic.Int32)}
		go func() {
			time.Sleep(time.Second)
			gate.Recall()
			if time.Sleep(time.Second); pool.busy.Load() != 0 {
				t.Error("the job still holds its worker")
			}
			gate.Open()
		}()
		var out time.Duration
		err := Enter(t.Context(), Host{Lock: new(sync.Mutex), Pool: pool, Gate: &gate}, func(c *Context) (err error) {
			out, err = napTask.Do(c, time.Second)
			return err
		})
		if err != nil || out != time.Second || pool.begun.Load() != 2 {
			t.Errorf("the job gave %v and %v, in %d attempts", out, err, pool.begun.Load())
		}
	})
}
