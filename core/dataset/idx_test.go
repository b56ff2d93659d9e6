package dataset

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"testing/fstest"
)

func idxHeader(element byte, dims ...int) []byte {
	h := []byte{0, 0, element, byte(len(dims))}
	for _, size := range dims {
		h = binary.BigEndian.AppendUint32(h, uint32(size))
	}
	return h
}

// idxImages has n images of 2×3 pixels, of which image i is all base+i.
func idxImages(n int, base byte) []byte {
	data := idxHeader(idxByte, n, 2, 3)
	for i := range n {
		data = append(data, slices.Repeat([]byte{base + byte(i)}, 6)...)
	}
	return data
}

func idxLabels(labels ...byte) []byte { return append(idxHeader(idxByte, len(labels)), labels...) }

func idxFloats(values ...float32) []byte {
	data := idxHeader(idxFloat32, len(values)/2, 2)
	for _, x := range values {
		data = binary.BigEndian.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

func idxFiles() fstest.MapFS {
	return fstest.MapFS{
		"set/a": {Data: gzipped(idxImages(5, 10))}, "set/b": {Data: idxLabels(3, 5, 4, 0, 1)},
		"set/c": {Data: idxImages(2, 100)}, "set/d": {Data: gzipped(idxLabels(9, 2))},
		"set/c.gz": {Data: gzipped(idxImages(2, 100))}, "set/README": {Data: []byte("Five and two, 5 and 2")},
		"both":   {Data: slices.Concat(idxImages(5, 10), idxLabels(3, 5, 4, 0, 1))},
		"cut":    {Data: idxImages(5, 10)[:30]},
		"long":   {Data: append(idxImages(5, 10), 1)},
		"same":   {Data: idxLabels(7, 7, 7, 7, 7)},
		"floats": {Data: idxFloats(-1, 10, 3, 20)},
		"nan":    {Data: idxFloats(-1, 10, 3, float32(math.NaN()))},
		"a.csv":  {Data: []byte(plants)},
	}
}

func TestIDXFilesAreToldApartByContent(t *testing.T) {
	for path, firstTest := range map[string]byte{"set/a,set/b": 14, "set/b, set/a": 14, "both": 14, "set/d,set/a,set/c,set/b": 100, "set": 100} {
		d := mustLoad(t, idxFiles(), Request{Name: File, Path: path, Train: 3, Test: 9})
		if d.Train.Shape != (Shape{2, 3, 1}) || d.Train.Row(2)[5] != float32(12)/255 || !slices.Equal(d.Train.Labels, []uint8{0, 1, 0}) {
			t.Errorf("%s: %+v", path, d.Train)
		}
		if d.Test.Len() != 2 || d.Test.Pixels(0)[0] != firstTest {
			t.Errorf("%s: %+v", path, d.Test)
		}
	}
	if d := mustLoad(t, idxFiles(), Request{Name: File, Path: "floats,set/d", Train: 2}); !slices.Equal(d.Train.X, []float32{0, 0, 1, 1}) {
		t.Errorf("floats are scaled to %v", d.Train.X)
	}
}

func TestFaultyIDX(t *testing.T) {
	for path, words := range map[string][]string{
		"set/a":       {"1 IDX file of images and 0 of labels"},
		"set/a,set/d": {"2 labels", "5 images"},
		"cut,set/b":   {`"cut"`, "cut short"},
		"long,set/b":  {"longer than"},
		"set/a,same":  {"single class"},
		"nan,set/d":   {"row 2", "not a number"},
		"set/a,a.csv": {"one CSV file, or IDX"},
	} {
		_, err := Load(nil, idxFiles(), Request{Name: File, Path: path, Train: 2})
		wantRefusal(t, err, "data-path", words...)
	}
}
