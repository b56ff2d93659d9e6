package sample

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"

	"simbias/core/boolfn"
	"simbias/core/complexity"
	"simbias/core/counts"
	"simbias/core/experiment"
	"simbias/core/invalid"
	"simbias/core/numeral"
	"simbias/core/settings"
	"simbias/core/tally"
	"simbias/internal/job"
)

// fileNet is the value of net with which outputs are read in place of being drawn.
const fileNet = "file"

func readsFile(v settings.Values) bool { return v.Text("net") == fileNet }

func pinReadsFile(pin string) bool { return strings.Contains(pin, "net:"+fileNet) }

var outputsKey = settings.Key{
	Name: experiment.DataPath.Name, Label: "File of outputs", Kind: settings.Text, Control: settings.FileControl, Optional: true,
	Allowed: "the name of a file", Recognize: counts.Recognize,
	Help: fmt.Sprintf("The outputs of any map: one string of %d to %s bits a line, or a table of function and count. Nothing leaves your machine.", counts.MinBits, numeral.Whole(counts.MaxBits)),
	When: func(v settings.Values) bool {
		follows := func(pin string) bool {
			return pinReadsFile(pin) && !strings.Contains(pin, experiment.DataPath.Name)
		}
		return readsFile(v) || v.Has("pins") && slices.ContainsFunc(pinItems(v.Text("pins")), follows)
	},
	Also: func(v settings.Values) (names []string) {
		for _, pin := range pinItems(v.Text("pins")) {
			for part := range strings.SplitSeq(pin, "~") {
				if name, ok := strings.CutPrefix(part, experiment.DataPath.Name+":"); ok {
					names = append(names, unescapeInPin.Replace(name))
				}
			}
		}
		return names
	},
	Choose: func(v settings.Values, names []string) (settings.Query, bool) {
		changes := settings.Query{{Key: "net", Value: fileNet}}
		for _, key := range []string{symmetryKey.Name, experiment.VaryKey} {
			if usual := v.Key(key).Default; v.Text(key) != usual {
				changes = changes.Set(key, usual)
			}
		}
		return changes, len(names) == 1
	},
}

// withFiles lets a network's keys describe a file too, for which they have no effect.
func withFiles(network []settings.Key) (keys []settings.Key) {
	for _, k := range network {
		if k.Name == "net" {
			k.Choices, k.Help = append(slices.Clip(k.Choices), fileNet), k.Help+" Or file, to read the outputs of a map of your own."
			keys = append(keys, k, outputsKey)
			continue
		}
		keys = append(keys, k.ShownWhen(func(v settings.Values) bool { return !readsFile(v) && k.Matters(v) }))
	}
	return keys
}

// drawsNetworks reports whether the main run or a pinned one does.
func drawsNetworks(v settings.Values) bool {
	draws := func(pin string) bool { return !pinReadsFile(pin) }
	return !readsFile(v) || v.Has("pins") && slices.ContainsFunc(pinItems(v.Text("pins")), draws)
}

// ReadsFile reports whether the main run does.
func (r *run) ReadsFile() bool { return r.main.isFile() }

// WriteCounts lists the main run.
func (r *run) WriteCounts(w io.Writer, source string) error {
	return counts.Write(w, r.main.tally, source)
}

// A reading is how far the file of a curve has been read, and what it has said of itself.
type reading struct {
	share      float64
	Done       bool
	Weighted   bool
	Unfinished string
}

// A meter counts the bytes that pass.
type meter struct {
	io.Reader
	bytes int64
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	m.bytes += int64(n)
	return n, err
}

type listingInput struct {
	space tally.Space
	rows  tally.Rows
}

var listingTask = job.Define("sample.listing", func(in listingInput, _ job.Reporter) (tally.Listing, error) {
	return in.space.NewListing(in.rows)
})

// read counts the file of a curve from its start.
func (r *run) read(c *job.Context, into *curve) error {
	var (
		file   fs.File
		reader *counts.Reader
		passed meter
		size   int64
		err    error
	)
	c.Unlocked(func() {
		if file, err = r.env.Files.Open(into.path); err != nil {
			return
		}
		if info, err := file.Stat(); err == nil {
			size = info.Size()
		}
		passed.Reader = file
		reader, err = counts.NewReader(&passed)
	})
	if file != nil {
		defer file.Close()
	}
	if err == nil {
		into.counted, into.tally = reader.Space, reader.Space.New(r.plan.memory, into.seed)
		into.file = reading{Weighted: reader.Weighted}
		_, into.file.Unfinished, _ = strings.Cut(reader.Source, " # ")
		if into == r.main {
			r.coinFlips, r.details = nil, map[string]details{}
			if err := r.aim(); err != nil {
				return err
			}
		}
		err = r.count(c, into, reader, func() float64 { return min(0.99, float64(passed.bytes)/float64(max(1, size))) })
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil { // the lines before a bad one are no result
		into.tally = into.counted.New(r.plan.memory, into.seed)
	}
	switch name := filepath.Base(into.path); {
	case c.Err() != nil:
		return c.Err()
	case errors.Is(err, tally.ErrFull):
		return invalid.Errorf("memory", "%s is a weighted sample, which cannot be thinned again, and does not fit in %s MB; use more", name, r.plan.values.Text("memory"))
	case err != nil:
		return invalid.Errorf(outputsKey.Name, "%s: %v", name, err)
	}
	into.file.Done, into.file.share = true, 1
	c.Announce(fmt.Sprintf("Read %s of %d bits from %s.", counted(into.draws(), "output"), into.length(), filepath.Base(into.path)))
	r.releaseIfFinished(into)
	return nil
}

func (r *run) count(c *job.Context, into *curve, reader *counts.Reader, share func() float64) error {
	const bitsInJob = 1 << 20
	var readErr error
	err := listingTask.Each(c, job.Batch[listingInput, tally.Listing]{
		Input: func(int) (in listingInput, more bool) {
			if readErr != nil {
				return in, false
			}
			in.space = reader.Space
			c.Unlocked(func() { in.rows, readErr = reader.Read(min(8192, bitsInJob/in.space.Length)) })
			into.file.share = share()
			return in, true
		},
		Merge: func(_ int, listing tally.Listing) error {
			if reader.Weighted {
				return into.tally.Restore(listing, reader.Draws)
			}
			into.tally.AddListing(listing)
			return nil
		},
	})
	switch {
	case err != nil:
		return err
	case !errors.Is(readErr, io.EOF):
		return readErr
	case into.tally.Draws() == 0:
		return errors.New("all its counts are 0")
	}
	return nil
}

// aim checks the measure and the target against the length of the main run's strings, which a file tells only once it is open.
func (r *run) aim() (err error) {
	if r.plan.target, err = r.plan.aimAt(r.main.length()); err == nil {
		r.watchTarget()
	}
	return err
}

func (p plan) aimAt(length int) (target boolfn.Table, err error) {
	if !applies(p.measure, length) {
		return target, invalid.Errorf("measure", "%s needs truth tables of 2, 4, 8, ... bits, and the file's strings have %d; use lz or entropy", p.measure.Name, length)
	}
	if text := p.values.Text("target"); text != "" {
		return parseFunction(text, length)
	}
	return target, nil
}

func applies(m complexity.Measure, length int) bool {
	return m.AnyString || bits.OnesCount(uint(length)) == 1
}

// parseFunction reads any text that the key target takes, or only bits if the length is not that of a truth table.
func parseFunction(text string, length int) (boolfn.Table, error) {
	if bits.OnesCount(uint(length)) == 1 {
		return boolfn.ParseTarget(text, bits.TrailingZeros(uint(length)))
	}
	f, err := boolfn.ParseTarget(text, 0)
	if err == nil && f.Len() != length {
		return boolfn.Table{}, invalid.Errorf("target", "%s is not allowed; use a string of %d bits, as the file has", invalid.Quote(text), length)
	}
	return f, err
}

// fileRemarks adds what must be known of the files that were read.
func (s scene) fileRemarks(v *experiment.View) {
	for _, c := range s.curves() {
		name := filepath.Base(c.path)
		if c.file.Unfinished != "" {
			v.Warnings = append(v.Warnings, name+" was exported before its run ended. "+c.file.Unfinished)
		}
		if c.file.Weighted || c.isFile() && c.byClass() {
			v.Notes = append(v.Notes, name+" does not list every function that was drawn, so its mean complexity and its histograms are estimates.")
		}
	}
	if measures := complexity.MeasuresFor(s.length); len(measures) < len(complexity.Measures) {
		offer := experiment.Offer{Key: "measure", Only: true}
		for _, m := range measures {
			offer.Options = append(offer.Options, experiment.Option{Label: m.Name, Value: m.Name})
		}
		v.Offers = append(v.Offers, offer)
	}
}
