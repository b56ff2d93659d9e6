package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"time"

	"simbias/assets"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

// jobMemory is enough for a bound on 10,000 images, and fits a laptop with 16 GB.
const jobMemory = 8 << 30

// osFiles opens files by their names on this machine.
type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error) { return os.Open(name) }

func environment(threads int) experiment.Env {
	return experiment.Env{Assets: assets.FS, Files: osFiles{}, Memory: jobMemory, Slowdown: 1, Threads: threads}
}

func workers(values settings.Values) int { return cmp.Or(values.Int("workers"), runtime.GOMAXPROCS(0)) }

// start runs an experiment from its flags.
func start(ctx context.Context, spec *experiment.Spec, args []string, t terminal) error {
	o, err := parseFlags(args, spec.Table())
	if err != nil {
		return err
	}
	if o.help {
		describe(spec, t)
		return nil
	}
	if len(o.files) > 0 {
		return invalid.Errorf("flags", "%s follows no flag; write --key value, with quotes around a value that has spaces", invalid.Quote(o.files[0]))
	}
	run := experiment.Saved{Spec: spec}
	if run.Settings, err = spec.Resolve(o.query); err != nil {
		return err
	}
	if run.Run, err = spec.Start(run.Settings, environment(workers(run.Settings))); err != nil {
		return err
	}
	keeper, err := o.prepare(run)
	if err == nil {
		run, err = keeper.restore(run, t)
	}
	if err != nil {
		return err
	}
	return finish(ctx, run, keeper, o, t)
}

// prepare checks the outputs before any of them is touched, and returns the run's checkpoint.
func (o options) prepare(run experiment.Saved) (*checkpoint, error) {
	o.save = savePath(o.save, run.Settings)
	keeper, err := newCheckpoint(run, o.save)
	if err != nil {
		return nil, err
	}
	return keeper, o.check(run)
}

// finish takes a run to its end, or as far as the user lets it go, and writes its results.
func finish(ctx context.Context, run experiment.Saved, keeper *checkpoint, o options, t terminal) error {
	bar := newProgress(t, o.quiet)
	bar.warn(run.View())
	driver := experiment.NewDriver(run, job.Host{Pool: job.Goroutines(workers(run.Settings)), Announce: bar.announce})
	drive(ctx, driver, keeper, bar)
	last := driver.Snapshot()
	bar.warn(last.View)
	switch last.State {
	case experiment.Failed:
		return last.Err
	case experiment.Done:
		bar.conclude(last)
		// A file that cannot be written must not cost the user the result.
		saveErr := keeper.conclude(driver, t)
		return cmp.Or(o.write(run, driver, last.View, t), saveErr)
	}
	if err := cmp.Or(keeper.interrupt(driver, t), o.write(run, driver, last.View, t)); err != nil {
		return fmt.Errorf("%w, and %w", errInterrupted, err)
	}
	if unfinished := last.View.Unfinished; unfinished != nil {
		return fmt.Errorf("%w at %s", errInterrupted, unfinished.Reached())
	}
	return errInterrupted
}

// drive returns once the run has ended or has been stopped.
func drive(ctx context.Context, driver *experiment.Driver, keeper *checkpoint, bar *progress) {
	defer bar.clear()
	driver.Start()
	ticks := time.NewTicker(bar.interval)
	defer ticks.Stop()
	for {
		select {
		case <-ticks.C:
			bar.show(driver)
			if err := keeper.saveIfDue(driver, bar.terminal); err != nil {
				bar.announce("The checkpoint could not be written, and the run goes on: " + err.Error())
			}
		case <-ctx.Done():
			driver.Abandon()
			// A run that is stuck in reading a file has nothing more to merge, and is not waited for.
			select {
			case <-driver.Ended():
			case <-time.After(time.Second):
			}
			return
		case <-driver.Ended():
			return
		}
	}
}
