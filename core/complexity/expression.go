package complexity

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"simbias/core/boolfn"
)

// An Expression is a two-level formula for a function.
type Expression struct {
	// Formula is in the syntax that boolfn.ParseTarget reads.
	Formula string
	// Operations counts its signs &, | and !. It is an upper bound on the fewest
	// possible if the search for a shorter formula ran out of its budget.
	Operations Value
}

// Minimise returns the sum of products or product of sums with the fewest operations.
// The work is bounded, and the same on every machine. t must be a truth table.
func Minimise(t boolfn.Table) Expression {
	switch t.Ones() {
	case 0:
		return Expression{Formula: "false"}
	case t.Len():
		return Expression{Formula: "true"}
	}
	// A product of sums for t is, by De Morgan's laws, a sum of products for its negation.
	products, sums := newCover(t, false), newCover(t.Not(), true)
	best, other := products, sums
	if sums.cost < products.cost {
		best, other = sums, products
	}
	proved := best.improve(best.cost)
	proved = other.improve(best.cost) && proved
	if other.cost < best.cost {
		best = other
	}
	// Each term was charged for an operator that joins it to the next, which the last one lacks.
	return Expression{formula(best.terms(), best.negated), Value{float64(best.cost - 1), !proved}}
}

// A cube is the set of inputs that agree with value on the bits of care.
type cube struct{ care, value uint16 }

// nots returns the variables that are negated in the cube's term.
func (c cube) nots(negated bool) uint16 {
	if negated {
		return c.value
	}
	return c.care &^ c.value
}

// cost counts the nots of the term, and one operator after each of its variables.
func (c cube) cost(negated bool) int32 {
	return int32(bits.OnesCount16(c.care) + bits.OnesCount16(c.nots(negated)))
}

// members yields the inputs in the cube, of a function with that many entries.
func (c cube) members(length int) iter.Seq[int] {
	return func(yield func(int) bool) {
		free := (length - 1) &^ int(c.care)
		for subset := free; yield(int(c.value)|subset) && subset != 0; {
			subset = (subset - 1) & free
		}
	}
}

// primeImplicants returns the cubes on which t is 1 and that lie in no larger such cube.
func primeImplicants(t boolfn.Table) []cube {
	width, all := len(t.Words()), t.Len()-1
	// Bit x of inside(free) says that t is 1 on x however the bits of free are changed.
	tables := make([]uint64, t.Len()*width)
	inside := func(free int) []uint64 { return tables[free*width:][:width] }
	copy(tables, t.Words())
	for free := 1; free <= all; free++ {
		smaller, table := inside(free&(free-1)), inside(free)
		for w := range table {
			table[w] = smaller[w] & flipped(smaller, bits.TrailingZeros(uint(free)), w)
		}
	}
	var primes []cube
	for free := range t.Len() {
		for w, corners := range inside(free) {
			for j := 0; corners != 0 && 1<<j <= all; j++ {
				if free>>j&1 == 1 {
					corners &^= boolfn.VariableWord(j, w)
				} else {
					corners &^= inside(free | 1<<j)[w]
				}
			}
			for ; corners != 0; corners &= corners - 1 {
				primes = append(primes, cube{uint16(all &^ free), uint16(64*w + bits.TrailingZeros64(corners))})
			}
		}
	}
	return primes
}

func formula(terms []cube, negated bool) string {
	slices.SortFunc(terms, func(a, b cube) int {
		return cmp.Or(cmp.Compare(bits.Reverse16(b.care), bits.Reverse16(a.care)), cmp.Compare(a.value, b.value))
	})
	within, between := " & ", " | "
	if negated {
		within, between = between, within
	}
	// Without these spaces even the parity of 12 inputs fits within the limit on a target.
	const spacious = 256
	if len(terms) > spacious {
		within = strings.TrimSpace(within)
	}
	texts := make([]string, len(terms))
	for i, term := range terms {
		var literals []string
		for rest := term.care; rest != 0; rest &= rest - 1 {
			j := bits.TrailingZeros16(rest)
			literals = append(literals, "!"[:term.nots(negated)>>j&1]+"x"+strconv.Itoa(j+1))
		}
		if texts[i] = strings.Join(literals, within); len(literals) > 1 && len(terms) > 1 {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return strings.Join(texts, between)
}
