package globe

import (
	"cmp"
	"slices"

	"simbias/core/sphere"
)

// listed is the number of regions in a result.
const listed = 256

// shares are sums over points of the sphere, which all have the same area.
type shares struct {
	points, constant, fitting, mistakes, lz float64
}

func (s shares) of(count float64) float64 { return count / max(1, s.points) }

// measured is of, or nil while nothing has been counted.
func (s shares) measured(count float64) *float64 {
	if s.points == 0 {
		return nil
	}
	return new(s.of(count))
}

// A census counts the pixels of an atlas whose centres are inside the rim.
type census struct {
	shares
	distinct int
	counts   []int32 // by function
	fits     []bool
	// largest are functions by falling area, and lit those of them that fit.
	largest, lit []int32
}

func (a *atlas) census(l *lesson) census {
	c := census{counts: make([]int32, len(a.known)), fits: make([]bool, len(a.known))}
	for i, g := range a.grids {
		for row := 0; row < g.Side && a.ids[i] != nil; row++ {
			first, end := g.Span(row, 0)
			for _, id := range a.ids[i][row*g.Side:][first:end] {
				c.counts[id]++
			}
		}
	}
	for id := int32(1); int(id) < len(a.known); id++ {
		f, count := &a.known[id], float64(c.counts[id])
		fits, mistakes := l.judge(f.words)
		if c.fits[id] = fits; count == 0 {
			continue
		}
		c.distinct, c.points, c.lz = c.distinct+1, c.points+count, c.lz+float64(count*f.lz)
		if f.ones == 0 || f.ones == a.length() {
			c.constant += count
		}
		if c.largest = c.rank(c.largest, id, listed); fits {
			c.fitting, c.mistakes, c.lit = c.fitting+count, c.mistakes+count*float64(mistakes), c.rank(c.lit, id, 24)
		}
	}
	return c
}

// rank puts a function in its place in a list of the largest.
func (c *census) rank(list []int32, id int32, most int) []int32 {
	if len(list) == most && c.counts[id] <= c.counts[list[most-1]] {
		return list
	}
	at, _ := slices.BinarySearchFunc(list, id, func(other, id int32) int { return cmp.Or(cmp.Compare(c.counts[id], c.counts[other]), -1) })
	return slices.Insert(list, at, id)[:min(len(list)+1, most)]
}

func (c *census) area(id int32) float64 { return c.of(float64(c.counts[id])) }

// somewhere returns a place with that function: the middle of its longest run of pixels.
func (a *atlas) somewhere(id int32) (p sphere.Point, found bool) {
	longest := 0
	for i, g := range a.grids {
		run := 0
		for at, other := range a.ids[i] {
			if at%g.Side == 0 || other != id {
				run = 0
			}
			if other == id {
				if run++; run > longest {
					longest, p = run, g.Pixel(at%g.Side-run/2, at/g.Side)
				}
			}
		}
	}
	return p, longest > 0
}
