package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
)

// parseSavedFlags reads the command line of resume and merge, which take the keys of the experiment that saves its runs.
func parseSavedFlags(args []string) (*experiment.Spec, options, error) {
	spec, err := catalog.Find("sample")
	if err != nil {
		return nil, options{}, err
	}
	o, err := parseFlags(args, spec.Table())
	return spec, o, err
}

// resume goes on with a saved run, and keeps it in its file unless --save names another.
func resume(ctx context.Context, args []string, t terminal) error {
	_, o, err := parseSavedFlags(args)
	switch {
	case err != nil:
		return err
	case o.help:
		return help(nil, t)
	case len(o.files) != 1:
		return invalid.Errorf("resume", "name one saved run, as in: simbias resume run.simbias --draws 1e8")
	}
	saved, err := readSaved(o.files[0])
	if err != nil {
		return err
	}
	o.save = cmp.Or(o.save, o.files[0])
	return goOn(ctx, saved, o, t)
}

// expanded does for wildcards what the shells of Windows leave undone. The name of a file that exists stands for itself.
func expanded(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if _, err := os.Lstat(pattern); err == nil || len(matches) == 0 {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// merge joins saved shards into one run.
func merge(ctx context.Context, args []string, t terminal) error {
	spec, o, err := parseSavedFlags(args)
	switch {
	case err != nil:
		return err
	case o.help:
		return help(nil, t)
	case len(o.files) == 0:
		return invalid.Errorf("merge", "name the saved slices, as in: simbias merge shard-*.simbias --save whole.simbias")
	}
	o.files = expanded(o.files)
	whole, err := spec.Merge(func(yield func(experiment.Saved, error) bool) {
		for _, path := range o.files {
			if !yield(readSaved(path)) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	whole.Spec, whole.Name = spec, fmt.Sprintf("the merge of %s", strings.Join(o.files, ", "))
	return goOn(ctx, whole, o, t)
}

// goOn finishes a run that was read from files, under the keys of the command line.
func goOn(ctx context.Context, saved experiment.Saved, o options, t terminal) error {
	values, err := saved.Spec.Resolve(append(saved.Settings.Query(), o.query...))
	if err != nil {
		return err
	}
	fresh := experiment.Saved{Spec: saved.Spec, Settings: values}
	if fresh.Run, err = saved.Spec.Start(values, environment(1)); err != nil {
		return err
	}
	keeper, err := o.prepare(fresh)
	if err != nil {
		return err
	}
	if !keeper.temporary && !sameFile(keeper.path, saved.Name) {
		runtime.GC() // a merge has just let go of a table, whose room the file may need
		if inFile, err := readSaved(keeper.path); err == nil {
			keeper.succeed(inFile, values)
		}
	}
	if saved, err = keeper.goOnFrom(saved, values, t); err != nil {
		return err
	}
	return finish(ctx, saved, keeper, o, t)
}
