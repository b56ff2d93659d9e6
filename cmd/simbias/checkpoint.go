package main

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"simbias/core/experiment"
	"simbias/core/experiment/catalog"
	"simbias/core/invalid"
	"simbias/core/settings"
)

// checkpointInterval is the most that a kill loses, unless saving is so slow that it would take over a fiftieth of the time.
const checkpointInterval = 5 * time.Second

// A checkpoint keeps a run in a file as it goes. Without a path it does nothing.
type checkpoint struct {
	path string
	// temporary marks a file in the cache that nobody asked for, which goes when the run ends.
	temporary bool
	due       time.Time

	// earlier, if not nil, is the file as it was when it held an earlier state of this run,
	// which the run has caught up with once its view has that count.
	earlier      fs.FileInfo
	earlierCount uint64
	written      bool
}

// savePath is the file of --save, which a slice has even without the flag: it is of no use unless it is kept.
func savePath(flag string, values settings.Values) string {
	if flag != "" || !values.Has("shard") || values.Text("shard") == "" || values.Text("shard") == "1/1" {
		return flag
	}
	return "shard-" + strings.Replace(values.Text("shard"), "/", "-of-", 1) + ".simbias"
}

func newCheckpoint(run experiment.Saved, path string) (*checkpoint, error) {
	c := &checkpoint{path: path, due: time.Now().Add(checkpointInterval)}
	canSave := experiment.Can[experiment.Saver](run.Run)
	switch {
	case experiment.GridOf(run.Settings) != nil && path != "":
		return nil, invalid.Errorf("save", "a run with vary cannot be saved; use --json or --csv for its result")
	case !canSave && path != "":
		return nil, invalid.Errorf("save", "this run of %s cannot be saved; use --json for its result", run.Spec.Name)
	case canSave && path == "":
		if cache, err := os.UserCacheDir(); err == nil {
			sum := sha256.Sum256([]byte(run.Spec.Name + "?" + run.Settings.Query().String()))
			c.path, c.temporary = filepath.Join(cache, "simbias", fmt.Sprintf("%x.simbias", sum[:10])), true
		}
	}
	return c, nil
}

func readSaved(path string) (experiment.Saved, error) {
	file, err := os.Open(path)
	if err != nil {
		return experiment.Saved{}, err
	}
	defer file.Close()
	return experiment.ReadSaved(path, file, catalog.Find, environment(1))
}

// succeed lets the run replace the file without a backup, if its settings keep all that was read from there.
func (c *checkpoint) succeed(inFile experiment.Saved, values settings.Values) {
	if saver, ok := inFile.Run.(experiment.Saver); ok && saver.Keeps(values) {
		c.earlier, _ = os.Stat(c.path) // nil makes a backup
		c.earlierCount = inFile.Run.View().Count
	}
}

// restore returns the run in the file, moved to the fresh run's settings, or the fresh run if there is no file.
func (c *checkpoint) restore(fresh experiment.Saved, t terminal) (experiment.Saved, error) {
	if c.path == "" {
		return fresh, nil
	}
	saved, err := readSaved(c.path)
	if err == nil {
		saved, err = c.goOnFrom(saved, fresh.Settings, t)
	}
	switch {
	case err == nil:
		return saved, nil
	case errors.Is(err, fs.ErrNotExist) || c.temporary:
		return fresh, nil
	}
	return fresh, fmt.Errorf("%w; the file is left as it is", err)
}

// goOnFrom moves a run that was read from a file to other settings, and says how far it had come.
func (c *checkpoint) goOnFrom(saved experiment.Saved, values settings.Values, t terminal) (experiment.Saved, error) {
	if sameFile(saved.Name, c.path) {
		c.succeed(saved, values)
		c.earlierCount = 0 // the run starts with all that it keeps
	}
	news := "Going on from " + saved.Name + "."
	if unfinished := saved.View().Unfinished; unfinished != nil && unfinished.Done < unfinished.Planned {
		news += " " + unfinished.String()
	}
	if adjuster, ok := saved.Run.(experiment.Adjuster); !ok || !adjuster.Adjust(values) {
		key := strings.Join(saved.Settings.Differences(values), ", ")
		return saved, invalid.Errorf(cmp.Or(key, "save"), "%s holds a run that cannot go on under these settings; use its own, or another file", saved.Name)
	}
	t.say("%s", news)
	saved.Settings = values
	return saved, nil
}

func (c *checkpoint) saveIfDue(driver *experiment.Driver, t terminal) error {
	began := time.Now()
	if c.path == "" || began.Before(c.due) {
		return nil
	}
	err := c.save(driver, t)
	c.due = time.Now().Add(max(checkpointInterval, 50*time.Since(began)))
	if err != nil {
		c.due = c.due.Add(10 * time.Minute)
	}
	return err
}

// save replaces the file in one step, so that a kill leaves the last whole one.
func (c *checkpoint) save(driver *experiment.Driver, t terminal) error {
	if c.temporary {
		if err := os.MkdirAll(filepath.Dir(c.path), 0o755); err != nil {
			return err
		}
	}
	behind := c.earlierCount > 0 && driver.Snapshot().View.Count < c.earlierCount
	partial := fmt.Sprintf("%s.%s.partial", followLinks(c.path), rand.Text()[:8])
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	if err := cmp.Or(driver.Save(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	state, err := os.Stat(partial)
	if err == nil {
		err = c.makeRoom(behind, t)
	}
	if err == nil {
		err = os.Rename(partial, followLinks(c.path))
	}
	if err == nil {
		c.earlier, c.earlierCount, c.written = state, 0, true
	}
	return err
}

// makeRoom sees to it that the path holds nothing but, at most, an earlier state of this run.
func (c *checkpoint) makeRoom(behind bool, t terminal) error {
	there, err := os.Stat(c.path)
	switch {
	case err != nil || c.temporary || there.Size() == 0:
		return nil
	case c.earlier != nil && !behind && os.SameFile(there, c.earlier) && there.ModTime().Equal(c.earlier.ModTime()):
		return nil
	case !c.written:
		return backUp(c.path, t)
	}
	// Two runs that took the name from each other in turn would fill the disk with backups.
	name, err := claimBackupName(followLinks(c.path))
	if err == nil {
		t.say("Something else has written %s, so this run is saved to %s from now on.", c.path, name)
		c.path = name
	}
	return err
}

// interrupt saves a run that was stopped.
func (c *checkpoint) interrupt(driver *experiment.Driver, t terminal) error {
	if c.path == "" {
		return nil
	}
	if err := c.save(driver, t); err != nil {
		return fmt.Errorf("the checkpoint could not be written: %w", err)
	}
	t.say("Saved to %s. Run the same command again to go on.", c.path)
	return nil
}

func (c *checkpoint) conclude(driver *experiment.Driver, t terminal) error {
	if c.temporary {
		_ = os.Remove(c.path) // a short run never wrote it
	}
	if c.path == "" || c.temporary {
		return nil
	}
	err := c.save(driver, t)
	if err == nil {
		t.say("Saved to %s.", c.path)
	}
	return err
}
