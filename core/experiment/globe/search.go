package globe

import (
	"errors"
	"math"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/sphere"
	"simbias/internal/job"
)

// A search asks whether any pixel of a coarse pass over a slice fits the examples.
type search struct {
	slice
	lesson lesson
	side   int
}

var searchTask = job.Define("map.search", func(in search, _ job.Reporter) (bool, error) {
	s, stride := in.surveyor(), (in.side+31)/32
	for _, g := range sphere.Hemispheres(in.side) {
		for row := 0; row < in.side; row += stride {
			for column, end := g.Span(row, 0); column < end; column += stride {
				s.visit(g.Pixel(column, row))
			}
		}
	}
	for words := range slices.Chunk(s.words, boolfn.WordsFor(in.length())) {
		if fits, _ := in.lesson.judge(words); fits {
			return true, s.err
		}
	}
	return false, s.err
})

// An outlook is what the search of the next globes found.
type outlook struct {
	searched int
	found    bool
}

var errFound = errors.New("found")

// lookAhead searches, for a second or so, for a drift at which something fits. Its pixels are among those of the picture.
func (r *run) lookAhead(c *job.Context) error {
	if r.env.Unseen || r.outlook.searched > 0 || r.counted().fitting > 0 {
		return nil
	}
	most := min(300, r.perJob()/25, maxDrift-int(r.Drift))
	var o outlook
	err := searchTask.Each(c, job.Batch[search, bool]{
		Input: func(i int) (search, bool) {
			in := search{r.slice, r.lesson, r.side}
			in.Drift = math.Floor(r.Drift) + float64(i+1)
			return in, i < most
		},
		Merge: func(i int, found bool) error {
			if o = (outlook{i + 1, found}); found {
				return errFound
			}
			return nil
		},
	})
	if err != nil && !o.found {
		return err
	}
	r.outlook = o
	return nil
}
