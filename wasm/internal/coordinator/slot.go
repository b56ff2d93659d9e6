//go:build js && wasm

package coordinator

import (
	"runtime"
	"syscall/js"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/protocol"
	"simbias/wasm/internal/port"
)

// A slot is an experiment's latest run, with workers of its own, so that a long job of another never holds it up.
type slot struct {
	pool    *pool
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
	if !s.values.Has("data-path") {
		return ""
	}
	return s.values.Text("data-path")
}

// open shows the link's run: the one that is there if it has those settings or can move to them, or else a new one.
func (c *coordinator) open(r protocol.Request) error {
	link, err := settings.ParseLink(r.Link)
	if err != nil {
		return err
	}
	var run experiment.Saved
	if run.Spec, err = catalog.Find(link.Experiment); err != nil {
		return err
	}
	if run.Settings, err = run.Spec.Resolve(link.Query); err != nil {
		return err
	}
	if run.Run, err = run.Spec.New(run.Settings, c.env); err != nil {
		return err
	}
	s := c.slot(run.Spec)
	if c.current != nil && c.current != s {
		c.current.driver.Pause()
	}
	s.pool.size = r.Workers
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
func (c *coordinator) load(r protocol.Request, blob js.Value) (string, error) {
	run, err := experiment.ReadSaved(r.Name, port.NewBlobReader(blob), catalog.Find, c.env)
	if err != nil {
		return "", err
	}
	c.install(c.slot(run.Spec), run, false)
	return settings.Link{Experiment: run.Spec.Name, Query: run.Settings.Query()}.String(), nil
}

func (c *coordinator) slot(spec *experiment.Spec) *slot {
	if c.slots[spec.Name] == nil {
		c.slots[spec.Name] = &slot{pool: &pool{spawn: c.spawn}}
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
		Changed: c.changed.raise,
		Announce: func(text string) {
			if s.driver == driver {
				s.notices = append(s.notices, text)
				c.changed.raise()
			}
		},
		Hold: func() {
			driver.Hold()
			s.held = s.held || s.driver == driver
			c.changed.raise()
		},
	})
	*s = slot{pool: s.pool, driver: driver, values: run.Settings}
	if s.dataPath() != "" && earlier != nil && len(earlier.values.Differences(s.values)) > 0 {
		s.earlier = earlier
	}
	runtime.GC() // so that the new run reuses the old one's memory, which wasm never returns
}

func (s *slot) serve(op protocol.Op, reply *protocol.Reply, fields map[string]any) (err error) {
	switch op {
	case protocol.Start:
		s.held = false
		s.driver.Start()
	case protocol.Pause:
		s.driver.Pause()
	case protocol.Step:
		reply.Text, err = s.driver.Step()
	case protocol.Result:
		var text []byte
		text, err = s.driver.Result()
		reply.Text = string(text)
	case protocol.Save:
		var file port.BlobWriter
		err = s.driver.Save(&file)
		fields["blob"] = file.Blob("application/octet-stream")
		reply.Text, reply.Count = s.values.Query().String(), s.driver.Snapshot().View.Count
	}
	return err
}
