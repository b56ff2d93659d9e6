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

// licences joins our licence, the data's credits, and the licences of Go and of each module that the programs link.
func licences(first program, more ...program) (string, error) {
	goRoot, err := goOutput(first, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	folders := map[string]string{"Go": goRoot}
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
		files, _ := filepath.Glob(filepath.Join(folders[name], "LICEN[CS]E*")) // the pattern is sound
		if len(files) == 0 {
			return "", fmt.Errorf("%s has no licence file", name)
		}
		notices, _ := filepath.Glob(filepath.Join(folders[name], "NOTICE*"))
		for _, file := range append(files, notices...) {
			licence, err := os.ReadFile(file)
			if err != nil {
				return "", err
			}
			text += fmt.Sprintf("\n=== %s ===\n\n%s", name, licence)
		}
	}
	return text, nil
}
