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

func cosinesSIMD(cos, area, kxy []float64, kxx float64, kyy []float64) {
	toCos, toArea := unsafe.Pointer(&cos[0]), unsafe.Pointer(&area[0])
	xy, yy := unsafe.Pointer(&kxy[0]), unsafe.Pointer(&kyy[0])
	xx, zero, one := splat64(kxx), splat64(0), splat64(1)
	for at := 0; at < 8*len(kxy); at += bytes64 {
		scale := xx.Mul(load64(yy, at)).Sqrt()
		c := load64(xy, at).Div(scale).Masked(scale.Greater(zero))
		store64(toCos, at, c)
		store64(toArea, at, scale.Mul(one.Sub(c).Mul(one.Add(c)).Abs().Sqrt()))
	}
	leaveVectors()
}

func multiply64SIMD(dst, x []float64, scale float64, y []float64) {
	to, p, q, factor := unsafe.Pointer(&dst[0]), unsafe.Pointer(&x[0]), unsafe.Pointer(&y[0]), splat64(scale)
	whole := len(dst) &^ (2*lanes64 - 1)
	for at := 0; at < 8*whole; at += 2 * bytes64 {
		store64(to, at, load64(p, at).Mul(factor).Mul(load64(q, at)))
		store64(to, at+bytes64, load64(p, at+bytes64).Mul(factor).Mul(load64(q, at+bytes64)))
	}
	leaveVectors()
	multiply64Plain(dst[whole:], x[whole:], scale, y[whole:])
}
