// Package symmetry sorts Boolean functions into classes: those that differ only by the order
// of their inputs and, where that is allowed, by negation of the output.
//
// A prior that treats its inputs alike gives all members of a class one probability, so a
// draw of any member says something about each of them.
package symmetry

import (
	"iter"
	"math/rand/v2"
	"slices"

	"simbias/core/boolfn"
)

// A Group is the moves that make a class: every reordering of 1 to boolfn.MaxInputs inputs, and perhaps negation.
type Group struct {
	Inputs   int
	Negation bool
}

// Order is the number of moves, and the size of the largest classes.
func (g Group) Order() uint64 {
	order := uint64(1)
	for i := range g.Inputs {
		order *= uint64(i + 1)
	}
	if g.Negation {
		order *= 2
	}
	return order
}

// A Class is known by the member that stands for it.
type Class struct {
	Representative boolfn.Table
	Size           uint64
}

// ClassOf returns the class of a function.
func (g Group) ClassOf(f boolfn.Table) Class {
	words := slices.Clone(f.Words())
	fixing := g.NewSearch().Represent(words)
	return Class{boolfn.FromWords(words, f.Len()), g.Order() / fixing}
}

// Members yields members of the function's class without end. Each is picked uniformly, by the seed
// alone, and is valid until the next.
func (g Group) Members(f boolfn.Table, seed uint64) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		random, words := rand.NewPCG(seed, f.Words()[0]), slices.Clone(f.Words())
		for {
			for j := 1; j < g.Inputs; j++ {
				if i := int(random.Uint64() % uint64(j+1)); i != j {
					swap(words, i, j)
				}
			}
			if g.Negation && random.Uint64()&1 == 1 {
				negate(words, g.Inputs)
			}
			if !yield(words) {
				return
			}
		}
	}
}

// Examples returns up to n different members of the function's class, starting with the function.
func (g Group) Examples(f boolfn.Table, n int) []boolfn.Table {
	examples, wanted := []boolfn.Table{f}, min(uint64(n), g.ClassOf(f).Size)
	for words := range g.Members(f, 0) {
		if uint64(len(examples)) >= wanted {
			break
		}
		if member := boolfn.FromWords(words, f.Len()); !slices.ContainsFunc(examples, member.Equal) {
			examples = append(examples, member)
		}
	}
	return examples
}
