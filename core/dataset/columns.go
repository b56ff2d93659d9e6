package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"simbias/core/invalid"
)

// Categories lists what may be done with columns of text.
var Categories = []string{"drop", "onehot"}

// Why a column is left out.
const (
	Ignored  = "as asked"
	Empty    = "empty"
	RowNames = "it numbers the rows"
	Dates    = "dates"
	FreeText = "neither plain numbers nor a few categories"
	Text     = "text"
)

var (
	// labelNames are headings that mark the label column, the surest first.
	labelNames = []string{"label", "labels", "target", "survived", "class", "species", "outcome", "diagnosis", "category", "y"}
	remarkName = regexp.MustCompile(`^(?i:remark|note|comment)s?$`)
	keyName    = regexp.MustCompile(`^(?i:id|index|row|#|unnamed: 0)$`)
	date       = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](\d\d?|[A-Z][a-z]{2})[-/.]\d{2,4})([ T]|$)`)
)

// A Column of a CSV file is judged by all its rows, so that a sorted file misleads no guess.
type Column struct {
	Heading            string
	Head               []string // its first cells
	IsLabel, IsFeature bool
	Asked              string // the key that names it
	Why                string // what speaks against it as a feature
	// IsRival says that it could as well be the label, and GivesAway that the label follows from it.
	IsRival, GivesAway bool
	Gaps               int // the rows that were left out for a gap here
	OutlierRow         int // or 0

	values         classes // up to one more than maxCategories
	numbers, words int
	trend          int // the whole numbers that are greater than the one above, less those that are smaller
	last           float64
}

func (c *Column) add(cell string) {
	if len(c.Head) < 5 {
		c.Head = append(c.Head, shorten(cell))
	}
	if c.distinct() <= maxCategories && cell != "" && (c.distinct() == 0 || cell != c.values.keys[0]) { // in images most cells are like the first
		c.values.add(cell)
	}
	if x := valueOf(cell); !math.IsNaN(x) {
		if x == math.Trunc(x) && c.numbers > 0 {
			c.trend += cmp.Compare(x, c.last)
		}
		c.numbers, c.last = c.numbers+1, x
	} else if !isGap(cell) {
		c.words++
	}
}

func (c *Column) distinct() int { return len(c.values.keys) }

// isText lets pass a few words among many numbers: those are slips, and are refused by their row.
func (c *Column) isText() bool { return c.words > min(max(0, c.numbers-1), max(1, c.numbers/10)) }

// objection says why a column is not a feature unless the user asks, or nothing.
func (f *csvFile) objection(j int) string {
	c := f.Columns[j]
	isIndex := j == 0 && c.Heading == "" && f.header.cells != nil && len(f.tally(j)) == len(f.sample) && !strings.ContainsAny(c.Head[0], ".,")
	switch {
	case c.numbers+c.words == 0:
		return Empty
	case c.isText() && slices.ContainsFunc(c.Head, date.MatchString):
		return Dates
	case c.isText() && c.distinct() > min(maxCategories, max(3, f.Rows/2)):
		return FreeText
	case keyName.MatchString(c.Heading) || isIndex || c.trend == c.numbers-1 && c.numbers >= max(5, f.Rows*9/10): // fewer rise by chance too often
		return RowNames
	case c.isText():
		return Text
	}
	return ""
}

// assignRoles picks the label and the features. It goes as far as it can, so that the user can mend a fault from there.
func (f *csvFile) assignRoles(r Request) (fault error) {
	for i, names := range [][]string{splitList(r.Keep), splitList(r.Ignore), {r.Label}} {
		for _, name := range names {
			if j, key := f.Index(name), []string{"keep", "ignore", "label"}[i]; j >= 0 {
				f.Columns[j].Asked = key
			} else if name != "" {
				fault = invalid.Errorf(key, "%s is not a column; use a number from 1 to %d%s", invalid.Quote(name), f.width,
					strings.TrimSuffix(" or one of "+shortList(f.header.cells), " or one of "))
			}
		}
	}
	for j, c := range f.Columns {
		if c.Why = f.objection(j); c.Asked == "ignore" {
			c.Why = Ignored
		}
	}
	if f.label = f.Index(r.Label); f.label < 0 {
		f.label = f.guessLabel()
	}
	f.Columns[f.label].IsLabel, f.Columns[f.label].IsRival = true, false
	// Rather than have no feature but yes or no, take the categories. Rather than none, take a rising column with a name of its own.
	for _, why := range []string{"", Text, RowNames} {
		needed := !slices.ContainsFunc(f.Columns, func(c *Column) bool {
			return c.IsFeature && c.distinct() > 1 && (why != Text || c.Asked != "" || strings.ContainsAny(c.values.keys[0]+c.values.keys[1], digits))
		})
		for _, c := range f.Columns {
			wanted := c.Why == why && (needed || why == Text && r.Categories == "onehot") && !keyName.MatchString(c.Heading)
			c.IsFeature = !c.IsLabel && (c.IsFeature || wanted || c.Asked == "keep")
		}
	}
	if f.features = f.Where(func(c *Column) bool { return c.IsFeature }); fault == nil && len(f.features) == 0 {
		fault = fmt.Errorf("there is no column of numbers or categories beside the label, column %s", f.Names(f.label))
	}
	return fault
}

// guessLabel goes by the headings, and else takes a column with few values: the last, one of text, or the first.
func (f *csvFile) guessLabel() int {
	full := f.Where(func(c *Column) bool {
		return c.Asked == "" && !remarkName.MatchString(c.Heading) && 2*(c.numbers+c.words) > f.Rows && c.Why != RowNames && c.Why != Dates
	})
	if len(full) == 0 {
		return f.width - 1
	}
	first, last, text, named := full[0], full[len(full)-1], -1, -1
	for _, name := range slices.Backward(labelNames) {
		if j := f.Index(name); j >= 0 && f.Columns[j].Asked == "" && (f.holdsClasses(j) || name != "y" && name != "survived") {
			named, f.Columns[j].IsRival = j, true
		}
	}
	sure := named >= 0 && slices.Contains(labelNames[:3], strings.ToLower(f.Columns[named].Heading))
	for _, j := range full {
		if c := f.Columns[j]; !sure && f.holdsClasses(j) && (j == first || j == last || named < 0 && (c.isText() || f.width < minPixels && c.distinct() == 2)) {
			if c.IsRival = true; c.isText() {
				text = j
			}
		}
	}
	switch {
	case named >= 0:
		return named
	case f.holdsClasses(last) && !f.outdoes(first, last):
		return last
	case text >= 0 && !f.holdsClasses(last):
		return text
	// A constant last column is an image's corner, or else a single class, which must not go unnoticed.
	case f.holdsClasses(first) && (f.width >= minPixels || f.Columns[last].distinct() > 1):
		return first
	}
	return last
}

// holdsClasses reports whether a column has a few values, none of which fills nearly all of a wide table, as in an image's corner.
func (f *csvFile) holdsClasses(j int) bool {
	n := f.Columns[j].distinct()
	return n > 1 && n <= min(30, max(2, f.Rows/2)) && (f.width < minPixels || 10*slices.Max(slices.Collect(maps.Values(f.tally(j)))) < 9*len(f.sample))
}

// outdoes reports whether the first column is clearly more like a label than the last, where labels usually are.
// It is if it is text before a row of scores on one scale, or if the features tell far more about it.
func (f *csvFile) outdoes(first, last int) bool {
	if last-first < 2 || f.width >= minPixels || !f.holdsClasses(first) {
		return false
	}
	a, z := f.Columns[first], f.Columns[last]
	shared := countIf(z.values.keys, func(key string) bool { return slices.Contains(f.Columns[last-1].values.keys, key) })
	isScore := !z.isText() && z.distinct() > 2 && f.holdsClasses(last-1) && 4*shared > 3*max(z.distinct(), f.Columns[last-1].distinct())
	return a.isText() && a.distinct() > 2 && isScore || f.predictability(first) > max(0.55, 2*f.predictability(last))
}

// predictability is Cohen's kappa for guessing column j from the next row, in the order of the column that does best.
func (f *csvFile) predictability(j int) (best float64) {
	n, chance := float64(len(f.sample)), 0.0
	for _, size := range f.tally(j) {
		chance += float64(size * size)
	}
	for _, k := range f.Where(func(c *Column) bool { return c != f.Columns[j] && (c.Why == "" || c.Why == Text) }) {
		rows := slices.SortedStableFunc(slices.Values(f.sample), func(a, b record) int {
			return cmp.Or(cmp.Compare(valueOf(a.cell(k)), valueOf(b.cell(k))), cmp.Compare(a.cell(k), b.cell(k)))
		})
		same := 0.0
		for i, row := range rows[1:] {
			if row.cell(j) == rows[i].cell(j) {
				same++
			}
		}
		best = max(best, (same/(n-1)*n*n-chance)/(n*n-chance))
	}
	return best
}

// tally counts the rows of the sample by their cells in some columns.
func (f *csvFile) tally(columns ...int) map[string]int {
	counts := map[string]int{}
	for _, row := range f.sample {
		key := ""
		for _, j := range columns {
			key += row.cell(j) + "\n"
		}
		counts[key]++
	}
	return counts
}
