//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

// A panel is five 256-bit vectors, or ten narrow ones.
const (
	narrow      = lanes32 == 4
	panelBytes  = 4 * panelWidth
	marginBytes = int(unsafe.Sizeof(unitGroup{}.margin[0]))
	unitBytes   = 4 * (FoldBits + 1)
)

// lowBits[b][i] is bit b of i.
var lowBits = [4][16]float32{
	{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1},
	{0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1},
	{0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1},
	{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1},
}

// spreadSIMD has the low four bits of the corner across the lanes, and reaches
// the other three by doubling.
func spreadSIMD(g *unitGroup, units [][FoldBits + 1]float32) {
	low := unsafe.Pointer(&lowBits)
	for first := 0; first < len(units); first += 32 {
		for i := 0; i < 64; i += vectorBytes {
			var m0, m1, m2, m3, m4, m5, m6, m7 u32s
			for j := min(first+32, len(units)) - 1; ; {
				u := anchor(unsafe.Pointer(unsafe.SliceData(units)), j*unitBytes)
				margin := anchor(unsafe.Pointer(&g.margin), j*marginBytes+i)
				a := splatAt(u, 28).Add(splatAt(u, 0).Mul(load32(low, i))).Add(splatAt(u, 4).Mul(load32(low, 64+i)))
				a = a.Add(splatAt(u, 8).Mul(load32(low, 128+i))).Add(splatAt(u, 12).Mul(load32(low, 192+i)))
				b, s5, s6 := a.Add(splatAt(u, 16)), splatAt(u, 20), splatAt(u, 24)
				m0, m4 = keepSign(m0, margin, 0, a), keepSign(m4, margin, 256, a.Add(s6))
				m1, m5 = keepSign(m1, margin, 64, b), keepSign(m5, margin, 320, b.Add(s6))
				a, b = a.Add(s5), b.Add(s5)
				m2, m6 = keepSign(m2, margin, 128, a), keepSign(m6, margin, 384, a.Add(s6))
				m3, m7 = keepSign(m3, margin, 192, b), keepSign(m7, margin, 448, b.Add(s6))
				if j--; j < first {
					break
				}
			}
			wrong := unsafe.Add(unsafe.Pointer(&g.wrong[first/32]), i)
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

func guessSIMD(f *Fold, weights []float32) {
	for g := range f.groups {
		addUnitsOn(&f.affine, f.groups[g].on, unsafe.Pointer(&f.Units[g*groupSize]), unsafe.Pointer(&weights[g*groupSize*f.width]), 4*f.width)
	}
	for i := 0; i < panelBytes; i += vectorBytes {
		affine := unsafe.Add(unsafe.Pointer(&f.affine), i)
		low, high := unsafe.Add(unsafe.Pointer(&f.low), i), unsafe.Add(unsafe.Pointer(&f.high), i)
		var zero f32s
		tabulate(low, load32(affine, FoldBits*panelBytes), affine)
		store32(low, 8*panelBytes, load32(low, 0).Add(load32(affine, 3*panelBytes)))
		store32(low, 9*panelBytes, load32(low, panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 10*panelBytes, load32(low, 2*panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 11*panelBytes, load32(low, 3*panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 12*panelBytes, load32(low, 4*panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 13*panelBytes, load32(low, 5*panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 14*panelBytes, load32(low, 6*panelBytes).Add(load32(affine, 3*panelBytes)))
		store32(low, 15*panelBytes, load32(low, 7*panelBytes).Add(load32(affine, 3*panelBytes)))
		tabulate(high, zero, unsafe.Add(affine, 4*panelBytes))
	}
	leaveVectors()
}

// tabulate stores, in eight panels, a plus each subset of three panels of steps.
func tabulate(table unsafe.Pointer, a f32s, steps unsafe.Pointer) {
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

func addUnitsOn(affine *[FoldBits + 1]panel, on uint64, units, weights unsafe.Pointer, rowBytes int) {
	const v = vectorBytes
	if on == 0 {
		return
	}
	for row := range affine {
		p := anchor(unsafe.Pointer(affine), row*panelBytes)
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
		for rest := on; ; {
			j := lowestBit(rest)
			s, w := splatAt(units, j*unitBytes+4*row), anchor(weights, j*rowBytes)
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
			if rest &= rest - 1; rest == 0 {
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
}

// repairSIMD takes wrong units two at a time, as each turn of a loop is dear in Go's WebAssembly.
func repairSIMD(f *Fold, weights []float32) {
	const v = vectorBytes
	first, last := &f.groups[0], &f.groups[len(f.groups)-1]
	firstRow, rowBytes := unsafe.Pointer(&weights[0]), 4*f.width
	for i := range corners {
		low, high := anchor(unsafe.Pointer(&f.low), i&15*panelBytes), anchor(unsafe.Pointer(&f.high), i>>4*panelBytes)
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
		for group, rows := first, firstRow; ; {
			margins := unsafe.Add(unsafe.Pointer(group), 4*i)
			for wrong := group.wrongAt(i); ; {
				j := lowestBit(wrong)
				wrong &= wrong - 1
				k := lowestBit(wrong)
				s, a := splatAt(margins, j*marginBytes), anchor(rows, j*rowBytes)
				t, b := splatAt(margins, k*marginBytes), anchor(rows, k*rowBytes)
				z0 = z0.Sub(s.Mul(load32(a, 0))).Sub(t.Mul(load32(b, 0)))
				z1 = z1.Sub(s.Mul(load32(a, v))).Sub(t.Mul(load32(b, v)))
				z2 = z2.Sub(s.Mul(load32(a, 2*v))).Sub(t.Mul(load32(b, 2*v)))
				z3 = z3.Sub(s.Mul(load32(a, 3*v))).Sub(t.Mul(load32(b, 3*v)))
				z4 = z4.Sub(s.Mul(load32(a, 4*v))).Sub(t.Mul(load32(b, 4*v)))
				if narrow {
					z5 = z5.Sub(s.Mul(load32(a, 5*v))).Sub(t.Mul(load32(b, 5*v)))
					z6 = z6.Sub(s.Mul(load32(a, 6*v))).Sub(t.Mul(load32(b, 6*v)))
					z7 = z7.Sub(s.Mul(load32(a, 7*v))).Sub(t.Mul(load32(b, 7*v)))
					z8 = z8.Sub(s.Mul(load32(a, 8*v))).Sub(t.Mul(load32(b, 8*v)))
					z9 = z9.Sub(s.Mul(load32(a, 9*v))).Sub(t.Mul(load32(b, 9*v)))
				}
				if wrong &= wrong - 1; wrong == 0 {
					break
				}
			}
			if group == last {
				break
			}
			group, rows = (*unitGroup)(unsafe.Add(unsafe.Pointer(group), unsafe.Sizeof(*group))), unsafe.Add(rows, groupSize*rowBytes)
		}
		var zero i32s
		readout := unsafe.Pointer(&f.readout)
		z0 = maxBits(z0, zero).Mul(load32(readout, 0))
		z1 = maxBits(z1, zero).Mul(load32(readout, v))
		z2 = maxBits(z2, zero).Mul(load32(readout, 2*v))
		z3 = maxBits(z3, zero).Mul(load32(readout, 3*v))
		z4 = maxBits(z4, zero).Mul(load32(readout, 4*v))
		if narrow {
			z5 = maxBits(z5, zero).Mul(load32(readout, 5*v))
			z6 = maxBits(z6, zero).Mul(load32(readout, 6*v))
			z7 = maxBits(z7, zero).Mul(load32(readout, 7*v))
			z8 = maxBits(z8, zero).Mul(load32(readout, 8*v))
			z9 = maxBits(z9, zero).Mul(load32(readout, 9*v))
		}
		if narrow {
			z0 = z0.Add(z2).Add(z4).Add(z6).Add(z8).Add(z1.Add(z3).Add(z5).Add(z7).Add(z9))
		} else {
			z0 = z0.Add(z1).Add(z2).Add(z3).Add(z4)
		}
		addToFour(&f.sums[i], z0)
	}
	leaveVectors()
}
