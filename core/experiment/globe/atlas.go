package globe

import (
	"encoding/binary"
	"iter"
	"slices"

	"simbias/core/boolfn"
	"simbias/core/complexity/lz76"
	"simbias/core/figure"
	"simbias/core/sphere"
	"simbias/internal/job"
)

// An atlas is the function at each pixel of some grids, filled in from coarse to fine.
type atlas struct {
	slice
	grids []sphere.Grid
	ids   [][]int32 // for each pixel, its function's place in known, or 0 while there is none
	known []function
	index map[string]int32

	bands []band
	next  int // the first band that is not merged
}

// A function is a truth table with what is needed to colour it.
type function struct {
	words []uint64
	lz    float64
	ones  int
	tint  figure.Tint
	hash  uint64
}

// A band is some rows of one grid, at every stride-th pixel.
type band struct {
	grid, stride, from, to int
	// refines leaves out the pixels of the pass before, which had twice the stride.
	refines bool
}

// newAtlas starts with a pass of at most that many pixels across.
func newAtlas(s slice, coarsest int, grids ...sphere.Grid) *atlas {
	a := &atlas{slice: s, grids: grids, known: make([]function, 1), index: map[string]int32{}}
	side, first := grids[0].Side, 1
	for side > coarsest*first {
		first *= 2
	}
	for stride, points := first, s.perJob(); stride > 0; stride /= 2 {
		rows := stride * max(1, points*stride/side)
		for from := 0; from < side; from += rows {
			for grid := range grids {
				a.bands = append(a.bands, band{grid, stride, from, min(from+rows, side), stride < first})
			}
		}
	}
	a.ids = make([][]int32, len(grids))
	return a
}

// pixels yields columns and rows. It goes a little past the rim, so that every pixel which touches the disc gets a function.
func (b band) pixels(g *sphere.Grid) iter.Seq2[int, int] {
	return func(yield func(column, row int) bool) {
		for row := b.from; row < b.to; row += b.stride {
			first, end := g.Span(row, b.stride*3/2)
			for column := (first + b.stride - 1) / b.stride * b.stride; column < end; column += b.stride {
				if (!b.refines || (column|row)&b.stride != 0) && !yield(column, row) {
					return
				}
			}
		}
	}
}

type bandInput struct {
	slice
	band
	sphere.Grid
}

// A bandOutput has each function once, and for each pixel its place among them.
type bandOutput struct {
	words  []uint64
	lz     []float64
	places []int32
}

var bandTask = job.Define("map.band", func(in bandInput, _ job.Reporter) (out bandOutput, err error) {
	s := in.surveyor()
	for column, row := range in.pixels(&in.Grid) {
		s.visit(in.Pixel(column, row))
	}
	index, place := map[string]int32{}, int32(0)
	var last []uint64
	for words := range slices.Chunk(s.words, boolfn.WordsFor(in.length())) {
		if !slices.Equal(words, last) {
			var known bool
			if place, known = index[keyOf(words)]; !known {
				place = int32(len(out.lz))
				index[keyOf(words)], out.words, out.lz = place, append(out.words, words...), append(out.lz, lz76.Complexity(words, in.length()))
			}
		}
		last, out.places = words, append(out.places, place)
	}
	return out, s.err
})

func keyOf(words []uint64) string {
	key := make([]byte, 0, 16)
	for _, w := range words {
		key = binary.LittleEndian.AppendUint64(key, w)
	}
	return string(key)
}

func (a *atlas) finished() bool { return a.next == len(a.bands) }

// across is the number of pixels across a grid in the last pass that is complete.
func (a *atlas) across() int {
	switch {
	case a.finished():
		return a.grids[0].Side
	case a.bands[a.next].refines:
		return a.grids[0].Side / (2 * a.bands[a.next].stride)
	}
	return 0
}

// fill does the bands that remain, and calls merged after each.
func (a *atlas) fill(c *job.Context, merged func()) error {
	bands := a.bands[a.next:]
	return bandTask.Each(c, job.Batch[bandInput, bandOutput]{
		Brief: a.perJob() > a.grids[0].Side/2,
		Input: func(i int) (bandInput, bool) {
			if i == len(bands) {
				return bandInput{}, false
			}
			return bandInput{a.slice, bands[i], a.grids[bands[i].grid]}, true
		},
		Merge: func(i int, out bandOutput) error {
			a.merge(bands[i], out)
			merged()
			return nil
		},
	})
}

func (a *atlas) merge(b band, out bandOutput) {
	ids, width := make([]int32, len(out.lz)), boolfn.WordsFor(a.length())
	for i, lz := range out.lz {
		words := out.words[i*width:][:width]
		key := keyOf(words)
		if ids[i] = a.index[key]; ids[i] == 0 {
			f := function{words: words, lz: lz, ones: boolfn.CountOnes(words)}
			f.tint, f.hash = figure.FunctionTint(words, f.ones, a.length())
			ids[i] = int32(len(a.known))
			a.index[key], a.known = ids[i], append(a.known, f)
		}
	}
	g := &a.grids[b.grid]
	if a.ids[b.grid] == nil {
		a.ids[b.grid] = make([]int32, g.Side*g.Side)
	}
	// A pixel stands for the square below it and to its right, until a finer pass comes.
	for column, row := range b.pixels(g) {
		for y := row; y < min(row+b.stride, g.Side); y++ {
			for x := column; x < min(column+b.stride, g.Side); x++ {
				a.ids[b.grid][y*g.Side+x] = ids[out.places[0]]
			}
		}
		out.places = out.places[1:]
	}
	a.next++
}

func (a *atlas) table(id int32) boolfn.Table { return boolfn.FromWords(a.known[id].words, a.length()) }

// at returns the function of the pixel that holds a point.
func (a *atlas) at(p sphere.Point) int32 {
	for i := range a.grids {
		if u, v, inside := a.grids[i].Find(p); inside && a.ids[i] != nil {
			return a.ids[i][a.grids[i].Index(u, v)]
		}
	}
	return 0
}
