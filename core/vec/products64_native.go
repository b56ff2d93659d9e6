//go:build goexperiment.simd && (amd64 || arm64)

package vec

import "unsafe"

func dot64SIMD(a, b []float64) float64 {
	p, q := unsafe.Pointer(&a[0]), unsafe.Pointer(&b[0])
	whole := len(a) &^ (4*lanes64 - 1)
	var sum [lanes64]float64
	var s0, s1, s2, s3 f64s
	for at := 0; at < 8*whole; at += 4 * bytes64 {
		s0 = load64(p, at).MulAdd(load64(q, at), s0)
		s1 = load64(p, at+bytes64).MulAdd(load64(q, at+bytes64), s1)
		s2 = load64(p, at+2*bytes64).MulAdd(load64(q, at+2*bytes64), s2)
		s3 = load64(p, at+3*bytes64).MulAdd(load64(q, at+3*bytes64), s3)
	}
	s0.Add(s1).Add(s2.Add(s3)).StoreArray(&sum)
	leaveVectors()
	total := dot64Plain(a[whole:], b[whole:])
	for _, lane := range &sum {
		total += lane
	}
	return total
}

func addScaled64SIMD(dst []float64, scale float64, x []float64) {
	to, p, factor := unsafe.Pointer(&dst[0]), unsafe.Pointer(&x[0]), splat64(scale)
	whole := len(dst) &^ (lanes64 - 1)
	for at := 0; at < 8*whole; at += bytes64 {
		store64(to, at, load64(p, at).MulAdd(factor, load64(to, at)))
	}
	leaveVectors()
	addScaled64Plain(dst[whole:], scale, x[whole:])
}

func fastEliminate64(xs *[4][]float64, l []float64, first, end, from, to int) {
	eliminateByDots(xs, l, first, end, from, to)
}
