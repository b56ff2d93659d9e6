package gp

import "fmt"

// A Cube is the Gaussian process of a fully connected network on all 2^n
// Boolean inputs, of which input i has x_j = bit j of i. Make one and ask it
// about many functions; it is safe for concurrent use.
type Cube struct{ Matrix Matrix }

// maxCubeInputs is where the matrix reaches 4,096 rows.
const maxCubeInputs = 12

// NewCube computes the kernel k = FC(..., n) on the cube of n inputs, which are
// 0 and 1, or -1 and 1 if plusMinus is set.
func NewCube(k Kernel, plusMinus bool) (Cube, error) {
	n := k.Features()
	if n < 1 || n > maxCubeInputs {
		return Cube{}, fmt.Errorf("a Boolean function must have 1 to %d inputs, not %d", maxCubeInputs, n)
	}
	matrix, err := k.Gram(CubeInputs(n, plusMinus))
	return Cube{matrix}, err
}

// CubeInputs returns the 2^n Boolean inputs in order, n numbers each.
func CubeInputs(n int, plusMinus bool) []float32 {
	x := make([]float32, n<<n)
	for at := range x {
		if input, bit := at/n, at%n; input>>bit&1 == 1 {
			x[at] = 1
		} else if plusMinus {
			x[at] = -1
		}
	}
	return x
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
func TableLogP(k Kernel, plusMinus bool, table []bool, subset []int, o Options) (Result, error) {
	c, err := NewCube(k, plusMinus)
	if err != nil {
		return Result{}, err
	}
	return c.LogP(table, subset, o)
}
