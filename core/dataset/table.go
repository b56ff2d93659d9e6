package dataset

import (
	"fmt"
	"slices"

	"simbias/core/invalid"
)

// A table is the user's data once it has been surveyed, whatever its format.
// Only the rows that are picked are then fetched.
type table struct {
	name  string
	facts []Fact
	notes []string

	shape   Shape
	columns []summary // of each feature, over all rows
	// bytes says that the format itself holds pixels from 0 to 255.
	bytes bool

	hasCategories bool
	reading       *Reading

	classes classes
	class   []int // of each row
	// trainRows, if not 0, says that the rows after that many are a test set of their own.
	trainRows int
	// fetch passes the features, and the line if it has one, of each of the rows, which are in rising order, to put.
	fetch func(rows []int, put func(row, line int, features []float64)) error
}

func checkValues(train, test int, shape Shape) error {
	if most := maxValues / shape.Size(); train+test > most {
		return invalid.Errorf("m", "%s and %s test rows of %s take too much memory; use at most %s rows in all",
			count(train), count(test), shape, count(most))
	}
	return nil
}

func (t *table) split(r Request) (train, test []int, err error) {
	if t.trainRows == 0 {
		return r.holdOut(len(t.class), trainShare(len(t.class)))
	}
	m, err := r.trainCount(t.trainRows, t.trainRows)
	test = r.order(len(t.class)-t.trainRows, orderTest, 0)
	for i := range test {
		test[i] += t.trainRows
	}
	return r.order(t.trainRows, orderTrain, 0)[:m], test[:min(r.Test, len(test))], err
}

// load picks, scales and labels the rows.
func (t *table) load(r Request) (*Data, error) {
	if len(t.classes.names) < 2 {
		return nil, fileError(t.name, fmt.Errorf("every row has the label %s; a single class leaves nothing to learn", invalid.Quote(t.classes.names[0])))
	}
	scaling, err := t.scaling(r.Scale)
	if err != nil {
		return nil, fileError(t.name, err)
	}
	t.classes.sort(t.class)
	labels, err := t.classes.labels(r.Positive, scaling.shape.IsImage())
	if err != nil {
		return nil, err
	}
	train, test, err := t.split(r)
	if err == nil {
		err = checkValues(len(train), len(test), scaling.shape)
	}
	if err != nil {
		return nil, err
	}

	d := &Data{
		Train: newSet(scaling.shape, len(train), false), Test: newSet(scaling.shape, len(test), true),
		Classes: t.classes.names, ClassLabels: labels, Reading: t.reading, Facts: t.facts, Notes: t.notes,
	}
	picked := slices.Concat(train, test)
	places := make(map[int]int, len(picked))
	for place, row := range picked {
		places[row] = place
	}
	slices.Sort(picked)
	err = t.fetch(picked, func(row, line int, features []float64) {
		s, i := d.Train, places[row]
		if i >= len(train) {
			s, i = d.Test, i-len(train)
		}
		scaling.apply(s.Row(i), features)
		s.Class[i], s.Labels[i], s.Origin[i], s.Line[i] = t.class[row], labels[t.class[row]], row, line
	})
	if err != nil {
		return nil, fileError(t.name, err)
	}
	t.classes.describe(d, t.class, labels)
	d.add("Scaling", scaling.description)
	d.describeSplit(r, t.trainRows == 0)
	return d, nil
}
