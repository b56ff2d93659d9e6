package coordinator

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/settings"
	"simbias/internal/job"
	"simbias/internal/protocol"
)

// An order is a run that the page has asked for.
type order struct {
	experiment.Saved
	env experiment.Env
	// key tells it from every run with another result. Contents is the part of it that stands for the user's files.
	key, contents string
	paced         bool
}

func (o order) fileNames() string {
	_, names := o.Settings.Find(settings.FileControl)
	return names
}

func (o order) saves() bool { return experiment.Can[experiment.Saver](o.Run) }

// work is the amount of work that the settings ask for, or 0 if they do not say.
func (o order) work() uint64 {
	if key, _ := o.Settings.Find(settings.WorkControl); key.Name != "" {
		return o.Settings.Uint64(key.Name)
	}
	return 0
}

// A run is an order under way, finished, or put by.
type run struct {
	order
	// aliases are the keys that the run has had, and can go back to with all its work.
	aliases []string
	// driver is nil while the run is only its file. The file is up to date if fileState is the run's.
	driver    *experiment.Driver
	file      protocol.Blob
	fileState string
	// last is the run as it was put by, and bytes the memory that it takes.
	last  protocol.Update
	bytes int64
	// before is the time that it ran under earlier drivers, and inherited the time that it has from other settings.
	before, inherited time.Duration
	// earlier is the time that it had run when its result was last changed, unless it is a Saver, which only adds to its result.
	earlier time.Duration
	meter   experiment.Meter
	// paused says that the user has paused it, so that it does not go on when it is opened again.
	paused bool
	// remark is a notice of the coordinator's own.
	remark string

	*news
}

// news is what an execution says on its own goroutine.
type news struct {
	lock     sync.Mutex
	notices  []string
	forecast string
	// unseen says that the run is not on screen, so that its changes need no update.
	unseen atomic.Bool
	held   bool
}

func (n *news) change(f func()) {
	n.lock.Lock()
	defer n.lock.Unlock()
	f()
}

// drive gives the run a driver. Each experiment has workers of its own, so that a long job of another never holds it up.
func (c *coordinator) drive(r *run) *run {
	if c.pools[r.Spec] == nil {
		c.pools[r.Spec] = c.NewPool(func() int { return c.workers })
	}
	var driver *experiment.Driver
	said := new(news)
	driver = experiment.NewDriver(r.Saved, job.Host{
		Pool: c.pools[r.Spec], Paced: r.paced, Skip: c.skipped,
		Changed: func() {
			if !said.unseen.Load() {
				c.markChanged()
			}
		},
		Announce: func(text string) {
			said.change(func() { said.notices = append(said.notices, text) })
			c.markChanged()
		},
		Foretell: func(text string) {
			said.change(func() { said.forecast = text })
			c.markChanged()
		},
		Hold: func() {
			driver.Hold()
			said.change(func() { said.held = true })
			c.markChanged()
		},
	})
	r.driver, r.news, r.meter = driver, said, experiment.Meter{}
	return r
}

func (r *run) start() {
	r.paused = false
	r.change(func() { r.held = false })
	r.driver.Start()
}

func (r *run) update() protocol.Update {
	snapshot := r.driver.Snapshot()
	u := protocol.Update{State: snapshot.State, View: snapshot.View, Elapsed: r.before + snapshot.Elapsed, Earlier: r.earlier}
	r.change(func() { u.Held, u.Notices, u.Forecast = r.held, slices.Clone(r.notices), r.forecast })
	if r.remark != "" {
		u.Notices = append(u.Notices, r.remark)
	}
	if u.Rate, u.Left = r.meter.Read(snapshot); u.View.JustDrawn != "" { // its slow start says nothing of the run's speed
		u.Rate, u.Left, u.View.Status, r.meter = 0, 0, "One network at a time, to begin with", experiment.Meter{}
	}
	if snapshot.Err != nil {
		u.Error, u.ErrorKey = snapshot.Err.Error(), invalid.Split(snapshot.Err).Key
	}
	return u
}

// save writes the run's file unless that is up to date, and returns the count in it.
func (c *coordinator) save(r *run) (count uint64, err error) {
	r.last = r.update()
	count = r.last.View.Count
	// The count is read first, so a run that moves meanwhile is saved again the next time.
	if state := fmt.Sprint(r.key, count); state != r.fileState {
		r.file, r.fileState = nil, ""
		if r.file, err = c.Write(r.driver.Save); err == nil {
			r.fileState = state
		}
	}
	return count, err
}
