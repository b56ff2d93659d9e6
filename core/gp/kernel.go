package gp

import (
	"cmp"
	"errors"
	"math"

	"simbias/core/model"
)

// A Kernel is the covariance of a random network's outputs at infinite width.
// Its methods take inputs one after another.
//
// An entry depends on its two inputs alone, not on their order or on the block
// that it is computed in, so equal inputs give exactly equal rows.
//
// Where a ReLU network's variances would pass 2^±300, the whole kernel is
// scaled back by one constant. That changes no probability: the step likelihood
// ignores scale, and probit is a step, or a coin flip, long before.
type Kernel model.Spec

// Features is the length of one input.
func (k Kernel) Features() int { return k.Inputs.Len() }

// Check reports a kernel that cannot be computed.
func (k Kernel) Check() error {
	s := model.Spec(k)
	return cmp.Or(s.CheckKernel(), s.Rescaled().CheckRange(0x1p-500, 0x1p250))
}

// An architecture computes the kernel of one kind of network.
type architecture interface {
	variances(x []float32) []float64
	// fill sets row(i)[j] to K(x_i, y_j). The rows start as zeros, and none is shorter than the one before.
	fill(x, y []float32, row func(i int) []float64)
}

func (k Kernel) architecture() (architecture, error) {
	if err := k.Check(); err != nil {
		return nil, err
	}
	if k.Layers[0].Kind == model.Convolution {
		return newConvolutional(model.Spec(k)), nil
	}
	return dense{model.Spec(k).Rescaled()}, nil
}

// Variances returns K(x_i, x_i) for each input.
func (k Kernel) Variances(x []float32) ([]float64, error) {
	net, err := k.architecture()
	if err != nil {
		return nil, err
	}
	v := net.variances(x)
	return v, checkFinite(v)
}

// Block returns K(x_i, y_j), with a row for each input of x.
func (k Kernel) Block(x, y []float32) ([]float64, error) {
	net, err := k.architecture()
	if err != nil {
		return nil, err
	}
	columns := len(y) / k.Features()
	block := make([]float64, len(x)/k.Features()*columns)
	net.fill(x, y, func(i int) []float64 { return block[i*columns : (i+1)*columns] })
	return block, checkFinite(block)
}

// Rows returns rows from to to-1 of the matrix of x, each as far as the
// diagonal, for Matrix.SetRows. It reads only the first to inputs.
func (k Kernel) Rows(x []float32, from, to int) ([]float64, error) {
	rows := make([]float64, triangle(to)-triangle(from))
	return rows, k.rowsInto(rows, x, from, to)
}

func (k Kernel) rowsInto(rows []float64, x []float32, from, to int) error {
	net, err := k.architecture()
	if err != nil {
		return err
	}
	d, start := k.Features(), triangle(from)
	row := func(i int) []float64 { return rows[triangle(from+i)-start : triangle(from+i+1)-start] }
	net.fill(x[from*d:to*d], x[:to*d], row)
	for i := range to - from {
		if k.collapsed(x, row(i)) {
			return ErrCollapsed
		}
	}
	return checkFinite(rows)
}

// Fill writes the matrix of all the inputs of x into one that exists, without a copy.
func (k Kernel) Fill(x []float32, into Matrix) error {
	clear(into.Data)
	return k.rowsInto(into.Data, x, 0, into.N)
}

// Gram returns the matrix of all the inputs of x.
func (k Kernel) Gram(x []float32) (Matrix, error) {
	n := len(x) / k.Features()
	data, err := k.Rows(x, 0, n)
	return Matrix{N: n, Data: data}, err
}

// ErrCollapsed reports a kernel in which rounding has erased the inputs. The data has its share in that, so it blames no one key.
var ErrCollapsed = errors.New("the offsets drown the inputs, so different inputs give the same output to 13 digits: raise sigma-w, or lower sigma-b or depth")

// collapsed reports whether a row takes clearly different inputs for equal
// ones, which Fit would mistake for duplicates or contradictions.
func (k Kernel) collapsed(x []float32, row []float64) bool {
	if first := k.Layers[0]; first.Weight == 0 || first.Bias == 0 {
		return false
	}
	d, i := k.Features(), len(row)-1
	for j, v := range row[:i] {
		if math.Abs(v-row[i]) > 1e-13*row[i] {
			continue
		}
		var distance, size float64
		for f, a := range x[i*d : (i+1)*d] {
			a, b := float64(a), float64(x[j*d+f])
			distance += (a - b) * (a - b)
			size += a*a + b*b
		}
		if distance <= 1e-3*size {
			continue
		}
		// K(i, j) = K(i, i) also when input j is input i plus a part at right angles.
		if other, _ := k.Variances(x[j*d : (j+1)*d]); math.Abs(other[0]-v) <= 1e-13*v {
			return true
		}
	}
	return false
}

func checkFinite(values []float64) error {
	for _, v := range values {
		if v-v != 0 {
			return errors.New("the kernel is not finite: the inputs are too large, or are not numbers")
		}
	}
	return nil
}
