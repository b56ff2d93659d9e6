package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"simbias/assets"
	"simbias/core/dataset"
)

// official writes the shipped rows of one part back in the layout of the official files.
func official(t *testing.T, folder, part, prefix string, rows int) {
	images, labels := header(rows, side, side), header(rows)
	for i := range rows / dataset.ChunkRows {
		packed, _ := fs.ReadFile(assets.FS, dataset.ChunkName(dataset.MNIST, part, i))
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		chunk, _ := io.ReadAll(r)
		images = append(images, chunk[16:16+dataset.ChunkRows*side*side]...)
		labels = append(labels, chunk[len(chunk)-dataset.ChunkRows:]...)
	}
	for name, data := range map[string][]byte{"-images-idx3-ubyte.gz": images, "-labels-idx1-ubyte.gz": labels} {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		_, _ = w.Write(data)
		_ = w.Close()
		if err := os.WriteFile(filepath.Join(folder, prefix+name), packed.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPackingRepeatsTheShippedBytes(t *testing.T) {
	from, to := t.TempDir(), t.TempDir()
	official(t, from, "train", "train", dataset.ShippedTrain)
	if err := pack(dataset.MNIST, to, to); err == nil {
		t.Error("an empty folder was packed")
	}
	official(t, from, "test", "t10k", dataset.ShippedTest)
	if err := pack(dataset.MNIST, from, to); err != nil {
		t.Fatal(err)
	}
	names, _ := fs.Glob(assets.FS, "data/mnist/*")
	for _, name := range names {
		want, _ := fs.ReadFile(assets.FS, name)
		if got, err := os.ReadFile(filepath.Join(to, name)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
	if len(names) != 12 {
		t.Errorf("chunks %v", names)
	}
}
