//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"os"
	"strings"
	"syscall"
	"testing"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
)

func TestEveryExperimentGivesWhatItHasWhenInterrupted(t *testing.T) {
	inScratch(t)
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for _, spec := range catalog.All {
		out, log, status := call(stopped, spec.Name+" --json")
		if status == 0 {
			continue // it was over before the signal was seen
		}
		file, err := experiment.ReadResult([]byte(out))
		if status != statusInterrupted || err != nil || file.Unfinished == nil || !strings.Contains(log, file.Unfinished.Reached()) {
			t.Errorf("%s: status %d, %v: %s", spec.Name, status, err, log)
		}
	}
	if out, _, _ := call(stopped, "sample --draws 1e9"); !strings.Contains(out, "\nUnfinished: ") {
		t.Errorf("the table has no mark:\n%s", out)
	}
}

// interruptAtProgress signals the command once it reports progress, and closes its log as a terminal would.
func interruptAtProgress(t *testing.T, line string, signal syscall.Signal) []byte {
	self, _ := os.Executable()
	command := asCommand(t, self, strings.Fields(line)...)
	var out bytes.Buffer
	command.Stdout = &out
	log, err := command.StderrPipe()
	must(t, err, command.Start())
	for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), "% "); {
	}
	must(t, log.Close(), command.Process.Signal(signal))
	if _ = command.Wait(); command.ProcessState.ExitCode() != statusInterrupted {
		t.Fatalf("simbias %s: %v", line, command.ProcessState)
	}
	return out.Bytes()
}

func TestCtrlCGivesThePointsThatAreFinished(t *testing.T) {
	inScratch(t)
	var result struct {
		Unfinished experiment.Unfinished
		Points     []struct{ M int }
	}
	must(t, json.Unmarshal(interruptAtProgress(t, "bound --m 10,20,5000 --test 10 --workers 1 --json", syscall.SIGINT), &result))
	if u := result.Unfinished; u.Planned != 3 || u.Done == 0 || int(u.Done) != len(result.Points) {
		t.Errorf("the result is %+v", result)
	}
}

func TestAClosedTerminalSavesTheRunAndItsFigure(t *testing.T) {
	inScratch(t)
	interruptAtProgress(t, small+"1e12 --workers 1 --save run --csv figure", syscall.SIGHUP)
	saved, err := readSaved("run")
	must(t, err)
	reached := saved.View().Unfinished
	if reached.Done == 0 || !strings.Contains(contents("figure"), reached.String()) {
		t.Errorf("the run says %v, and the figure %.400s", reached, contents("figure"))
	}
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if _, log, _ := call(stopped, "resume run"); !strings.Contains(log, "Going on from run. "+reached.String()) {
		t.Errorf("opening the run says %q", log)
	}
}

func TestAFigureCanGoToStandardOutput(t *testing.T) {
	inScratch(t)
	self, _ := os.Executable()
	must(t, put("log", "before\n"))
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer log.Close()
	command := asCommand(t, self, "complexity", "--csv", "/dev/stdout")
	command.Stdout = log
	must(t, command.Run())
	if text := contents("log"); !strings.HasPrefix(text, "before\n") || !strings.Contains(text, "\nseries,") || backups() != nil {
		t.Errorf("the log holds %.200q", text)
	}
}
