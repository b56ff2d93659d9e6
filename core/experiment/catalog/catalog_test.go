package catalog_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md, and write the golden files that are missing")

func TestEveryPresetIsAcceptedAndEverythingHasHelp(t *testing.T) {
	for _, spec := range catalog.All {
		for _, k := range spec.Table() {
			if k.Help == "" || k.Describe() == "" || k.Label == "" && k.Control != settings.NoControl {
				t.Errorf("%s: the key %s lacks its help, its label or what it allows", spec.Name, k.Name)
			}
		}
		for _, preset := range spec.Presets {
			values, err := spec.Resolve(settings.Query{{Key: "preset", Value: preset.Name}})
			if err != nil {
				t.Fatalf("%s, %s: %v", spec.Name, preset.Name, err)
			}
			run, err := spec.Start(values, protocol.Env())
			if err != nil {
				t.Fatalf("%s, %s: %v", spec.Name, preset.Name, err)
			}
			view := run.View()
			if _, err := view.Pick(values.Text("figure")); err != nil {
				t.Errorf("%s, %s: %v", spec.Name, preset.Name, err)
			}
			for _, f := range view.Figures {
				if f.Tab == "" || f.Title == "" || f.Caption == "" || f.X.Help == "" || f.Y.Help == "" {
					t.Errorf("%s, %s: the figure %s lacks its tab, title, caption or the help of an axis", spec.Name, preset.Name, f.ID)
				}
			}
		}
	}
}

func TestTheSettingsPageIsUpToDate(t *testing.T) {
	const path = "../../../docs/settings.md"
	want := settingsPage()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Error("docs/settings.md is out of date: run go test ./core/experiment/catalog -update")
	}
}

func settingsPage() string {
	var b strings.Builder
	b.WriteString(`# Settings

<!-- Generated from the tables of keys: go test ./core/experiment/catalog -update -->

    simbias EXPERIMENT [--key value ...] [--json] [--csv FILE] [--svg FILE] [--save FILE] [--quiet]
    index.html#EXPERIMENT?key=value&...

The keys are the same in both. Counts may be written ` + "`1e6`" + `. A preset supplies values, and other keys override it.
`)
	cell := strings.NewReplacer("|", `\|`).Replace
	table := func(title, text string, keys []settings.Key) {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n", title, text)
		for _, k := range keys {
			if k.Name == "preset" {
				k.Allowed = "one of the experiment's presets"
			}
			fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", k.Name, cell(k.Default), cell(k.Describe()), cell(k.Help))
		}
	}
	table("Every experiment", "Of these, only `seed` changes a run, and [`vary`](vary.md) makes many.", catalog.All[0].Table()[len(catalog.All[0].Keys):])
	table("The page", "These keys belong to links only.", protocol.DisplayKeys)
	for _, spec := range catalog.All {
		table(spec.Name, spec.Title+" "+spec.Blurb, spec.Keys)
		b.WriteString("\n| Preset | What it shows |\n|---|---|\n")
		for _, p := range spec.Presets {
			fmt.Fprintf(&b, "| `%s` | %s |\n", strings.Join(append([]string{p.Name}, p.Aliases...), "`, `"), cell(p.Help))
		}
	}
	return b.String()
}
