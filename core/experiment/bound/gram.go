package bound

import (
	"simbias/core/dataset"
	"simbias/core/gp"
	"simbias/internal/job"
)

// A gram is the kernel of one data set, among its first size training rows and between those and the test rows.
// It grows as a learning curve needs more, and no entry is computed twice.
type gram struct {
	kernel      gp.Kernel
	train, test dataset.Set
	size        int
	matrix      gp.Matrix
	// cross has size entries for each test row, and variances one.
	cross, variances []float64
}

// A tile is rows from to to-1 of the matrix or of the cross block, in the columns from left on. It carries only its own
// inputs, so a worker's memory does not grow with m. On the diagonal it has no others, as its rows are the last of its columns.
type tile struct {
	kernel        gp.Kernel
	rows, columns []float32
	from, to      int
	left          int
	isTest        bool
}

const tileColumns = 1024

type tileOutput struct{ entries, variances []float64 }

var tileTask = job.Define("bound.kernel", func(t tile, _ job.Reporter) (out tileOutput, err error) {
	if len(t.rows) == 0 {
		out.entries, err = t.kernel.Rows(t.columns, t.from-t.left, t.to-t.left)
	} else if out.entries, err = t.kernel.Block(t.rows, t.columns); err == nil && t.isTest && t.left == 0 {
		out.variances, err = t.kernel.Variances(t.rows)
	}
	return out, err
})

func newGram(kernel gp.Kernel, train, test dataset.Set) *gram {
	return &gram{kernel: kernel, train: train, test: test, matrix: gp.NewMatrix(train.Len()), variances: make([]float64, test.Len())}
}

// tileRows is how many rows make a job: enough to be worth sending and preparing
// the inputs, and few enough to keep every worker busy and the progress moving.
func tileRows(rows, workers int) int {
	const fewest, most = 32, 256
	return max(fewest, min(most, rows/(2*workers-1))/fewest*fewest)
}

// tiles lists what is missing for size training rows.
func (g *gram) tiles(size, workers int) (tiles []tile) {
	inputs := func(s dataset.Set, from, to int) []float32 { return s.X[from*s.Shape.Size() : to*s.Shape.Size()] }
	for from, step := g.size, tileRows(size-g.size, workers); from < size; from += step {
		to, left := min(from+step, size), 0
		for ; left+tileColumns <= from; left += tileColumns {
			tiles = append(tiles, tile{g.kernel, inputs(g.train, from, to), inputs(g.train, left, left+tileColumns), from, to, left, false})
		}
		tiles = append(tiles, tile{g.kernel, nil, inputs(g.train, left, to), from, to, left, false})
	}
	for from, step := 0, tileRows(g.test.Len(), workers); from < g.test.Len(); from += step {
		to := min(from+step, g.test.Len())
		for left := g.size; left < size; left += tileColumns {
			tiles = append(tiles, tile{g.kernel, inputs(g.test, from, to), inputs(g.train, left, min(left+tileColumns, size)), from, to, left, true})
		}
	}
	return tiles
}

// grow extends the kernel to size training rows, at most atOnce jobs at a time, and tells advance the number of entries as they come.
func (g *gram) grow(c *job.Context, size, atOnce int, advance func(entries int)) error {
	tiles, cross := g.tiles(size, c.Workers()), make([]float64, g.test.Len()*size)
	for t := range g.test.Len() {
		copy(cross[t*size:], g.cross[t*g.size:(t+1)*g.size])
	}
	g.size, g.cross = size, cross
	return tileTask.Each(c, job.Batch[tile, tileOutput]{
		AnyOrder: true,
		AtOnce:   atOnce,
		Input:    func(i int) (tile, bool) { return tiles[min(i, len(tiles)-1)], i < len(tiles) },
		Merge: func(i int, out tileOutput) error {
			advance(len(out.entries))
			t := tiles[i]
			for row, width := t.from, len(t.columns)/g.kernel.Features(); row < t.to; row++ {
				var into []float64
				if t.isTest {
					into = cross[row*size : (row+1)*size]
				} else {
					into = g.matrix.Row(row)
				}
				out.entries = out.entries[copy(into[t.left:min(t.left+width, len(into))], out.entries):]
			}
			if t.isTest {
				copy(g.variances[t.from:], out.variances)
			}
			return nil
		},
	})
}
