package gp

import (
	"math"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"simbias/internal/core/vec"
)

// A cholesky holds a positive definite matrix, and after factor its lower
// triangular factor L in the same place. Factoring, inverting and predicting
// all come down to forward substitution on many rows at once, so they share
// one blocked loop, substitute, which runs on the matrix-product tile of vec.
type cholesky struct {
	Matrix
	threads int
}

// A band of L, cut into stretches, stays in the second-level cache while a
// batch of right-hand sides passes by, four at a time through the first-level.
const (
	band    = 48
	stretch = 768
	batch   = 48
)

func newCholesky(n, threads int) cholesky { return cholesky{NewMatrix(n), threads} }

// factor takes n³/3 operations and reports whether the matrix was positive definite.
func (c cholesky) factor() bool {
	for first := 0; first < c.N; first += band {
		end := min(first+band, c.N)
		for i := first; i < end; i++ {
			row := c.Row(i)
			c.forward(row[:i], first)
			pivot := row[i] - vec.Dot64(row[:i], row)
			if !(pivot > 0) {
				return false
			}
			row[i] = math.Sqrt(pivot)
		}
		c.inBatches(c.N-end, func(from, to int, _ *[]float64) {
			var rows [batch][]float64
			for i := range to - from {
				rows[i] = c.Row(end + from + i)
			}
			c.substitute(rows[:to-from], 0, first, end)
		})
	}
	return true
}

// forward finishes solving L z = x in place, given z up to entry first.
func (c cholesky) forward(x []float64, first int) {
	for j := first; j < len(x); j++ {
		row := c.Row(j)
		x[j] = (x[j] - vec.Dot64(row[:j], x)) / row[j]
	}
}

// substitute does entries first to end-1 of forward for many x, which are all
// zero before entry start.
func (c cholesky) substitute(xs [][]float64, start, first, end int) {
	var dots [8]float64
	for from, last := start, false; !last; from += stretch {
		last = from+stretch >= first
		for group := 0; group < len(xs); group += 4 {
			live := xs[group:min(group+4, len(xs))]
			tile := tileOf(live)
			for j := first; j < end; j += 2 {
				next := min(j+1, end-1)
				row0, row1 := c.Row(j), c.Row(next)
				to := from + stretch
				over0, over1, link := 1.0, 1.0, 0.0
				if last {
					to, over0, over1, link = j, 1/row0[j], 1/row1[next], row1[j]
				}
				vec.Dots64(&dots, &tile, row0, row1, from, to)
				for r, x := range live {
					solved := (x[j] - dots[2*r]) * over0
					x[next] = (x[next] - dots[2*r+1] - link*solved) * over1
					x[j] = solved // second, as next is j at an odd end
				}
			}
		}
	}
}

// tileOf fills a tile from one to four rows, repeating the last.
func tileOf(rows [][]float64) (tile [4][]float64) {
	for r := range tile {
		tile[r] = rows[min(r, len(rows)-1)]
	}
	return tile
}

// solve replaces x by (L Lᵀ)⁻¹ x.
func (c cholesky) solve(x []float64) {
	c.forward(x, 0)
	for i := c.N - 1; i >= 0; i-- {
		row := c.Row(i)
		x[i] /= row[i]
		floats.AddScaled(x[:i], -x[i], row[:i])
	}
}

func (c cholesky) halfLogDet() (sum float64) {
	for i := range c.N {
		sum += math.Log(c.At(i, i))
	}
	return sum
}

// inverseColumnSquares returns the sum of squares below the diagonal in each
// column of L⁻¹, in n³/3 operations and without storing that matrix.
func (c cholesky) inverseColumnSquares() []float64 {
	squares := make([]float64, c.N)
	c.inBatches(c.N, func(from, to int, scratch *[]float64) {
		xs := c.rowsIn(scratch, to-from)
		for i, x := range xs {
			clear(x[from:])
			x[from+i] = 1
		}
		c.substituteAll(xs, from)
		for i, x := range xs {
			below := x[from+i+1:]
			squares[from+i] = vec.Dot64(below, below)
		}
	})
	return squares
}

// solvedSquares returns |L⁻¹ x|² for count vectors x, which fill supplies.
func (c cholesky) solvedSquares(count int, fill func(i int, x []float64)) []float64 {
	squares := make([]float64, count)
	c.inBatches(count, func(from, to int, scratch *[]float64) {
		xs := c.rowsIn(scratch, to-from)
		for i, x := range xs {
			fill(from+i, x)
		}
		c.substituteAll(xs, 0)
		for i, x := range xs {
			squares[from+i] = vec.Dot64(x, x)
		}
	})
	return squares
}

func (c cholesky) substituteAll(xs [][]float64, start int) {
	for first := start; first < c.N; first += band {
		c.substitute(xs, start, first, min(first+band, c.N))
	}
}

// rowsIn cuts count rows of length N from scratch, which it grows if need be.
func (c cholesky) rowsIn(scratch *[]float64, count int) [][]float64 {
	if len(*scratch) < count*c.N {
		*scratch = make([]float64, count*c.N)
	}
	rows := make([][]float64, count)
	for i := range rows {
		rows[i] = (*scratch)[i*c.N : (i+1)*c.N]
	}
	return rows
}

// inBatches covers 0 to count-1 with calls of work, each goroutine with its own
// scratch. The batches do not depend on the number of threads, so nor does rounding.
func (c cholesky) inBatches(count int, work func(from, to int, scratch *[]float64)) {
	var taken atomic.Int64
	run := func() {
		var scratch []float64
		for {
			from := int(taken.Add(batch)) - batch
			if from >= count {
				return
			}
			work(from, min(from+batch, count), &scratch)
		}
	}
	var helpers sync.WaitGroup
	for range min(c.threads, count/batch) - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
}
