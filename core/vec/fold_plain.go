package vec

import (
	"math"
	"math/bits"
)

var plainFold = foldLoops{orientPlain, spreadPlain, loadPlain, guessPlain, tabulatePlain, repairPlain}

// orientPlain guesses each unit's state from the centre, and negates those guessed off.
func orientPlain(g *unitGroup) {
	g.on = 0
	a := &g.affine
	for j := range g.count {
		twiceCentre := a[0][j] + a[1][j] + (a[2][j] + a[3][j]) + (a[4][j] + a[5][j] + (a[6][j] + a[7][j])) + a[7][j]
		if math.Float32bits(twiceCentre)&signBit == 0 {
			g.on |= 1 << j
			continue
		}
		for row := range a {
			a[row][j] = -a[row][j]
		}
	}
}

// spreadPlain fills in a group's margins and their signs.
func spreadPlain(g *unitGroup) {
	clear(g.wrong[:])
	for j := range g.count {
		margin := &g.units[j].margin
		margin[0] = g.affine[FoldBits][j]
		for bit := range FoldBits {
			for i := range 1 << bit {
				margin[1<<bit+i] = margin[i] + g.affine[bit][j]
			}
		}
		for i, m := range margin {
			g.wrong[j/32][i] |= math.Float32bits(m) >> 31 << (j % 32)
		}
	}
}

// loadPlain gives each unit a panel of its row of weights. The last panel may
// reach into the next row, or stop short: there the readout is 0.
func loadPlain(g *unitGroup, weights []float32, width int) {
	for j := range g.count {
		copy(g.units[j].weights[:], weights[j*width:])
	}
}

// guessPlain adds the units guessed on to the affine guess.
func guessPlain(t *panelTables, g *unitGroup) {
	for on := g.on; on != 0; on &= on - 1 {
		j := bits.TrailingZeros64(on)
		for row := range t.affine {
			addToPanel(&t.affine[row], g.affine[row][j], &g.units[j].weights)
		}
	}
}

// tabulatePlain makes the low and high tables from the affine guess.
func tabulatePlain(t *panelTables) {
	t.low[0] = t.affine[FoldBits]
	for i := 1; i < len(t.low); i++ {
		top := bits.Len(uint(i)) - 1
		t.low[i] = t.low[i-1<<top]
		addToPanel(&t.low[i], 1, &t.affine[top])
		if i < len(t.high) {
			t.high[i] = t.high[i-1<<top]
			addToPanel(&t.high[i], 1, &t.affine[4+top])
		}
	}
}

// repairPlain corrects the guess at each corner, and adds the panel's share of the output to the sums.
func repairPlain(t *panelTables, groups []unitGroup) {
	for i := range corners {
		z := t.low[i%16]
		addToPanel(&z, 1, &t.high[i/16])
		for g := range groups {
			for wrong := groups[g].wrongAt(i); wrong != 0; wrong &= wrong - 1 {
				u := &groups[g].units[bits.TrailingZeros64(wrong)]
				addToPanel(&z, -u.margin[i], &u.weights)
			}
		}
		var parts [8]float32
		for k, v := range z {
			value := positivePart(v)
			if t.leak != 0 {
				value = timesPlus(v, t.leak, value)
			}
			parts[k%8] = timesPlus(value, t.readout[k], parts[k%8])
		}
		for k := range 4 {
			t.sums[i][k] += parts[k] + parts[k+4]
		}
	}
}

func (g *unitGroup) wrongAt(corner int) uint64 {
	return uint64(g.wrong[0][corner]) | uint64(g.wrong[1][corner])<<32
}

func addToPanel(sum *panel, scale float32, row *panel) {
	for k := 0; k < panelWidth; k += 4 {
		s, r := (*[4]float32)(sum[k:]), (*[4]float32)(row[k:])
		s[0], s[1], s[2], s[3] = timesPlus(scale, r[0], s[0]), timesPlus(scale, r[1], s[1]), timesPlus(scale, r[2], s[2]), timesPlus(scale, r[3], s[3])
	}
}
