package coordinator

import (
	"slices"
	"testing"
	"time"

	"simbias/core/experiment"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

func TestTheShelfLetsGoOfWhatIsQuickestToMake(t *testing.T) {
	var s shelf
	add := func(key string, seconds, megabytes int, progress float64, inHeap bool) {
		r := &run{order: order{key: key}, bytes: int64(megabytes) << 20}
		r.last = protocol.Update{Elapsed: time.Duration(seconds) * time.Second, View: experiment.View{Progress: progress}}
		if inHeap {
			r.driver = experiment.NewDriver(experiment.Saved{}, job.Host{})
		}
		s.add(r)
	}
	want := func(keys ...string) {
		t.Helper()
		var got []string
		for _, r := range s {
			got = append(got, r.key)
		}
		if !slices.Equal(got, keys) {
			t.Errorf("the shelf holds %v, want %v", got, keys)
		}
	}
	add("old and slow", 100, 100, 1, true)
	add("tiny", 1, 0, 1, true)
	add("middling", 10, 100, 1, true)
	add("new and quick", 5, 100, 1, true)
	want("old and slow", "middling", "tiny")
	add("too large", 1000, 300, 1, true)
	add("a file", 50, 300, 0.5, false)
	add("a file", 60, 1, 0.1, false)
	want("old and slow", "a file", "middling", "tiny")
	if s[1].last.View.Progress != 0.5 {
		t.Error("of two runs with one key, the shorter was kept")
	}
}
