//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

// Without SIMD, the loops of products64.go and pixelmaps.go are their twins.

func dot64SIMD(a, b []float64) float64 { return dot64Plain(a, b) }
func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int) {
	*out = [8]float64{}
	addDots64Plain(out, a, b0, b1, from, to)
}
func arcsinesSIMD(s []float64)               { arcsinesPlain(s) }
func addSquaredGapsSIMD(dst, x, y []float32) { addSquaredGapsPlain(dst, x, y) }
func fastWindowSums(dst, src []float32, step, size, rows, dstStride, srcStride int) {
	windowSumRows(windowSumsPlain, dst, src, step, size, rows, dstStride, srcStride)
}
func fastRectifyDistances(d, x, y, gain []float32) { rectifyDistancesPlain(d, x, y, gain) }
