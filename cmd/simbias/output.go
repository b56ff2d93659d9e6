package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"simbias/core/counts"
	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/invalid"
	"simbias/core/specimen"
)

// check refuses, before the work is done, what write would fail on.
func (o options) check(run experiment.Saved) error {
	picked, err := run.Run.View().Pick(run.Settings.Text("figure"))
	if err != nil {
		return err
	}
	for _, file := range o.outputs() {
		if file.Key == "counts" && !experiment.Can[experiment.Lister](run.Run) {
			return invalid.Errorf(file.Key, "only a single run of sample has counts; use --json or --csv")
		}
		if len(picked) == 0 && file.Key != "save" {
			return invalid.Errorf(file.Key, "%s has no figure; use --json", run.Spec.Name)
		}
	}
	return o.checkOutputs(run.Settings)
}

// write prints the result and writes the files that were asked for. None of them is lost because another fails.
func (o options) write(run experiment.Saved, driver *experiment.Driver, view experiment.View, t terminal) error {
	return cmp.Or(o.print(run.Spec, driver, view, t), o.writeFigures(run, view, t), o.writeCounts(run, driver, view, t))
}

func (o options) writeCounts(run experiment.Saved, driver *experiment.Driver, view experiment.View, t terminal) error {
	if o.counts == "" {
		return nil
	}
	kind := figure.FinishedExport
	if view.Unfinished != nil {
		kind = figure.UnfinishedExport
	}
	// Counts may have taken hours, so they replace only those of the very same settings.
	replaces := func(start []byte) bool {
		earlier := counts.Source(bytes.NewReader(start))
		command, _, _ := strings.Cut(earlier, " # ")
		return kind.Supersedes(figure.ExportOf(earlier)) && command == strings.Join(strings.Fields(experiment.Source(run.Spec, run.Settings, "")), " ")
	}
	return writeOutput(o.counts, replaces, func(w io.Writer) error { return driver.WriteCounts(w, o.counts) }, t)
}

func (o options) print(spec *experiment.Spec, driver *experiment.Driver, view experiment.View, t terminal) error {
	if !o.json {
		summarize(t.out, spec, view)
		return nil
	}
	text, err := driver.Result()
	if err == nil {
		_, err = t.out.Write(text)
	}
	return err
}

func (o options) writeFigures(run experiment.Saved, view experiment.View, t terminal) error {
	picked, err := view.Pick(run.Settings.Text("figure"))
	if err != nil || len(picked) == 0 {
		return err
	}
	f := view.Figure(picked[0], run.Settings, new(specimen.Bench))
	source := experiment.Source(run.Spec, run.Settings, f.ID)
	var csvErr, svgErr error
	if o.csv != "" {
		csvErr = writeFigure(o.csv, view.CSV(&f, source), t)
	}
	if o.svg != "" {
		svgErr = writeFigure(o.svg, f.SVG(figure.Slide, source), t)
	}
	return cmp.Or(csvErr, svgErr)
}

const maxPrintedBits = 128

func summarize(out io.Writer, spec *experiment.Spec, view experiment.View) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	row := func(cells ...string) {
		for _, cell := range cells[:len(cells)-1] {
			fmt.Fprint(w, printable(cell), "\t")
		}
		fmt.Fprintln(w, printable(cells[len(cells)-1]))
	}
	heading := func(title string) { fmt.Fprintf(w, "\n%s\n", printable(title)) }

	row(spec.Title)
	if view.Unfinished != nil {
		row(view.Unfinished.String())
	}
	for _, stat := range view.Stats {
		row("", stat.Label, stat.Value)
	}
	for _, gallery := range view.Galleries {
		// One function is the user's own, and long ones are for --json.
		if pictures := gallery.Pictures; len(pictures) > 1 && pictures[0].Function != "" && len(pictures[0].Function) <= maxPrintedBits {
			heading(gallery.Title)
			for _, p := range pictures {
				row("", p.Caption, p.Function)
			}
		}
	}
	for _, table := range view.Tables {
		heading(table.Title)
		for _, cells := range append([][]string{table.Columns}, table.Rows...) {
			row(append([]string{""}, cells...)...)
		}
	}
	for _, formula := range view.Formulas {
		heading(formula.Title)
		for line := range strings.Lines(formula.Plain) {
			row("", strings.TrimSpace(line))
		}
	}
	for _, note := range view.Notes {
		heading(note)
	}
	if len(view.Figures) > 0 {
		ids := make([]string, len(view.Figures))
		for i, f := range view.Figures {
			ids[i] = f.ID
		}
		heading("Figures, for --figure with --svg FILE or --csv FILE: " + strings.Join(ids, ", "))
	}
}

// printable keeps text from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
