package dataset

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// checkAnyFiles holds that whatever the files are, the outcome is sound rows or a one-line refusal.
func checkAnyFiles(t *testing.T, files fstest.MapFS, r Request) {
	r.Train, r.Test, r.Shrink, r.Random = 4, 3, true, true
	d, err := Load(nil, files, r)
	if err != nil {
		key, _, _ := strings.Cut(err.Error(), ":")
		wantRefusal(t, err, key)
		return
	}
	for _, s := range []Set{d.Train, d.Test} {
		bad := slices.ContainsFunc(s.X, func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) })
		if bad || len(s.X) != s.Len()*s.Shape.Size() || s.Shape.Size() == 0 || d.Train.Len() < 2 {
			t.Fatalf("%+v", s)
		}
	}
}

func FuzzCSV(f *testing.F) {
	for _, text := range spellings() {
		f.Add([]byte(text), "", "", uint8(0))
	}
	f.Add([]byte(plants), "tilt", "2,6", uint8(2))
	f.Fuzz(func(t *testing.T, text []byte, label, positive string, scale uint8) {
		checkAnyFiles(t, oneFile("a", text), Request{Name: File, Path: "a", Label: label, Positive: positive, Scale: Scales[int(scale)%len(Scales)]})
	})
}

func FuzzIDX(f *testing.F) {
	f.Add(idxImages(5, 10), idxLabels(3, 5, 4, 0, 1))
	f.Add(gzipped(idxFloats(1, 2, 3, 4)), idxLabels(0, 1))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		checkAnyFiles(t, fstest.MapFS{"a": {Data: a}, "b": {Data: b}}, Request{Name: File, Path: "a,b"})
	})
}

func FuzzCIFAR(f *testing.F) {
	f.Add(cifarBatch(0, 2))
	f.Add(archiveOf("test_batch.bin"))
	f.Add(gzipped(archiveOf("data_batch_2.bin", "readme.html", "test_batch.bin")))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkAnyFiles(t, oneFile("a", data), Request{Name: CIFAR10, Path: "a"})
	})
}
