package dataset

import (
	"archive/tar"
	"bytes"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"
)

// cifarBatch has n images, of which image i has class (first+i)%10, red first+i, green 200 and a blue that counts pixels.
func cifarBatch(first, n int) (data []byte) {
	for i := first; i < first+n; i++ {
		data = slices.Concat(data, []byte{byte(i % 10)}, bytes.Repeat([]byte{byte(i)}, planeSize), bytes.Repeat([]byte{200}, planeSize))
		for j := range planeSize {
			data = append(data, byte(j))
		}
	}
	return data
}

var batches = map[string][]byte{
	"data_batch_1.bin": cifarBatch(0, 6), "data_batch_2.bin": cifarBatch(6, 6), "data_batch_3.bin": cifarBatch(12, 6),
	"test_batch.bin": cifarBatch(100, 4), "readme.html": []byte("<p>CIFAR-10</p>"), "data_batch_1": []byte("a pickle"),
}

func archiveOf(names ...string) []byte {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range names {
		_ = w.WriteHeader(&tar.Header{Name: "cifar-10-batches-bin/" + name, Size: int64(len(batches[name]))})
		_, _ = w.Write(batches[name])
	}
	_ = w.Close()
	return archive.Bytes()
}

func reds(s Set) (reds []byte) {
	for i := range s.Len() {
		reds = append(reds, s.Pixels(i)[0])
	}
	return reds
}

func TestCIFARGivesTheSameRowsInEveryForm(t *testing.T) {
	shuffled := archiveOf("data_batch_3.bin", "test_batch.bin", "readme.html", "data_batch_2.bin", "data_batch_1.bin")
	files := fstest.MapFS{"shuffled.tar.gz": {Data: gzipped(shuffled)}, "a,b.tar": {Data: shuffled}, "plants.csv": {Data: []byte(plants)}}
	for name, data := range batches {
		files["home/bin/"+name] = &fstest.MapFile{Data: data}
	}
	for _, random := range []bool{false, true} {
		r := Request{Name: CIFAR10, Path: "shuffled.tar.gz", Train: 9, Test: 3, Random: random, Seed: 2}
		want := mustLoad(t, files, r)
		inOrder := slices.Equal(reds(want.Train), []byte{0, 1, 2, 3, 4, 5, 6, 7, 8}) && slices.Equal(reds(want.Test), []byte{100, 101, 102})
		if inOrder == random {
			t.Errorf("random %v gives images %v and %v", random, reds(want.Train), reds(want.Test))
		}
		for i, red := range reds(want.Train) {
			if got := want.Train.Pixels(i)[3*33:][:3]; !slices.Equal(got, []byte{red, 200, 33}) || want.Train.Labels[i] != red%10/5 {
				t.Errorf("image %d has the pixel %v and label %d", red, got, want.Train.Labels[i])
			}
		}
		for _, r.Path = range []string{
			"a,b.tar", "home", "home/bin", "plants.csv,shuffled.tar.gz", "home/bin/data_batch_2.bin,home/bin/test_batch.bin,home/bin/data_batch_1.bin",
		} {
			if !reflect.DeepEqual(mustLoad(t, files, r), want) {
				t.Errorf("%s differs from the archive", r.Path)
			}
		}
		if r.Train = 4; !reflect.DeepEqual(mustLoad(t, files, r).Train, want.Train.First(4)) {
			t.Error("a smaller set is not the start of a larger one")
		}
	}
}

func TestOneBatchHoldsOutItsEnd(t *testing.T) {
	for _, name := range []string{"data_batch_4.bin", "test_batch.bin", "renamed"} {
		d := mustLoad(t, oneFile(name, cifarBatch(0, 12)), Request{Name: CIFAR10, Path: name, Train: 3, Test: 2})
		if !slices.Equal(reds(d.Train), []byte{0, 1, 2}) || !slices.Equal(reds(d.Test), []byte{11, 10}) {
			t.Errorf("%s: images %v and %v", name, reds(d.Train), reds(d.Test))
		}
	}
}

func TestAnArchiveIsReadOnlyAsFarAsNeeded(t *testing.T) {
	archive := archiveOf("test_batch.bin", "data_batch_1.bin", "data_batch_2.bin")
	files := oneFile("cut.tar", archive[:len(archive)-5000])
	r := Request{Name: CIFAR10, Path: "cut.tar", Train: 6, Test: 4}
	mustLoad(t, files, r)
	r.Train = 7
	_, err := Load(nil, files, r)
	wantRefusal(t, err, "data-path", "data_batch_2.bin", "cut short")
}

func TestEveryTruncationIsNoticed(t *testing.T) {
	archive := archiveOf("data_batch_1.bin", "test_batch.bin")
	packed := gzipped(archive)
	var cuts [][]byte
	for end := 512; end < len(archive)-1536; end += 512 {
		cuts = append(cuts, archive[:end])
	}
	for end := 2; end < len(packed)*9/10; end += 37 {
		cuts = append(cuts, packed[:end])
	}
	for _, cut := range append(cuts, batches["test_batch.bin"][:2*recordSize+100]) {
		_, err := Load(nil, oneFile("c", cut), Request{Name: CIFAR10, Path: "c", Train: 2, Test: 4})
		wantRefusal(t, err, "data-path", "cut short")
	}
}

func TestWhatIsNotCIFAR(t *testing.T) {
	wrongClass := cifarBatch(0, 5)
	wrongClass[3*recordSize] = 77
	for want, data := range map[string][]byte{
		"binary version": gzipped(archiveOf("data_batch_1")), "cs.toronto.edu": []byte(plants), "image 4 has class 77": wrongClass,
	} {
		_, err := Load(nil, oneFile("c", data), Request{Name: CIFAR10, Path: "c", Train: 2})
		wantRefusal(t, err, "data-path", want)
	}
	_, err := Load(nil, oneFile("c", archiveOf("data_batch_1.bin", "test_batch.bin")), Request{Name: CIFAR10, Path: "c", Train: 7})
	wantRefusal(t, err, "m", "2 to 6")
}
