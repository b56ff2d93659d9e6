package coordinator

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/protocol"
)

// open shows the link's run: one that is kept, one that can move to those settings, or else a new one.
func (c *coordinator) open(r protocol.Request) error {
	o, err := c.order(r, func(env experiment.Env) (experiment.Saved, error) { return experiment.Open(r.Link, catalog.Find, env) })
	if err != nil {
		return err
	}
	c.leave()
	c.shelveAhead()
	if c.skip(); r.Introduce {
		c.skipped = make(chan struct{})
	}
	c.workers, c.epoch = r.Workers, r.Epoch
	if r.Op == protocol.Reset {
		c.forget(o)
	}
	if c.loaded.key == o.key {
		c.makeLatest(&run{order: c.loaded})
	} else if r.Op == protocol.Reset || !c.bringBack(o, r.Apart) {
		if last := c.latest[o.Spec]; last != nil && last.contents == o.contents && r.Op != protocol.Reset {
			last.driver.Share(o.Run)
		}
		c.makeLatest(&run{order: o})
	}
	c.loaded = order{}
	next := c.latest[o.Spec]
	c.current, c.heapAtOpen = next, liveHeap()
	if next.paused = next.paused || r.Paused; !next.paused && !next.update().Held {
		next.start()
	}
	if names := next.fileNames(); names != o.fileNames() && names != "" {
		next.remark = fmt.Sprintf("%s has the contents of %s, whose run this is.", invalid.Quote(o.fileNames()), invalid.Quote(names))
	} else {
		next.remark = ""
	}
	return nil
}

// steer is open for the run on screen, and quick enough to follow a drag.
func (c *coordinator) steer(r protocol.Request) error {
	o, err := c.order(r, func(env experiment.Env) (experiment.Saved, error) { return experiment.Open(r.Link, catalog.Find, env) })
	if err != nil {
		return err
	}
	if s := c.current; s.Spec != o.Spec || s.driver.Failed() || !c.adjust(s, o) {
		return c.open(r)
	} else if !s.paused {
		s.start()
		runtime.Gosched() // what the run can do at once is then in the first update, which saves a frame
	}
	return nil
}

func (c *coordinator) skip() {
	if c.skipped != nil {
		close(c.skipped)
		c.skipped = nil
	}
}

// load reads a saved run, and returns its link for the page to open.
func (c *coordinator) load(r Letter) (string, error) {
	o, err := c.order(r.Request, func(env experiment.Env) (experiment.Saved, error) {
		return experiment.ReadSaved(r.Name, r.Blob.Open(), catalog.Find, env)
	})
	if err != nil {
		return "", err
	}
	c.loaded = o
	return settings.Link{Experiment: o.Spec.Name, Query: o.Settings.Query()}.String(), nil
}

func (c *coordinator) order(r protocol.Request, read func(experiment.Env) (experiment.Saved, error)) (o order, err error) {
	files := c.chosen(r.Files)
	o = order{env: protocol.Env(), paced: r.Paced}
	o.env.Assets, o.env.Files = blobFS(c.Fetch), blobFS(files.find)
	if c.DeviceGB > 0 {
		// A system that runs short ends the whole tab, so it is better to refuse. The presets of a lecture need the floor.
		o.env.Memory = min(o.env.Memory, max(400<<20, int64(c.DeviceGB*(1<<30)/4)))
	}
	if o.Saved, err = read(o.env); err != nil {
		return o, err
	}
	query := o.Settings.Query()
	if names := experiment.FilesOf(o.Settings); len(names) > 0 {
		key, _ := o.Settings.Find(settings.FileControl)
		o.contents = files.contents(names)
		query = query.Set(key.Name, o.contents)
	}
	o.key = settings.Link{Experiment: o.Spec.Name, Query: query}.String()
	return o, nil
}

// leave holds the run on screen, and notes what it has added to the heap.
func (c *coordinator) leave() {
	if r := c.current; r != nil {
		r.driver.Pause()
		if !r.saves() {
			r.bytes += liveHeap() - c.heapAtOpen
		}
	}
	c.current = nil
}

// liveHeap collects first, which also lets a new run reuse the memory of an old one. Wasm never returns any.
func liveHeap() int64 {
	runtime.Gosched() // for the runs that have just been dropped to end
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// forget drops the runs of an order.
func (c *coordinator) forget(o order) {
	c.shelf.drop(func(r *run) bool { return r.key == o.key })
	if r := c.latest[o.Spec]; r != nil && r.key == o.key {
		r.driver.Abandon()
		delete(c.latest, o.Spec)
	}
}

// makeLatest puts by the latest run of an experiment, for another to take its place.
func (c *coordinator) makeLatest(r *run) {
	c.putBy(r.Spec)
	c.latest[r.Spec] = c.drive(r)
}

// putBy moves the latest run of an experiment to the shelf: as a file if it can be saved, and else as it is.
func (c *coordinator) putBy(spec *experiment.Spec) {
	r := c.latest[spec]
	if delete(c.latest, spec); r == nil {
		return
	}
	r.driver.Suspend()
	if !r.saves() && !r.driver.Failed() {
		r.last = r.update()
		c.shelf.add(r)
		return
	}
	c.shelf.add(c.copyOf(r))
	r.driver.Abandon()
}

// copyOf returns the run as a file, or nil if it has failed or the browser has no room.
func (c *coordinator) copyOf(r *run) *run {
	if r.driver.Failed() {
		return nil
	}
	if _, err := c.save(r); err != nil {
		return nil
	}
	stored := *r
	stored.driver, stored.before, stored.bytes = nil, r.last.Elapsed, r.file.Size()
	stored.paused = r.paused && r.last.State != experiment.Done
	stored.Run, _ = r.Spec.Start(r.Settings, r.env) // it was accepted once
	return &stored
}

// bringBack makes the order's run the latest, from the work that is there. It reports whether there was any.
func (c *coordinator) bringBack(o order, apart bool) bool {
	r := c.source(o)
	if r == nil || apart && r.key != o.key && !slices.Contains(r.aliases, o.key) {
		return false
	}
	if r != c.latest[o.Spec] {
		c.shelf.remove(r)
		if r.key == o.key && r.driver == nil {
			c.preview(r)
		}
		if c.putBy(o.Spec); r.driver == nil && !c.revive(r) {
			return false
		}
		c.latest[o.Spec] = r
	}
	return r.key == o.key && len(r.Settings.Steering(o.Settings)) == 0 || c.adjust(r, o)
}

// preview shows a run at once, though its file may take seconds to read.
func (c *coordinator) preview(r *run) {
	u := r.last
	u.Epoch, u.State, u.Rate, u.Left, u.View.Status = c.epoch, experiment.Running, 0, 0, "Bringing the run back"
	c.Send(protocol.Message{Update: &u}, nil)
}

func (c *coordinator) revive(r *run) bool {
	liveHeap()
	saved, err := experiment.ReadSaved("", r.file.Open(), catalog.Find, r.env)
	if err == nil {
		r.Run = saved.Run
		c.drive(r)
	}
	return err == nil
}

// source picks the run that has the most of an order's work: its own, one that was once it, or the furthest that
// leads to it. Failing those it is the latest, of which an Adjuster may keep a part.
func (c *coordinator) source(o order) *run {
	runs := slices.Clone(c.shelf)
	latest := c.latest[o.Spec]
	if latest != nil && latest.driver.Failed() {
		latest = nil
	} else if latest != nil {
		latest.last = latest.update()
		runs = slices.Insert(runs, 0, latest)
	}
	for _, is := range []func(*run) bool{
		func(r *run) bool { return r.key == o.key },
		func(r *run) bool { return slices.Contains(r.aliases, o.key) },
		func(r *run) bool { return r == latest && r.work() == o.work() && r.leadsTo(o) },
	} {
		if i := slices.IndexFunc(runs, is); i >= 0 {
			return runs[i]
		}
	}
	var furthest *run
	for _, r := range runs {
		if (furthest == nil || r.last.View.Count > furthest.last.View.Count) && r.leadsTo(o) {
			furthest = r
		}
	}
	return cmp.Or(furthest, latest)
}

// leadsTo reports whether the order continues the run, and so loses none of its work.
func (r *run) leadsTo(o order) bool {
	saver, _ := r.Run.(experiment.Saver)
	if !r.saves() || r.Spec != o.Spec || r.contents != o.contents {
		return false
	}
	if r.driver != nil {
		r.driver.Stop()
		return saver.Keeps(o.Settings)
	}
	// A blank run stands in for the file, and does not know how far that has come.
	return o.work() >= min(r.work(), r.last.View.Count) && saver.Keeps(o.Settings)
}

// adjust moves the latest run to an order. If there would be no way back, a copy goes on the shelf.
func (c *coordinator) adjust(r *run, o order) bool {
	if r.contents != o.contents {
		return false
	}
	leads := r.leadsTo(o)
	reversible := !r.saves() || leads && r.work() == o.work()
	var stored *run
	// A run that has only made single steps since its last copy needs no other.
	if !reversible && (!leads || r.inherited == 0 || r.update().Elapsed > r.inherited) {
		stored = c.copyOf(r)
	}
	if !r.driver.Adjust(o.Settings) {
		return false
	}
	// Going back to an alias finds the run as it was left. Any other change is meant to run.
	r.paused = r.paused && (r.key == o.key || slices.Contains(r.aliases, o.key))
	if c.shelf.add(stored); reversible {
		r.aliases = append(r.aliases[max(0, len(r.aliases)-mostAliases):], r.key)
	} else {
		r.aliases, r.inherited = nil, r.update().Elapsed
	}
	if !r.saves() && r.key != o.key {
		r.earlier = r.update().Elapsed
		r.change(func() { r.notices = nil }) // they spoke of other settings
	}
	r.Settings, r.key = o.Settings, o.key
	return true
}
