package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"simbias/assets"
)

// A program is packages as built for a platform.
type program struct{ goos, goarch, packages string }

var (
	wasmPrograms = program{"js", "wasm", "./wasm/..."}
	commands     = []program{{"linux", "amd64", "./cmd/simbias"}, {"darwin", "arm64", "./cmd/simbias"}, {"windows", "amd64", "./cmd/simbias"}}
)

func goOutput(p program, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+p.goos, "GOARCH="+p.goarch)
	command.Stderr = os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

func named(folder, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are sound
	return names
}

// licensed returns the folder with Go's licence, which Homebrew moves to the one above Go's root.
func licensed(goRoot string) string {
	if len(named(goRoot, "LICENSE")) == 0 {
		return filepath.Dir(goRoot)
	}
	return goRoot
}

// licences joins our licence, the data's credits, and the licences of Go and of each module that the programs link.
func licences(first program, more ...program) (string, error) {
	goRoot, err := goOutput(first, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	folders := map[string]string{"Go": licensed(goRoot)}
	for _, p := range append(more, first) {
		modules, err := goOutput(p, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", p.packages)
		if err != nil {
			return "", err
		}
		for line := range strings.Lines(modules) {
			if name, folder, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
				folders[name] = folder
			}
		}
	}
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return "", err
	}
	data, err := fs.ReadFile(assets.FS, "data/CREDITS.md")
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("=== simbias ===\n\n%s\n=== Data ===\n\n%s", own, data)
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		files := named(folders[name], "LICEN[CS]E*")
		if len(files) == 0 {
			return "", fmt.Errorf("%s has no licence file", name)
		}
		for _, file := range append(files, named(folders[name], "NOTICE*")...) {
			licence, err := os.ReadFile(filepath.Join(folders[name], file))
			if err != nil {
				return "", err
			}
			text += fmt.Sprintf("\n=== %s ===\n\n%s", name, licence)
		}
	}
	return text, nil
}
