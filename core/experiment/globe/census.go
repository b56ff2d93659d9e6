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

// A middle is the place in a region that is furthest from its border.
type middle struct {
	at   sphere.Point
	room float64 // in radii of the disc
}

// middles finds those of some functions, by a distance transform of a coarse copy of each grid.
func (a *atlas) middles(wanted []int32) map[int32]middle {
	found := map[int32]middle{}
	for _, id := range wanted {
		found[id] = middle{}
	}
	for i, g := range a.grids {
		if a.ids[i] == nil {
			continue
		}
		stride := (g.Side + 127) / 128
		n := g.Side/stride + 2 // with a border of no function
		ids, depth := make([]int32, n*n), make([]float32, n*n)
		for y := range n - 2 {
			first, end := g.Span(y*stride, 0)
			for x := (first + stride - 1) / stride; x*stride < end && x < n-2; x++ {
				ids[(y+1)*n+x+1], depth[(y+1)*n+x+1] = a.ids[i][y*stride*g.Side+x*stride], float32(n)
			}
		}
		for _, way := range []int{1, -1} {
			for step := range n * n {
				at := max(way*step, way*(step+1-n*n))
				for k := 0; k < 4 && ids[at] != 0; k++ {
					other, gap := at-way*[4]int{1, n, n - 1, n + 1}[k], [4]float32{1, 1, 1.41, 1.41}[k]
					if ids[other] == ids[at] {
						gap += depth[other]
					}
					depth[at] = min(depth[at], gap)
				}
			}
		}
		for at, id := range ids {
			room := float64(depth[at]-0.5) * 2 / float64(n-2) / g.Zoom
			if best, ok := found[id]; ok && room > best.room {
				found[id] = middle{g.Pixel((at%n-1)*stride, (at/n-1)*stride), room}
			}
		}
	}
	return found
}

// somewhere returns a place with that function.
func (a *atlas) somewhere(id int32) (sphere.Point, bool) {
	if m := a.middles([]int32{id})[id]; m.room > 0 {
		return m.at, true
	}
	for i, g := range a.grids {
		if at := slices.Index(a.ids[i], id); at >= 0 {
			return g.Pixel(at%g.Side, at/g.Side), true
		}
	}
	return sphere.Point{}, false
}
