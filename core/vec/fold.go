package vec

import (
	"math"
)

// A Fold evaluates a ReLU network with two hidden layers on the 128 corners of
// a cube, with about a quarter of the multiplications of the dense method.
//
// Most first-layer units are on at most corners, or off at most corners. Guess
// that each unit is everywhere as it is at the centre. Then the second layer's
// sums are an affine function of the corner, which costs eight rows of
// arithmetic and not 128. Where a unit with sum a is not as guessed, the guess
// is short by exactly |a|, so adding |a| times that unit's outgoing weights
// repairs it. Only one unit in five needs that at a typical corner.
//
// The second layer's units lie across the vector lanes, a panel of 40 at a
// time, so a corner's sums stay in registers from the guess to the output. The
// twins round in the same order as the SIMD loops.
type Fold struct {
	groups []unitGroup
	tables *panelTables
	loops  foldLoops
}

// A FoldNet is a network on the corners of a cube. Its numbers must be finite.
type FoldNet struct {
	Steps      []float32 // for each input bit, a row of what it adds to the first layer's sums
	Origin     []float32 // the first layer's sums at corner 0
	Weights    []float32 // for each first-layer unit, a row of its outgoing weights
	Biases     []float32 // of the second layer
	Readout    []float32 // the output's weights
	OutputBias float32
	// Leak makes the activation max(x, 0) + Leak·x.
	Leak float32
	// Link times the first layer's sums is added to the second's. It must be 0 unless they are equally many.
	Link float32
}

const (
	// FoldBits is the dimension of a Fold's cube.
	FoldBits = 7
	corners  = 1 << FoldBits

	panelWidth = 40
	groupSize  = 64
)

type panel = [panelWidth]float32

// A foldUnit is what a repair needs to know of a first-layer unit.
type foldUnit struct {
	weights panel // outgoing
	// margin is the unit's sum at each corner, negated if the unit is guessed
	// off, so it is negative where the guess is wrong.
	margin [corners]float32
	_      [8]float32 // an odd number of cache lines spreads units over the cache
}

// A unitGroup is as many units as a mask has bits.
type unitGroup struct {
	units [groupSize + 1]foldUnit // the last stays 0, and stands in for a missing unit
	wrong [2][corners]uint32      // the margins' sign bits, 32 units to a word
	// affine is the margins as functions of the corner: a row of steps for each bit, then the origin.
	affine [FoldBits + 1][groupSize]float32
	on     uint64    // the units guessed on
	count  int       // the units in use
	_      [6]uint64 // fills a cache line
}

// panelTables is the state of one panel of the second layer.
type panelTables struct {
	affine [FoldBits + 1]panel // the guess: a row of steps for each bit, then the origin
	// The guess at a corner is low[corner%16] + high[corner/16].
	low     [16]panel
	high    [8]panel
	readout panel
	sums    [corners][4]float32 // the output so far, in four parts
	leak    float32
}

// foldLoops are the steps of a Fold, in order. See their plain versions.
type foldLoops struct {
	orient   func(g *unitGroup)
	spread   func(g *unitGroup)
	load     func(g *unitGroup, weights []float32, width int)
	guess    func(t *panelTables, g *unitGroup)
	tabulate func(t *panelTables)
	repair   func(t *panelTables, groups []unitGroup)
}

// NewFold returns a Fold for networks with that many units in the first layer.
func NewFold(units int) *Fold {
	f := &Fold{groups: make([]unitGroup, (units+groupSize-1)/groupSize), tables: new(panelTables), loops: plainFold}
	for g := range f.groups {
		f.groups[g].count = min(groupSize, units-g*groupSize)
	}
	if enabled {
		f.loops = fastFold()
	}
	return f
}

// Signs sets bit i%64 of table[i/64] if the output at corner i is above 0.
func (f *Fold) Signs(table *[2]uint64, n *FoldNet) {
	t, units, width := f.tables, len(n.Origin), len(n.Biases)
	for i := range f.groups {
		g, first := &f.groups[i], i*groupSize
		for bit := range FoldBits {
			copy(g.affine[bit][:], n.Steps[bit*units+first:][:g.count])
		}
		copy(g.affine[FoldBits][:], n.Origin[first:][:g.count])
		f.loops.orient(g)
		if f.loops.spread(g); n.Leak != 0 {
			g.addLeak(n.Leak)
		}
	}
	clear(t.sums[:])
	t.leak = n.Leak
	for k := 0; k < width; k += panelWidth {
		load := f.loops.load
		if k+panelWidth > width {
			load = loadPlain
		}
		clear(t.affine[:])
		copy(t.affine[FoldBits][:], n.Biases[k:])
		if n.Link != 0 {
			t.addLink(n, k)
		}
		clear(t.readout[copy(t.readout[:], n.Readout[k:width]):])
		for i := range f.groups {
			g := &f.groups[i]
			load(g, n.Weights[i*groupSize*width:][k:g.count*width], width)
			if g.on != 0 {
				f.loops.guess(t, g)
			}
		}
		f.loops.tabulate(t)
		f.loops.repair(t, f.groups)
	}
	table[0] = positives((*[64][4]float32)(t.sums[:]), n.OutputBias)
	table[1] = positives((*[64][4]float32)(t.sums[64:]), n.OutputBias)
}

// addLeak puts the leak of every unit into the guess, of which it is an affine part. The repairs stay as they are.
func (g *unitGroup) addLeak(leak float32) {
	slopes := [2]float32{-leak, 1 + leak} // the rows of a unit that is guessed off are negated
	for j := range g.count {
		slope, a := slopes[g.on>>j&1], &g.affine
		j &= groupSize - 1 // spares the checks of the bounds
		a[0][j], a[1][j], a[2][j], a[3][j] = slope*a[0][j], slope*a[1][j], slope*a[2][j], slope*a[3][j]
		a[4][j], a[5][j], a[6][j], a[7][j] = slope*a[4][j], slope*a[5][j], slope*a[6][j], slope*a[7][j]
	}
	g.on = 1<<g.count - 1
}

// addLink starts the guess of the panel that begins at a unit with the first layer's sums, which are affine too.
func (t *panelTables) addLink(n *FoldNet, first int) {
	for row := range t.affine {
		from := n.Origin
		if row < FoldBits {
			from = n.Steps[row*len(from):][:len(from)]
		}
		var part panel
		copy(part[:], from[first:])
		addToPanel(&t.affine[row], n.Link, &part)
	}
}

// positives sets bit i if sums[i] and the bias add up to more than 0.
func positives(sums *[64][4]float32, bias float32) (word uint64) {
	for i := 60; i >= 0; i -= 4 {
		s := (*[4][4]float32)(sums[i:])
		word = word<<4 + 8*positive(&s[3], bias) + 4*positive(&s[2], bias) + 2*positive(&s[1], bias) + positive(&s[0], bias)
	}
	return word
}

// positive works on the bits because a branch would mispredict.
func positive(parts *[4]float32, bias float32) uint64 {
	return uint64(-int64(int32(math.Float32bits(parts[0]+parts[1]+(parts[2]+parts[3])+bias)))) >> 63
}
