package sample

import (
	"simbias/core/complexity/lz76"
	"simbias/core/tally"
)

// topListed is the length of the result's top list.
const topListed = 100

type result struct {
	totals
	Top []topEntry `json:"top"`
	// Envelope is for the measure in the settings.
	Envelope *envelope      `json:"envelope,omitempty"`
	Target   map[string]any `json:"target,omitempty"`
	Pins     []pinResult    `json:"pins,omitempty"`
}

type totals struct {
	Draws    uint64 `json:"draws"`
	Distinct uint64 `json:"distinct"`
	// DistinctError is the standard error of Distinct.
	DistinctError float64 `json:"distinct_error"`
	// Classes is there where they are counted. Distinct is then the number of their members.
	Classes      *uint64 `json:"classes,omitempty"`
	ClassesError float64 `json:"classes_error,omitempty"`
	Exact        bool    `json:"exact"`
	// Constant is the share of the draws that are all 0 or all 1.
	Constant float64     `json:"p_constant"`
	MeanLZ   float64     `json:"mean_lz"`
	Ones     []uint64    `json:"ones"`
	LZ       []lzEntry   `json:"lz"`
	Rank     []rankEntry `json:"rank"`
}

type pinResult struct {
	Label string `json:"label"`
	totals
}

type topEntry struct {
	Function string  `json:"function"`
	Count    uint64  `json:"count"`
	LZ       float64 `json:"lz"`
	// For a class: its members, and the probability of each.
	Size        uint64  `json:"size,omitempty"`
	Probability float64 `json:"probability,omitempty"`
}

type lzEntry struct {
	LZ    float64 `json:"lz"`
	Draws uint64  `json:"draws"`
}

type rankEntry struct {
	Rank        uint64  `json:"rank"`
	Probability float64 `json:"probability"`
	RankError   float64 `json:"rank_error,omitempty"`
	// Once marks a member of a class that was drawn only once.
	Once bool `json:"once,omitempty"`
}

func (r *run) Result() any {
	s := r.scene()
	res := result{totals: totalsOf(s.layers[0].Snapshot), Top: []topEntry{}, Target: r.targetResult()}
	for _, f := range r.main.tally.Top(topListed) {
		entry := topEntry{Function: f.Table.String(), Count: f.Count, LZ: f.LZ}
		if r.main.byClass() {
			entry.Size, entry.Probability = f.Size, f.Probability(res.Draws)
		}
		res.Top = append(res.Top, entry)
	}
	if plot := s.simplicity(); plot.fitted {
		res.Envelope = &plot.fit
	}
	for i, pin := range r.pins {
		res.Pins = append(res.Pins, pinResult{r.plan.labels[i+1], totalsOf(pin.summary().Snapshot)})
	}
	return res
}

func totalsOf(s tally.Snapshot) totals {
	c := totals{Draws: s.Draws, Exact: s.Exact, Ones: s.Ones, LZ: []lzEntry{}, Rank: []rankEntry{}}
	c.Distinct, c.DistinctError = s.Distinct()
	if s.Order > 0 {
		c.Classes, c.ClassesError = &s.Classes, s.ClassesError
	}
	c.Constant, c.MeanLZ = share(s.Ones[0]+s.Ones[len(s.Ones)-1], s.Draws), meanLZ(s)
	for phrases, draws := range s.Phrases {
		if draws > 0 {
			c.LZ = append(c.LZ, lzEntry{lz76.Scale(phrases, len(s.Ones)-1), draws})
		}
	}
	for _, r := range s.Ranks {
		c.Rank = append(c.Rank, rankEntry{r.Rank, s.Probability(r.Count), r.Error, r.ClassOnce})
	}
	return c
}

// targetResult has the fields of the complexity experiment, and what the draws say of the target.
func (r *run) targetResult() map[string]any {
	d, ok := r.targetDetails()
	if !ok {
		return nil
	}
	fields, found := d.profile.Fields(), r.main.tally.Find(r.plan.target)
	fields["function"], fields["low"], fields["high"] = r.plan.target.String(), found.Low, found.High
	if found.Known {
		fields["count"], fields["probability"] = found.Count, found.Probability(r.main.draws())
	}
	if r.main.byClass() {
		fields["size"] = found.Size
	}
	if found.Count > 0 {
		fields["rank"] = found.Rank
	}
	if d.limit.whyNot == "" {
		fields["gp_log_p"] = d.limit.logP
	}
	return fields
}
