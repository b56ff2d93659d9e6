package globe

import (
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/sphere"
	"simbias/core/tally"
	"simbias/internal/job"
)

// A mean counts the pixels of many globes, in bounded memory.
type mean struct {
	fitting, mistakes float64
	tally             *tally.Tally
	rows              int // merged so far, through each hemisphere of each globe
}

type rowsInput struct {
	slice
	lesson         lesson
	side, from, to int
}

type rowsOutput struct {
	batch             tally.Batch
	fitting, mistakes float64
}

var rowsTask = job.Define("map.rows", func(in rowsInput, _ job.Reporter) (out rowsOutput, err error) {
	grids := sphere.Hemispheres(in.side)
	in.Number = in.from / (2 * in.side)
	s := in.surveyor()
	for row := in.from; row < in.to; row++ {
		if number := row / (2 * in.side); number != in.Number {
			in.Number = number
			s.basis = in.basis()
		}
		g := &grids[row/in.side%2]
		for column, end := g.Span(row%in.side, 0); column < end; column++ {
			s.visit(g.Pixel(column, row%in.side))
		}
	}
	if s.err != nil {
		return out, s.err
	}
	for words := range slices.Chunk(s.words, boolfn.WordsFor(in.length())) {
		if fits, mistakes := in.lesson.judge(words); fits {
			out.fitting, out.mistakes = out.fitting+1, out.mistakes+float64(mistakes)
		}
	}
	out.batch = tally.NewBatch(in.Net.Inputs.Len(), s.words)
	return out, nil
})

func (r *run) meanRows() int { return 2 * r.meanSide * r.globes }

func (r *run) average(c *job.Context) error {
	const memory = 128 << 20
	if r.globes == 1 {
		return nil
	}
	if r.mean.tally == nil {
		r.mean.tally = tally.New(r.Net.Inputs.Len(), memory, r.Seed)
	}
	first, each := r.mean.rows, max(1, r.perJob()/r.meanSide)
	end := func(i int) int { return min(first+(i+1)*each, r.meanRows()) }
	return rowsTask.Each(c, job.Batch[rowsInput, rowsOutput]{
		Brief: each > 1,
		Input: func(i int) (rowsInput, bool) {
			return rowsInput{r.slice, r.lesson, r.meanSide, first + i*each, end(i)}, first+i*each < r.meanRows()
		},
		Merge: func(i int, out rowsOutput) error {
			r.mean.tally.Add(out.batch)
			r.mean.fitting, r.mean.mistakes, r.mean.rows = r.mean.fitting+out.fitting, r.mean.mistakes+out.mistakes, end(i)
			return nil
		},
	})
}

// An area is a function's share of the sphere.
type area struct {
	Function string  `json:"function"`
	Area     float64 `json:"area"`
	LZ       float64 `json:"lz"`
}

// areas returns the shares and the largest regions of the one globe or, if there are more, of their mean.
func (r *run) areas() (s shares, distinct uint64, largest []area) {
	largest = []area{}
	if r.globes == 1 {
		c := r.counted()
		for _, id := range c.largest {
			largest = append(largest, area{r.atlas.table(id).String(), c.area(id), r.atlas.known[id].lz})
		}
		return c.shares, uint64(c.distinct), largest
	}
	if r.mean.tally == nil {
		return s, 0, largest
	}
	counts := r.mean.tally.Snapshot()
	s = shares{points: float64(counts.Draws), constant: float64(counts.Ones[0] + counts.Ones[r.length()]), fitting: r.mean.fitting, mistakes: r.mean.mistakes}
	for phrases, points := range counts.Phrases {
		s.lz += float64(lz76.Scale(phrases, r.length()) * float64(points))
	}
	for _, f := range r.mean.tally.Top(listed) {
		largest = append(largest, area{f.Table.String(), s.of(float64(f.Count)), f.LZ})
	}
	distinct, _ = counts.Distinct()
	return s, distinct, largest
}
