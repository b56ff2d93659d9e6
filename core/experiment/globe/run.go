package globe

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"time"

	"simbias/core/cost"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/sphere"
	"simbias/core/tally"
	"simbias/internal/job"
)

type run struct {
	plan
	env   experiment.Env
	atlas *atlas
	// detail is what the lens shows, and passing a coarse globe on the way to this one.
	detail, passing *atlas
	// left has the last globes that were drifted from, for Back.
	left []*atlas
	// from is the drift that was last on screen.
	from float64

	hits    *tally.Tally // of the darts
	mean    mean
	trail   trail
	endings endings
	outlook outlook

	// These are kept until an atlas or the settings change.
	census  *census
	picture *picture
	names   map[string]string
	lively  bool
}

// coarsest is the number of pixels across a hemisphere in the first pass.
const coarsest = 32

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	p, err := planOf(v, env)
	if err != nil {
		return nil, err
	}
	r := &run{env: env, from: p.Drift, names: map[string]string{}}
	r.adopt(p)
	return r, nil
}

// Adjust keeps the globe under other examples, darts and views, and drifts from it to another.
func (r *run) Adjust(v settings.Values) bool {
	p, err := planOf(v, r.env)
	if err != nil || !reflect.DeepEqual(p.Net, r.Net) || p.Seed != r.Seed || p.side != r.side {
		return false
	}
	// A long average is not thrown away for a change that it cannot follow.
	if r.mean.rows > 0 && !r.keepsMean(p) {
		return false
	}
	r.adopt(p)
	return true
}

func (r *run) keepsMean(p plan) bool {
	return p.Drift == r.Drift && p.globes >= r.globes && p.meanSide == r.meanSide && reflect.DeepEqual(p.lesson, r.lesson)
}

func (r *run) adopt(p plan) {
	moved := r.atlas == nil || p.Drift != r.Drift
	taught := moved || !reflect.DeepEqual(p.lesson, r.lesson)
	if moved {
		r.passing = cmp.Or(r.passing, r.atlas)
		grids := sphere.Hemispheres(p.side)
		const kept = 3
		if r.atlas != nil {
			r.left = append(r.left[max(0, len(r.left)+1-kept):], r.atlas)
		}
		r.atlas, r.detail = newAtlas(p.slice, coarsest, grids[:]...), nil
		if i := slices.IndexFunc(r.left, func(a *atlas) bool { return a.Drift == p.Drift }); i >= 0 {
			r.atlas = r.left[i]
			r.left = slices.Delete(r.left, i, i+1)
		}
	}
	if p.lens.Zoom == 1 {
		r.detail = nil
	} else if r.detail == nil || p.lens != r.lens {
		// Passes that are coarser than the globe itself would add nothing.
		r.detail = newAtlas(p.slice, max(coarsest, int(2*float64(p.side)/p.lens.Zoom)), sphere.Grid{Disc: p.lens, Side: p.side})
	}
	if moved || p.darts < r.thrown() {
		r.hits = nil
	}
	if taught || p.place != r.place {
		r.trail = trail{}
	}
	if taught || p.descents < r.endings.done {
		r.endings = endings{counts: map[string]int{}}
	}
	if taught {
		r.outlook, r.census = outlook{}, nil
	}
	r.plan, r.picture = p, nil
}

func (r *run) counted() *census {
	if r.census == nil {
		r.census = new(r.atlas.census(&r.lesson))
	}
	return r.census
}

// work counts the points that are done and those that are planned.
func (r *run) work() (done, planned float64) {
	for _, a := range []*atlas{r.atlas, r.detail} {
		if a != nil {
			points := math.Pi / 4 * float64(len(a.grids)*r.side*r.side)
			done, planned = done+points*float64(a.next)/float64(len(a.bands)), planned+points
		}
	}
	if perRow := math.Pi / 4 * float64(r.meanSide); r.globes > 1 {
		done, planned = done+perRow*float64(r.mean.rows), planned+perRow*float64(r.meanRows())
	}
	return done + float64(r.thrown()+descentPoints*r.endings.done), planned + float64(r.darts+descentPoints*r.descents)
}

// Execute does whatever remains to be done, what is on screen first.
func (r *run) Execute(c *job.Context) error {
	done, planned := r.work()
	r.env.Forecast(c, cost.Cost{Seconds: (planned - done) * r.seconds() / float64(c.Workers())}, "")
	defer func() { r.lively = false }()
	for _, step := range []struct {
		do     func(*job.Context) error
		lively bool
	}{
		{r.drift, true}, {r.chart, false}, {r.descendFromPlace, true}, {r.lookAhead, false},
		{r.throwDarts, true}, {r.descendFromEverywhere, false}, {r.average, false},
	} {
		r.lively = step.lively
		if err := step.do(c); err != nil {
			return err
		}
	}
	return nil
}

// drift shows coarse globes on the way from the last one, for as long as a turn of the head takes.
func (r *run) drift(c *job.Context) error {
	const duration, frame = 1600 * time.Millisecond, 40 * time.Millisecond
	side := min(r.side, 160, int(math.Sqrt(float64(c.Workers()*r.perJob()))))
	from, began := max(r.Drift-1, min(r.Drift+1, r.from)), time.Now()
	for c.Watched() && side >= 16 && r.from != r.Drift && time.Since(began) < duration {
		started, s := time.Now(), r.slice
		s.Drift = from + (r.Drift-from)*(1-math.Cos(math.Pi*min(1, float64(time.Since(began)+2*frame)/float64(duration))))/2
		grids := sphere.Hemispheres(side)
		a := newAtlas(s, side, grids[:]...)
		if err := a.fill(c, func() {}); err != nil {
			return err
		}
		r.passing, r.from, r.picture = a, s.Drift, nil
		if err := c.Dwell(frame - time.Since(started)); err != nil {
			return err
		}
	}
	r.from = r.Drift
	return nil
}

func (r *run) chart(c *job.Context) error {
	if r.env.Unseen && r.globes > 1 {
		return nil // the numbers come from the average alone
	}
	changed := func() {
		if r.census, r.picture = nil, nil; r.atlas.across() >= min(r.side, 128) {
			r.passing = nil
		}
	}
	if r.passing != nil {
		changed() // a globe that is drifted back to is there already
	}
	err := r.atlas.fill(c, changed)
	if err != nil || r.detail == nil {
		return err
	}
	return r.detail.fill(c, func() { r.picture = nil })
}

type result struct {
	Distinct uint64   `json:"distinct"`
	Constant *float64 `json:"p_constant"`
	MeanLZ   *float64 `json:"mean_lz"`
	FitArea  *float64 `json:"fit_area"`
	// UnseenError is the mean over the area that fits, if there is any and some input is unseen.
	UnseenError *float64 `json:"unseen_error"`
	Shown       []int    `json:"training_inputs"`
	Regions     []area   `json:"regions"`
}

func (r *run) Result() any { return r.result() }

func (r *run) result() result {
	s, distinct, largest := r.areas()
	res := result{distinct, s.measured(s.constant), s.measured(s.lz), s.measured(s.fitting), nil, append([]int{}, r.lesson.shown...), largest}
	if s.fitting > 0 && len(r.lesson.shown) > 0 && r.lesson.unseen() > 0 {
		res.UnseenError = new(s.mistakes / s.fitting / float64(r.lesson.unseen()))
	}
	return res
}
