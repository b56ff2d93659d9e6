package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for the command, for the tests that need processes.
func TestMain(m *testing.M) {
	if os.Getenv("SIMBIAS_AS_COMMAND") != "" {
		main()
	}
	os.Exit(m.Run())
}

// inScratch moves the test, and the cache of checkpoints, to an empty folder.
func inScratch(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func call(ctx context.Context, line string) (out, log string, status int) {
	var o, l bytes.Buffer
	status = execute(ctx, strings.Fields(line), terminal{&o, &l})
	return o.String(), l.String(), status
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	out, log, status := call(t.Context(), line)
	if status != 0 {
		t.Fatalf("simbias %s ended with %d: %s", line, status, log)
	}
	return out
}

func TestBadSettingsEndWithStatusTwoAndOneLine(t *testing.T) {
	inScratch(t)
	for line, want := range map[string]string{
		"sample --dist cauchy":       `dist: "cauchy" is not allowed; use one of gaussian, uniform`,
		"sample --sigma-w -1":        "sigma-w: \"-1\" is not allowed; use a number from 0",
		"sample --shape 7,40,2":      "shape: ",
		"sample --workers 0":         "workers: ",
		"sample --draws":             "draws: a value is missing; use a whole number",
		"sample --colour red":        "--colour; use --json",
		"sample 5":                   `"5" follows no flag`,
		"sample --preset best":       "one of uniform",
		"sample --figure pie":        "one or two of rank",
		"sample --svg nowhere/a.svg": "svg: ",
		"complexity --target x1&":    "target: ",
		"complexity --save a":        "save: ",
		"bound --m 1":                "m: ",
		"sampel":                     "use one of sample",
		"merge":                      "name the saved slices",
	} {
		out, log, status := call(t.Context(), line)
		if status != 2 || out != "" || strings.Count(log, "\n") != 1 || !strings.Contains(log, want) {
			t.Errorf("simbias %s: status %d and %q, want 2 and %q", line, status, log, want)
		}
	}
}

func TestSummaryAndHelp(t *testing.T) {
	inScratch(t)
	for line, want := range map[string]string{"sample --draws 1500": "1,500", "": "simbias merge", "help bound": "--corruption", "learn -h": "--optimizer", "version": "loops"} {
		if out := succeed(t, line); !strings.Contains(out, want) {
			t.Errorf("simbias %s printed no %q:\n%s", line, want, out)
		}
	}
}

func TestExportsNameTheDataFileButNotItsFolder(t *testing.T) {
	inScratch(t)
	path := filepath.Join(t.TempDir(), "fruit.csv")
	if err := os.WriteFile(path, []byte("u,v,label\n1,0,a\n0,1,b\n3,1,a\n2,4,b\n5,1,a\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	succeed(t, "bound --data file --m 3 --svg out.svg --csv out.csv --data-path "+path)
	for _, name := range []string{"out.svg", "out.csv"} {
		if text, _ := os.ReadFile(name); !bytes.Contains(text, []byte("--data-path fruit.csv ")) {
			t.Errorf("%s does not name the file alone:\n%.600s", name, text)
		}
	}
}

const small = "sample --shape 5,6,1 --json --draws "

func TestAnInterruptedRunGoesOnByItself(t *testing.T) {
	inScratch(t)
	whole := succeed(t, small+"3e5")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, log, status := call(ctx, small+"3e5"); status != statusInterrupted || !strings.Contains(log, "Saved to") {
		t.Fatalf("status %d: %s", status, log)
	}
	if out, log, _ := call(t.Context(), small+"3e5"); out != whole || !strings.Contains(log, "Going on from") {
		t.Errorf("the resumed run differs from an unbroken one: %s", log)
	}
	if _, log, _ := call(t.Context(), small+"3e5"); strings.Contains(log, "Going on from") {
		t.Error("the checkpoint outlived its run")
	}
}

func TestSavedRunsGoOnAndAreNeverOverwrittenByOthers(t *testing.T) {
	inScratch(t)
	succeed(t, small+"1000 --save run")
	if succeed(t, "resume run --draws 5000 --json") != succeed(t, small+"5000") {
		t.Error("the continued run differs from an unbroken one")
	}
	before, _ := os.ReadFile("run")
	if _, log, status := call(t.Context(), small+"5000 --seed 2 --save run"); status != 2 || !strings.Contains(log, "seed") {
		t.Errorf("status %d: %s", status, log)
	}
	if after, _ := os.ReadFile("run"); !bytes.Equal(before, after) {
		t.Error("the refused run changed the file")
	}
}

func asCommand(t *testing.T, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(os.Environ(), "SIMBIAS_AS_COMMAND=1")
	return command
}

func TestAKilledRunResumesFromItsCheckpoint(t *testing.T) {
	inScratch(t)
	self, _ := os.Executable()
	command := asCommand(t, self, strings.Fields("sample --shape 7,200,200,200,1 --draws 1e12 --workers 1 --save run")...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat("run"); err == nil {
			break
		}
	}
	_ = command.Process.Kill()
	_ = command.Wait()
	saved, err := readSaved("run")
	if err != nil || saved.Run.View().Count == 0 {
		t.Fatalf("the checkpoint holds nothing: %v", err)
	}
}

func TestShardsUnderGNUParallelMergeIntoOneRun(t *testing.T) {
	if _, err := exec.LookPath("parallel"); err != nil {
		t.Skip("GNU parallel is not installed")
	}
	inScratch(t)
	self, _ := os.Executable()
	if out, err := asCommand(t, "parallel", strings.Fields("--will-cite "+self+" "+small+"30001 --shard {}/3 ::: 1 2 3")...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	shards, _ := filepath.Glob("shard-*.simbias")
	if len(shards) != 3 {
		t.Fatalf("the slices are %v", shards)
	}
	whole := succeed(t, small+"30001")
	if succeed(t, "merge --json --save whole "+strings.Join(shards, " ")) != whole || succeed(t, "resume whole --json") != whole {
		t.Error("the merged slices differ from one run")
	}
	if succeed(t, "merge --json shard-*.simbias") != whole {
		t.Error("a wildcard that no shell has expanded gives another run")
	}
	succeed(t, small+"30001 --shard 2/3 --seed 2 --save other")
	for files, want := range map[string]string{
		shards[0] + " " + shards[2]:                 "2/3",
		strings.Join(shards, " ") + " " + shards[0]: shards[0],
		shards[0] + " other " + shards[2]:           "seed",
	} {
		if _, log, status := call(t.Context(), "merge "+files); status == 0 || !strings.Contains(log, want) {
			t.Errorf("merge %s: status %d and %q, want a refusal that names %s", files, status, log, want)
		}
	}
}

func TestAKeyWithoutEffectIsNamedOnce(t *testing.T) {
	inScratch(t)
	out, log, status := call(t.Context(), "bound --m 10 --test 10 --data-path mine.csv --json --quiet")
	if status != 0 || strings.Count(log, "\n") != 1 || !strings.HasPrefix(log, "Warning: The key data-path has no effect") || !strings.Contains(out, `"warnings"`) {
		t.Errorf("status %d: %s", status, log)
	}
}
