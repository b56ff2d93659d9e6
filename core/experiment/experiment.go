// Package experiment is the frame that every experiment fits: settings in,
// numbered jobs out to workers, and a merged result with its figures back.
//
// An experiment is a package under this one that exports a Spec, and a line in
// package catalog. Both front ends then offer it, with its controls, flags,
// exports and reference page.
package experiment

import (
	"io"
	"io/fs"
	"iter"

	"simbias/core/cost"
	"simbias/core/figure"
	"simbias/core/settings"
	"simbias/core/specimen"
	"simbias/internal/job"
)

// A Spec describes an experiment.
type Spec struct {
	Name string // in links and on the command line
	Menu string // a word or two for the page's menu
	// Topic is the question under which the menu lists it.
	Topic Topic
	// Title is the question that the experiment asks, and Blurb says in a sentence what it does.
	Title, Blurb string
	// Keys are its settings, in the order of their controls. The keys seed, vary, plot,
	// workers, preset and figure are added to every experiment.
	Keys []settings.Key
	// Presets are starting points. The page's menu opens the first.
	Presets []Preset
	// New checks the settings against each other and against Env, returning a
	// invalid.Error for a bad one. It is quick: it reads no data and allocates little.
	New func(settings.Values, Env) (Run, error)
	// Variation says what the key vary plots. Front ends call Start, which knows that key, in place of New.
	Variation Variation
	// PinsFollow, if not nil, has the frame overlay pinned runs, which must be Comparable. It names the keys
	// of the task, in which a pinned run follows the main one unless it gives its own.
	PinsFollow []string
	// Merge, if not nil, joins saved shards, which it is given one at a time.
	Merge func(iter.Seq2[Saved, error]) (Saved, error)
}

// A Topic is one of the three questions that the experiments answer.
type Topic int

// The topics, in the order of the argument.
const (
	Priors   Topic = iota // what random networks compute
	Learning              // why that lets them generalize
	Checks                // whether the theory holds for real networks
)

// Topics has a short name and the question of each.
var Topics = []struct{ Name, Question string }{
	Priors:   {"Random networks", "What does a network compute before it has learned anything?"},
	Learning: {"Learning", "Why does a network get new examples right?"},
	Checks:   {"Checks", "Does the theory hold for real networks?"},
}

// A Preset is a named set of values, which the keys given beside it override.
type Preset struct {
	Name    string
	Aliases []string
	Title   string // on its button: three or four words
	Help    string
	// Group, if not empty, starts a new group of buttons under that heading.
	Group string
	// Query is written as in a link. It may pick what to show with figure=ID or figure=ID,ID.
	Query string
}

// Env is what the machine offers to a run. No result may depend on it, beyond a refusal.
type Env struct {
	// Assets opens the shipped data by its name under assets/. It may be a download.
	Assets fs.FS
	// Files opens the user's files by the names in data-path.
	Files fs.FS
	// Memory is the number of bytes that the jobs running together may use.
	Memory int64
	// Slowdown is about how much longer dense arithmetic takes than natively: 1, or 4 in WebAssembly.
	Slowdown float64
	// Threads is the number of goroutines that a job can keep busy if it runs alone.
	Threads int
	// Pinned says that the run is only overlaid on another, so it need not wait for the user or play slowly.
	Pinned bool

	// Unseen says that the run is one of a grid, which reads its numbers at the end and shows none of its figures.
	Unseen bool

	// rehearsal, if not nil, takes the forecast of a run that is begun for nothing else.
	rehearsal func(cost.Cost)
}

// A Run is an experiment under way. Its methods are called under one lock (see package job).
type Run interface {
	// Execute does the work, and returns the error of a job call that was stopped.
	// A invalid.Error ends the command with status 2.
	Execute(*job.Context) error
	// View says what there is to show, at any time from New on. It is called up to ten
	// times a second, and must share no memory that the run goes on to change.
	View() View
	// Result returns a struct of the experiment's JSON fields so far: no timings, NaN or infinity.
	Result() any
}

// An Adjuster is a run that can go on under other settings: more draws, another
// axis, one more pinned run. Its Execute may be stopped at any wait and called
// again, also after it has finished, and then does whatever remains.
type Adjuster interface {
	// Adjust is called between executions, with settings that New has accepted. If it
	// returns false it has changed nothing, and a new run takes over.
	Adjust(settings.Values) bool
}

// A Stepper is an Adjuster that can take one step, between executions.
type Stepper interface {
	// Step makes the next draw alone, without changing what the run ends with, and
	// returns its truth table. Past the last draw it returns "".
	Step(*job.Context) (function string, err error)
}

// A Pinner is an Adjuster that can overlay other runs.
type Pinner interface {
	// Pin is called between executions. It returns the value of the key with settings.PinsControl
	// in which the run is added, as far as it has come.
	Pin() (string, error)
}

// An Inspector is a run that can tell more about a Boolean function.
type Inspector interface {
	// Inspect is called while Execute waits, or between executions, and again about once a
	// second while the run moves, so it should keep what was slow to compute.
	// In a run with a globe, the function may be given as @ and a place.
	Inspect(c *job.Context, function string) (Inspection, error)
}

// An Inspection is what is known of one Boolean function.
type Inspection struct {
	Function string
	Stats    []Stat
	Phrases  []string // the LZ76 parse
	Formula  string   // minimised
	// Related, if it has pictures, shows other functions that belong with it, such as its class.
	Related Gallery
	// Places say where the function lies in the figures.
	Places []Place
	// Network is one that computes it, and Address the value of NetworkKey that shows that network.
	Network *specimen.Specimen
	Address string
	// Searched, if above 0, is the share of the draws that have been looked through for one. Asking again goes on.
	Searched float64
}

// A Place is a point in the figure with that ID.
type Place struct {
	Figure string
	Point  figure.Point
}

// A Saver is an Adjuster whose state can be written down whenever Execute waits.
// The file's first lines, which hold the settings, are written and read for it.
type Saver interface {
	Save(io.Writer) error
	// Load is called on a new run with the saved settings. Its input may be cut short or corrupt.
	Load(io.Reader) error
	// Keeps reports whether a run with these settings continues this one, so that once it has
	// caught up, it holds all that this one has counted.
	Keeps(settings.Values) bool
}

// A Lister is a run that can list all that it has counted.
type Lister interface {
	// WriteCounts streams a CSV table, with the source in it.
	WriteCounts(w io.Writer, source string) error
}

// A FileReader is a run that may read a user's file in place of drawing. It then has no steps, and nothing to save that the file does not hold.
type FileReader interface {
	ReadsFile() bool
}

// Can reports whether a run has an optional interface, such as Saver, under its settings.
func Can[T any](run Run) bool {
	switch any((*T)(nil)).(type) {
	case *Stepper, *Saver:
		if reader, ok := run.(FileReader); ok && reader.ReadsFile() {
			return false
		}
	}
	_, ok := run.(T)
	return ok
}

// Saved is a run that was read from a file.
type Saved struct {
	Name     string // of the file
	Spec     *Spec
	Settings settings.Values
	Run      Run
}
