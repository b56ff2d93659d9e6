//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"math/bits"
	"unsafe"
)

// Loops here test for their end last, after at least one turn. Otherwise the
// compiler puts a turn's additions after all its products, and runs out of registers.

var simdFold = foldLoops{orientSIMD, spreadSIMD, loadSIMD, guessSIMD, tabulateSIMD, repairSIMD}

const (
	narrow        = lanes32 == 4 // a panel is ten vectors, not five
	panelBytes    = 4 * panelWidth
	stepBytes     = 4 * groupSize // from one row of a group's affine to the next
	foldUnitBytes = int(unsafe.Sizeof(foldUnit{}))
)

// lowBits[b][i] is bit b of i.
var lowBits = [4][16]float32{
	{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1},
	{0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1},
	{0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1},
	{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1},
}

// orientSIMD has the units across the lanes. Lanes past the last unit hold 0.
func orientSIMD(g *unitGroup) {
	const s = stepBytes
	var offs uint64
	sign := splatBits(signBit)
	for j := 0; j < g.count; j += lanes32 {
		p := anchor(unsafe.Pointer(&g.affine), 4*j)
		a0, a1, a2, a3, a4, a5, a6, a7 := load32(p, 0), load32(p, s), load32(p, 2*s), load32(p, 3*s), load32(p, 4*s), load32(p, 5*s), load32(p, 6*s), load32(p, 7*s)
		off := a0.Add(a1).Add(a2.Add(a3)).Add(a4.Add(a5).Add(a6.Add(a7))).Add(a7).ToBits().And(sign)
		store32(p, 0, a0.ToBits().Xor(off).BitsToFloat32())
		store32(p, s, a1.ToBits().Xor(off).BitsToFloat32())
		store32(p, 2*s, a2.ToBits().Xor(off).BitsToFloat32())
		store32(p, 3*s, a3.ToBits().Xor(off).BitsToFloat32())
		store32(p, 4*s, a4.ToBits().Xor(off).BitsToFloat32())
		store32(p, 5*s, a5.ToBits().Xor(off).BitsToFloat32())
		store32(p, 6*s, a6.ToBits().Xor(off).BitsToFloat32())
		store32(p, 7*s, a7.ToBits().Xor(off).BitsToFloat32())
		offs |= uint64(signsOf(off)) << (j & 63)
	}
	g.on = ^offs & (1<<g.count - 1)
	leaveVectors()
}

// spreadSIMD has the low four bits of the corner across the lanes, and reaches
// the other three by doubling.
func spreadSIMD(g *unitGroup) {
	for first := 0; first < g.count; first += 32 {
		last := min(first+32, g.count) - 1
		for i := 0; i < 64; i += vectorBytes {
			low, margin := anchor(unsafe.Pointer(&lowBits), i), unsafe.Add(unsafe.Pointer(&g.units[last].margin), i)
			var m0, m1, m2, m3, m4, m5, m6, m7 u32s
			for u, end := unsafe.Pointer(&g.affine[0][last]), unsafe.Pointer(&g.affine[0][first]); ; {
				a := splatAt(u, 7*stepBytes).Add(splatAt(u, 0).Mul(load32(low, 0))).Add(splatAt(u, stepBytes).Mul(load32(low, 64)))
				a = a.Add(splatAt(u, 2*stepBytes).Mul(load32(low, 128))).Add(splatAt(u, 3*stepBytes).Mul(load32(low, 192)))
				b, s5, s6 := a.Add(splatAt(u, 4*stepBytes)), splatAt(u, 5*stepBytes), splatAt(u, 6*stepBytes)
				m0, m4 = keepSign(m0, margin, 0, a), keepSign(m4, margin, 256, a.Add(s6))
				m1, m5 = keepSign(m1, margin, 64, b), keepSign(m5, margin, 320, b.Add(s6))
				a, b = a.Add(s5), b.Add(s5)
				m2, m6 = keepSign(m2, margin, 128, a), keepSign(m6, margin, 384, a.Add(s6))
				m3, m7 = keepSign(m3, margin, 192, b), keepSign(m7, margin, 448, b.Add(s6))
				if u == end {
					break
				}
				u, margin = unsafe.Add(u, -4), unsafe.Add(margin, -foldUnitBytes)
			}
			wrong := anchor(unsafe.Pointer(&g.wrong[first/32]), i)
			store32(wrong, 0, m0.BitsToFloat32())
			store32(wrong, 64, m1.BitsToFloat32())
			store32(wrong, 128, m2.BitsToFloat32())
			store32(wrong, 192, m3.BitsToFloat32())
			store32(wrong, 256, m4.BitsToFloat32())
			store32(wrong, 320, m5.BitsToFloat32())
			store32(wrong, 384, m6.BitsToFloat32())
			store32(wrong, 448, m7.BitsToFloat32())
		}
	}
	leaveVectors()
}

// keepSign stores x and shifts its sign into mask.
func keepSign(mask u32s, p unsafe.Pointer, offset int, x f32s) u32s {
	store32(p, offset, x)
	return mask.Add(mask).Or(x.ToBits().ShiftAllRight(31))
}

// loadSIMD loads whole panels only.
func loadSIMD(g *unitGroup, weights []float32, width int) {
	const v = vectorBytes
	for j := range g.count {
		to := anchor(unsafe.Pointer(&g.units), j*foldUnitBytes)
		from := anchor(unsafe.Pointer(unsafe.SliceData(weights)), 4*j*width)
		store32(to, 0, load32(from, 0))
		store32(to, v, load32(from, v))
		store32(to, 2*v, load32(from, 2*v))
		store32(to, 3*v, load32(from, 3*v))
		store32(to, 4*v, load32(from, 4*v))
		if narrow {
			store32(to, 5*v, load32(from, 5*v))
			store32(to, 6*v, load32(from, 6*v))
			store32(to, 7*v, load32(from, 7*v))
			store32(to, 8*v, load32(from, 8*v))
			store32(to, 9*v, load32(from, 9*v))
		}
	}
	leaveVectors()
}

func guessSIMD(t *panelTables, g *unitGroup) {
	const v = vectorBytes
	for row := range t.affine {
		p, scales := anchor(unsafe.Pointer(&t.affine), row*panelBytes), unsafe.Pointer(&g.affine[row])
		var z0, z1, z2, z3, z4, z5, z6, z7, z8, z9 f32s
		z0 = load32(p, 0)
		z1 = load32(p, v)
		z2 = load32(p, 2*v)
		z3 = load32(p, 3*v)
		z4 = load32(p, 4*v)
		if narrow {
			z5 = load32(p, 5*v)
			z6 = load32(p, 6*v)
			z7 = load32(p, 7*v)
			z8 = load32(p, 8*v)
			z9 = load32(p, 9*v)
		}
		for on := g.on; ; {
			j := bits.TrailingZeros64(on)
			s, w := splatAt(scales, 4*j), anchor(unsafe.Pointer(g), j*foldUnitBytes)
			z0 = z0.Add(s.Mul(load32(w, 0)))
			z1 = z1.Add(s.Mul(load32(w, v)))
			z2 = z2.Add(s.Mul(load32(w, 2*v)))
			z3 = z3.Add(s.Mul(load32(w, 3*v)))
			z4 = z4.Add(s.Mul(load32(w, 4*v)))
			if narrow {
				z5 = z5.Add(s.Mul(load32(w, 5*v)))
				z6 = z6.Add(s.Mul(load32(w, 6*v)))
				z7 = z7.Add(s.Mul(load32(w, 7*v)))
				z8 = z8.Add(s.Mul(load32(w, 8*v)))
				z9 = z9.Add(s.Mul(load32(w, 9*v)))
			}
			if on &= on - 1; on == 0 {
				break
			}
		}
		store32(p, 0, z0)
		store32(p, v, z1)
		store32(p, 2*v, z2)
		store32(p, 3*v, z3)
		store32(p, 4*v, z4)
		if narrow {
			store32(p, 5*v, z5)
			store32(p, 6*v, z6)
			store32(p, 7*v, z7)
			store32(p, 8*v, z8)
			store32(p, 9*v, z9)
		}
	}
	leaveVectors()
}

func tabulateSIMD(t *panelTables) {
	for i := 0; i < panelBytes; i += vectorBytes {
		affine := anchor(unsafe.Pointer(&t.affine), i)
		low, high := anchor(unsafe.Pointer(&t.low), i), anchor(unsafe.Pointer(&t.high), i)
		var zero f32s
		storeSubsets(high, zero, unsafe.Add(affine, 4*panelBytes))
		storeSubsets(low, load32(affine, FoldBits*panelBytes), affine)
		step := load32(affine, 3*panelBytes)
		store32(low, 8*panelBytes, load32(low, 0).Add(step))
		store32(low, 9*panelBytes, load32(low, panelBytes).Add(step))
		store32(low, 10*panelBytes, load32(low, 2*panelBytes).Add(step))
		store32(low, 11*panelBytes, load32(low, 3*panelBytes).Add(step))
		store32(low, 12*panelBytes, load32(low, 4*panelBytes).Add(step))
		store32(low, 13*panelBytes, load32(low, 5*panelBytes).Add(step))
		store32(low, 14*panelBytes, load32(low, 6*panelBytes).Add(step))
		store32(low, 15*panelBytes, load32(low, 7*panelBytes).Add(step))
	}
	leaveVectors()
}

// storeSubsets stores, in eight panels, a plus each subset of three panels of steps.
func storeSubsets(table unsafe.Pointer, a f32s, steps unsafe.Pointer) {
	s0, s1, s2 := load32(steps, 0), load32(steps, panelBytes), load32(steps, 2*panelBytes)
	b := a.Add(s0)
	c, d := a.Add(s1), b.Add(s1)
	store32(table, 0, a)
	store32(table, panelBytes, b)
	store32(table, 2*panelBytes, c)
	store32(table, 3*panelBytes, d)
	store32(table, 4*panelBytes, a.Add(s2))
	store32(table, 5*panelBytes, b.Add(s2))
	store32(table, 6*panelBytes, c.Add(s2))
	store32(table, 7*panelBytes, d.Add(s2))
}

// repairSIMD takes wrong units two at a time.
func repairSIMD(t *panelTables, groups []unitGroup) {
	const v = vectorBytes
	first, last := &groups[0], &groups[len(groups)-1]
	for i := range corners {
		low, high := anchor(unsafe.Pointer(&t.low), i&15*panelBytes), anchor(unsafe.Pointer(&t.high), i>>4*panelBytes)
		var z0, z1, z2, z3, z4, z5, z6, z7, z8, z9 f32s
		z0 = load32(low, 0).Add(load32(high, 0))
		z1 = load32(low, v).Add(load32(high, v))
		z2 = load32(low, 2*v).Add(load32(high, 2*v))
		z3 = load32(low, 3*v).Add(load32(high, 3*v))
		z4 = load32(low, 4*v).Add(load32(high, 4*v))
		if narrow {
			z5 = load32(low, 5*v).Add(load32(high, 5*v))
			z6 = load32(low, 6*v).Add(load32(high, 6*v))
			z7 = load32(low, 7*v).Add(load32(high, 7*v))
			z8 = load32(low, 8*v).Add(load32(high, 8*v))
			z9 = load32(low, 9*v).Add(load32(high, 9*v))
		}
		for g, margin := first, int(unsafe.Offsetof(foldUnit{}.margin))+4*i; ; g = (*unitGroup)(unsafe.Add(unsafe.Pointer(g), unsafe.Sizeof(*g))) {
			for wrong := g.wrongAt(i); ; {
				a := anchor(unsafe.Pointer(g), bits.TrailingZeros64(wrong)*foldUnitBytes)
				wrong &= wrong - 1
				b := anchor(unsafe.Pointer(g), bits.TrailingZeros64(wrong)*foldUnitBytes)
				r, s := splatAt(a, margin), splatAt(b, margin)
				z0 = z0.Sub(r.Mul(load32(a, 0))).Sub(s.Mul(load32(b, 0)))
				z1 = z1.Sub(r.Mul(load32(a, v))).Sub(s.Mul(load32(b, v)))
				z2 = z2.Sub(r.Mul(load32(a, 2*v))).Sub(s.Mul(load32(b, 2*v)))
				z3 = z3.Sub(r.Mul(load32(a, 3*v))).Sub(s.Mul(load32(b, 3*v)))
				z4 = z4.Sub(r.Mul(load32(a, 4*v))).Sub(s.Mul(load32(b, 4*v)))
				if narrow {
					z5 = z5.Sub(r.Mul(load32(a, 5*v))).Sub(s.Mul(load32(b, 5*v)))
					z6 = z6.Sub(r.Mul(load32(a, 6*v))).Sub(s.Mul(load32(b, 6*v)))
					z7 = z7.Sub(r.Mul(load32(a, 7*v))).Sub(s.Mul(load32(b, 7*v)))
					z8 = z8.Sub(r.Mul(load32(a, 8*v))).Sub(s.Mul(load32(b, 8*v)))
					z9 = z9.Sub(r.Mul(load32(a, 9*v))).Sub(s.Mul(load32(b, 9*v)))
				}
				if wrong &= wrong - 1; wrong == 0 {
					break
				}
			}
			if g == last {
				break
			}
		}
		var zero i32s
		readout := unsafe.Pointer(&t.readout)
		if leak := splat32(t.leak); t.leak != 0 {
			z0, z1, z2, z3, z4 = leaked(z0, leak), leaked(z1, leak), leaked(z2, leak), leaked(z3, leak), leaked(z4, leak)
			z5, z6, z7, z8, z9 = leaked(z5, leak), leaked(z6, leak), leaked(z7, leak), leaked(z8, leak), leaked(z9, leak)
		} else {
			z0, z1, z2, z3, z4 = maxBits(z0, zero), maxBits(z1, zero), maxBits(z2, zero), maxBits(z3, zero), maxBits(z4, zero)
			z5, z6, z7, z8, z9 = maxBits(z5, zero), maxBits(z6, zero), maxBits(z7, zero), maxBits(z8, zero), maxBits(z9, zero)
		}
		z0 = z0.Mul(load32(readout, 0))
		z1 = z1.Mul(load32(readout, v))
		z2 = z2.Mul(load32(readout, 2*v))
		z3 = z3.Mul(load32(readout, 3*v))
		z4 = z4.Mul(load32(readout, 4*v))
		if narrow {
			z5 = z5.Mul(load32(readout, 5*v))
			z6 = z6.Mul(load32(readout, 6*v))
			z7 = z7.Mul(load32(readout, 7*v))
			z8 = z8.Mul(load32(readout, 8*v))
			z9 = z9.Mul(load32(readout, 9*v))
		}
		if narrow {
			z0 = z0.Add(z2).Add(z4).Add(z6).Add(z8).Add(z1.Add(z3).Add(z5).Add(z7).Add(z9))
		} else {
			z0 = z0.Add(z1).Add(z2).Add(z3).Add(z4)
		}
		addToFour(&t.sums[i], z0)
	}
	leaveVectors()
}

func leaked(z, leak f32s) f32s {
	var zero i32s
	return z.Mul(leak).Add(maxBits(z, zero))
}
