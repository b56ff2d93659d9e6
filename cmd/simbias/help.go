package main

import (
	"fmt"
	"runtime"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/vec"
)

// version is set by build.sh.
var version = "development"

func printVersion(t terminal) error {
	_, err := fmt.Fprintf(t.out, "simbias %s, %s, %s loops\n", version, runtime.Version(), vec.Kind())
	return err
}

func help(args []string, t terminal) error {
	if len(args) > 0 && args[0] != "merge" && args[0] != "resume" {
		spec, err := catalog.Find(args[0])
		if err != nil {
			return err
		}
		describe(spec, t)
		return nil
	}
	fmt.Fprint(t.out, `Why do neural networks generalize? The experiments of Valle-Pérez, Camargo and Louis (ICLR 2019).

Usage:
  simbias EXPERIMENT [--key value ...] [flags]
  simbias resume FILE [--draws N] [flags]    go on with a saved sample run
  simbias merge FILE ... [flags]             join the slices that --shard i/n saved
  simbias help EXPERIMENT                    its keys and presets
  simbias version

Experiments:
`)
	for _, spec := range catalog.All {
		fmt.Fprintf(t.out, "  %-12s %s\n", spec.Name, spec.Title)
	}
	fmt.Fprintf(t.out, "\nFlags:\n%s\nTry: simbias sample --preset uniform --draws 1e6\n", outputFlags(new(options)).FlagUsages())
	return nil
}

func describe(spec *experiment.Spec, t terminal) {
	fmt.Fprintf(t.out, "simbias %s: %s\n%s\n\nKeys:\n", spec.Name, spec.Title, spec.Blurb)
	for _, k := range spec.Table() {
		fmt.Fprintf(t.out, "  --%s: %s", k.Name, k.Describe())
		if k.Default != "" {
			fmt.Fprintf(t.out, " (default %s)", k.Default)
		}
		fmt.Fprintf(t.out, "\n      %s\n", k.Help)
	}
	fmt.Fprint(t.out, "\nPresets:\n")
	for _, p := range spec.Presets {
		fmt.Fprintf(t.out, "  %-16s %s\n", p.Name, p.Help)
	}
	fmt.Fprintf(t.out, "\nFlags:\n%s", outputFlags(new(options)).FlagUsages())
}
