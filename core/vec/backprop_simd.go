//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import (
	"runtime"
	"unsafe"
)

const vectorBytes32 = 4 * lanes32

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
	return j
}

// productTwoVectors computes two vectors of columns from j on, keeping four rows in
// registers. Past the last row it repeats that row.
func productTwoVectors(m, k, j int, dst, base *Rows32, a *Strided32, right *Rows32) {
	to, from, b := unsafe.Pointer(&dst.Data[j]), unsafe.Pointer(&base.Data[j]), unsafe.Pointer(&right.Data[j])
	left, aStep, bStep := unsafe.Pointer(&a.Data[0]), 4*a.Column, 4*right.Stride
	for i0 := 0; i0 < m; i0 += 4 {
		i1, i2, i3 := min(i0+1, m-1), min(i0+2, m-1), min(i0+3, m-1)
		a0, a1, a2, a3 := unsafe.Add(left, 4*i0*a.Row), unsafe.Add(left, 4*i1*a.Row), unsafe.Add(left, 4*i2*a.Row), unsafe.Add(left, 4*i3*a.Row)
		var s0, s1, s2, s3, t0, t1, t2, t3, b0, b1, x f32s
		p, aAt, bAt := k, 0, 0
		// Only WebAssembly, where a loop's jump is dear, gains by unrolling.
		for ; runtime.GOARCH == "wasm" && p >= 4; p -= 4 {
			b0, b1 = load32(b, bAt), load32(b, bAt+vectorBytes32)
			x = splat32(scalarAt(a0, aAt))
			s0, t0 = s0.Add(x.Mul(b0)), t0.Add(x.Mul(b1))
			x = splat32(scalarAt(a1, aAt))
			s1, t1 = s1.Add(x.Mul(b0)), t1.Add(x.Mul(b1))
			x = splat32(scalarAt(a2, aAt))
			s2, t2 = s2.Add(x.Mul(b0)), t2.Add(x.Mul(b1))
			x = splat32(scalarAt(a3, aAt))
			s3, t3 = s3.Add(x.Mul(b0)), t3.Add(x.Mul(b1))
			aAt, bAt = aAt+aStep, bAt+bStep
			b0, b1 = load32(b, bAt), load32(b, bAt+vectorBytes32)
			x = splat32(scalarAt(a0, aAt))
			s0, t0 = s0.Add(x.Mul(b0)), t0.Add(x.Mul(b1))
			x = splat32(scalarAt(a1, aAt))
			s1, t1 = s1.Add(x.Mul(b0)), t1.Add(x.Mul(b1))
			x = splat32(scalarAt(a2, aAt))
			s2, t2 = s2.Add(x.Mul(b0)), t2.Add(x.Mul(b1))
			x = splat32(scalarAt(a3, aAt))
			s3, t3 = s3.Add(x.Mul(b0)), t3.Add(x.Mul(b1))
			aAt, bAt = aAt+aStep, bAt+bStep
			b0, b1 = load32(b, bAt), load32(b, bAt+vectorBytes32)
			x = splat32(scalarAt(a0, aAt))
			s0, t0 = s0.Add(x.Mul(b0)), t0.Add(x.Mul(b1))
			x = splat32(scalarAt(a1, aAt))
			s1, t1 = s1.Add(x.Mul(b0)), t1.Add(x.Mul(b1))
			x = splat32(scalarAt(a2, aAt))
			s2, t2 = s2.Add(x.Mul(b0)), t2.Add(x.Mul(b1))
			x = splat32(scalarAt(a3, aAt))
			s3, t3 = s3.Add(x.Mul(b0)), t3.Add(x.Mul(b1))
			aAt, bAt = aAt+aStep, bAt+bStep
			b0, b1 = load32(b, bAt), load32(b, bAt+vectorBytes32)
			x = splat32(scalarAt(a0, aAt))
			s0, t0 = s0.Add(x.Mul(b0)), t0.Add(x.Mul(b1))
			x = splat32(scalarAt(a1, aAt))
			s1, t1 = s1.Add(x.Mul(b0)), t1.Add(x.Mul(b1))
			x = splat32(scalarAt(a2, aAt))
			s2, t2 = s2.Add(x.Mul(b0)), t2.Add(x.Mul(b1))
			x = splat32(scalarAt(a3, aAt))
			s3, t3 = s3.Add(x.Mul(b0)), t3.Add(x.Mul(b1))
			aAt, bAt = aAt+aStep, bAt+bStep
		}
		for ; p > 0; p-- {
			b0, b1 = load32(b, bAt), load32(b, bAt+vectorBytes32)
			x = splat32(scalarAt(a0, aAt))
			s0, t0 = s0.Add(x.Mul(b0)), t0.Add(x.Mul(b1))
			x = splat32(scalarAt(a1, aAt))
			s1, t1 = s1.Add(x.Mul(b0)), t1.Add(x.Mul(b1))
			x = splat32(scalarAt(a2, aAt))
			s2, t2 = s2.Add(x.Mul(b0)), t2.Add(x.Mul(b1))
			x = splat32(scalarAt(a3, aAt))
			s3, t3 = s3.Add(x.Mul(b0)), t3.Add(x.Mul(b1))
			aAt, bAt = aAt+aStep, bAt+bStep
		}
		row := 4 * base.Stride
		s0, t0 = s0.Add(load32(from, i0*row)), t0.Add(load32(from, i0*row+vectorBytes32))
		s1, t1 = s1.Add(load32(from, i1*row)), t1.Add(load32(from, i1*row+vectorBytes32))
		s2, t2 = s2.Add(load32(from, i2*row)), t2.Add(load32(from, i2*row+vectorBytes32))
		s3, t3 = s3.Add(load32(from, i3*row)), t3.Add(load32(from, i3*row+vectorBytes32))
		row = 4 * dst.Stride
		store32(to, i0*row, s0)
		store32(to, i0*row+vectorBytes32, t0)
		store32(to, i1*row, s1)
		store32(to, i1*row+vectorBytes32, t1)
		store32(to, i2*row, s2)
		store32(to, i2*row+vectorBytes32, t2)
		store32(to, i3*row, s3)
		store32(to, i3*row+vectorBytes32, t3)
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
			s0 = s0.Add(splat32(scalarAt(a0, aAt)).Mul(b0))
			s1 = s1.Add(splat32(scalarAt(a1, aAt)).Mul(b0))
			s2 = s2.Add(splat32(scalarAt(a2, aAt)).Mul(b0))
			s3 = s3.Add(splat32(scalarAt(a3, aAt)).Mul(b0))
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

func addRows32SIMD(m, n int, dst, src Rows32) {
	for i := range m {
		to, from := unsafe.Pointer(&dst.Data[i*dst.Stride]), unsafe.Pointer(&src.Data[i*src.Stride])
		at := 0
		for ; at+2*vectorBytes32 <= 4*n; at += 2 * vectorBytes32 {
			store32(to, at, load32(to, at).Add(load32(from, at)))
			store32(to, at+vectorBytes32, load32(to, at+vectorBytes32).Add(load32(from, at+vectorBytes32)))
		}
		if at+vectorBytes32 <= 4*n {
			store32(to, at, load32(to, at).Add(load32(from, at)))
			at += vectorBytes32
		}
		for ; at < 4*n; at += 4 {
			*(*float32)(unsafe.Add(to, at)) += scalarAt(from, at)
		}
	}
}

func wherePositiveSIMD(dst, x, gate []float32) int {
	to, from, by := firstOf32(dst), firstOf32(x), firstOf32(gate)
	done := len(dst) &^ (2*lanes32 - 1)
	zero := splat32(0)
	for at := 0; at < 4*done; at += 2 * vectorBytes32 {
		store32(to, at, load32(from, at).Masked(load32(by, at).Greater(zero)))
		store32(to, at+vectorBytes32, load32(from, at+vectorBytes32).Masked(load32(by, at+vectorBytes32).Greater(zero)))
	}
	return done
}

func adamStepSIMD(w, gradient, mean, square []float32, rate, epsilon float32) int {
	ws, gs, means, squares := firstOf32(w), firstOf32(gradient), firstOf32(mean), firstOf32(square)
	keep1, take1, keep2, take2 := splat32(AdamDecay1), splat32(1-AdamDecay1), splat32(AdamDecay2), splat32(1-AdamDecay2)
	floor, rates, epsilons := splat32(adamFloor), splat32(rate), splat32(epsilon)
	done := len(w) &^ (lanes32 - 1)
	for at := 0; at < 4*done; at += vectorBytes32 {
		g := load32(gs, at)
		m := keep1.Mul(load32(means, at)).Add(take1.Mul(g))
		s := keep2.Mul(load32(squares, at)).Add(take2.Mul(g.Mul(g)))
		m, s = m.Masked(m.Abs().Greater(floor)), s.Masked(s.Greater(floor))
		store32(means, at, m)
		store32(squares, at, s)
		store32(ws, at, load32(ws, at).Sub(rates.Mul(m).Div(s.Sqrt().Add(epsilons))))
	}
	return done
}

func firstOf32(x []float32) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(x)) }
