package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"simbias/core/invalid"
	"simbias/core/settings"
)

// options is a command line, read.
type options struct {
	query          settings.Query
	files          []string
	json, quiet    bool
	help           bool
	csv, svg, save string
	counts         string
}

func outputFlags(o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("simbias", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	flags.StringVar(&o.csv, "csv", "", "write the figure's data to `FILE`")
	flags.StringVar(&o.svg, "svg", "", "write the figure to `FILE`")
	flags.StringVar(&o.counts, "counts", "", "write every function of a sample run, with its count, to `FILE`; compressed if it ends in .gz")
	flags.StringVar(&o.save, "save", "", "keep a sample run in `FILE`, and go on from it if it is there")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "report no progress")
	flags.BoolVarP(&o.help, "help", "h", false, "describe the experiment and its keys")
	return flags
}

func parseFlags(args []string, keys []settings.Key) (options, error) {
	var o options
	flags := outputFlags(&o)
	for _, k := range keys {
		flags.Func(k.Name, k.Help, func(value string) error {
			o.query = append(o.query, settings.Pair{Key: k.Name, Value: value})
			return nil
		})
	}
	err := flags.Parse(args)
	o.files = flags.Args()

	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		allowed := "the name of a file"
		for _, k := range keys {
			if k.Name == missing.GetSpecifiedName() {
				allowed = k.Describe()
			}
		}
		return o, invalid.Errorf(missing.GetSpecifiedName(), "a value is missing; use %s", allowed)
	}
	if err != nil {
		var names []string
		flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		return o, invalid.Errorf("flags", "%v; use %s", err, strings.Join(names, ", "))
	}
	return o, nil
}
