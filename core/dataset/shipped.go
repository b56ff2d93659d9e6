package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// The shipped images of each set are the first of the official files, in chunks.
const (
	ShippedTrain = 10000
	ShippedTest  = 2000
	ChunkRows    = 1000
)

// mixedChunks is how many chunks a random order shuffles together. With one, every
// seed would give one of only ten sets of 1,000; with all, ten rows would need the whole download.
const mixedChunks = 2

var shippedShape = Shape{28, 28, 1}

// ShapeOf is the shape of the images of MNIST, Fashion-MNIST or CIFAR-10.
func ShapeOf(name string) Shape {
	if name == CIFAR10 {
		return Shape{32, 32, 3}
	}
	return shippedShape
}

var classNames = map[string][]string{
	MNIST:   {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"},
	Fashion: {"T-shirt", "trouser", "pullover", "dress", "coat", "sandal", "shirt", "sneaker", "bag", "ankle boot"},
	CIFAR10: {"airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"},
}

// ChunkName is the name under assets/ of chunk i of the "train" or "test" part of a shipped set.
// A chunk is an IDX array of images and then one of labels, gzipped together.
func ChunkName(name, part string, i int) string {
	return fmt.Sprintf("data/%s/%s-%d.idx.gz", name, part, i)
}

func loadShipped(assets fs.FS, r Request) (*Data, error) {
	d := &Data{
		Train:   newSet(shippedShape, r.Train, false),
		Test:    newSet(shippedShape, r.Test, true),
		Classes: classNames[r.Name],
	}
	copy(d.Train.Origin, r.chunkedOrder(ShippedTrain, orderTrain))
	copy(d.Test.Origin, r.chunkedOrder(ShippedTest, orderTest))
	if err := fillFromChunks(assets, r.Name, "train", d.Train); err != nil {
		return nil, err
	}
	if err := fillFromChunks(assets, r.Name, "test", d.Test); err != nil {
		return nil, err
	}
	d.describeImages(Title(r.Name))
	d.describeSplit(r, false)
	return d, nil
}

func (d *Data) describeImages(source string) {
	d.add("Read", source+", "+d.Train.Shape.String())
	d.add("Label 1", strings.Join(d.Classes[5:], ", "))
	d.add("Scaling", dividedBy255)
}

// chunkedOrder orders the chunks, and then the rows of each run of mixedChunks. Every row is
// as likely as any other at every place, and the order never looks at the rows: independent rows stay so.
func (r Request) chunkedOrder(n int, p purpose) []int {
	chunks := r.order(n/ChunkRows, orderChunks, int(p))
	order := make([]int, 0, n)
	for group := range slices.Chunk(chunks, mixedChunks) {
		for _, i := range r.order(len(group)*ChunkRows, p, len(order)) {
			order = append(order, group[i/ChunkRows]*ChunkRows+i%ChunkRows)
		}
	}
	return order
}

// fillFromChunks fetches, all at once, the chunks that the set's origins lie in.
func fillFromChunks(assets fs.FS, name, part string, s Set) error {
	places := make([][]int, ShippedTrain/ChunkRows)
	for i, origin := range s.Origin {
		places[origin/ChunkRows] = append(places[origin/ChunkRows], i)
	}
	failures := make([]error, len(places))
	var fetches sync.WaitGroup
	for chunk, rows := range places {
		if len(rows) > 0 {
			fetches.Go(func() { failures[chunk] = fillFromChunk(assets, ChunkName(name, part, chunk), s, rows) })
		}
	}
	fetches.Wait()
	for chunk, err := range failures {
		if err != nil {
			return fmt.Errorf("could not load the %s images in %s: %w", Title(name), ChunkName(name, part, chunk), err)
		}
	}
	return nil
}

func fillFromChunk(assets fs.FS, name string, s Set, rows []int) error {
	arrays, err := readArrays(assets, name)
	if err != nil {
		return err
	}
	size := shippedShape.Size()
	if len(arrays) != 2 || len(arrays[0].data) != ChunkRows*size || len(arrays[1].data) != ChunkRows || slices.Max(arrays[1].data) > 9 {
		return errors.New("the file is cut short or is not a chunk of images")
	}
	for _, i := range rows {
		at := s.Origin[i] % ChunkRows
		s.putImage(i, arrays[0].data[at*size:][:size], arrays[1].data[at], s.Origin[i])
	}
	return nil
}
