package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"simbias/core/numeral"
)

// CSV lists the figure's points in full precision. The source, the command
// line that makes it, stands in the last column of the first row.
func (f *Figure) CSV(source string) []byte {
	rows := [][]string{csvHeader(inert(f.X.Label), inert(f.Y.Label))}
	exact := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	f.eachSeries(func(name string, of *Figure, s Series) {
		for _, p := range s.Points {
			if !p.writable() {
				continue
			}
			x, low, high := exact(p.X), "", ""
			if len(of.X.Names) > 0 {
				x = inert(of.X.Value(p.X))
			}
			if p.Low != p.High {
				low, high = exact(p.Low), exact(p.High)
			}
			y := exact(p.Y)
			if of.Heat != nil {
				y = inert(of.Y.Value(p.Y))
			} else if s.Mark == Crosses {
				y = ""
			}
			label := inert(p.Label)
			if s.Mark == Cells {
				label = exact(p.Value)
			}
			rows = append(rows, []string{inert(name), x, y, low, high, label, inert(p.Function), ""})
		}
	})
	return f.withSource(rows, source)
}

func csvHeader(x, y string) []string {
	return []string{"series", x, y, "low", "high", "label", "function", "settings"}
}

// marked adds to a command line, as a shell's comment, how far its unfinished run came.
func (f *Figure) marked(source string) string {
	if f.Unfinished == "" {
		return source
	}
	return source + " # " + f.Unfinished
}

func (p Point) writable() bool { return finite(p.X) && finite(p.Y) && finite(p.Low) && finite(p.High) }

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if trimmed := strings.TrimLeft(text, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return TextMark + text
	}
	return text
}

// eachSeries visits the series of the figure and its inset, with names that stand alone.
func (f *Figure) eachSeries(visit func(name string, of *Figure, s Series)) {
	for i, s := range f.Series {
		visit(f.seriesName(i), f, s)
	}
	if f.Inset != nil {
		for i, s := range f.Inset.Series {
			visit(fmt.Sprintf("Inset, %s: %s", f.Inset.Y.Label, f.Inset.seriesName(i)), f.Inset, s)
		}
	}
}

// seriesName borrows, for a series without a name, that of one in the same colour.
func (f *Figure) seriesName(i int) string {
	s := f.Series[i]
	if s.Name != "" {
		return s.Name
	}
	for _, other := range f.Series {
		if other.Color == s.Color && other.Name != "" && s.Mark != Spotlight {
			return other.Name + " (continued)"
		}
	}
	return "Series " + strconv.Itoa(i+1)
}

// Value writes a value on the axis for people.
func (a Axis) Value(x float64) string {
	if i := int(x + 0.5); x >= -0.5 && i >= 0 && i < len(a.Names) {
		return a.Names[i]
	}
	return numeral.Digits(x, 5)
}

// A Row is a point written out for people.
type Row struct{ Series, X, Y, Label, Function, Link string }

func (f *Figure) row(series string, mark Mark, p Point) Row {
	y := f.Y.Value(p.Y)
	if mark == Cells && f.Heat != nil {
		p.Label = f.Heat.Label + ": " + f.Heat.Value(p.Value)
	} else if mark == Crosses && f.Heat == nil {
		y = "none"
	}
	if p.Low != p.High {
		y += fmt.Sprintf(" (%s to %s)", numeral.Number(p.Low), numeral.Number(p.High))
	}
	return Row{series, f.X.Value(p.X), y, p.Label, p.Function, p.Link}
}

// Row writes out the spot's point.
func (s Spot) Row() Row { return s.Of.row(s.Series.Name, s.Series.Mark, s.Point) }

// Rows lists the points, evenly thinned to at most that many of each series, and says whether any were left out.
func (f *Figure) Rows(most int) (rows []Row, thinned bool) {
	f.eachSeries(func(name string, of *Figure, s Series) {
		count := min(len(s.Points), most)
		if s.Guide {
			count = min(count, 2)
		} else if count < len(s.Points) {
			thinned = true
		}
		for i := range count {
			rows = append(rows, of.row(name, s.Mark, s.Points[i*(len(s.Points)-1)/max(count-1, 1)]))
		}
	})
	return rows, thinned
}

// Summary describes the figure in sentences, for a screen reader.
func (f *Figure) Summary() string {
	if f.Picture != nil && f.Picture.Network != nil {
		n := f.Picture.Network
		return strings.Join(slices.Concat([]string{f.Title + ".", n.Heading + "."}, n.Lines, []string{n.Sweep.Text}), " ")
	}
	describe := func(a Axis) string {
		if a.Log {
			return a.Label + ", on a log scale"
		}
		return a.Label
	}
	sentences := []string{fmt.Sprintf("%s. Up: %s. Across: %s.", f.Title, describe(f.Y), describe(f.X))}
	if f.Picture != nil {
		return f.Title + ". " + f.Caption + " The table view lists its numbers."
	}
	for _, s := range f.Series {
		if s.Name == "" || len(s.Points) == 0 {
			continue
		}
		byX := func(a, b Point) int { return cmp.Compare(a.X, b.X) }
		first, last := f.row("", s.Mark, slices.MinFunc(s.Points, byX)), f.row("", s.Mark, slices.MaxFunc(s.Points, byX))
		if len(s.Points) == 1 {
			sentences = append(sentences, fmt.Sprintf("%s: %s at %s.", s.Name, first.Y, first.X))
		} else {
			sentences = append(sentences, fmt.Sprintf("%s: from %s at %s to %s at %s.", s.Name, first.Y, first.X, last.Y, last.X))
		}
	}
	return strings.Join(sentences, " ")
}
