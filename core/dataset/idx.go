package dataset

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
)

// The element types of IDX.
const (
	idxByte    = 0x08
	idxInt8    = 0x09
	idxInt16   = 0x0b
	idxInt32   = 0x0c
	idxFloat32 = 0x0d
	idxFloat64 = 0x0e
)

// An array is what an IDX file holds: big-endian numbers, the first dimension being the row.
type array struct {
	file    string
	element byte
	dims    []int
	data    []byte
}

func elementSize(element byte) int {
	switch element {
	case idxByte, idxInt8:
		return 1
	case idxInt16:
		return 2
	case idxInt32, idxFloat32:
		return 4
	case idxFloat64:
		return 8
	}
	return 0
}

func isIDX(start []byte) bool {
	return len(start) >= 4 && start[0] == 0 && start[1] == 0 && elementSize(start[2]) > 0 && start[3] >= 1 && start[3] <= 4
}

func (a array) at(i int) float64 {
	switch a.element {
	case idxByte:
		return float64(a.data[i])
	case idxInt8:
		return float64(int8(a.data[i]))
	case idxInt16:
		return float64(int16(binary.BigEndian.Uint16(a.data[2*i:])))
	case idxInt32:
		return float64(int32(binary.BigEndian.Uint32(a.data[4*i:])))
	case idxFloat32:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(a.data[4*i:])))
	}
	return math.Float64frombits(binary.BigEndian.Uint64(a.data[8*i:]))
}

func (a array) shape() Shape {
	dims := append(a.dims[1:len(a.dims):len(a.dims)], 1, 1, 1)
	if s := (Shape{dims[0], dims[1], dims[2]}); s.IsImage() {
		return s
	}
	return flat(dims[0] * dims[1] * dims[2])
}

// readArrays reads a file to its end, which checks its gzip sum. It holds one array, or images and then labels.
func readArrays(files fs.FS, name string) (arrays []array, err error) {
	err = withStream(files, name, func(r *bufio.Reader) error {
		for {
			start, err := r.Peek(4)
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				return err
			case len(start) == 0:
				return nil
			case len(arrays) == 0 && !isIDX(start):
				return errors.New("this is not an IDX file")
			case len(arrays) == 2 || !isIDX(start):
				return errors.New("the file is longer than its IDX header says")
			}
			a, err := readArray(r)
			if err != nil {
				return err
			}
			a.file = name
			arrays = append(arrays, a)
		}
	})
	return arrays, err
}

func readArray(r io.Reader) (array, error) {
	magic, err := readExactly(r, 4)
	if err != nil {
		return array{}, err
	}
	sizes, err := readExactly(r, 4*int(magic[3]))
	if err != nil {
		return array{}, err
	}
	a := array{element: magic[2], dims: make([]int, magic[3])}
	bytes := uint64(elementSize(a.element))
	for i := range a.dims {
		size := binary.BigEndian.Uint32(sizes[4*i:])
		if bytes *= uint64(size); bytes > maxBytes {
			return array{}, errTooLarge
		}
		a.dims[i] = int(size)
	}
	switch {
	case bytes == 0:
		return array{}, errors.New("the IDX header says that the file is empty")
	case a.dims[0] > maxRows || a.shape().Size() > maxColumns:
		return array{}, fmt.Errorf("%s of %s is past the limit of %s rows of %s values",
			plural(a.dims[0], "row"), a.shape(), count(maxRows), count(maxColumns))
	}
	a.data, err = readExactly(r, int(bytes))
	return a, err
}
