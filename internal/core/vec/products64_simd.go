//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

const bytes64 = 8 * lanes64

// arcsineVectors is arcsineSeries in every lane, which keeps scalars out of the loop.
var arcsineVectors = func() (vectors [len(arcsineSeries)][lanes64]float64) {
	for i, c := range &arcsineSeries {
		for lane := range lanes64 {
			vectors[i][lane] = c
		}
	}
	return vectors
}()

func arcsinesSIMD(s []float64) {
	one := splat64(1)
	argument := func(x f64s) f64s {
		r := one.Sub(x).Mul(one.Add(x)).Abs().Sqrt()
		return r.Add(r).Sub(one)
	}
	for ; len(s) > 0; s = s[4*lanes64:] {
		at := unsafe.Pointer((*[4 * lanes64]float64)(s))
		z0, z1 := argument(load64(at, 0)), argument(load64(at, bytes64))
		z2, z3 := argument(load64(at, 2*bytes64)), argument(load64(at, 3*bytes64))
		var p0, p1, p2, p3 f64s // four chains hide the latency of Horner's rule
		for i := range arcsineVectors {
			c := load64(unsafe.Pointer(&arcsineVectors[i]), 0)
			p0, p1, p2, p3 = p0.MulAdd(z0, c), p1.MulAdd(z1, c), p2.MulAdd(z2, c), p3.MulAdd(z3, c)
		}
		store64(at, 0, p0.Mul(load64(at, 0)))
		store64(at, bytes64, p1.Mul(load64(at, bytes64)))
		store64(at, 2*bytes64, p2.Mul(load64(at, 2*bytes64)))
		store64(at, 3*bytes64, p3.Mul(load64(at, 3*bytes64)))
	}
	leaveVectors()
}
