package agreement

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/model"
	"simbias/core/settings"
	"simbias/internal/job"
)

const (
	// fewest is the count below which a frequency is too noisy to plot.
	fewest = 10
	// Only the first so many labellings of a width are counted, which bounds memory.
	maxFollowed = 200_000
	// Each round doubles the draws and then brings the figure up to date.
	firstRound = 4096
)

type run struct {
	settings settings.Values
	cube     bool
	seed     uint64
	env      experiment.Env
	request  dataset.Request
	draws    uint64
	method   gp.Method

	set     dataset.Set
	matrix  gp.Matrix
	samples []*sample
	fits    map[labelling]fit
	done    bool
}

// A sample is the draws of one width.
type sample struct {
	width  int
	net    model.Spec
	drawn  uint64
	counts map[labelling]uint64
	shown  []labelling // the most frequent first
}

type fitInput struct {
	matrix     gp.Matrix
	method     gp.Method
	seed       uint64
	labellings []labelling
}

// A fit has a problem in place of a figure if the method gave none.
type fit struct {
	logP    float64
	problem experiment.Failure
}

var fitTask = job.Define("agreement.fit", func(in fitInput, _ job.Reporter) (fits []fit, _ error) {
	labels := make([]bool, in.matrix.N)
	for _, l := range in.labellings {
		for i := range labels {
			labels[i] = l.at(i)
		}
		r, err := gp.Fit(in.matrix, labels, gp.Options{Method: in.method, Seed: in.seed})
		fits = append(fits, fit{r.LogP, experiment.FailureOf(err)})
	}
	return fits, nil
})

func (r *run) Execute(c *job.Context) (err error) {
	if err = r.prepare(c); err != nil {
		return err
	}
	for goal := uint64(firstRound); !r.done; goal *= 2 {
		goal = min(goal, r.draws)
		for _, s := range r.samples {
			if err = r.drawTo(c, s, goal); err != nil {
				return err
			}
			s.choose(r.mostShown())
			if err = r.fitShown(c, s); err != nil {
				return err
			}
		}
		r.done = goal == r.draws
	}
	return nil
}

// prepare reads the inputs and computes their kernel.
func (r *run) prepare(c *job.Context) (err error) {
	kernel := gp.Kernel(r.samples[0].net)
	var x []float32
	if r.cube {
		x = kernel.Inputs.Cube()
	} else {
		var data *dataset.Data
		c.Unlocked(func() { data, err = dataset.Load(r.env.Assets, dataset.Until(c.Err, r.env.Files), r.request) })
		if err != nil {
			return err
		}
		r.set, x = data.Train, data.Train.X
	}
	r.matrix, err = kernel.Gram(x)
	return err
}

// mostShown limits the labellings of a width that get a probability.
func (r *run) mostShown() int {
	if r.method == gp.Exact || r.method == gp.Variational {
		return max(10, 400/r.matrix.N)
	}
	return min(400, 16000/r.matrix.N)
}

func (r *run) drawTo(c *job.Context, s *sample, goal uint64) error {
	// About a tenth of a second's work.
	size, start := uint64(max(16, min(8192, 4e7/(1+s.width*(s.width+100)*(len(s.net.Layers)/2))))), s.drawn
	return drawTask.Each(c, job.Batch[drawInput, []labelling]{
		Input: func(i int) (drawInput, bool) {
			from := start + uint64(i)*size
			return drawInput{s.net, r.set.X, r.seed, from, min(from+size, goal)}, from < goal
		},
		Merge: func(_ int, found []labelling) error {
			for _, l := range found {
				if s.counts[l] > 0 || len(s.counts) < maxFollowed {
					s.counts[l]++
				}
			}
			s.drawn += uint64(len(found))
			return nil
		},
	})
}

// choose picks what to show of the labellings seen often enough: the most
// frequent, and a share of the rest that falls with rank.
func (s *sample) choose(most int) {
	often := slices.DeleteFunc(slices.Collect(maps.Keys(s.counts)), func(l labelling) bool { return s.counts[l] < fewest })
	slices.SortFunc(often, func(a, b labelling) int {
		return cmp.Or(cmp.Compare(s.counts[b], s.counts[a]), slices.Compare(a[:], b[:]))
	})
	s.shown = nil
	for i := range min(most, len(often)) {
		rank := int(math.Pow(float64(len(often)), float64(i)/float64(most-1))) - 1
		s.shown = append(s.shown, often[min(max(rank, 0)*max(len(often)-most, 0)/max(len(often)-1, 1)+i, len(often)-1)])
	}
}

func (r *run) fitShown(c *job.Context, s *sample) error {
	missing := slices.DeleteFunc(slices.Clone(s.shown), func(l labelling) bool { _, known := r.fits[l]; return known })
	chunks := slices.Collect(slices.Chunk(missing, max(1, r.mostShown()/16)))
	return fitTask.Each(c, job.Batch[fitInput, []fit]{
		Input: func(i int) (fitInput, bool) {
			if i >= len(chunks) {
				return fitInput{}, false
			}
			return fitInput{r.matrix, r.method, r.seed, chunks[i]}, true
		},
		Merge: func(i int, fits []fit) error {
			for j, f := range fits {
				r.fits[chunks[i][j]] = f
			}
			return nil
		},
	})
}
