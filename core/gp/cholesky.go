package gp

import (
	"math"
	"sync"
	"sync/atomic"

	"simbias/core/vec"
)

// A cholesky holds a positive definite matrix, and after factor its lower
// triangular factor L in the same place. Factoring, inverting and predicting
// all come down to forward substitution on many rows at once, so they share
// one blocked loop, substitute, which runs on the matrix-product tile of vec.
type cholesky struct {
	Matrix
	threads int
	meter   *meter // or nil
}

// A meter counts operations, and tells of them on the goroutine that asked for the work.
type meter struct {
	flops atomic.Int64
	tell  func(flops float64)
}

// A band of L, cut into stretches, stays in the second-level cache while a
// batch of right-hand sides passes by, four at a time through the first-level.
const (
	band    = 48
	stretch = 384
	batch   = 48
)

func newCholesky(n, threads int) cholesky { return cholesky{Matrix: NewMatrix(n), threads: threads} }

// factor takes n³/3 operations and reports whether the matrix was positive definite.
func (c cholesky) factor() bool {
	for first := 0; first < c.N; first += band {
		end := min(first+band, c.N)
		for i := first; i < end; i++ {
			if i%4 == 0 {
				c.substituteRows(i, min(i+4, end), first, i)
			}
			row := c.Row(i)
			c.forward(row[:i], i-i%4)
			pivot := row[i] - vec.Dot64(row[:i], row)
			if !(pivot > 0) {
				return false
			}
			row[i] = math.Sqrt(pivot)
		}
		c.inBatches(c.N-end, func(from, to int, _ *[]float64) {
			c.substituteRows(end+from, end+to, first, end)
		})
	}
	return true
}

// substituteRows finds columns first to end-1 of rows from to to-1 of L, at most a batch.
func (c cholesky) substituteRows(from, to, first, end int) {
	var rows [batch][]float64
	for i := range to - from {
		rows[i] = c.Row(from + i)
	}
	c.substitute(rows[:to-from], 0, 0, first, end)
}

// forward finishes solving L z = x in place, given z up to entry first.
func (c cholesky) forward(x []float64, first int) {
	for j := first; j < len(x); j++ {
		row := c.Row(j)
		x[j] = (x[j] - vec.Dot64(row[:j], x)) / row[j]
	}
}

// substitute does entries first to end-1 of forward for many x, the ith of
// which is zero before entry start + i·stair.
func (c cholesky) substitute(xs [][]float64, start, stair, first, end int) {
	if c.meter != nil {
		c.meter.flops.Add(int64(len(xs) * (end - first) * (first + end - 2*start)))
	}
	for from, last := start, false; !last; from += stretch {
		last = from+stretch >= first
		for group := 0; group < len(xs); group += 4 {
			tile, zeros := tileOf(xs[group:]), start+group*stair
			vec.Eliminate64(&tile, c.Data, max(first, zeros), end, max(from, zeros), from+stretch)
		}
	}
}

// tileOf fills a tile from the first four rows, repeating the last if there are fewer.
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
		vec.AddScaled64(x[:i], -x[i], row[:i])
	}
}

func (c cholesky) halfLogDet() (sum float64) {
	for i := range c.N {
		sum += math.Log(c.At(i, i))
	}
	return sum
}

// inverseColumnSquares returns the sum of squares below the diagonal in columns first to end-1
// of L⁻¹, without storing that matrix. The last k columns take k³/3 operations. First must be even.
func (c cholesky) inverseColumnSquares(first, end int) []float64 {
	squares := make([]float64, end-first)
	c.inBatches(end-first, func(from, to int, scratch *[]float64) {
		xs := c.rowsIn(scratch, to-from)
		from += first
		for i, x := range xs {
			clear(x[from:])
			x[from+i] = 1
		}
		c.substituteAll(xs, from, 1)
		for i, x := range xs {
			below := x[from+i+1:]
			squares[from+i-first] = vec.Dot64(below, below)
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
		c.substituteAll(xs, 0, 0)
		for i, x := range xs {
			squares[from+i] = vec.Dot64(x, x)
		}
	})
	return squares
}

func (c cholesky) substituteAll(xs [][]float64, start, stair int) {
	for first := start; first < c.N; first += band {
		c.substitute(xs, start, stair, first, min(first+band, c.N))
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
	run := func(tells bool) {
		var scratch []float64
		for {
			from := int(taken.Add(batch)) - batch
			if from >= count {
				return
			}
			work(from, min(from+batch, count), &scratch)
			if tells && c.meter != nil {
				c.meter.tell(float64(c.meter.flops.Load()))
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(c.threads, count/batch) - 1 {
		helpers.Go(func() { run(false) })
	}
	run(true)
	helpers.Wait()
}
