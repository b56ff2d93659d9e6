package dataset

import (
	"fmt"
	"math/bits"
	"strings"

	"simbias/core/invalid"
)

// loadCube returns inputs of a Boolean function, on which x_j is bit j of the input's number.
func loadCube(r Request) (*Data, error) {
	n := len(r.Truth)
	if bits.OnesCount(uint(n)) != 1 || strings.Trim(r.Truth, "01") != "" {
		return nil, invalid.Errorf("target", "%s is not a truth table; use 2, 4, 8, ... bits", invalid.Quote(r.Truth))
	}
	train, test, err := r.holdOut(n, n/2)
	if err != nil {
		return nil, err
	}
	inputs := bits.TrailingZeros(uint(n))
	corners := func(picked []int, heldOut bool) Set {
		s := newSet(flat(inputs), len(picked), heldOut)
		for i, corner := range picked {
			for j := range inputs {
				s.Row(i)[j] = float32(corner >> j & 1)
			}
			s.Labels[i] = r.Truth[corner] - '0'
			s.Class[i], s.Origin[i] = int(s.Labels[i]), corner
		}
		return s
	}
	d := &Data{Train: corners(train, false), Test: corners(test, true), Classes: []string{"0", "1"}}
	d.add("Read", fmt.Sprintf("the %s inputs of a function of %s", count(n), plural(inputs, "bit")))
	d.add("Label 1", "the "+plural(strings.Count(r.Truth, "1"), "input")+" on which it is true")
	d.describeSplit(r, true)
	return d, nil
}
