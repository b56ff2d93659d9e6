package sample

import (
	"simbias/core/complexity/lz76"
	"simbias/core/tally"
)

// topListed is the length of the result's top list.
const topListed = 100

type result struct {
	counts
	Top []topEntry `json:"top"`
	// Envelope is for the measure in the settings.
	Envelope *envelope      `json:"envelope,omitempty"`
	Target   map[string]any `json:"target,omitempty"`
	Pins     []pinResult    `json:"pins,omitempty"`
}

type counts struct {
	Draws    uint64 `json:"draws"`
	Distinct uint64 `json:"distinct"`
	// DistinctError is the standard error of Distinct.
	DistinctError float64 `json:"distinct_error"`
	Exact         bool    `json:"exact"`
	// Constant is the share of the draws that are all 0 or all 1.
	Constant float64     `json:"p_constant"`
	MeanLZ   float64     `json:"mean_lz"`
	Ones     []uint64    `json:"ones"`
	LZ       []lzEntry   `json:"lz"`
	Rank     []rankEntry `json:"rank"`
}

type pinResult struct {
	Label string `json:"label"`
	counts
}

type topEntry struct {
	Function string  `json:"function"`
	Count    uint64  `json:"count"`
	LZ       float64 `json:"lz"`
}

type lzEntry struct {
	LZ    float64 `json:"lz"`
	Draws uint64  `json:"draws"`
}

type rankEntry struct {
	Rank        uint64  `json:"rank"`
	Probability float64 `json:"probability"`
	RankError   float64 `json:"rank_error,omitempty"`
}

func (r *run) Result() any {
	s := r.scene()
	res := result{counts: countsOf(s.layers[0].Snapshot), Top: []topEntry{}, Target: r.targetResult()}
	for _, f := range r.main.tally.Top(topListed) {
		res.Top = append(res.Top, topEntry{f.Table.String(), f.Count, f.LZ})
	}
	if plot := s.simplicity(); plot.fitted {
		res.Envelope = &plot.fit
	}
	for i, pin := range r.pins {
		res.Pins = append(res.Pins, pinResult{r.plan.labels[i+1], countsOf(pin.summary().Snapshot)})
	}
	return res
}

func countsOf(s tally.Snapshot) counts {
	c := counts{Draws: s.Draws, Exact: s.Exact, Ones: s.Ones, LZ: []lzEntry{}, Rank: []rankEntry{}}
	c.Distinct, c.DistinctError = s.Distinct()
	c.Constant, c.MeanLZ = share(s.Ones[0]+s.Ones[len(s.Ones)-1], s.Draws), meanLZ(s)
	for phrases, draws := range s.Phrases {
		if draws > 0 {
			c.LZ = append(c.LZ, lzEntry{lz76.Scale(phrases, len(s.Ones)-1), draws})
		}
	}
	for _, r := range s.Ranks {
		c.Rank = append(c.Rank, rankEntry{r.Rank, share(r.Count, s.Draws), r.Error})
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
		fields["count"], fields["probability"] = found.Count, share(found.Count, r.main.draws())
	}
	if found.Count > 0 {
		fields["rank"] = found.Rank
	}
	if d.limit.whyNot == "" {
		fields["gp_log_p"] = d.limit.logP
	}
	return fields
}
