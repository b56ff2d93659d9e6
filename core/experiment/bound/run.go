package bound

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"
	"strings"

	"simbias/core/dataset"
	"simbias/core/experiment"
	"simbias/core/gp"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
)

// A run computes the points of each source in turn, and trains the networks.
type run struct {
	config
	settings settings.Values
	// watchesTraining has the networks trained first, since their figure is the one on show.
	watchesTraining bool
	mostShared      int // maxSharedM, but for tests

	env     experiment.Env
	sources []*source
	status  string
	held    bool // the user has been asked to check the file
	work    workMeter
}

// A source is one data set with its points, which are in the order of m and then of corruption, as given.
type source struct {
	request dataset.Request
	// shape and tests are expected values until data is loaded.
	shape  dataset.Shape
	tests  int
	data   *dataset.Data
	test   dataset.Set // of the smallest m; a larger one may have only its start
	points []*point
	// reading is there also if the table was refused, so that the user can mend the roles of its columns.
	reading *dataset.Reading
}

func (s *source) title() string { return dataset.Title(s.request.Name) }

func (s *source) isShipped() bool {
	return s.request.Name == dataset.MNIST || s.request.Name == dataset.Fashion
}

// largest is the most training examples of any point.
func (s *source) largest() (m int) {
	for _, p := range s.points {
		m = max(m, p.m)
	}
	return m
}

// largestShared is the size of the kernel that the run itself holds.
func (r *run) largestShared(s *source) (m int) {
	for _, p := range s.points {
		if !r.isApart(p.m) {
			m = max(m, p.m)
		}
	}
	return m
}

// sets returns the training and test sets of a point, with its labels.
func (p *point) sets(seed uint64) (training, test dataset.Set) {
	return p.source.data.Train.First(p.m).Corrupted(p.corruption, seed), p.source.test.First(p.tests).Corrupted(p.corruption, seed)
}

func newRun(v settings.Values, env experiment.Env) (experiment.Run, error) {
	c, err := readConfig(v)
	if err != nil {
		return nil, err
	}
	r := &run{config: c, settings: v, mostShared: maxSharedM, env: env, status: "Starting", watchesTraining: strings.HasPrefix(v.Text("figure"), "training")}
	for _, name := range c.data {
		s := &source{request: c.request, tests: c.request.Test}
		s.request.Name = name
		if err := s.request.Check(); err != nil {
			return nil, err
		}
		most := c.request.Train
		switch name {
		case dataset.Boolean:
			n := len(c.request.Truth)
			s.shape, most = dataset.Shape{Height: 1, Width: 1, Channels: bits.Len(uint(n - 1))}, min(most, n)
		case dataset.File:
		default:
			s.shape = dataset.ShapeOf(name)
		}
		for _, m := range c.sizes {
			for _, corruption := range c.corruptions {
				s.points = append(s.points, &point{source: s, m: min(m, most), corruption: corruption, trials: make([]trial, c.runs)})
			}
		}
		if err := r.admit(s); err != nil {
			return nil, err
		}
		r.sources = append(r.sources, s)
	}
	return r, nil
}

func (r *run) points() (all []*point) {
	for _, s := range r.sources {
		all = append(all, s.points...)
	}
	return all
}

func (r *run) Execute(c *job.Context) error {
	// The user's files come first, so that a fault in them costs no waiting.
	for _, s := range r.sources {
		if !s.isShipped() {
			if err := r.load(c, s); err != nil {
				return err
			}
		}
	}
	r.announceForecast(c)
	if slices.Contains(r.data, dataset.File) && !r.held && !r.env.Pinned {
		r.status, r.held = "Check what was read, then run", true
		if err := c.Hold(); err != nil {
			return err
		}
	}
	phases := []func(*job.Context) error{r.boundAll, r.trainAll}
	if r.watchesTraining {
		slices.Reverse(phases)
	}
	for _, phase := range phases {
		if err := phase(c); err != nil {
			return err
		}
	}
	r.status, r.work.done = "Done", r.work.total
	return nil
}

func (r *run) boundAll(c *job.Context) error {
	for _, s := range r.sources {
		if err := r.load(c, s); err != nil {
			return err
		}
		if err := r.sweep(c, s); err != nil {
			return err
		}
	}
	if err := r.fitApart(c); err != nil {
		return err
	}
	if all := r.points(); !slices.ContainsFunc(all, (*point).isSolved) {
		return errors.New(r.problem(all[0]))
	}
	return nil
}

func (r *run) load(c *job.Context, s *source) (err error) {
	if s.data != nil {
		return nil
	}
	r.status = "Reading " + s.title()
	var data *dataset.Data
	c.Unlocked(func() { data, err = dataset.Load(r.env.Assets, dataset.Until(c.Err, r.env.Files), s.request) })
	if c.Err() != nil {
		return c.Err()
	}
	if data != nil {
		s.reading = data.Reading
	}
	if err != nil {
		return err
	}
	s.data, s.test = data, data.TestFor(min(slices.Min(r.sizes), data.Train.Len()))
	s.shape, s.tests = data.Train.Shape, s.test.Len()
	for _, p := range s.points {
		p.m = min(p.m, data.Train.Len())
		p.tests = data.Tests(p.m)
	}
	if name := s.request.Name; !r.env.Pinned && (name == dataset.File || name == dataset.CIFAR10 || len(data.Notes) > 0) {
		c.Announce(data.Describe())
	}
	return r.admit(s)
}

// admit refuses a source that the network or this machine cannot take, as far as its shape is known.
func (r *run) admit(s *source) error {
	m, known := s.largest(), s.shape != dataset.Shape{}
	mayShrink := s.data == nil && s.request.Shrink && (s.request.Name == dataset.File || s.request.Name == dataset.Boolean)
	switch {
	case r.inPage() && m > maxPageM:
		return invalid.Errorf("m", "%d is too many for a browser tab; use 2 to %d here, or up to %d with the simbias command", m, maxPageM, maxM)
	case r.method == gp.Exact && m > gp.MaxExact && !mayShrink:
		return invalid.Errorf("m", "%d is too many for method=exact; use 2 to %d, or method=ep", m, gp.MaxExact)
	case !known:
		return nil
	case r.net(s.shape).Check() != nil:
		return r.net(s.shape).Check()
	case r.runs > 0 && r.plan(s.shape, 0).CheckNet() != nil:
		return r.plan(s.shape, 0).CheckNet()
	}
	return cmp.Or(r.kernel(s.shape).Check(), r.checkMemory(s))
}
