package main

import (
	"cmp"
	"context"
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
	if run.Run, err = spec.New(run.Settings, environment(workers(run.Settings))); err != nil {
		return err
	}
	keeper, err := newCheckpoint(run, o.save)
	if err == nil {
		run, err = keeper.restore(run, t)
	}
	if err != nil {
		return err
	}
	return finish(ctx, run, keeper, o, t)
}

// finish takes a run to its end and writes its results.
func finish(ctx context.Context, run experiment.Saved, keeper *checkpoint, o options, t terminal) error {
	if err := o.check(run); err != nil {
		return err
	}
	bar := newProgress(t, o.quiet)
	driver := experiment.NewDriver(run, job.Host{Pool: job.Goroutines(workers(run.Settings)), Announce: bar.announce})
	driver.Start()
	ticks := time.NewTicker(bar.interval)
	defer ticks.Stop()
	for {
		select {
		case <-ticks.C:
			bar.show(driver)
			if err := keeper.saveIfDue(driver); err != nil {
				bar.announce("The checkpoint could not be written, and the run goes on: " + err.Error())
			}
		case <-ctx.Done():
			bar.clear()
			return keeper.interrupt(driver, t)
		case <-driver.Ended():
			bar.clear()
			last := driver.Snapshot()
			if last.Err != nil {
				return last.Err
			}
			bar.conclude(last)
			// A file that cannot be written must not cost the user the result.
			saveErr := keeper.conclude(driver, t)
			return cmp.Or(o.write(run, driver, last.View, t), saveErr)
		}
	}
}
