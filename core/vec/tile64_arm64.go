//go:build goexperiment.simd

package vec

import "unsafe"

func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int) {
	start := func(row []float64) unsafe.Pointer { return unsafe.Pointer(&row[from]) }
	p0, p1, p2, p3, q0, q1 := start(a[0]), start(a[1]), start(a[2]), start(a[3]), start(b0), start(b1)
	whole := (to - from) &^ (lanes64 - 1)
	var s0, s1, s2, s3, s4, s5, s6, s7 f64s
	for at := 0; at < 8*whole; at += bytes64 {
		y0, y1 := load64(q0, at), load64(q1, at)
		x0, x1, x2, x3 := load64(p0, at), load64(p1, at), load64(p2, at), load64(p3, at)
		s0, s1, s2, s3 = x0.MulAdd(y0, s0), x0.MulAdd(y1, s1), x1.MulAdd(y0, s2), x1.MulAdd(y1, s3)
		s4, s5, s6, s7 = x2.MulAdd(y0, s4), x2.MulAdd(y1, s5), x3.MulAdd(y0, s6), x3.MulAdd(y1, s7)
	}
	for i, sum := range [...]f64s{s0, s1, s2, s3, s4, s5, s6, s7} {
		out[i] = sum.GetElem(0) + sum.GetElem(1)
	}
	addDots64Plain(out, a, b0, b1, from+whole, to)
}

func addSparseProductsSIMD(sums *[PanelWidth]float64, p Panel, terms []nonzero) {
	to := unsafe.Pointer(sums)
	s0, s1, s2, s3 := load64(to, 0), load64(to, bytes64), load64(to, 2*bytes64), load64(to, 3*bytes64)
	s4, s5, s6, s7 := load64(to, 4*bytes64), load64(to, 5*bytes64), load64(to, 6*bytes64), load64(to, 7*bytes64)
	for _, term := range terms {
		x, y := splat64(float64(term.value)), unsafe.Pointer(&p[term.index])
		s0, s1 = load64(y, 0).MulAdd(x, s0), load64(y, bytes64).MulAdd(x, s1)
		s2, s3 = load64(y, 2*bytes64).MulAdd(x, s2), load64(y, 3*bytes64).MulAdd(x, s3)
		s4, s5 = load64(y, 4*bytes64).MulAdd(x, s4), load64(y, 5*bytes64).MulAdd(x, s5)
		s6, s7 = load64(y, 6*bytes64).MulAdd(x, s6), load64(y, 7*bytes64).MulAdd(x, s7)
	}
	for i, sum := range [...]f64s{s0, s1, s2, s3, s4, s5, s6, s7} {
		store64(to, i*bytes64, sum)
	}
}
