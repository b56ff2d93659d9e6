package vec

import (
	"math"
	"math/bits"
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
// twin rounds in the same order as the SIMD loops.
type Fold struct {
	// Units holds each first-layer unit's sum: what each of the seven input
	// bits adds to it, then its value at corner 0. Signs overwrites it.
	Units [][FoldBits + 1]float32

	width  int // of the second layer
	groups []unitGroup
	// The guess at a corner is low[corner%16] + high[corner/16].
	affine  [FoldBits + 1]panel
	low     [16]panel
	high    [8]panel
	readout panel
	sums    [corners][4]float32 // the output, in four parts
}

const (
	// FoldBits is the dimension of a Fold's cube.
	FoldBits = 7
	corners  = 1 << FoldBits

	panelWidth = 40
	groupSize  = 64
)

type panel = [panelWidth]float32

// A unitGroup is as many first-layer units as a mask has bits.
type unitGroup struct {
	// margin is each unit's sum at each corner, negated if the unit is guessed
	// off, so it is negative where the guess is wrong. The last row stays 0: it
	// stands in for a missing unit. Padding keeps rows on different cache sets.
	margin [groupSize + 1][corners + 8]float32
	wrong  [2][corners]uint32 // the margins' sign bits, 32 units to a word
	on     uint64             // the units guessed on
}

// NewFold returns a Fold for hidden layers of those widths.
func NewFold(first, second int) *Fold {
	return &Fold{
		Units:  make([][FoldBits + 1]float32, first),
		width:  second,
		groups: make([]unitGroup, (first+groupSize-1)/groupSize),
	}
}

// Reach is how much of the weights Signs reads. Past the last row, they may be
// any finite numbers.
func (f *Fold) Reach() int { return (len(f.groups)*groupSize+1)*f.width + panelWidth }

// Signs sets bit i%64 of table[i/64] if the output at corner i is above 0.
// weights has a row for each first-layer unit. biases and readout are the second
// layer's biases and outgoing weights.
func (f *Fold) Signs(table *[2]uint64, weights, biases, readout []float32, outputBias float32) {
	f.signs(enabled, table, weights[:f.Reach()], biases[:f.width], readout[:f.width], outputBias)
}

func (f *Fold) signs(simd bool, table *[2]uint64, weights, biases, readout []float32, outputBias float32) {
	spread, guess, repair := spreadPlain, guessPlain, repairPlain
	if simd {
		spread, guess, repair = spreadSIMD, guessSIMD, repairSIMD
	}
	for g := range f.groups {
		units := f.Units[g*groupSize : min((g+1)*groupSize, len(f.Units))]
		f.groups[g].on = orient(units)
		spread(&f.groups[g], units)
	}
	clear(f.sums[:])
	for k := 0; k < f.width; k += panelWidth {
		clear(f.affine[:])
		copy(f.affine[FoldBits][:], biases[k:])
		clear(f.readout[copy(f.readout[:], readout[k:]):])
		guess(f, weights[k:])
		repair(f, weights[k:])
	}
	var word uint64
	for i := 0; i < corners; i += 4 {
		s := (*[4][4]float32)(f.sums[i:])
		four := positive(&s[0], outputBias) | positive(&s[1], outputBias)<<1 | positive(&s[2], outputBias)<<2 | positive(&s[3], outputBias)<<3
		word = word>>4 | four<<60
		table[i/64] = word
	}
}

// positive is 1 if the parts and the bias add up to more than 0. It does not branch.
func positive(parts *[4]float32, bias float32) uint64 {
	return uint64(-int64(int32(math.Float32bits(parts[0]+parts[1]+(parts[2]+parts[3])+bias)))) >> 63
}

// orient negates the units that are off at the centre, and returns the others.
func orient(units [][FoldBits + 1]float32) (on uint64) {
	for j := range units {
		u := &units[j]
		centre := u[0] + u[1] + (u[2] + u[3]) + (u[4] + u[5] + (u[6] + u[7])) + u[7]
		off := math.Float32bits(centre) >> 31
		on |= uint64(off^1) << (j & 63)
		s := [2]float32{1, -1}[off]
		u[0], u[1], u[2], u[3], u[4], u[5], u[6], u[7] = s*u[0], s*u[1], s*u[2], s*u[3], s*u[4], s*u[5], s*u[6], s*u[7]
	}
	return on
}

// spreadPlain fills in a group's margins and their signs.
func spreadPlain(g *unitGroup, units [][FoldBits + 1]float32) {
	clear(g.wrong[:])
	for j, u := range units {
		margin := &g.margin[j]
		margin[0] = u[FoldBits]
		for bit, step := range u[:FoldBits] {
			for i := range 1 << bit {
				margin[1<<bit+i] = margin[i] + step
			}
		}
		for i, m := range margin[:corners] {
			g.wrong[j/32][i] |= math.Float32bits(m) >> 31 << (j % 32)
		}
	}
}

// guessPlain adds the units guessed on to f.affine, and tabulates the result.
func guessPlain(f *Fold, weights []float32) {
	for g := range f.groups {
		for on := f.groups[g].on; on != 0; on &= on - 1 {
			j := g*groupSize + bits.TrailingZeros64(on)
			for row, scale := range f.Units[j] {
				addRow(&f.affine[row], scale, (*panel)(weights[j*f.width:]))
			}
		}
	}
	f.low[0] = f.affine[FoldBits]
	for i := 1; i < len(f.low); i++ {
		top := bits.Len(uint(i)) - 1
		f.low[i] = f.low[i-1<<top]
		addRow(&f.low[i], 1, &f.affine[top])
		if i < len(f.high) {
			f.high[i] = f.high[i-1<<top]
			addRow(&f.high[i], 1, &f.affine[4+top])
		}
	}
}

// repairPlain corrects the guess at each corner, and adds the panel's share of the output to f.sums.
func repairPlain(f *Fold, weights []float32) {
	for i := range corners {
		z := f.low[i%16]
		addRow(&z, 1, &f.high[i/16])
		for g := range f.groups {
			group := &f.groups[g]
			for wrong := group.wrongAt(i); wrong != 0; wrong &= wrong - 1 {
				j := bits.TrailingZeros64(wrong)
				addRow(&z, -group.margin[j][i], (*panel)(weights[(g*groupSize+j)*f.width:]))
			}
		}
		var parts [8]float32
		for k, v := range z {
			parts[k%8] = timesPlus(positivePart(v), f.readout[k], parts[k%8])
		}
		for k := range 4 {
			f.sums[i][k] += parts[k] + parts[k+4]
		}
	}
}

func (g *unitGroup) wrongAt(corner int) uint64 {
	return uint64(g.wrong[0][corner]) | uint64(g.wrong[1][corner])<<32
}

func addRow(sum *panel, scale float32, row *panel) {
	for k, w := range row {
		sum[k] = timesPlus(scale, w, sum[k])
	}
}
