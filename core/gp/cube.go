package gp

import "fmt"

// A Cube is the Gaussian process of a fully connected network on all 2^n
// Boolean inputs, of which input i has x_j = bit j of i. Make one and ask it
// about many functions; it is safe for concurrent use.
type Cube struct{ Matrix Matrix }

// NewCube computes the kernel on all Boolean inputs.
func NewCube(k Kernel) (Cube, error) {
	matrix, err := k.Gram(k.Inputs.Cube())
	return Cube{matrix}, err
}

// LogP returns the log-probability that the network agrees with a truth table
// on the listed inputs, or on all of them if subset is nil.
func (c Cube) LogP(table []bool, subset []int, o Options) (Result, error) {
	if len(table) != c.Matrix.N {
		return Result{}, fmt.Errorf("the truth table must have %d entries, not %d", c.Matrix.N, len(table))
	}
	if subset == nil {
		return Fit(c.Matrix, table, o)
	}
	labels := make([]bool, len(subset))
	for i, input := range subset {
		labels[i] = table[input]
	}
	return Fit(c.Matrix.Subset(subset), labels, o)
}

// TableLogP is NewCube and LogP in one call.
func TableLogP(k Kernel, table []bool, subset []int, o Options) (Result, error) {
	c, err := NewCube(k)
	if err != nil {
		return Result{}, err
	}
	return c.LogP(table, subset, o)
}
