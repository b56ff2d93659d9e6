package main

import (
	"cmp"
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
}

func newCheckpoint(run experiment.Saved, path string) (*checkpoint, error) {
	c := &checkpoint{path: path, due: time.Now().Add(checkpointInterval)}
	_, canSave := run.Run.(experiment.Saver)
	switch {
	case !canSave && path != "":
		return nil, invalid.Errorf("save", "a run of %s cannot be saved; use --json for its result", run.Spec.Name)
	case !canSave || path != "":
	case isShard(run.Settings):
		// A slice is of no use unless it is kept.
		c.path = "shard-" + strings.Replace(run.Settings.Text("shard"), "/", "-of-", 1) + ".simbias"
	default:
		if cache, err := os.UserCacheDir(); err == nil {
			sum := sha256.Sum256([]byte(run.Spec.Name + "?" + run.Settings.Query().String()))
			c.path, c.temporary = filepath.Join(cache, "simbias", fmt.Sprintf("%x.simbias", sum[:10])), true
		}
	}
	return c, nil
}

func isShard(values settings.Values) bool {
	return values.Has("shard") && values.Text("shard") != "" && values.Text("shard") != "1/1"
}

func readSaved(path string) (experiment.Saved, error) {
	file, err := os.Open(path)
	if err != nil {
		return experiment.Saved{}, err
	}
	defer file.Close()
	return experiment.ReadSaved(path, file, catalog.Find, environment(1))
}

// restore returns the run in the file, moved to the fresh run's settings, or the fresh run if there is no file.
func (c *checkpoint) restore(fresh experiment.Saved, t terminal) (experiment.Saved, error) {
	if c.path == "" {
		return fresh, nil
	}
	saved, err := readSaved(c.path)
	if err == nil {
		saved, err = adjust(saved, fresh.Settings)
	}
	switch {
	case err == nil:
		t.say("Going on from %s.", c.path)
		return saved, nil
	case errors.Is(err, fs.ErrNotExist) || c.temporary:
		return fresh, nil
	}
	return fresh, fmt.Errorf("%w; the file is left as it is", err)
}

func adjust(saved experiment.Saved, values settings.Values) (experiment.Saved, error) {
	if adjuster, ok := saved.Run.(experiment.Adjuster); !ok || !adjuster.Adjust(values) {
		key := strings.Join(saved.Settings.Differences(values), ", ")
		return saved, invalid.Errorf(cmp.Or(key, "save"), "%s holds a run that cannot go on under these settings; use its own, or another file", saved.Name)
	}
	saved.Settings = values
	return saved, nil
}

func (c *checkpoint) saveIfDue(driver *experiment.Driver) error {
	began := time.Now()
	if c.path == "" || began.Before(c.due) {
		return nil
	}
	err := c.save(driver)
	c.due = time.Now().Add(max(checkpointInterval, 50*time.Since(began)))
	if err != nil {
		c.due = c.due.Add(10 * time.Minute)
	}
	return err
}

// save replaces the file in one step, so that a kill leaves the last whole one.
func (c *checkpoint) save(driver *experiment.Driver) error {
	if c.temporary {
		if err := os.MkdirAll(filepath.Dir(c.path), 0o755); err != nil {
			return err
		}
	}
	partial := fmt.Sprintf("%s.%d.partial", c.path, os.Getpid())
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	if err := cmp.Or(driver.Save(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, c.path)
}

func (c *checkpoint) interrupt(driver *experiment.Driver, t terminal) error {
	if c.path == "" {
		return errInterrupted
	}
	driver.Stop()
	if err := c.save(driver); err != nil {
		return fmt.Errorf("%w, and the checkpoint could not be written: %w", errInterrupted, err)
	}
	t.say("Saved to %s. Run the same command again to go on.", c.path)
	return errInterrupted
}

func (c *checkpoint) conclude(driver *experiment.Driver, t terminal) error {
	if c.temporary {
		_ = os.Remove(c.path) // a short run never wrote it
	}
	if c.path == "" || c.temporary {
		return nil
	}
	err := c.save(driver)
	if err == nil {
		t.say("Saved to %s.", c.path)
	}
	return err
}
