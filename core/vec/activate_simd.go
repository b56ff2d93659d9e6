//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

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
