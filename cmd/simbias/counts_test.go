package main

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestCountsGoOutAndComeBack(t *testing.T) {
	inScratch(t)
	const run = "sample --shape 5,4,1 --json --draws 3000"
	var want, got struct{ Rank []any }
	must(t, json.Unmarshal([]byte(succeed(t, run+" --counts all.csv.gz")), &want))
	must(t, json.Unmarshal([]byte(succeed(t, "sample --net file --data-path all.csv.gz --json --counts all.csv")), &got))
	if !reflect.DeepEqual(got, want) || len(got.Rank) == 0 || !strings.HasPrefix(contents("all.csv.gz"), "\x1f\x8b") || !strings.HasPrefix(contents("all.csv"), "function,count,") {
		t.Errorf("%d ranks, want %d", len(got.Rank), len(want.Rank))
	}

	succeed(t, run+" --counts all.csv.gz")
	if len(backups()) != 0 {
		t.Error("the same counts were kept as a backup")
	}
	succeed(t, run+" --seed 2 --counts all.csv.gz")
	succeed(t, run+" --csv all.csv")
	if len(backups()) != 2 {
		t.Errorf("other counts were destroyed: %v", backups())
	}
	for line, want := range map[string]string{
		"sample --net file --data-path all.csv.gz --counts ./all.csv.gz": "would write over it",
		"sample --net file --data-path all.csv.gz --save a":              "save: ",
		"sample --vary seed:1;2 --counts a":                              "counts: only a single run",
		"sample --vary seed:1;2 --save a":                                "save: a run with vary",
		"complexity --counts a":                                          "counts: ",
	} {
		if _, log, status := call(t.Context(), line); status != statusBadSetting || !strings.Contains(log, want) {
			t.Errorf("%s: status %d, %s", line, status, log)
		}
	}
}

func TestAGridWritesARowForEachRun(t *testing.T) {
	inScratch(t)
	for range 2 {
		succeed(t, "sample --preset simplicity --draws 200 --vary width:2;4~seed:1..3 --csv grid.csv --svg grid.svg")
	}
	if rows := strings.Split(contents("grid.csv"), "\n"); len(rows) != 8 || !strings.HasPrefix(rows[0], "width,seed,mean_lz,") || !strings.HasPrefix(rows[6], "4,3,") || len(backups()) > 0 {
		t.Errorf("%q, %v", rows, backups())
	}
}

func TestAGridSaysOnceWhatItHasRead(t *testing.T) {
	inScratch(t)
	must(t, put("mine.txt", "011\n011\n110\n"))
	if _, log, status := call(t.Context(), "sample --net file --data-path mine.txt --vary measure:lz;entropy"); status != 0 || strings.Count(log, "Read 3 outputs of 3 bits") != 1 {
		t.Errorf("status %d: %s", status, log)
	}
}
