package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simbias/core/experiment"
	"simbias/internal/job"
)

const table = "u,v,label\n1,0,a\n0,1,b\n3,1,a\n2,4,b\n5,1,a\n"

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func put(name, text string) error { return os.WriteFile(name, []byte(text), 0o644) }

func contents(name string) string {
	text, _ := os.ReadFile(name)
	return string(text)
}

func backups() []string {
	names, _ := filepath.Glob("*~")
	return names
}

func TestAnOutputThatIsAnInputIsRefused(t *testing.T) {
	inScratch(t)
	must(t, put("mine.csv", table), os.MkdirAll("deep/er", 0o755), os.Symlink("mine.csv", "soft"), os.Link("mine.csv", "hard"),
		os.Symlink("deep/er", "down"), os.Symlink("new", "dangling"))
	absolute, _ := filepath.Abs("mine.csv")
	succeed(t, small+"100 --save run")
	run := contents("run")
	lines := []string{
		"bound --data-path other.idx,soft --csv mine.csv", "complexity --csv new --svg ./dangling", small + "100 --save run --svg run",
		"resume run --save other --csv run", "merge run --svg ./run", small + "100 --shard 1/2 --csv shard-1-of-2.simbias",
	}
	for _, spelling := range []string{"mine.csv", "./mine.csv", absolute, "deep/../mine.csv", "down/../../mine.csv", "soft", "hard"} {
		for _, flag := range []string{"--csv ", "--svg "} {
			lines = append(lines, "bound --data file --m 3 --data-path mine.csv "+flag+spelling)
		}
	}
	for _, line := range lines {
		if out, log, status := call(t.Context(), line); status != statusBadSetting || out != "" || !strings.Contains(log, "would write over it") {
			t.Errorf("simbias %s: status %d: %s", line, status, log)
		}
	}
	if contents("mine.csv") != table || contents("run") != run || backups() != nil {
		t.Error("a refused command changed a file")
	}
}

func TestAFigureReplacesOnlyAFigure(t *testing.T) {
	inScratch(t)
	must(t, put("mine.csv", table), put("mine.csv.~1~", "older"), put("art.svg", "<svg/>"), os.Symlink("art.svg", "link.svg"))
	const line = "complexity -q --csv mine.csv --svg link.svg"
	_, log, _ := call(t.Context(), line)
	if contents("mine.csv.~1~") != "older" || contents("mine.csv.~2~") != table || contents("art.svg.~1~") != "<svg/>" || !strings.Contains(contents("art.svg"), "simbias complexity") {
		t.Errorf("the backups are %v", backups())
	}
	if !strings.Contains(log, "kept as mine.csv.~2~") || strings.Count(log, "--data file --data-path") != 1 {
		t.Errorf("the message is %q", log)
	}
	if _, log, _ := call(t.Context(), line+" --target parity"); log != "" || len(backups()) != 3 || !strings.Contains(contents("mine.csv"), "parity") {
		t.Errorf("our own figures were not simply replaced: %s", log)
	}

	annotated := strings.Replace(contents("mine.csv"), "settings\n", "settings,notes\n", 1)
	must(t, put("mine.csv", annotated))
	if succeed(t, line); contents("mine.csv.~3~") != annotated {
		t.Error("a figure that the user added to was lost")
	}
	finished := contents("art.svg")
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for range 2 {
		call(stopped, small+"1e9 --svg art.svg")
	}
	if contents("art.svg.~2~") != finished || len(backups()) != 5 {
		t.Errorf("after two unfinished figures over a finished one, the backups are %v", backups())
	}
}

func TestASavedRunIsReplacedOnlyByItsContinuation(t *testing.T) {
	const pinned = small + "200 --pins seed:5 --save x"
	for _, c := range []struct {
		first, then string
		kept        bool
	}{
		{small + "200 --save x", small + "300 --save x", false},
		{pinned, "resume x --draws 300 --measure entropy", false},
		{"merge a b --save x", "merge b a --save x", false},
		{small + "50 --save x", "merge a b --save x", false},
		{"resume whole --draws 300 --save x", "resume whole --draws 300 --save x", false},
		{small + "200 --seed 2 --save x", "merge a b --save x", true},
		{small + "200 --save x", "merge a b --save x", true},
		{small + "200 --save x", "resume whole --save x", true},
		{small + "200 --save x", "complexity --csv x", true},
		{small + "100 --shard 1/2 --save x", "merge x b --save x", true},
		{pinned, small + "200 --save x", true},
		{pinned, pinned + " --seed 2", true},
		{"complexity --svg x", "merge a b --save x", true},
	} {
		t.Run(c.then, func(t *testing.T) {
			inScratch(t)
			for _, line := range []string{small + "100 --shard 1/2 --save a", small + "100 --shard 2/2 --save b", small + "100 --save whole", c.first} {
				succeed(t, line)
			}
			before := contents("x")
			if succeed(t, c.then); (backups() != nil) != c.kept || c.kept && contents("x.~1~") != before {
				t.Errorf("after %s the backups are %v", c.first, backups())
			}
		})
	}
}

func TestARunIsSavedThroughALink(t *testing.T) {
	inScratch(t)
	must(t, os.Symlink("real", "link"))
	succeed(t, small+"100 --save link")
	succeed(t, "resume link --draws 200")
	if target, _ := os.Readlink("link"); target != "real" || !strings.Contains(contents("real"), "draws=200") || backups() != nil {
		t.Errorf("the link leads to %q, and the backups are %v", target, backups())
	}
}

func TestTwoRunsThatShareANameAreBothKept(t *testing.T) {
	inScratch(t)
	var log strings.Builder
	say := terminal{&log, &log}
	keepers := []*checkpoint{{path: "x"}, {path: "x"}}
	var drivers []*experiment.Driver
	for _, seed := range []string{"1", "2"} {
		succeed(t, small+"100 --seed "+seed+" --save "+seed)
		saved, err := readSaved(seed)
		must(t, err)
		drivers = append(drivers, experiment.NewDriver(saved, job.Host{}))
	}
	for turn := range 6 {
		must(t, keepers[turn%2].save(drivers[turn%2], say))
	}
	if contents(keepers[0].path) != contents("1") || contents(keepers[1].path) != contents("2") || len(backups()) != 2 {
		t.Errorf("the backups are %v: %s", backups(), &log)
	}
}
