package experiment

import (
	"simbias/core/complexity"
	"simbias/core/figure"
	"simbias/core/settings"
	"simbias/core/specimen"
)

// A View is all that a front end shows of a run. It holds no timings: the
// front end works out speed and time left from Progress and Count.
type View struct {
	// Progress is the share of the expected work that is done, and Status says in a few words what is going on.
	Progress float64
	Status   string
	// Count is the number of Units done, such as "draws", if their rate is worth showing.
	Count uint64
	Unit  string
	// Extent, if it has a Unit, says how far the run has come better than Count does: 5 of 12 points.
	Extent Extent
	// Unfinished is nil once the run has reached its end. The frame sets it.
	Unfinished *Unfinished

	// Stats are the two to five headline numbers.
	Stats []Stat
	// Figures has the same IDs from New on, so that the page's tabs stay put. The first is the default.
	Figures []figure.Figure
	// Replaced has the IDs of figures that these stand in for. Picking one of them picks the default.
	Replaced []string
	// Runs, for a grid of runs, has a row for each. It is the CSV of every figure.
	Runs      *figure.Sheet
	Galleries []Gallery
	Formulas  []Formula
	Tables    []Table
	// Notes are what the user must know to trust the numbers: approximations, failures, limits.
	Notes []string
	// Warnings say that the run may not be the one that the user meant, and are never folded away.
	// The frame puts first those about keys that have no effect.
	Warnings []string
	// Offers are values for keys that only the run can know, such as the measures that a file allows.
	Offers []Offer
	// Sheet, if not nil, shows how the user's file was read.
	Sheet *Sheet
	// Actions are the next things to try, as buttons beside the figure.
	Actions []Action
	// Network is the one that its Outline, among the Figures, stands for.
	Network *specimen.Specimen
	// Featured puts a thumbnail of it beside the figures.
	Featured bool
	// JustDrawn is the function of Network, while the run introduces itself one draw at a time.
	JustDrawn string
	// Rewrite is other settings that mean the same and that a link can carry, such as a file's points in place of its name.
	Rewrite settings.Query
	// Lively says that the run is an animation for now, and wants frequent updates.
	Lively bool
}

// CSV writes the data of one of the view's figures.
func (v View) CSV(f *figure.Figure, source string) []byte {
	if v.Runs != nil {
		return v.Runs.CSV(f, source)
	}
	return f.CSV(source)
}

// An Action is a button that changes some keys or, with an Experiment, a link to that in the heading.
type Action struct {
	Label, Help string
	Experiment  string
	Query       settings.Query
}

// An Offer is a row of buttons under the control of a key.
type Offer struct {
	Key     string
	Options []Option
	// Only says that these are the choices of the key that apply, which its control then has in place of the buttons.
	Only bool
}

// An Option is a button that sets its key to Value.
type Option struct {
	Label, Value string
	Chosen       bool
}

// A Sheet is the first rows of a table, and its classes, with buttons that have it read otherwise.
type Sheet struct {
	Title, Note  string
	Columns      []SheetColumn
	ClassesTitle string
	Classes      []Button
}

// A SheetColumn has as many Cells as the others.
type SheetColumn struct {
	Name, Note string
	Cells      []string
	Roles      []Button
}

// A Button changes some settings. Count, if not empty, stands beside it.
type Button struct {
	Label, Count string
	Chosen       bool
	Changes      settings.Query
}

// A Stat is a labelled value, written out.
type Stat struct{ Label, Value, Help string }

// A Gallery is a set of small pictures beside the plot. A single picture is shown large.
type Gallery struct {
	Title, Help string
	Pictures    []Picture
}

// A Picture is a truth table or an image.
type Picture struct {
	// Function is a truth table of 0s and 1s. Marks, if not empty, has a Cell for each entry.
	Function string
	Marks    []Cell

	// Pixels are rows of Width pixels with 1 or 3 channels each.
	Pixels          []byte
	Width, Channels int

	Caption string // a few characters
	Detail  string // on hover, and for screen readers
	// Flagged sets the picture apart, such as one whose label was corrupted.
	Flagged bool
}

// A Cell is a set of marks on one entry of a truth table.
type Cell uint8

// The marks.
const (
	Trained Cell = 1 << iota // drawn as a dot
	Mistake                  // drawn as a red cross
)

// A Formula is mathematics with the run's numbers in it.
type Formula struct {
	Title string
	// Lines are in the small part of TeX that the page typesets: \frac{}{}, ^, _, {}, \text{},
	// \ln, \log, \le, \ge, \approx, \cdot, \times, \Rightarrow, \quad, and Unicode for the rest.
	Lines []string
	// Plain is the same for a terminal.
	Plain string
}

// A Table is text in rows. The command prints it, and the page shows it under the plot.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]string
}

// Measures writes out the measures of a profile.
func Measures(p complexity.Profile) (stats []Stat) {
	for _, m := range p.Measured() {
		stats = append(stats, Stat{Label: m.Label, Value: m.Value.String(), Help: m.Help})
	}
	return stats
}
