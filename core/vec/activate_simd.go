//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"math"
	"unsafe"
)

// rectifySIMD returns the end of x that is too short for it.
func rectifySIMD(x []float32) []float32 {
	const v = vectorBytes
	n := len(x) &^ (4*lanes32 - 1)
	p := unsafe.Pointer(unsafe.SliceData(x))
	var zero i32s
	for i := 0; i < 4*n; i += 4 * v {
		store32(p, i, maxBits(load32(p, i), zero))
		store32(p, i+v, maxBits(load32(p, i+v), zero))
		store32(p, i+2*v, maxBits(load32(p, i+2*v), zero))
		store32(p, i+3*v, maxBits(load32(p, i+3*v), zero))
	}
	leaveVectors()
	return x[n:]
}

// sCurveSIMD returns the end of x that is too short for it.
func sCurveSIMD(c *sCurve, x []float32) []float32 {
	n := len(x) &^ (2*lanes32 - 1)
	at := unsafe.Pointer(unsafe.SliceData(x))
	p0, p1, p2, p3, p4, p5 := splat32(c.p[0]), splat32(c.p[1]), splat32(c.p[2]), splat32(c.p[3]), splat32(c.p[4]), splat32(c.p[5])
	q0, q1, q2, q3, q4, q5 := splat32(c.q[0]), splat32(c.q[1]), splat32(c.q[2]), splat32(c.q[3]), splat32(c.q[4]), splat32(c.q[5])
	// A signed minimum of the bits clips positive numbers, an unsigned one negative numbers.
	above, below := splat32(c.limit).ToBits().BitsToInt32(), splat32(c.limit).ToBits().Or(splatBits(signBit))
	for i := 0; i < 4*n; i += 2 * vectorBytes {
		a := load32(at, i).ToBits().Min(below).BitsToInt32().Min(above).ToBits().BitsToFloat32()
		b := load32(at, i+vectorBytes).ToBits().Min(below).BitsToInt32().Min(above).ToBits().BitsToFloat32()
		y, z := a.Mul(a), b.Mul(b)
		a = p5.Mul(y).Add(p4).Mul(y).Add(p3).Mul(y).Add(p2).Mul(y).Add(p1).Mul(y).Add(p0).Mul(a)
		b = p5.Mul(z).Add(p4).Mul(z).Add(p3).Mul(z).Add(p2).Mul(z).Add(p1).Mul(z).Add(p0).Mul(b)
		y = q5.Mul(y).Add(q4).Mul(y).Add(q3).Mul(y).Add(q2).Mul(y).Add(q1).Mul(y).Add(q0)
		z = q5.Mul(z).Add(q4).Mul(z).Add(q3).Mul(z).Add(q2).Mul(z).Add(q1).Mul(z).Add(q0)
		store32(at, i, a.Div(y))
		store32(at, i+vectorBytes, b.Div(z))
	}
	leaveVectors()
	return x[n:]
}

// The loops below also return the end of x that is too short for them.

func leakSIMD(x []float32) []float32 {
	const v = vectorBytes
	n, p, tenth := len(x)&^(4*lanes32-1), unsafe.Pointer(unsafe.SliceData(x)), splat32(0.1)
	var zero i32s
	for i := 0; i < 4*n; i += 4 * v {
		a, b, c, d := load32(p, i), load32(p, i+v), load32(p, i+2*v), load32(p, i+3*v)
		e, f, g, h := maxBits(a, zero), maxBits(b, zero), maxBits(c, zero), maxBits(d, zero)
		store32(p, i, a.Sub(e).Mul(tenth).Add(e))
		store32(p, i+v, b.Sub(f).Mul(tenth).Add(f))
		store32(p, i+2*v, c.Sub(g).Mul(tenth).Add(g))
		store32(p, i+3*v, d.Sub(h).Mul(tenth).Add(h))
	}
	leaveVectors()
	return x[n:]
}

func signSIMD(x []float32) []float32 {
	const v = vectorBytes
	n, p, sign, one := len(x)&^(4*lanes32-1), unsafe.Pointer(unsafe.SliceData(x)), splatBits(signBit), splatBits(1)
	for i := 0; i < 4*n; i += 4 * v {
		store32(p, i, signOf(load32(p, i).ToBits(), sign, one))
		store32(p, i+v, signOf(load32(p, i+v).ToBits(), sign, one))
		store32(p, i+2*v, signOf(load32(p, i+2*v).ToBits(), sign, one))
		store32(p, i+3*v, signOf(load32(p, i+3*v).ToBits(), sign, one))
	}
	leaveVectors()
	return x[n:]
}

func signOf(bits, sign, one u32s) f32s {
	sign = bits.And(sign)
	return bits.Xor(sign).Min(one).BitsToInt32().ConvertToFloat32().ToBits().Or(sign).BitsToFloat32()
}

func sinSIMD(x []float32) []float32 {
	n, p, scale, round := len(x)&^(2*lanes32-1), unsafe.Pointer(unsafe.SliceData(x)), splat32(1/math.Pi), splat32(rounder)
	s0, s1, s2, s3, s4 := splat32(sin0), splat32(sin1), splat32(sin2), splat32(sin3), splat32(sin4)
	for i := 0; i < 4*n; i += 2 * vectorBytes {
		a, b := load32(p, i).Mul(scale), load32(p, i+vectorBytes).Mul(scale)
		c, d := a.Add(round), b.Add(round)
		a, b = a.Sub(c.Sub(round)), b.Sub(d.Sub(round))
		a, b = a.Add(a), b.Add(b)
		y, z := a.Mul(a), b.Mul(b)
		a = s4.Mul(y).Add(s3).Mul(y).Add(s2).Mul(y).Add(s1).Mul(y).Add(s0).Mul(a)
		b = s4.Mul(z).Add(s3).Mul(z).Add(s2).Mul(z).Add(s1).Mul(z).Add(s0).Mul(b)
		store32(p, i, a.ToBits().Xor(c.ToBits().ShiftAllLeft(31)).BitsToFloat32())
		store32(p, i+vectorBytes, b.ToBits().Xor(d.ToBits().ShiftAllLeft(31)).BitsToFloat32())
	}
	leaveVectors()
	return x[n:]
}

func geluSIMD(x []float32) []float32 {
	n, at, size, limit := len(x)&^(2*lanes32-1), unsafe.Pointer(unsafe.SliceData(x)), splatBits(signBit-1), splat32(tailLimit).ToBits()
	t0, t1, t2, t3, t4, t5, t6 := splat32(1), splat32(tail1), splat32(tail2), splat32(tail3), splat32(tail4), splat32(tail5), splat32(tail6)
	var zero i32s
	for i := 0; i < 4*n; i += 2 * vectorBytes {
		a := load32(at, i).ToBits().And(size).Min(limit).BitsToFloat32()
		b := load32(at, i+vectorBytes).ToBits().And(size).Min(limit).BitsToFloat32()
		p := t6.Mul(a).Add(t5).Mul(a).Add(t4).Mul(a).Add(t3).Mul(a).Add(t2).Mul(a).Add(t1).Mul(a).Add(t0)
		q := t6.Mul(b).Add(t5).Mul(b).Add(t4).Mul(b).Add(t3).Mul(b).Add(t2).Mul(b).Add(t1).Mul(b).Add(t0)
		p, q = p.Mul(p), q.Mul(q)
		p, q = p.Mul(p), q.Mul(q)
		p, q = p.Mul(p), q.Mul(q)
		p, q = p.Mul(p), q.Mul(q)
		store32(at, i, maxBits(load32(at, i), zero).Sub(a.Div(p.Add(p))))
		store32(at, i+vectorBytes, maxBits(load32(at, i+vectorBytes), zero).Sub(b.Div(q.Add(q))))
	}
	leaveVectors()
	return x[n:]
}
