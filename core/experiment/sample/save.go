package sample

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"simbias/core/complexity"
	"simbias/core/counts"
	"simbias/core/experiment"
	"simbias/core/settings"
	"simbias/core/tally"
	"simbias/core/tally/record"
)

// After the settings, a saved run has a record with those that decide its counts, which
// puts them under the checksum. Each curve then has a record that is empty if its tally
// follows, and otherwise holds a savedSummary in JSON.

type savedSummary struct {
	Snapshot tally.Snapshot
	Peaks    []savedPeak
	// A pinned file has what was found in it.
	File  reading     `json:",omitzero"`
	Space tally.Space `json:",omitzero"`
}

type savedPeak struct {
	Function string
	Count    uint64
	Size     uint64 `json:",omitempty"` // of a class
}

// fingerprint lists keys by name, so that a key added to the table leaves older files readable.
func (r *run) fingerprint() string {
	text := ""
	for _, key := range []string{"shape", "activation", "inputs", "dist", "sigma-w", "sigma-b", "weight-scale", "bias-scale", "seed", "draws", "shard", "memory", "pins"} {
		text += r.plan.values.Text(key) + " "
	}
	for _, k := range curveKeys {
		if value := r.plan.values.Text(k.Name); k.Optional && value != k.Default {
			text += k.Name + "=" + value + " "
		}
	}
	return text
}

// Keeps is true where the main run and each pinned one go on, or stay as they are.
func (r *run) Keeps(v settings.Values) bool {
	p, err := planOf(v)
	if err != nil || experiment.GridOf(v) != nil || p.memory != r.plan.memory || p.shard != r.plan.shard || !r.main.leadsTo(p.main) {
		return false
	}
	for _, pin := range r.pins {
		if !pin.leadsTo(p.main) && !slices.ContainsFunc(p.pins, pin.leadsTo) {
			return false
		}
	}
	return true
}

// leadsTo reports whether the order has all the draws that the curve has made.
func (c *curve) leadsTo(o order) bool {
	return o.equal(c.prior) && o.first == c.first && (o.size() >= c.draws() || o.isFile())
}

// Save writes the counts of every curve.
func (r *run) Save(to io.Writer) error {
	w := record.NewWriter(to)
	if err := w.Write([]byte(r.fingerprint())); err != nil {
		return err
	}
	for _, c := range r.curves() {
		if err := c.save(w); err != nil {
			return err
		}
	}
	return nil
}

func (c *curve) save(w *record.Writer) error {
	if c.tally != nil {
		if err := w.Write(nil); err != nil || c.isFile() { // which is read again
			return err
		}
		return c.tally.Write(w)
	}
	saved := savedSummary{Snapshot: c.kept.Snapshot}
	if c.isFile() {
		saved.File, saved.Space = c.file, c.counted
	}
	for _, peak := range c.kept.peaks {
		stored := savedPeak{Function: peak.Table.String(), Count: peak.Count}
		if c.byClass() {
			stored.Size = peak.Size
		}
		saved.Peaks = append(saved.Peaks, stored)
	}
	text, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	return w.Write(text)
}

// Load reads what Save wrote.
func (r *run) Load(from io.Reader) error {
	reader := record.NewReader(from)
	fingerprint, err := reader.Read()
	if err != nil {
		return err
	}
	if string(fingerprint) != r.fingerprint() {
		return errors.New("the settings at the top of the saved run are not those that it was drawn with")
	}
	for _, c := range r.curves() {
		if err := c.load(reader); err != nil {
			return err
		}
		if r.main.tally == nil || c.draws() > c.size() {
			return record.ErrDamaged
		}
		r.releaseIfFinished(c)
	}
	r.watchTarget()
	return nil
}

func (c *curve) load(r *record.Reader) error {
	text, err := r.Read()
	if err != nil || len(text) == 0 && c.isFile() {
		return err
	}
	if len(text) == 0 {
		return c.tally.Read(r)
	}
	var saved savedSummary
	if json.Unmarshal(text, &saved) != nil {
		return record.ErrDamaged
	}
	if c.isFile() {
		c.file, c.counted = saved.File, saved.Space
		if inputs := c.counted.Group.Inputs; !c.file.Done || c.length() < counts.MinBits || c.length() > counts.MaxBits || inputs != 0 && (inputs < 0 || c.length() != 1<<inputs) {
			return record.ErrDamaged
		}
	}
	s, length := saved.Snapshot, c.length()
	if s.Draws != c.size() && !c.isFile() || len(s.Ones) != length+1 || len(s.Phrases) > 2*length+1 || len(saved.Peaks) > 2*length+1 {
		return record.ErrDamaged
	}
	c.tally, c.kept = nil, summary{Snapshot: s}
	for _, peak := range saved.Peaks {
		f, err := parseFunction(peak.Function, length)
		if err != nil {
			return record.ErrDamaged
		}
		c.kept.peaks = append(c.kept.peaks, tally.Function{Table: f, Count: peak.Count, LZ: complexity.LZ(f), Size: max(1, peak.Size)})
	}
	return nil
}
