package dataset

import (
	"archive/tar"
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	whereCIFAR = "download cifar-10-binary.tar.gz (the binary version) from https://www.cs.toronto.edu/~kriz/cifar.html"

	// A record is a class and then the red, green and blue planes of an image.
	planeSize  = 32 * 32
	recordSize = 1 + 3*planeSize

	// Training batches have their own numbers, from 1.
	testBatch   = 0
	lastBatch   = 9
	maxArchived = 1000 // entries of an archive
)

var (
	cifarShape  = Shape{32, 32, 3}
	errNotCIFAR = errors.New("this is not the binary version of CIFAR-10; " + whereCIFAR)
)

// isBatch reports whether a file starts with the class of an image, which text does not, or only with a tab.
func isBatch(start []byte) bool {
	return start[0] <= 9 && !isText(start) || len(start) >= recordSize && start[0] < 9 && start[recordSize%len(start)] <= 9
}

// batchNumber tells a batch by its official name, since the records do not say.
func batchNumber(name string) (number int, official bool) {
	name = strings.TrimSuffix(strings.ToLower(baseName(name)), ".gz")
	if name == "test_batch.bin" {
		return testBatch, true
	}
	digits, _ := strings.CutSuffix(strings.TrimPrefix(name, "data_batch_"), ".bin")
	number, err := strconv.Atoi(digits)
	return number, err == nil && number >= 1 && number <= lastBatch && name == "data_batch_"+digits+".bin"
}

// A batch keeps the records that the request can need: those at the two ends of its order.
type batch struct {
	order   []int
	records map[int][]byte
}

// A cifarReader gathers batches in whatever order they come.
type cifarReader struct {
	request Request
	batches map[int]batch
}

func loadCIFAR(files fs.FS, entries []entry, r Request) (*Data, error) {
	if err := checkValues(r.Train, r.Test, cifarShape); err != nil {
		return nil, err
	}
	c := cifarReader{r, map[int]batch{}}
	// Loose batches come before an archive, and the test batch first, so that reading can stop early.
	slices.SortStableFunc(entries, func(a, b entry) int {
		i, _ := batchNumber(a.name)
		j, _ := batchNumber(b.name)
		return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(i, j), cmp.Compare(baseName(a.name), baseName(b.name)))
	})
	for _, e := range entries {
		if c.hasEnough() {
			break
		}
		err := withStream(files, e.name, func(stream *bufio.Reader) error {
			if e.kind == tarFile {
				return c.readArchive(stream)
			}
			return c.readLoose(e.name, stream)
		})
		if err != nil {
			return nil, fileError(e.name, err)
		}
	}
	return c.assemble()
}

// hasEnough reports whether no batch still to come could change the rows.
func (c cifarReader) hasEnough() bool {
	rows := 0
	for number := 1; c.batches[number].order != nil; number++ {
		rows += len(c.batches[number].order)
	}
	return rows >= c.request.Train && (c.request.Test == 0 || c.batches[testBatch].order != nil)
}

func (c cifarReader) readArchive(stream *bufio.Reader) error {
	counted := &limited{r: stream, left: maxBytes}
	archive := tar.NewReader(counted)
	for range maxArchived {
		before := counted.left
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && len(c.batches) == 0:
			return errNotCIFAR
		case errors.Is(err, io.EOF) && before-counted.left < 1024:
			// An archive ends with two empty blocks, which package tar does not insist on.
			return errCutShort
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, tar.ErrHeader):
			return errors.New("the archive is damaged; download or copy it again")
		case err != nil:
			return err
		case header.Size > maxBytes:
			return errTooLarge
		}
		number, official := batchNumber(header.Name)
		if !official || header.Typeflag != tar.TypeReg {
			continue
		}
		data, err := readExactly(archive, int(header.Size))
		if err == nil {
			err = c.keep(number, data)
		}
		if err != nil {
			return fmt.Errorf("in %s, %w", baseName(header.Name), err)
		}
		if c.hasEnough() {
			return nil
		}
	}
	return fmt.Errorf("the archive has more than the limit of %s files", count(maxArchived))
}

func (c cifarReader) readLoose(name string, stream io.Reader) error {
	number, official := batchNumber(name)
	if !official {
		for number = 1; c.batches[number].order != nil; {
			number++
		}
	}
	data, err := io.ReadAll(stream)
	if err != nil {
		return err
	}
	return c.keep(number, data)
}

func (c cifarReader) keep(number int, data []byte) error {
	n := len(data) / recordSize
	for i := range n {
		if class := data[i*recordSize]; class > 9 {
			return fmt.Errorf("image %s has class %d, but CIFAR-10's are 0 to 9", count(i+1), class)
		}
	}
	if n == 0 || len(data)%recordSize != 0 {
		return fmt.Errorf("the batch is cut short or is not CIFAR-10: %s bytes are no whole number of images of %s bytes", count(len(data)), count(recordSize))
	}
	b := batch{c.request.order(n, orderTrain, number), map[int][]byte{}}
	for place, i := range b.order {
		if place < max(c.request.Train, c.request.Test) || place >= n-c.request.Test {
			b.records[i] = slices.Clone(data[i*recordSize:][:recordSize])
		}
	}
	c.batches[number] = b
	return nil
}

// A cifarImage is a record, if it was kept, and its index among those of its part.
type cifarImage struct {
	record []byte
	origin int
}

func (c cifarReader) inOrder(numbers ...int) (images []cifarImage) {
	for _, number := range numbers {
		b, offset := c.batches[number], len(images)
		for _, i := range b.order {
			images = append(images, cifarImage{b.records[i], offset + i})
		}
	}
	return images
}

// assemble trains on the batches one after another. Without a test batch it holds out their end.
func (c cifarReader) assemble() (*Data, error) {
	r := c.request
	numbers := slices.Sorted(maps.Keys(c.batches))
	heldOut := numbers[0] != testBatch || len(numbers) == 1
	if !heldOut {
		numbers = numbers[1:]
	}
	train, test := c.inOrder(numbers...), c.inOrder(testBatch)
	shrunk := len(train)
	if heldOut {
		shrunk = trainShare(shrunk)
	}
	m, err := r.trainCount(len(train), shrunk)
	if err != nil {
		return nil, err
	}
	if heldOut {
		test = train[m:]
		slices.Reverse(test)
	}
	d := &Data{Train: cifarSet(train[:m], false), Test: cifarSet(test[:min(r.Test, len(test))], true), Classes: classNames[CIFAR10]}
	d.describeImages(Title(CIFAR10))
	d.describeSplit(r, heldOut)
	return d, nil
}

func cifarSet(images []cifarImage, heldOut bool) Set {
	s := newSet(cifarShape, len(images), heldOut)
	var pixels [3 * planeSize]byte
	for i, image := range images {
		for j := range pixels {
			pixels[j] = image.record[1+j%3*planeSize+j/3]
		}
		s.putImage(i, pixels[:], image.record[0], image.origin)
	}
	return s
}
