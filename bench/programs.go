package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"simbias/core/settings"
)

func output(environment []string, program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	// These two, where they are set, hold OpenBLAS to slower kernels.
	command.Env = slices.DeleteFunc(append(os.Environ(), environment...), func(entry string) bool {
		return strings.HasPrefix(entry, "OPENBLAS_CORETYPE=") || strings.HasPrefix(entry, "OPENBLAS_L2_SIZE=")
	})
	command.Stderr = os.Stderr
	return command.Output()
}

func flagsOf(query string) []string {
	pairs, _ := settings.ParseQuery(query) // the queries are our own
	var flags []string
	for _, p := range pairs {
		flags = append(flags, "--"+p.Key, p.Value)
	}
	return flags
}

// peer runs a script in bench/peers and reads one field of its JSON: a rate, or seconds.
func peer(name, unit, script, field string, args ...string) *measurement {
	return &measurement{name: name, unit: unit, take: func() (float64, error) {
		out, err := output(nil, cmp.Or(os.Getenv("SIMBIAS_PYTHON"), "/usr/bin/python3"), append([]string{"bench/peers/" + script}, args...)...)
		var fields map[string]any
		if err == nil {
			err = json.Unmarshal(out, &fields)
		}
		value, ok := fields[field].(float64)
		if !ok {
			return 0, errors.Join(fmt.Errorf("%s printed no %s", script, field), err)
		}
		if strings.HasPrefix(field, "seconds") {
			value = 1 / value
		}
		return value, nil
	}}
}

func numpySample(name, query string) *measurement {
	return peer(name, "draws/s", "sample.py", "draws_per_second", append(flagsOf(query), "--seconds", "2")...)
}

func numpyGP(net string, m int) *measurement {
	return peer("NumPy and SciPy", perRun, "gp.py", "seconds", net, "--m", strconv.Itoa(m))
}

// commandSample times the whole process on one core, with as many draws as a short trial says take three seconds.
func commandSample(query string) *measurement {
	rate := func(draws float64) (float64, error) {
		began := time.Now()
		_, err := output([]string{"GOMAXPROCS=1"}, "bin/simbias", append([]string{"sample", "--quiet"}, flagsOf(fmt.Sprintf("%s&draws=%.0f", query, draws))...)...)
		return draws / time.Since(began).Seconds(), err
	}
	return &measurement{name: "command", unit: "draws/s", take: func() (float64, error) {
		trial, err := rate(10000)
		if err != nil {
			return 0, err
		}
		return rate(3 * trial)
	}}
}

// goBenchmark runs a Go benchmark natively or in Node's WebAssembly. It reads the unit if the benchmark reports it, and else runs a second.
func goBenchmark(pkg, name, unit string, inWasm bool) *measurement {
	m := &measurement{name: "native", unit: unit}
	args := []string{"test", "-trimpath", "-run", "^$", "-bench", "^Benchmark" + name + "$", "-cpu", "1", "-benchtime", "2s", pkg}
	var environment []string
	if inWasm {
		goRoot, _ := output(nil, "go", "env", "GOROOT")
		node, _ := exec.LookPath("node") // if either is missing, go test says so
		m.name, environment = "wasm in Node", []string{"GOOS=js", "GOARCH=wasm"}
		args = append(args, "-exec", "env -i "+cmp.Or(node, "node")+" "+filepath.Join(strings.TrimSpace(string(goRoot)), "lib/wasm/wasm_exec_node.js"))
	}
	m.take = func() (float64, error) {
		out, err := output(environment, "go", args...)
		words := strings.Fields(string(out))
		if at := slices.Index(words, unit); at > 0 {
			return strconv.ParseFloat(words[at-1], 64)
		}
		if at := slices.Index(words, "ns/op"); at > 0 {
			nanoseconds, err := strconv.ParseFloat(words[at-1], 64)
			return 1e9 / nanoseconds, err
		}
		return 0, errors.Join(fmt.Errorf("no figure in %q", out), err)
	}
	return m
}
