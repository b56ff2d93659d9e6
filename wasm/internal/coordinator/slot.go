package coordinator

import (
	"runtime"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

// A slot is an experiment's latest run, with workers of its own, so that a long job of another never holds it up.
type slot struct {
	pool    job.Pool
	driver  *experiment.Driver
	values  settings.Values
	meter   experiment.Meter
	notices []string
	held    bool
	stale   bool
	link    string
	// earlier is the last finished run, kept while this one is of a user's file, which may turn out bad.
	earlier *slot
}

func (s *slot) dataPath() string {
	_, names := s.values.Find(settings.FileControl)
	return names
}

// open shows the link's run: the one that is there if it has those settings or can move to them, or else a new one.
func (c *coordinator) open(r protocol.Request) error {
	run, err := experiment.Open(r.Link, catalog.Find, c.env)
	if err != nil {
		return err
	}
	s := c.slot(run.Spec)
	if c.current != nil && c.current != s {
		c.current.driver.Pause()
	}
	c.workers = r.Workers
	if r.Op == protocol.Reset || !s.moveBackTo(run.Settings) && !s.moveTo(run.Settings) {
		c.install(s, run, r.Paced)
	}
	s.link, c.current, c.epoch = r.Link, s, r.Epoch
	if !r.Paused && !s.held {
		s.driver.Start()
	}
	return nil
}

func (s *slot) moveBackTo(values settings.Values) bool {
	if s.earlier == nil || len(s.earlier.values.Differences(values)) > 0 {
		return false
	}
	s.driver.Abandon()
	*s = *s.earlier
	return true
}

// lastFinished returns a copy of the slot if its run is done, and else the one that it has kept.
func (s *slot) lastFinished() *slot {
	if s.driver == nil || s.stale || !s.driver.Succeeded() {
		return s.earlier
	}
	kept := *s
	kept.earlier = nil
	return &kept
}

func (s *slot) moveTo(values settings.Values) bool {
	if s.driver == nil || s.stale || s.driver.Failed() {
		return false
	}
	if len(s.values.Differences(values)) > 0 && !s.driver.Adjust(values) {
		return false
	}
	s.values = values
	return true
}

// load replaces its experiment's run by a saved one, which stands paused, and returns its link.
func (c *coordinator) load(r Letter) (string, error) {
	run, err := experiment.ReadSaved(r.Name, r.Blob.Open(), catalog.Find, c.env)
	if err != nil {
		return "", err
	}
	c.install(c.slot(run.Spec), run, false)
	return settings.Link{Experiment: run.Spec.Name, Query: run.Settings.Query()}.String(), nil
}

func (c *coordinator) slot(spec *experiment.Spec) *slot {
	if c.slots[spec.Name] == nil {
		c.slots[spec.Name] = &slot{pool: c.NewPool(func() int { return c.workers })}
	}
	return c.slots[spec.Name]
}

func (c *coordinator) install(s *slot, run experiment.Saved, paced bool) {
	earlier := s.lastFinished()
	if s.driver != nil {
		s.driver.Abandon()
	}
	var driver *experiment.Driver
	driver = experiment.NewDriver(run, job.Host{
		Pool: s.pool, Paced: paced,
		Changed: c.markChanged,
		Announce: func(text string) {
			if s.driver == driver {
				s.notices = append(s.notices, text)
				c.markChanged()
			}
		},
		Hold: func() {
			driver.Hold()
			s.held = s.held || s.driver == driver
			c.markChanged()
		},
	})
	*s = slot{pool: s.pool, driver: driver, values: run.Settings}
	if s.dataPath() != "" && earlier != nil && len(earlier.values.Differences(s.values)) > 0 {
		s.earlier = earlier
	}
	runtime.GC() // so that the new run reuses the old one's memory, which wasm never returns
}
