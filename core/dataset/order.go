package dataset

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

// A purpose keeps one use of the seed apart from the others.
type purpose uint64

const (
	orderTrain purpose = iota
	orderTest
	orderChunks
	corruptTrain
	corruptTest
)

// random returns a stream that depends on its arguments alone, on every platform.
func random(seed uint64, p purpose, item int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(p))
	binary.LittleEndian.PutUint64(key[16:], uint64(item))
	return rand.New(rand.NewChaCha8(key))
}

// order returns 0 to n-1, shuffled if the request is for random rows.
func (r Request) order(n int, p purpose, item int) []int {
	if r.Random {
		return random(r.Seed, p, item).Perm(n)
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// holdOut splits n rows: the training set is the start of their order and the test
// set its end, read backwards, so that each keeps its rows when the other grows.
func (r Request) holdOut(n, shrunk int) (train, test []int, err error) {
	m, err := r.trainCount(n, shrunk)
	if err != nil {
		return nil, nil, err
	}
	order := r.order(n, orderTrain, 0)
	test = order[n-min(r.Test, n-m):]
	slices.Reverse(test)
	return order[:m], test, nil
}

// trainShare is how many of a file's n rows are trained on when the request shrinks.
func trainShare(n int) int { return n * 4 / 5 }

// describeSplit adds the last fact, and the notes on sets that are smaller than was asked for.
func (d *Data) describeSplit(r Request, heldOut bool) {
	if r.Pooled {
		return
	}
	train, test := d.Train.Len(), d.Test.Len()
	how := "the first of each part"
	switch {
	case r.Random:
		how = "picked by the seed"
	case heldOut:
		how = "the first and the last"
	}
	d.add("Rows used", fmt.Sprintf("%s to train and %s others to test, %s", count(train), count(test), how))
	if train < r.Train {
		d.Notes = append(d.Notes, fmt.Sprintf("There are too few rows for m = %s, so m is %s.", count(r.Train), count(train)))
	}
	if heldOut {
		d.shortfall = r.Test - test
	}
	switch {
	case test == 0 && r.Test > 0:
		d.Notes = append(d.Notes, fmt.Sprintf("At m = %s no row is left to test on, so no error is measured.", count(train)))
	case test < r.Test:
		d.Notes = append(d.Notes, fmt.Sprintf("At m = %s errors are measured on the %s left to test on.", count(train), plural(test, "row")))
	}
}
