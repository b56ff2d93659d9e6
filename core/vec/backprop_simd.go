//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"runtime"
	"unsafe"
)

const sparseColumns = 8 * lanes32

// product32SIMD computes the columns that fill whole vectors, and returns their number.
func product32SIMD(m, k, n int, dst, base Rows32, a Strided32, b Rows32) int {
	j := 0
	for ; j+2*lanes32 <= n; j += 2 * lanes32 {
		productTwoVectors(m, k, j, &dst, &base, &a, &b)
	}
	if j+lanes32 <= n {
		productOneVector(m, k, j, &dst, &base, &a, &b)
		j += lanes32
	}
	leaveVectors()
	return j
}

// The compiler orders instructions by how deeply they were inlined. These helpers keep all
// the loads and offsets equally deep, or else they would come first and overflow the registers.

func loadPair(p unsafe.Pointer, at int) (f32s, f32s) {
	p = pointerAt(p, at)
	return load32(p, 0), load32(p, vectorBytes)
}

func pointerAt(p unsafe.Pointer, at int) unsafe.Pointer { return unsafe.Add(p, at) }
func plus(a, b int) int                                 { return a + b }
func advance(a, aStep, b, bStep int) (int, int)         { return plus(a, aStep), plus(b, bStep) }

func addMultiple(s, t, b0, b1 f32s, a unsafe.Pointer, at int) (f32s, f32s) {
	w := scalarAt(a, at)
	x := splat32(w)
	return s.Add(x.Mul(b0)), t.Add(x.Mul(b1))
}

// productTwoVectors computes two vectors of columns from j on, keeping four rows in
// registers. Past the last row it repeats that row.
func productTwoVectors(m, k, j int, dst, base *Rows32, a *Strided32, right *Rows32) {
	to, from, b := unsafe.Pointer(&dst.Data[j]), unsafe.Pointer(&base.Data[j]), unsafe.Pointer(&right.Data[j])
	left, aStep, bStep := unsafe.Pointer(&a.Data[0]), 4*a.Column, 4*right.Stride
	for i0 := 0; i0 < m; i0 += 4 {
		i1, i2, i3 := min(i0+1, m-1), min(i0+2, m-1), min(i0+3, m-1)
		a0, a1, a2, a3 := unsafe.Add(left, 4*i0*a.Row), unsafe.Add(left, 4*i1*a.Row), unsafe.Add(left, 4*i2*a.Row), unsafe.Add(left, 4*i3*a.Row)
		var s0, s1, s2, s3, t0, t1, t2, t3, b0, b1 f32s
		p, aAt, bAt := k, 0, 0
		// Only WebAssembly, where a loop's jump is slow, gains by unrolling.
		for ; runtime.GOARCH == "wasm" && p >= 4; p -= 4 {
			b0, b1 = loadPair(b, bAt)
			s0, t0 = addMultiple(s0, t0, b0, b1, a0, aAt)
			s1, t1 = addMultiple(s1, t1, b0, b1, a1, aAt)
			s2, t2 = addMultiple(s2, t2, b0, b1, a2, aAt)
			s3, t3 = addMultiple(s3, t3, b0, b1, a3, aAt)
			aAt, bAt = advance(aAt, aStep, bAt, bStep)
			b0, b1 = loadPair(b, bAt)
			s0, t0 = addMultiple(s0, t0, b0, b1, a0, aAt)
			s1, t1 = addMultiple(s1, t1, b0, b1, a1, aAt)
			s2, t2 = addMultiple(s2, t2, b0, b1, a2, aAt)
			s3, t3 = addMultiple(s3, t3, b0, b1, a3, aAt)
			aAt, bAt = advance(aAt, aStep, bAt, bStep)
			b0, b1 = loadPair(b, bAt)
			s0, t0 = addMultiple(s0, t0, b0, b1, a0, aAt)
			s1, t1 = addMultiple(s1, t1, b0, b1, a1, aAt)
			s2, t2 = addMultiple(s2, t2, b0, b1, a2, aAt)
			s3, t3 = addMultiple(s3, t3, b0, b1, a3, aAt)
			aAt, bAt = advance(aAt, aStep, bAt, bStep)
			b0, b1 = loadPair(b, bAt)
			s0, t0 = addMultiple(s0, t0, b0, b1, a0, aAt)
			s1, t1 = addMultiple(s1, t1, b0, b1, a1, aAt)
			s2, t2 = addMultiple(s2, t2, b0, b1, a2, aAt)
			s3, t3 = addMultiple(s3, t3, b0, b1, a3, aAt)
			aAt, bAt = advance(aAt, aStep, bAt, bStep)
		}
		for ; p > 0; p-- {
			b0, b1 = loadPair(b, bAt)
			s0, t0 = addMultiple(s0, t0, b0, b1, a0, aAt)
			s1, t1 = addMultiple(s1, t1, b0, b1, a1, aAt)
			if aAt < 0 { // never; it stops the compiler from holding all eight products at once, which spills
				break
			}
			s2, t2 = addMultiple(s2, t2, b0, b1, a2, aAt)
			s3, t3 = addMultiple(s3, t3, b0, b1, a3, aAt)
			aAt, bAt = advance(aAt, aStep, bAt, bStep)
		}
		row := 4 * base.Stride
		s0, t0 = s0.Add(load32(from, i0*row)), t0.Add(load32(from, i0*row+vectorBytes))
		s1, t1 = s1.Add(load32(from, i1*row)), t1.Add(load32(from, i1*row+vectorBytes))
		s2, t2 = s2.Add(load32(from, i2*row)), t2.Add(load32(from, i2*row+vectorBytes))
		s3, t3 = s3.Add(load32(from, i3*row)), t3.Add(load32(from, i3*row+vectorBytes))
		row = 4 * dst.Stride
		store32(to, i0*row, s0)
		store32(to, i0*row+vectorBytes, t0)
		store32(to, i1*row, s1)
		store32(to, i1*row+vectorBytes, t1)
		store32(to, i2*row, s2)
		store32(to, i2*row+vectorBytes, t2)
		store32(to, i3*row, s3)
		store32(to, i3*row+vectorBytes, t3)
	}
}

// productOneVector is productTwoVectors for a last single vector of columns.
func productOneVector(m, k, j int, dst, base *Rows32, a *Strided32, right *Rows32) {
	to, from, b := unsafe.Pointer(&dst.Data[j]), unsafe.Pointer(&base.Data[j]), unsafe.Pointer(&right.Data[j])
	left, aStep, bStep := unsafe.Pointer(&a.Data[0]), 4*a.Column, 4*right.Stride
	for i0 := 0; i0 < m; i0 += 4 {
		i1, i2, i3 := min(i0+1, m-1), min(i0+2, m-1), min(i0+3, m-1)
		a0, a1, a2, a3 := unsafe.Add(left, 4*i0*a.Row), unsafe.Add(left, 4*i1*a.Row), unsafe.Add(left, 4*i2*a.Row), unsafe.Add(left, 4*i3*a.Row)
		var s0, s1, s2, s3 f32s
		for p, aAt, bAt := k, 0, 0; p > 0; p, aAt, bAt = p-1, aAt+aStep, bAt+bStep {
			b0 := load32(b, bAt)
			s0 = s0.Add(splatAt(a0, aAt).Mul(b0))
			s1 = s1.Add(splatAt(a1, aAt).Mul(b0))
			s2 = s2.Add(splatAt(a2, aAt).Mul(b0))
			s3 = s3.Add(splatAt(a3, aAt).Mul(b0))
		}
		row := 4 * base.Stride
		s0, s1, s2, s3 = s0.Add(load32(from, i0*row)), s1.Add(load32(from, i1*row)), s2.Add(load32(from, i2*row)), s3.Add(load32(from, i3*row))
		row = 4 * dst.Stride
		store32(to, i0*row, s0)
		store32(to, i1*row, s1)
		store32(to, i2*row, s2)
		store32(to, i3*row, s3)
	}
}

// sparseSIMD computes one row of a sparse product, from column first up to end, eight vectors at a time.
func sparseSIMD(terms []sparseTerm, first, end int, dst, base, right []float32) {
	const v = vectorBytes
	for j := first; j < end; j += sparseColumns {
		to, from, b := unsafe.Pointer(&dst[j]), unsafe.Pointer(&base[j]), unsafe.Pointer(&right[j])
		var s0, s1, s2, s3, s4, s5, s6, s7 f32s
		p := 0
		for ; runtime.GOARCH == "wasm" && p+2 <= len(terms); p += 2 {
			pair := (*[2]sparseTerm)(unsafe.Pointer(&terms[p]))
			row, x := unsafe.Add(b, pair[0].offset), splatAt(unsafe.Pointer(&pair[0].value), 0)
			s0, s1 = addScaled(s0, s1, load32(row, 0), load32(row, v), x)
			s2, s3 = addScaled(s2, s3, load32(row, 2*v), load32(row, 3*v), x)
			s4, s5 = addScaled(s4, s5, load32(row, 4*v), load32(row, 5*v), x)
			s6, s7 = addScaled(s6, s7, load32(row, 6*v), load32(row, 7*v), x)
			row, x = unsafe.Add(b, pair[1].offset), splatAt(unsafe.Pointer(&pair[1].value), 0)
			s0, s1 = addScaled(s0, s1, load32(row, 0), load32(row, v), x)
			s2, s3 = addScaled(s2, s3, load32(row, 2*v), load32(row, 3*v), x)
			s4, s5 = addScaled(s4, s5, load32(row, 4*v), load32(row, 5*v), x)
			s6, s7 = addScaled(s6, s7, load32(row, 6*v), load32(row, 7*v), x)
		}
		for _, term := range terms[p:] {
			row, x := unsafe.Add(b, term.offset), splat32(term.value)
			s0, s1 = addScaled(s0, s1, load32(row, 0), load32(row, v), x)
			s2, s3 = addScaled(s2, s3, load32(row, 2*v), load32(row, 3*v), x)
			s4, s5 = addScaled(s4, s5, load32(row, 4*v), load32(row, 5*v), x)
			s6, s7 = addScaled(s6, s7, load32(row, 6*v), load32(row, 7*v), x)
		}
		store32(to, 0, s0.Add(load32(from, 0)))
		store32(to, v, s1.Add(load32(from, v)))
		store32(to, 2*v, s2.Add(load32(from, 2*v)))
		store32(to, 3*v, s3.Add(load32(from, 3*v)))
		store32(to, 4*v, s4.Add(load32(from, 4*v)))
		store32(to, 5*v, s5.Add(load32(from, 5*v)))
		store32(to, 6*v, s6.Add(load32(from, 6*v)))
		store32(to, 7*v, s7.Add(load32(from, 7*v)))
	}
	leaveVectors()
}

func addRows32SIMD(m, n int, dst, src Rows32) {
	for i := range m {
		to, from := unsafe.Pointer(&dst.Data[i*dst.Stride]), unsafe.Pointer(&src.Data[i*src.Stride])
		at := 0
		for ; at+2*vectorBytes <= 4*n; at += 2 * vectorBytes {
			store32(to, at, load32(to, at).Add(load32(from, at)))
			store32(to, at+vectorBytes, load32(to, at+vectorBytes).Add(load32(from, at+vectorBytes)))
		}
		if at+vectorBytes <= 4*n {
			store32(to, at, load32(to, at).Add(load32(from, at)))
			at += vectorBytes
		}
		if at < 4*n {
			leaveVectors()
		}
		for ; at < 4*n; at += 4 {
			*(*float32)(unsafe.Add(to, at)) += scalarAt(from, at)
		}
	}
	leaveVectors()
}

func wherePositiveSIMD(dst, x, gate []float32) int {
	to, from, by := firstOf32(dst), firstOf32(x), firstOf32(gate)
	done := len(dst) &^ (2*lanes32 - 1)
	zero := splat32(0)
	for at := 0; at < 4*done; at += 2 * vectorBytes {
		store32(to, at, load32(from, at).Masked(load32(by, at).Greater(zero)))
		store32(to, at+vectorBytes, load32(from, at+vectorBytes).Masked(load32(by, at+vectorBytes).Greater(zero)))
	}
	leaveVectors()
	return done
}

func adamStepSIMD(w, gradient, mean, square []float32, rate, epsilon float32) int {
	ws, gs, means, squares := firstOf32(w), firstOf32(gradient), firstOf32(mean), firstOf32(square)
	keep1, take1, keep2, take2 := splat32(AdamDecay1), splat32(1-AdamDecay1), splat32(AdamDecay2), splat32(1-AdamDecay2)
	floor, rates, epsilons := splat32(adamFloor), splat32(rate), splat32(epsilon)
	done := len(w) &^ (lanes32 - 1)
	for at := 0; at < 4*done; at += vectorBytes {
		g := load32(gs, at)
		m := keep1.Mul(load32(means, at)).Add(take1.Mul(g))
		s := keep2.Mul(load32(squares, at)).Add(take2.Mul(g.Mul(g)))
		m, s = m.Masked(m.Abs().Greater(floor)), s.Masked(s.Greater(floor))
		store32(means, at, m)
		store32(squares, at, s)
		store32(ws, at, load32(ws, at).Sub(rates.Mul(m).Div(s.Sqrt().Add(epsilons))))
	}
	leaveVectors()
	return done
}

func firstOf32(x []float32) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(x)) }
