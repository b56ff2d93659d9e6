package sample

import (
	"fmt"
	"path/filepath"
	"slices"

	"simbias/core/experiment"
	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/symmetry"
	"simbias/core/tally"
)

// The IDs of the figures.
const (
	rankID       = "rank"
	simplicityID = "simplicity"
	lzID         = "lz"
	onesID       = "ones"
)

// paperInputs is the number of inputs of the paper's networks.
const paperInputs = 7

// A scene is what the figures of one view are made from.
type scene struct {
	*run
	length int     // bits in a function of the main run
	layers []layer // the main run first
	cloud  []tally.Function
}

// A layer is one run in a figure.
type layer struct {
	summary
	name  string
	color int
	group symmetry.Group
}

// legend names the functions or classes that were drawn so often.
func (l layer) legend(often string) string {
	if l.Order > 0 {
		return "Class drawn " + often
	}
	return "Drawn " + often
}

func (r *run) scene() scene {
	s := scene{run: r, length: r.main.length(), cloud: r.cloud()}
	all := append([]*curve{r.main}, r.pins...)
	for i, c := range all {
		if slices.Index(all, c) == i {
			s.layers = append(s.layers, layer{c.summary(), r.plan.labels[i], i, c.counted.Group})
		}
	}
	return s
}

func (s scene) overlaid() bool { return len(s.layers) > 1 }

// whoseGrey is a sentence for a caption, where the runs differ in the length on which Zipf's line and the coin flips depend.
func (s scene) whoseGrey() string {
	if slices.ContainsFunc(s.layers, func(l layer) bool { return len(l.Ones)-1 != s.length }) {
		return fmt.Sprintf(" What is grey is for %d bits, as in the main run.", s.length)
	}
	return ""
}

// nameOf returns the legend's entry for a run, which is alone if there is no other.
func (s scene) nameOf(l layer, alone string) string {
	if s.overlaid() {
		return l.name
	}
	return alone
}

func (r *run) View() experiment.View {
	s := r.scene()
	plot := s.simplicity()
	v := experiment.View{
		Unit:      "draws",
		Stats:     s.stats(),
		Figures:   []figure.Figure{s.rankFigure(), s.simplicityFigure(plot), s.lzFigure(), s.onesFigure()},
		Galleries: []experiment.Gallery{s.gallery()},
		Formulas:  plot.formulas(),
		Tables:    s.tables(),
		Notes:     s.notes(plot),
	}
	s.fileRemarks(&v)
	r.showNetwork(&v)
	var done, total float64
	for _, c := range r.curves() {
		v.Count += c.draws()
		v.Extent.Planned += c.size()
		done, total = done+c.cost*float64(c.draws()), total+c.cost*float64(c.size())
	}
	if v.Extent.Done, v.Extent.Unit = v.Count, "draws"; s.overlaid() {
		v.Extent.Unit = fmt.Sprintf("draws in %d runs", len(s.layers))
	}
	v.Progress, v.Status = 1, "All drawn"
	switch unread := slices.IndexFunc(r.curves(), func(c *curve) bool { return c.isFile() && !c.finished() }); {
	case unread >= 0:
		c := r.curves()[unread]
		v.Progress, v.Status, v.Extent.Planned = c.file.share, "Reading "+filepath.Base(c.path), 0
	case done < total:
		v.Progress, v.Status = done/total, "Drawing networks"
	case plot.waiting > 0:
		v.Progress, v.Status = 0.99, "Measuring "+counted(uint64(plot.waiting), "more function")
	}
	return v
}

func (s scene) stats() []experiment.Stat {
	main := s.layers[0].Snapshot
	count, standardError := main.Distinct()
	distinct, label := numeral.Whole(count), "Distinct functions"
	if !main.Exact { // one line has no room for both
		distinct, label = "≈ "+distinct, "Distinct, ± "+numeral.Digits(standardError, 2)
	}
	found := experiment.Stat{Label: label, Value: distinct, Help: "How many different truth tables they gave. An estimate comes with its standard error."}
	if main.Order > 0 {
		found = experiment.Stat{Label: "Classes", Value: numeral.Whole(main.Classes), Help: "How many different classes they gave. Together these have " + distinctText(main) + " functions."}
		if !main.Exact {
			found.Label, found.Value = "Classes, ± "+numeral.Digits(main.ClassesError, 2), "≈ "+found.Value
		}
	}
	stats := []experiment.Stat{
		{Label: "Draws", Value: numeral.Whole(main.Draws), Help: "The number of random networks so far."},
		found,
		{Label: "Constant", Value: percent(constantShare(main)), Help: "The share of networks whose output is the same on every input."},
		{Label: "Mean complexity", Value: numeral.Number(meanLZ(main)), Help: "The mean Lempel-Ziv complexity of the functions drawn."},
	}
	if main.Draws == 0 {
		stats[2].Value, stats[3].Value = "–", "–"
	}
	if s.main.isFile() {
		stats[0].Help, stats[2].Help = "The number of outputs in the file.", "The share of them that are all 0 or all 1."
	}
	if s.plan.target.Len() > 0 {
		found := s.main.tally.Find(s.plan.target)
		label := "Your function"
		if main.Order > 0 {
			label += "'s class"
		}
		stats = append(stats, experiment.Stat{Label: label, Value: countText(found), Help: "Its probability is " + probabilityText(found, main.Draws) + "."})
	}
	return stats
}

func constantShare(s tally.Snapshot) float64 { return share(s.Ones[0]+s.Ones[len(s.Ones)-1], s.Draws) }

func distinctText(s tally.Snapshot) string {
	distinct, standardError := s.Distinct()
	if s.Exact {
		return numeral.Whole(distinct)
	}
	return numeral.Whole(distinct) + " ± " + numeral.Digits(standardError, 2)
}

func percent(share float64) string { return numeral.Number(100*share) + "%" }

// counted writes a number with its noun.
func counted(n uint64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return numeral.Whole(n) + " " + noun + "s"
}

func drawnText(count uint64) string { return "drawn " + counted(count, "time") }

// sharedText is drawnText for a count that so many functions share.
func sharedText(count, size uint64) string {
	if size > 1 {
		return "class of " + numeral.Whole(size) + " " + drawnText(count)
	}
	return drawnText(count)
}

func (s scene) gallery() experiment.Gallery {
	const shown = 12
	g := experiment.Gallery{Title: "Most frequent functions", Help: "Each square is the output on one input. The number is the share of draws that gave this function."}
	if s.main.byClass() {
		g.Title, g.Help = "Most probable classes", "One member of each class. Each square is the output on one input, and the number is each member's probability."
	}
	rank := uint64(1)
	for _, f := range s.main.tally.Top(shown) {
		g.Pictures = append(g.Pictures, experiment.Picture{
			Function: f.Table.String(),
			Caption:  numeral.Digits(f.Probability(s.main.draws()), 2),
			Detail:   fmt.Sprintf("Rank %d, %s, complexity %s", rank, sharedText(f.Count, f.Size), numeral.Digits(f.LZ, 4)),
		})
		rank += f.Size
	}
	return g
}

func (s scene) tables() []experiment.Table {
	var tables []experiment.Table
	if s.overlaid() {
		t := experiment.Table{Title: "The runs side by side", Columns: []string{"Run", "Draws", "Distinct functions", "Constant", "Mean complexity"}}
		if len(s.classNotes()) > 0 {
			t.Columns[2] = "Functions reached"
		}
		for _, l := range s.layers {
			t.Rows = append(t.Rows, []string{l.name, numeral.Whole(l.Draws), distinctText(l.Snapshot), percent(constantShare(l.Snapshot)), numeral.Number(meanLZ(l.Snapshot))})
		}
		tables = append(tables, t)
	}
	if d, ok := s.targetDetails(); ok {
		t := experiment.Table{Title: "Your function", Columns: []string{"What", "Value"}}
		for _, stat := range s.inspection(s.plan.target, d).Stats {
			t.Rows = append(t.Rows, []string{stat.Label, stat.Value})
		}
		tables = append(tables, t)
	}
	return tables
}

func (s scene) notes(plot simplicity) []string {
	notes, ceiling, rare := s.classNotes(), 0.0, "function"
	if len(notes) > 0 {
		rare = "class"
	}
	for _, l := range s.layers {
		ceiling = max(ceiling, l.Ceiling)
	}
	if slices.ContainsFunc(s.layers, func(l layer) bool { return !l.Exact }) {
		filled, exact := "their "+s.plan.values.Text("memory")+" MB", ", the totals and the histograms are exact"
		if slices.ContainsFunc(s.curves(), func(c *curve) bool { return c.file.Weighted }) {
			filled, exact = "their memory", " is exact"
		}
		notes = append(notes, fmt.Sprintf("The counts filled %s, so the tail is estimated: the rarest functions are sampled, and each stands for several. "+
			"The number of distinct functions and the ranks on the dashed line are estimates, and a %s with a probability below %s may be missing. "+
			"Every count shown%s.", filled, rare, numeral.Digits(ceiling, 2), exact))
	}
	if plot.bounded > 0 {
		notes = append(notes, fmt.Sprintf("The complexity of %s in the plot is an upper bound: the search for a shorter formula was cut off.", counted(uint64(plot.bounded), "function")))
	}
	if sh := s.plan.shard; sh.of > 1 {
		notes = append(notes, fmt.Sprintf("This is shard %s of %s: save it, and join it to the others with simbias merge.", sh, counted(s.plan.values.Uint64("draws"), "draw")))
	}
	return notes
}
