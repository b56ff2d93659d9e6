package complexity

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"simbias/core/boolfn"
)

func ExampleMinimise() {
	f, _ := boolfn.ParseTarget("x1&x3 | x1&!x4 | x2&x3 | x2&!x4", 7)
	e := Minimise(f)
	fmt.Println(e.Formula, "has", e.Operations, "operations")
	// Output: (x1 | x2) & (x3 | !x4) has 4 operations
}

// minimise also checks that the formula reads back, and has the operations that it claims.
func minimise(t *testing.T, f boolfn.Table) Value {
	t.Helper()
	e := Minimise(f)
	if !parse(t, e.Formula, f.Inputs()).Equal(f) {
		t.Fatalf("%s is not %s", e.Formula, f)
	}
	if signs := strings.Count(e.Formula, "&") + strings.Count(e.Formula, "|") + strings.Count(e.Formula, "!"); float64(signs) != e.Operations.Number {
		t.Fatalf("%s is said to have %v operations", e.Formula, e.Operations)
	}
	return e.Operations
}

// cheapestUnions returns, for every function of 4 inputs, the operations of its best sum of
// products, by trying every term; or with negated set, of the product of sums for its negation.
func cheapestUnions(negated bool) []int {
	const unreachable = 1000
	cost := make([]int, 1<<16)
	for f := range cost {
		cost[f] = unreachable
	}
	cost[0] = -1
	for care := range 16 {
		for value := range 16 {
			if value&^care != 0 {
				continue
			}
			term, nots := 0, care&^value
			for x := range 16 {
				if x&care == value {
					term |= 1 << x
				}
			}
			if negated {
				nots = value
			}
			for f := range cost {
				cost[f|term] = min(cost[f|term], cost[f]+bits.OnesCount(uint(care))+bits.OnesCount(uint(nots)))
			}
		}
	}
	return cost
}

func TestEveryFunctionOfFourInputs(t *testing.T) {
	products, sums := cheapestUnions(false), cheapestUnions(true)
	for f := 1; f < 1<<16-1; f++ {
		want := Value{Number: float64(min(products[f], sums[f^0xffff]))}
		if got := minimise(t, boolfn.FromWords([]uint64{uint64(f)}, 16)); got != want {
			t.Fatalf("%016b: %v, want %v", f, got, want)
		}
	}
}

// Renaming the inputs changes the course of the search, but not a true minimum.
func TestExactValuesSurviveRenaming(t *testing.T) {
	exact := 0
	for seed := range uint64(40) {
		f := boolfn.NearLZ(7, 40+2.5*float64(seed), seed)
		renamed := boolfn.FromFunc(128, func(x int) bool { return f.At(int(bits.Reverse8(uint8(x)) >> 1)) })
		if a, b := minimise(t, f), minimise(t, renamed); !a.AtMost && !b.AtMost {
			if exact++; a != b {
				t.Errorf("%s: %v, but %v when renamed", f, a, b)
			}
		}
	}
	if exact < 30 {
		t.Errorf("only %d of 40 functions of 7 inputs were minimised exactly", exact)
	}
}

func TestEverySize(t *testing.T) {
	for inputs := 1; inputs <= boolfn.MaxInputs; inputs++ {
		for _, name := range []string{"zeros", "ones", "parity", "majority", "half"} {
			if got := minimise(t, parse(t, name, inputs)); got.AtMost {
				t.Errorf("%s of %d inputs is not exact", name, inputs)
			}
		}
		if got := minimise(t, boolfn.Random(inputs, 1)); inputs >= 11 && !got.AtMost {
			t.Errorf("a random function of %d inputs is said to be exact", inputs)
		}
	}
}

func TestFunctionWithTheMostPrimes(t *testing.T) {
	f := boolfn.FromFunc(1<<12, func(x int) bool { ones := bits.OnesCount(uint(x)); return ones >= 4 && ones <= 8 })
	if got := len(primeImplicants(f)); got != 34650 { // 12!/(4! 4! 4!)
		t.Errorf("%d primes", got)
	}
	minimise(t, f)
}

func BenchmarkMinimise(b *testing.B) {
	for _, inputs := range []int{7, 9, 12} {
		b.Run(fmt.Sprint(inputs), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				Minimise(boolfn.Random(inputs, seed))
			}
		})
	}
}
