package dataset

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"simbias/core/invalid"
)

// readIDX reads images and labels, or two such pairs, of which the test set is named so or is the smaller.
func readIDX(files fs.FS, entries []entry) (*table, error) {
	images, labels, err := readPairs(files, entries)
	if err != nil {
		return nil, err
	}
	shape := images[0].shape()
	t := &table{
		name: labels[0].file, shape: shape, columns: make([]summary, shape.Size()),
		bytes: images[0].element == idxByte && shape.IsImage(),
	}
	var sources []string
	for i := range images {
		if err := t.addPair(images[i], labels[i]); err != nil {
			return nil, err
		}
		sources = append(sources, fmt.Sprintf("%s of %s from %s", plural(images[i].dims[0], "row"), shape, shorten(baseName(images[i].file))))
	}
	if len(images) == 2 {
		t.trainRows = images[0].dims[0]
	}
	t.facts = []Fact{{"Read", "IDX, " + strings.Join(sources, " to train, and ")}}
	t.fetch = func(rows []int, put func(row, line int, features []float64)) error {
		features := make([]float64, shape.Size())
		for _, row := range rows {
			from, origin := images[0], row
			if row >= from.dims[0] {
				from, origin = images[1], row-from.dims[0]
			}
			for j := range features {
				features[j] = from.at(origin*len(features) + j)
			}
			put(row, 0, features)
		}
		return nil
	}
	return t, nil
}

// readPairs returns as many arrays of images as of labels, the training set first.
func readPairs(files fs.FS, entries []entry) (images, labels []array, err error) {
	bytes := 0
	for _, e := range entries {
		arrays, err := readArrays(files, e.name)
		if err != nil {
			return nil, nil, fileError(e.name, err)
		}
		for _, a := range arrays {
			if bytes += len(a.data); bytes > maxBytes {
				return nil, nil, fileError(e.name, errTooLarge)
			}
			if len(a.dims) == 1 {
				labels = append(labels, a)
			} else {
				images = append(images, a)
			}
		}
	}
	if len(images) != len(labels) || len(images) > 2 {
		return nil, nil, invalid.Errorf("data-path", "found %s of images and %d of labels; use one or two of each, with commas between their names",
			plural(len(images), "IDX file"), len(labels))
	}
	namedTest := func(a array) int {
		name := strings.ToLower(baseName(a.file))
		return strings.Count(name, "test") + strings.Count(name, "t10k")
	}
	trainingFirst := func(a, b array) int {
		return cmp.Or(cmp.Compare(namedTest(a), namedTest(b)), cmp.Compare(b.dims[0], a.dims[0]), cmp.Compare(a.file, b.file))
	}
	slices.SortFunc(images, trainingFirst)
	slices.SortFunc(labels, trainingFirst)
	return images, labels, nil
}

func (t *table) addPair(images, labels array) error {
	rows := images.dims[0]
	switch {
	case labels.dims[0] != rows:
		return fileError(labels.file, fmt.Errorf("it has %s, but %s has %s",
			plural(labels.dims[0], "label"), invalid.Quote(baseName(images.file)), plural(rows, "image")))
	case images.shape() != t.shape:
		return fileError(images.file, fmt.Errorf("its rows have %s, but those to train on have %s", images.shape(), t.shape))
	}
	for i := range rows {
		label := labels.at(i)
		class, ok := t.classes.add(strconv.FormatFloat(label, 'f', -1, 64))
		switch {
		case !(math.Abs(label) <= maxFeature):
			return fileError(labels.file, fmt.Errorf("label %s is %v, which is not a class", count(i+1), label))
		case !ok:
			return fileError(labels.file, fmt.Errorf("it has more than the limit of %s classes", count(maxClasses)))
		}
		t.class = append(t.class, class)
		for j := range t.columns {
			x := images.at(i*len(t.columns) + j)
			if !(math.Abs(x) <= maxFeature) {
				return fileError(images.file, fmt.Errorf("row %s holds a value that is not a number within ±%g", count(i+1), maxFeature))
			}
			t.columns[j].add(x, i+1)
		}
	}
	return nil
}
