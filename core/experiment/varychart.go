package experiment

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"simbias/core/figure"
	"simbias/core/numeral"
	"simbias/core/settings"
)

// A chart turns the runs of a grid into a figure for each number.
type chart struct {
	// across is the horizontal axis. other, if there is one, gives the lines, the rows of a heat map, or the seeds to average.
	across  scale
	other   *scale
	heat    bool
	results []ended
}

// A scale places the values of one axis of the grid.
type scale struct {
	axis      int
	key       settings.Key
	names     []string
	numbers   []float64 // nil unless every value is a number
	ascending []int     // the values' indices in the order in which they are shown
}

func newChart(v settings.Values, grid Grid, results []ended) chart {
	c := chart{across: newScale(v, grid, 0), results: results}
	if len(grid) == 1 {
		return c
	}
	other := newScale(v, grid, 1)
	if c.across.isSeed() || c.across.numbers == nil && other.numbers != nil && !other.isSeed() {
		c.across, other = other, c.across
	}
	const mostLines = 8
	large := len(other.names) > mostLines || min(len(other.names), len(c.across.names)) >= 5
	c.other, c.heat = &other, v.Text(PlotKey) == "heat" || v.Text(PlotKey) == "" && large && !other.isSeed()
	return c
}

func newScale(v settings.Values, grid Grid, axis int) scale {
	keys := Variable(v.Keys())
	s := scale{axis: axis, key: keys[keyNamed(keys, grid[axis].Key)], names: slices.Clone(grid[axis].Values)}
	if s.key.Control == settings.ShapeControl {
		s.readShapes(keys)
	}
	for i, name := range s.names {
		if x, ok := numberOf(s.key, name); ok {
			s.numbers, s.names[i] = append(s.numbers, x), numeral.Digits(x, 4)
		}
		s.ascending = append(s.ascending, i)
	}
	if len(s.numbers) < len(s.names) {
		s.numbers = nil
	} else {
		slices.SortFunc(s.ascending, func(a, b int) int { return cmp.Compare(s.numbers[a], s.numbers[b]) })
	}
	return s
}

// readShapes makes a scale of depths or of widths out of shapes that differ in nothing else.
func (s *scale) readShapes(keys []settings.Key) {
	var inputs, depths, widths []string
	for _, name := range s.names {
		sizes := strings.Split(name, ",")
		if len(sizes) < 3 || len(slices.Compact(slices.Clone(sizes[1:len(sizes)-1]))) > 1 {
			return
		}
		inputs, depths, widths = append(inputs, sizes[0]), append(depths, strconv.Itoa(len(sizes)-2)), append(widths, sizes[1])
	}
	alike := func(list []string) bool { return slices.Min(list) == slices.Max(list) }
	switch {
	case alike(inputs) && alike(widths):
		s.key, s.names = keys[keyNamed(keys, DepthPart)], depths
	case alike(inputs) && alike(depths):
		s.key, s.names = keys[keyNamed(keys, WidthPart)], widths
	}
}

func (s scale) isSeed() bool { return s.key.Name == SeedKey }

func (s scale) label() string { return cmp.Or(s.key.Label, s.key.Name) }

// figureAxis spaces the values evenly under their names if that is asked for, if they are not numbers, or if one is out of range and may dwarf the rest.
func (s scale) figureAxis(named bool) figure.Axis {
	a := figure.Axis{Label: s.label(), Help: s.key.Help}
	if named || s.numbers == nil || slices.Min(s.numbers) < s.key.Min || slices.Max(s.numbers) > s.key.Max {
		for _, i := range s.ascending {
			a.Names = append(a.Names, s.names[i])
		}
		return a
	}
	a.Min, a.Max = slices.Min(s.numbers), slices.Max(s.numbers)
	// Values that were spaced by a factor crowd into the lower part of their range.
	middle := s.numbers[s.ascending[(len(s.numbers)-1)/2]]
	a.Log = a.Min > 0 && a.Max >= 10*a.Min && len(s.numbers) > 2 && middle-a.Min < (a.Max-a.Min)/4
	return a
}

func (s scale) place(c cell, on figure.Axis) float64 {
	if i := c.index[s.axis]; on.Names == nil {
		return s.numbers[i]
	}
	return float64(slices.Index(s.ascending, c.index[s.axis]))
}

// describe names a cell for people.
func (c chart) describe(at cell) string {
	var parts []string
	for _, p := range at.at {
		parts = append(parts, p.Key+" "+p.Value)
	}
	return strings.Join(parts, ", ")
}

func (c chart) failures() []ended {
	return slices.DeleteFunc(slices.Clone(c.results), func(e ended) bool { return e.err == nil })
}

func inSentence(label string) string {
	if runes := []rune(label); len(runes) > 1 && !unicode.IsUpper(runes[1]) {
		return string(unicode.ToLower(runes[0])) + string(runes[1:])
	}
	return label
}

func (c chart) figure(h Headline) figure.Figure {
	f := figure.Figure{
		ID: h.Name, Tab: h.Label, Title: h.Label + " by " + inSentence(c.across.label()), Caption: "Each point is one run.",
		X: c.across.figureAxis(c.heat || c.across.isSeed() && len(c.across.names) <= 12), Y: figure.Axis{Label: h.Label, Help: h.Help},
	}
	var known []ended
	missing := figure.Series{Name: "No result", Mark: figure.Crosses, Color: figure.Neutral}
	if c.other != nil && (c.heat || !c.other.isSeed()) {
		f.Title += " and " + inSentence(c.other.label())
	}
	if c.heat {
		f.Heat, f.Y, f.Caption = new(f.Y), c.other.figureAxis(true), "Each cell is one run, and the values on the axes are spaced evenly."
	}
	for _, e := range c.results {
		if _, ok := e.all[h.Name]; ok {
			known = append(known, e)
			continue
		}
		p := c.point(&f, e, h)
		if p.Label = c.describe(e.cell) + ": the run does not have this number"; e.err != nil {
			p.Label = c.describe(e.cell) + ": " + e.err.Error()
		}
		missing.Points = append(missing.Points, p)
	}
	slices.SortStableFunc(known, func(a, b ended) int { return cmp.Compare(c.across.place(a.cell, f.X), c.across.place(b.cell, f.X)) })
	cmp.Or(f.Heat, &f.Y).Log = h.Log && !slices.ContainsFunc(known, func(e ended) bool { return e.all[h.Name] <= 0 })

	mark := figure.LineDots
	if c.across.numbers == nil {
		mark = figure.Dots
	}
	switch {
	case c.heat:
		f.Series = []figure.Series{{Mark: figure.Cells, Points: c.points(&f, known, h)}}
	case c.across.isSeed() || c.other != nil && c.other.isSeed():
		f.Series = c.means(&f, known, h, mark)
	case c.other == nil:
		f.Series = []figure.Series{{Mark: mark, Points: c.points(&f, known, h)}}
	default:
		for color, i := range c.other.ascending {
			line := slices.DeleteFunc(slices.Clone(known), func(e ended) bool { return e.index[c.other.axis] != i })
			f.Series = append(f.Series, figure.Series{Name: c.other.key.Name + " " + c.other.names[i], Mark: mark, Color: color, Points: c.points(&f, line, h)})
		}
	}
	if len(missing.Points) > 0 {
		f.Series = append(f.Series, missing)
	}
	return f
}

func (c chart) point(f *figure.Figure, e ended, h Headline) figure.Point {
	p := figure.Point{X: c.across.place(e.cell, f.X), Y: e.all[h.Name], Label: c.describe(e.cell), Link: e.changes.String()}
	if c.heat {
		p.Value, p.Y, p.Label = p.Y, c.other.place(e.cell, f.Y), ""
	}
	return p
}

func (c chart) points(f *figure.Figure, results []ended, h Headline) (points []figure.Point) {
	for _, e := range results {
		points = append(points, c.point(f, e, h))
	}
	return points
}

// means shows each run, and the mean over the seeds with its standard error.
func (c chart) means(f *figure.Figure, known []ended, h Headline, mark figure.Mark) []figure.Series {
	f.Caption = "Each ring is one run. An error bar is one standard error of the mean, up and down."
	means := figure.Series{Name: "Mean over seeds", Mark: mark}
	if c.other == nil {
		means.Mark = figure.Line
	}
	for rest := known; len(rest) > 0; {
		size := 1
		for size < len(rest) && (c.other == nil || rest[size].index[c.across.axis] == rest[0].index[c.across.axis]) {
			size++
		}
		mean, spread := meanOf(rest[:size], h.Name)
		p := c.point(f, rest[0], h)
		p.Y, p.Label = mean, fmt.Sprintf("the mean of %s", runsText(size))
		if spread > 0 {
			p.Low, p.High = mean-spread, mean+spread
		}
		if means.Points = append(means.Points, p); c.other == nil && size > 1 { // one mean, across all the seeds
			p.X = c.across.place(rest[size-1].cell, f.X)
			means.Points = append(means.Points, p)
		}
		rest = rest[size:]
	}
	return []figure.Series{{Name: "Each seed", Mark: figure.Rings, Color: figure.Neutral, Points: c.points(f, known, h)}, means}
}
