// Package dataset reads labelled rows for the experiments: the shipped MNIST and
// Fashion-MNIST images, CIFAR-10, a Boolean function, or the user's CSV or IDX files.
//
// Every source is put in an order that depends on the seed alone, and a training set is
// the start of that order. So a smaller set is always the start of a larger one.
package dataset

import (
	"io/fs"
	"slices"
	"strings"

	"simbias/core/invalid"
	"simbias/core/numeral"
)

// The names of the data sets.
const (
	MNIST   = "mnist"
	Fashion = "fashion"
	CIFAR10 = "cifar10"
	Boolean = "boolean"
	File    = "file"
)

// Names lists the data sets, the default first.
var Names = []string{MNIST, Fashion, CIFAR10, Boolean, File}

// Title returns the name of a data set as people write it.
func Title(name string) string {
	switch name {
	case MNIST:
		return "MNIST"
	case Fashion:
		return "Fashion-MNIST"
	case CIFAR10:
		return "CIFAR-10"
	case Boolean:
		return "Boolean"
	}
	return "Your data"
}

// A Request says which rows to load. Errors name its fields by their keys, given here in brackets.
type Request struct {
	Name string // [data]
	// Path names the files of CIFAR10 and File, separated by commas. [data-path]
	Path string
	// Truth is the truth table of Boolean, as 0s and 1s. [target]
	Truth string

	// Train is the number of training rows. [m]
	Train int
	// Shrink asks for a smaller training set, not an error, where the rows are too few.
	Shrink bool
	// Test is the most test rows that are wanted. [test]
	Test int
	// Pooled says that the two sets will be used as one, so nothing is said of how they were split.
	Pooled bool
	// Random picks rows by Seed, and otherwise the first are taken. [subset]
	Random bool
	Seed   uint64

	// The rest applies to File, and is worked out from the file where it is empty.
	Label      string // the label column, by name or number [label]
	Positive   string // the classes that become 1, separated by commas [positive]
	Ignore     string // columns to leave out, separated by commas [ignore]
	Keep       string // columns to use although they would be left out [keep]
	Categories string // one of Categories [categories]
	Header     string // the row of headings, or 0 for none [header]
	Scale      string // one of Scales [scale]
	Decimal    string // one of Decimals [decimal]
}

// Data is a training set and a test set, which may be empty, with an account of where they came from.
type Data struct {
	Train, Test Set
	// Classes names the classes that Set.Class numbers.
	Classes []string
	// Of the user's own file: the label and the rows of each class, and for CSV how it was understood.
	ClassLabels []uint8
	ClassSizes  []int
	Reading     *Reading
	// Facts say what was read, and Notes what the user might not expect.
	Facts []Fact
	Notes []string

	// shortfall is how many more test rows were wanted, where the training set took them.
	shortfall int
}

// Tests is the number of test rows that a request for only m training rows would get.
func (d *Data) Tests(m int) int { return d.Test.Len() + min(d.shortfall, d.Train.Len()-m) }

// TestFor returns the test set that a request for only m training rows would get: Test, and then
// rows that the smaller training set leaves free. That for a larger m is the start of it.
func (d *Data) TestFor(m int) Set {
	s := d.Test
	if d.Tests(m) == s.Len() {
		return s
	}
	s.X, s.Labels, s.Class = slices.Clip(s.X), slices.Clip(s.Labels), slices.Clip(s.Class)
	s.Origin, s.Line = slices.Clip(s.Origin), slices.Clip(s.Line)
	for i := d.Train.Len() - 1; s.Len() < d.Tests(m); i-- {
		s.X, s.Labels, s.Class = append(s.X, d.Train.Row(i)...), append(s.Labels, d.Train.Labels[i]), append(s.Class, d.Train.Class[i])
		s.Origin, s.Line = append(s.Origin, d.Train.Origin[i]), append(s.Line, d.Train.Line[i])
	}
	return s
}

// A Fact is one line of the description of a data set.
type Fact struct{ Name, Value string }

// Describe returns the facts as one line.
func (d *Data) Describe() string {
	parts := make([]string, len(d.Facts))
	for i, f := range d.Facts {
		parts[i] = f.Name + ": " + f.Value + "."
	}
	return strings.Join(parts, " ")
}

func (d *Data) add(name, value string) { d.Facts = append(d.Facts, Fact{name, value}) }

// Check refuses, with a invalid.Error, what can be refused without reading anything.
func (r Request) Check() error {
	switch r.Name {
	case MNIST, Fashion:
		if r.Train > ShippedTrain {
			return invalid.Errorf("m", "%d is more than the %s training images of %s that come with simbias; use 2 to %d, or the official files with data=file",
				r.Train, count(ShippedTrain), Title(r.Name), ShippedTrain)
		}
		if r.Test > ShippedTest {
			return invalid.Errorf("test", "%d is more than the %s test images of %s that come with simbias; use 0 to %d",
				r.Test, count(ShippedTest), Title(r.Name), ShippedTest)
		}
	case CIFAR10:
		if r.Path == "" {
			return invalid.Errorf("data-path", "CIFAR-10 does not come with simbias; %s, then choose that file", whereCIFAR)
		}
	case File:
		if r.Path == "" {
			return invalid.Errorf("data-path", "no file is chosen; use a CSV file, or IDX images and labels")
		}
	case Boolean:
		_, err := r.trainCount(len(r.Truth), len(r.Truth)/2)
		return err
	default:
		return invalid.Errorf("data", "%s is not allowed; use one of %s", invalid.Quote(r.Name), strings.Join(Names, ", "))
	}
	return nil
}

// Load reads the rows. Assets holds the shipped data and files the user's; a
// download may take long, so call it without holding up the screen.
// With an error, the Data is nil or has only a Reading, from which the user may mend the request.
func Load(assets, files fs.FS, r Request) (*Data, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	switch r.Name {
	case MNIST, Fashion:
		return loadShipped(assets, r)
	case Boolean:
		return loadCube(r)
	}
	return loadFiles(files, r)
}

// trainCount returns the size of the training set, given the rows on offer and the size to shrink to.
func (r Request) trainCount(available, shrunk int) (int, error) {
	switch {
	case r.Train <= available:
		return r.Train, nil
	case available < 2:
		return 0, invalid.Errorf("data", "%s has fewer than 2 rows to train on", Title(r.Name))
	case r.Shrink:
		return max(2, shrunk), nil
	}
	return 0, invalid.Errorf("m", "%d is more than the %s rows that there are to train on; use 2 to %d", r.Train, count(available), available)
}

func count(n int) string { return numeral.Whole(uint64(n)) }

func countIf[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
