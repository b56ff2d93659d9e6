//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"math"
	"unsafe"
)

func uniformsSIMD(s *randomState, x []float32) {
	const row = 4 * generators
	state, p, end := unsafe.Pointer(s), unsafe.Pointer(&x[0]), 4*len(x)
	one, scale := splatBits(1), splat32(0x1p-31)
	for g := 0; g < row; g += vectorBytes {
		a, b := load32(state, g).ToBits(), load32(state, row+g).ToBits()
		c, d := load32(state, 2*row+g).ToBits(), load32(state, 3*row+g).ToBits()
		for i := g; i < end; i += 2 * row {
			store32(p, i, a.Add(d).Or(one).BitsToInt32().ConvertToFloat32().Mul(scale))
			c, d = c.Xor(a), d.Xor(b)
			a, b, c, d = a.Xor(d), b.Xor(c), c.Xor(b.ShiftAllLeft(9)), d.ShiftAllLeft(11).Or(d.ShiftAllRight(21))
			store32(p, i+row, a.Add(d).Or(one).BitsToInt32().ConvertToFloat32().Mul(scale))
			c, d = c.Xor(a), d.Xor(b)
			a, b, c, d = a.Xor(d), b.Xor(c), c.Xor(b.ShiftAllLeft(9)), d.ShiftAllLeft(11).Or(d.ShiftAllRight(21))
		}
		store32(state, g, a.BitsToFloat32())
		store32(state, row+g, b.BitsToFloat32())
		store32(state, 2*row+g, c.BitsToFloat32())
		store32(state, 3*row+g, d.BitsToFloat32())
	}
	leaveVectors()
}

// normalsSIMD makes three passes, because one would need more constants than
// there are registers, and its long chain of results would stall the processor.
func normalsSIMD(s *randomState, x []float32) {
	uniformsSIMD(s, x)
	signedRadii(x)
	halfTurns(x)
}

// signedRadii applies signedRadius to the first half of each block.
func signedRadii(x []float32) {
	p, end := unsafe.Pointer(&x[0]), 4*len(x)
	sign, mantissa, rootHalf := splatBits(signBit), splatBits(mantissaBits), splatBits(rootHalfBits)
	one, ln2, c0, c1, c2 := splat32(1), splat32(-2*math.Ln2), splat32(log0), splat32(log1), splat32(log2)
	for g := 0; g < 4*generators; g += vectorBytes {
		for i := g; i < end; i += 4 * RandomBlock {
			bits := load32(p, i).ToBits()
			negative := bits.And(sign)
			shifted := bits.Xor(negative).Sub(rootHalf)
			exponent := shifted.BitsToInt32().ShiftAllRight(23).ConvertToFloat32()
			m := shifted.And(mantissa).Add(rootHalf).BitsToFloat32()
			s := m.Sub(one).Div(m.Add(one))
			z := s.Mul(s)
			r := c2.Mul(z).Add(c1).Mul(z).Add(c0).Mul(s).Add(exponent.Mul(ln2)).Sqrt()
			store32(p, i, r.ToBits().Or(negative).BitsToFloat32())
		}
	}
	leaveVectors()
}

// halfTurns turns each radius by the angle in the second half of its block.
func halfTurns(x []float32) {
	p, end := unsafe.Pointer(&x[0]), 4*len(x)
	s0, s1, s2, s3, s4 := splat32(sin0), splat32(sin1), splat32(sin2), splat32(sin3), splat32(sin4)
	c0, c1, c2, c3, c4 := splat32(cos0), splat32(cos1), splat32(cos2), splat32(cos3), splat32(cos4)
	for g := 0; g < 4*generators; g += vectorBytes {
		for i := g; i < end; i += 4 * RandomBlock {
			r, t := load32(p, i), load32(p, i+4*generators)
			z := t.Mul(t)
			cos := c4.Mul(z).Add(c3).Mul(z).Add(c2).Mul(z).Add(c1).Mul(z).Add(c0)
			sin := s4.Mul(z).Add(s3).Mul(z).Add(s2).Mul(z).Add(s1).Mul(z).Add(s0).Mul(t)
			store32(p, i, r.Mul(cos))
			store32(p, i+4*generators, r.Mul(sin))
		}
	}
	leaveVectors()
}
