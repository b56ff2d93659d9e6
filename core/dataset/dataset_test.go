package dataset

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"simbias/assets"
	"simbias/core/invalid"
)

func mustLoad(t *testing.T, files fs.FS, r Request) *Data {
	t.Helper()
	d, err := Load(assets.FS, files, r)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// wantRefusal checks for a one-line error that blames the key and has all the words.
func wantRefusal(t *testing.T, err error, key string, words ...string) {
	t.Helper()
	var bad *invalid.Error
	if !errors.As(err, &bad) || bad.Key != key || strings.Contains(bad.Reason, "\n") {
		t.Fatalf("got %v, want one line about %s", err, key)
	}
	for _, word := range words {
		if !strings.Contains(bad.Reason, word) {
			t.Errorf("%q lacks %q", bad.Reason, word)
		}
	}
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func oneFile(name string, data []byte) fstest.MapFS { return fstest.MapFS{name: {Data: data}} }

// spy records which files are opened.
type spy struct {
	fs.FS
	lock  sync.Mutex
	names []string
}

func (s *spy) Open(name string) (fs.File, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.names = append(s.names, name)
	return s.FS.Open(name)
}

func TestShippedSetsStartAsTheOfficialOnes(t *testing.T) {
	for _, c := range []struct {
		name        string
		train, test []int
		ink         float64 // the sum of the first image's bytes
	}{
		{MNIST, []int{5, 0, 4, 1, 9, 2, 1, 3}, []int{7, 2, 1, 0, 4}, 27525},
		{Fashion, []int{9, 0, 0, 3, 0, 2, 7, 2}, []int{9, 2, 1, 1, 6}, 76247},
	} {
		d := mustLoad(t, nil, Request{Name: c.name, Train: 8, Test: 5})
		ink := 0.0
		for _, x := range d.Train.Row(0) {
			ink += 255 * float64(x)
		}
		if !slices.Equal(d.Train.Class, c.train) || !slices.Equal(d.Test.Class, c.test) || math.Abs(ink-c.ink) > 0.1 {
			t.Errorf("%s: classes %v and %v, ink %g", c.name, d.Train.Class, d.Test.Class, ink)
		}
		for i, class := range d.Train.Class {
			if (d.Train.Labels[i] == 1) != (class >= 5) {
				t.Errorf("class %d has label %d", class, d.Train.Labels[i])
			}
		}
	}
}

func TestRandomSubsetsAreNestedPermutations(t *testing.T) {
	first := mustLoad(t, nil, Request{Name: MNIST, Train: ShippedTrain})
	all := mustLoad(t, nil, Request{Name: MNIST, Train: ShippedTrain, Test: ShippedTest, Random: true, Seed: 1})
	for i, origin := range all.Train.Origin {
		if !slices.Equal(all.Train.Row(i), first.Train.Row(origin)) || all.Train.Class[i] != first.Train.Class[origin] {
			t.Fatalf("row %d is not image %d", i, origin)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(all.Train.Origin)), first.Train.Origin) {
		t.Error("the order repeats a row")
	}

	watched := &spy{FS: assets.FS}
	some, err := Load(watched, nil, Request{Name: MNIST, Train: 1000, Test: 1000, Random: true, Seed: 1})
	if err != nil || !reflect.DeepEqual(some.Train, all.Train.First(1000)) || !reflect.DeepEqual(some.Test, all.Test.First(1000)) {
		t.Errorf("a smaller set is not the start of a larger one (%v)", err)
	}
	if len(watched.names) != 4 {
		t.Errorf("1,000 rows of each part opened %v", watched.names)
	}
	// Links that people have shared depend on this order.
	if got, want := all.Train.Origin[:4], []int{9631, 9112, 3480, 3478}; !slices.Equal(got, want) {
		t.Errorf("seed 1 starts with %v, not %v", got, want)
	}
}

func TestEveryChunkIsAsLikelyToComeFirst(t *testing.T) {
	const seeds = 500
	counts := make([]int, ShippedTrain/ChunkRows)
	for seed := range uint64(seeds) {
		counts[Request{Random: true, Seed: seed}.chunkedOrder(ShippedTrain, orderTrain)[0]/ChunkRows]++
	}
	if spread := 4 * math.Sqrt(seeds*0.1*0.9); float64(slices.Min(counts)) < seeds/10-spread || float64(slices.Max(counts)) > seeds/10+spread {
		t.Errorf("counts %v", counts)
	}
}

func TestDownloadsMayBeUnpackedButNotSpoilt(t *testing.T) {
	name, r := ChunkName(MNIST, "train", 0), Request{Name: MNIST, Train: 10}
	packed, _ := fs.ReadFile(assets.FS, name)
	unpacker, _ := gzip.NewReader(bytes.NewReader(packed))
	plain, _ := io.ReadAll(unpacker)
	if d, err := Load(oneFile(name, plain), nil, r); err != nil || !reflect.DeepEqual(d, mustLoad(t, nil, r)) {
		t.Errorf("an unpacked chunk reads differently (%v)", err)
	}
	flipped := slices.Clone(packed)
	flipped[len(flipped)/2] ^= 1
	for fault, files := range map[string]fstest.MapFS{
		"missing": {}, "empty": oneFile(name, nil), "an error page": oneFile(name, []byte("<html>Not found</html>")),
		"half": oneFile(name, packed[:len(packed)/2]), "without its sum": oneFile(name, packed[:len(packed)-4]),
		"flipped": oneFile(name, flipped), "unpacked, without labels": oneFile(name, plain[:16+784000]),
	} {
		if _, err := Load(files, nil, r); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", fault, err)
		}
	}
}

func TestCorruptionFlipsHalfOfWhatItReplaces(t *testing.T) {
	const n = 20000
	s := newSet(flat(1), n, false)
	copy(s.Origin, Request{}.order(n, orderTrain, 0))
	before := s
	for _, c := range []float64{0, 0.2, 0.6, 1} {
		now := s.Corrupted(c, 7)
		flips := float64(bytes.Count(now.Labels, []byte{1}))
		if math.Abs(flips-n*c/2) > 4*math.Sqrt(n*c/2*(1-c/2)) {
			t.Errorf("corruption %g flipped %g of %d", c, flips, n)
		}
		for i := range now.Labels {
			if before.Labels[i] > now.Labels[i] {
				t.Fatalf("corruption %g restored label %d", c, i)
			}
		}
		before = now
	}
	test := s
	test.HeldOut = true
	if slices.Equal(test.Corrupted(1, 7).Labels, before.Labels) || slices.Equal(s.Corrupted(1, 8).Labels, before.Labels) || slices.Max(s.Labels) != 0 {
		t.Error("the test set or another seed has the same coins, or the set itself was changed")
	}
}

func TestCubeHoldsOutTheOtherInputs(t *testing.T) {
	r := Request{Name: Boolean, Truth: "0000000100010111", Train: 10, Test: 100, Random: true, Seed: 3}
	d := mustLoad(t, nil, r)
	if got := slices.Sorted(slices.Values(slices.Concat(d.Train.Origin, d.Test.Origin))); len(got) != 16 || len(slices.Compact(got)) != 16 {
		t.Errorf("inputs %v and %v", d.Train.Origin, d.Test.Origin)
	}
	for i := range d.Train.Len() {
		x := d.Train.Row(i)
		if int(x[0]+2*x[1]+4*x[2]+8*x[3]) != d.Train.Origin[i] || (x[0]+x[1]+x[2]+x[3] > 2) != (d.Train.Labels[i] == 1) {
			t.Errorf("input %d is %v with label %d", d.Train.Origin[i], x, d.Train.Labels[i])
		}
	}
	r.Train = 4
	if got, want := d.TestFor(4), mustLoad(t, nil, r).Test; !reflect.DeepEqual(got, want) {
		t.Errorf("TestFor gives inputs %v, and a smaller request %v", got.Origin, want.Origin)
	}
}

func TestRequestsThatCannotBeMet(t *testing.T) {
	wantRefusal(t, Request{Name: MNIST, Train: 10001}.Check(), "m", "2 to 10000")
	wantRefusal(t, Request{Name: Fashion, Train: 5, Test: 2001}.Check(), "test", "0 to 2000")
	wantRefusal(t, Request{Name: CIFAR10, Train: 5}.Check(), "data-path", "cs.toronto.edu")
	wantRefusal(t, Request{Name: File, Train: 5}.Check(), "data-path", "CSV")
	wantRefusal(t, Request{Name: Boolean, Truth: "0110", Train: 5}.Check(), "m", "2 to 4")
	_, err := Load(nil, nil, Request{Name: Boolean, Truth: "011", Train: 2})
	wantRefusal(t, err, "target", `"011"`)
	_, err = Load(nil, fstest.MapFS{}, Request{Name: File, Path: "gone.csv", Train: 2})
	wantRefusal(t, err, "data-path", "gone.csv", "not exist")
}
