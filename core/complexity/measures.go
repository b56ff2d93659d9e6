// Package complexity measures how complex a Boolean function is.
package complexity

import (
	"math"
	"math/bits"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/numeral"
)

// A Measure is one notion of complexity. A new entry in Measures appears as an
// axis, in the inspector and in the results.
type Measure struct {
	Name  string // in settings and JSON
	Label string
	Help  string
	Of    func(boolfn.Table) Value
	// AnyString marks a measure that needs no truth table.
	AnyString bool
	// Slow marks one that may take milliseconds, and so belongs in a job.
	Slow bool
}

// A Value is a measured complexity.
type Value struct {
	Number float64
	// AtMost says that Number is only an upper bound.
	AtMost bool
}

// String writes the value for people.
func (v Value) String() string {
	if v.AtMost {
		return "at most " + numeral.Digits(v.Number, 4)
	}
	return numeral.Digits(v.Number, 4)
}

// Measures lists the measures on offer, the default first.
var Measures = []Measure{
	{
		Name: "lz", Label: "Complexity (LZ)", Of: exactly(LZ), AnyString: true,
		Help: "Roughly how many bits the truth table takes once compressed by Lempel-Ziv.",
	},
	{
		Name: "entropy", Label: "Entropy", Of: exactly(Entropy), AnyString: true,
		Help: "How evenly the outputs split, in bits: 0 if all are equal, 1 if half are ones.",
	},
	{
		Name: "csr", Label: "Critical sample ratio", Of: exactly(CSR),
		Help: "The share of inputs where flipping a single bit can change the output.",
	},
	{
		Name: "generalization", Label: "Generalization complexity", Of: exactly(Generalization),
		Help: "The share of input pairs one bit apart whose outputs differ, plus the same for two bits apart.",
	},
	{
		Name: "expression", Label: "Expression complexity", Slow: true,
		Of:   func(t boolfn.Table) Value { return Minimise(t).Operations },
		Help: "The number of ands, ors and nots in the shortest sum of products or product of sums.",
	},
}

// MeasuresFor lists the measures that apply to strings of that many bits.
func MeasuresFor(length int) []Measure {
	isFunction := bits.OnesCount(uint(length)) == 1 && length >= 2 && length <= 1<<boolfn.MaxInputs
	return slices.DeleteFunc(slices.Clone(Measures), func(m Measure) bool { return !m.AnyString && !isFunction })
}

func exactly(measure func(boolfn.Table) float64) func(boolfn.Table) Value {
	return func(t boolfn.Table) Value { return Value{Number: measure(t)} }
}

// LZ is the Lempel-Ziv complexity, as package lz76 defines it.
func LZ(t boolfn.Table) float64 { return lz76.Complexity(t.Words(), t.Len()) }

// Entropy is the binary entropy of the share of ones.
func Entropy(t boolfn.Table) float64 {
	// By the rarer bit, so that a function and its negation agree to the last digit.
	return BinaryEntropy(float64(min(t.Ones(), t.Len()-t.Ones())) / float64(t.Len()))
}

// BinaryEntropy is the entropy, in bits, of a coin that shows heads with probability p.
func BinaryEntropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log2(p) - (1-p)*math.Log2(1-p)
}
