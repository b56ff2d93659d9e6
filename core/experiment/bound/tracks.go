package bound

import (
	"cmp"
	"slices"
	"strings"

	"simbias/core/figure"
	"simbias/core/numeral"
)

// maxTracks is as many lines of one kind as a legend can tell apart.
const maxTracks = 6

// A slicing is one of the two ways to draw the grid of points: against corruption or against m.
type slicing struct{ byCorruption bool }

func (by slicing) x(m int, corruption float64) float64 {
	if by.byCorruption {
		return corruption
	}
	return float64(m)
}

// fixed is the coordinate that stays the same along a line.
func (by slicing) fixed(p *point) float64 { return slicing{!by.byCorruption}.x(p.m, p.corruption) }

func (by slicing) fixedName(p *point) string {
	if by.byCorruption {
		return "m = " + whole(p.m)
	}
	return "corruption " + numeral.Number(p.corruption)
}

// A track is the points of one data set that a line joins, computed or not.
type track struct {
	name   string // what sets it apart from the others
	points []*point
}

// tracks returns a track for each data set and value of the fixed coordinate. Where those would be
// too many, or all single points, it keeps the largest m or the least corruption of each data set.
func (r *run) tracks(by slicing) (tracks []track) {
	along, across := len(r.sizes), len(r.corruptions)
	if by.byCorruption {
		along, across = across, along
	}
	all := along > 1 && across*len(r.sources) <= maxTracks
	for _, s := range r.sources {
		points := slices.SortedFunc(slices.Values(s.points), func(a, b *point) int {
			return cmp.Or(cmp.Compare(by.fixed(a), by.fixed(b)), cmp.Compare(by.x(a.m, a.corruption), by.x(b.m, b.corruption)))
		})
		lines := slices.Collect(slices.Chunk(points, along))
		switch {
		case all:
		case by.byCorruption:
			lines = lines[across-1:]
		default:
			lines = lines[:1]
		}
		for _, line := range lines {
			var name []string
			if len(r.sources) > 1 {
				name = append(name, s.title())
			}
			if len(lines) > 1 {
				name = append(name, by.fixedName(line[0]))
			}
			tracks = append(tracks, track{strings.Join(name, ", "), line})
		}
	}
	return tracks
}

// A quantity is something to plot for a point, if the point has it yet.
type quantity func(*point) (y figure.Point, ok bool)

func boundOf(p *point) (figure.Point, bool) { return figure.Point{Y: p.bound}, p.hasBound() }

func logPUOf(p *point) (y figure.Point, ok bool) {
	if ok = p.isSolved(); ok {
		y.Y = p.fit.logPU
	}
	return y, ok
}

func gibbsErrorOf(p *point) (y figure.Point, ok bool) {
	y.Y, ok = p.boundedError()
	return y, ok
}

func gpErrorOf(p *point) (y figure.Point, ok bool) {
	if ok = p.isTested(); ok {
		y.Y = p.fit.gpError * p.unseen()
	}
	return y, ok
}

func trainedErrorOf(p *point) (figure.Point, bool) {
	t := p.trained().overAll(p)
	y := figure.Point{Y: t.mean, Label: "; " + whole(t.fitted) + " of " + whole(t.finished) + " networks fitted"}
	if t.spread > 0 {
		y.Low, y.High = t.mean-t.spread, t.mean+t.spread
	}
	return y, t.measured
}

func (t track) series(by slicing, name string, mark figure.Mark, color int, of quantity) figure.Series {
	s := figure.Series{Name: name, Mark: mark, Color: color}
	if name != "" && t.name != "" {
		s.Name = t.name + ": " + name
	}
	for _, p := range t.points {
		if y, ok := of(p); ok {
			y.X, y.Label = by.x(p.m, p.corruption), p.String()+y.Label
			s.Points = append(s.Points, y)
		}
	}
	return s
}
