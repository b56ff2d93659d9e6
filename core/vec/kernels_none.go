//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

// Without SIMD, the loops of the float64 files and pixelmaps.go are their twins.

const lanes64 = 1

func dot64SIMD(a, b []float64) float64 { return dot64Plain(a, b) }
func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int) {
	*out = [8]float64{}
	addDots64Plain(out, a, b0, b1, from, to)
}
func addScaled64SIMD(dst []float64, scale float64, x []float64) { addScaled64Plain(dst, scale, x) }
func fastEliminate64(xs *[4][]float64, l []float64, first, end, from, to int) {
	eliminateByDots(xs, l, first, end, from, to)
}
func addSparseProductsSIMD(sums *[PanelWidth]float64, p Panel, terms []nonzero) {
	addSparseProductsPlain(sums, p, terms)
}
func multiply64SIMD(dst, x []float64, scale float64, y []float64) { multiply64Plain(dst, x, scale, y) }
func cosinesSIMD(cos, area, kxy []float64, kxx float64, kyy []float64) {
	cosinesPlain(cos, area, kxy, kxx, kyy)
}
func arcsinesSIMD(s []float64)                          { arcsinesPlain(s) }
func fastSquaredGaps(dst, x, y []float32, add bool)     { squaredGapsPlain(dst, x, y, add) }
func fastColumnSums(dst, src []float32, _, stride int)  { windowSumsPlain(dst, src, stride, 5) }
func fastWindowSums(dst, src []float32, step, size int) { windowSumsPlain(dst, src, step, size) }
func fastRowSums(dst, src []float32, rows, width, stride int) {
	rowSumsBy(windowSumsPlain, dst, src, rows, width, stride)
}
func fastRectifyDistances(d, x, y, gain []float32) { rectifyDistancesPlain(d, x, y, gain) }
