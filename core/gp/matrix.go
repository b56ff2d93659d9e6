package gp

// A Matrix is a symmetric matrix stored as its lower triangle, row after row.
// That halves its memory, and makes every leading block a prefix of Data.
type Matrix struct {
	N    int
	Data []float64
}

// NewMatrix returns an n by n matrix of zeros.
func NewMatrix(n int) Matrix { return Matrix{N: n, Data: make([]float64, triangle(n))} }

// triangle is the number of entries before row i.
func triangle(i int) int { return i * (i + 1) / 2 }

// Row is row i up to and including the diagonal. It shares k's memory.
func (k Matrix) Row(i int) []float64 { return k.Data[triangle(i):triangle(i+1)] }

// At is the entry in row i and column j.
func (k Matrix) At(i, j int) float64 { return k.Data[triangle(max(i, j))+min(i, j)] }

// Head is the matrix of the first n inputs. It shares k's memory.
func (k Matrix) Head(n int) Matrix { return Matrix{N: n, Data: k.Data[:triangle(n)]} }

// SetRows stores the result of Kernel.Rows(x, from, to).
func (k Matrix) SetRows(from int, rows []float64) { copy(k.Data[triangle(from):], rows) }

// Subset copies out the matrix of the listed inputs, in that order.
func (k Matrix) Subset(inputs []int) Matrix {
	sub := NewMatrix(len(inputs))
	for i, a := range inputs {
		row := sub.Row(i)
		for j := range row {
			row[j] = k.At(a, inputs[j])
		}
	}
	return sub
}
