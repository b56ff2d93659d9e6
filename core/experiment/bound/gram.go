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

// A band is some rows of the matrix or, if it has test inputs, of the cross block.
type band struct {
	kernel      gp.Kernel
	train, test []float32
	from, to    int
}

type bandOutput struct{ entries, variances []float64 }

var bandTask = job.Define("bound.kernel", func(b band, _ job.Reporter) (out bandOutput, err error) {
	if len(b.test) == 0 {
		out.entries, err = b.kernel.Rows(b.train, b.from, b.to)
		return out, err
	}
	if out.entries, err = b.kernel.Block(b.test, b.train); err == nil {
		out.variances, err = b.kernel.Variances(b.test)
	}
	return out, err
})

func newGram(kernel gp.Kernel, train, test dataset.Set) *gram {
	return &gram{kernel: kernel, train: train, test: test, matrix: gp.NewMatrix(train.Len()), variances: make([]float64, test.Len())}
}

// bandRows is how many rows of that length make a job: enough to be worth sending
// the inputs, and few enough to keep every worker busy and the progress moving.
func (g *gram) bandRows(rows, length, workers int) int {
	const secondsPerJob, fewest, most = 0.16, 32, 512
	affordable := int(min(most, secondsPerJob/g.kernel.Cost(float64(length)).Seconds))
	return max(fewest, min(affordable, rows/workers)/fewest*fewest)
}

// grow extends the kernel to size training rows, at most atOnce jobs at a time, and tells advance the number of entries as they come.
func (g *gram) grow(c *job.Context, size, atOnce int, advance func(entries int)) error {
	old, tests, features := g.size, g.test.Len(), g.kernel.Features()
	train, test := g.train.X, g.test.X
	var bands []band
	for from, step := old, g.bandRows(size-old, size, c.Workers()); from < size; from += step {
		to := min(from+step, size)
		bands = append(bands, band{g.kernel, train[:to*features], nil, from, to})
	}
	for from, step := 0, g.bandRows(tests, size-old, c.Workers()); from < tests; from += step {
		to := min(from+step, tests)
		bands = append(bands, band{g.kernel, train[old*features : size*features], test[from*features : to*features], from, to})
	}

	cross := make([]float64, tests*size)
	for t := range tests {
		copy(cross[t*size:], g.cross[t*old:(t+1)*old])
	}
	g.size, g.cross = size, cross
	return bandTask.Each(c, job.Batch[band, bandOutput]{
		AnyOrder: true,
		AtOnce:   atOnce,
		Input:    func(i int) (band, bool) { return bands[min(i, len(bands)-1)], i < len(bands) },
		Merge: func(i int, out bandOutput) error {
			advance(len(out.entries))
			b := bands[i]
			if len(b.test) == 0 {
				g.matrix.SetRows(b.from, out.entries)
				return nil
			}
			copy(g.variances[b.from:], out.variances)
			for t := b.from; t < b.to; t++ {
				copy(cross[t*size+old:(t+1)*size], out.entries[(t-b.from)*(size-old):])
			}
			return nil
		},
	})
}
