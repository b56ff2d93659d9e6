//go:build goexperiment.simd

package vec

// The loops of pixelmaps_native.go have unrolled versions in pixelmaps_wasm.s.

//go:noescape
func fastSquaredGaps(dst, x, y []float32, add bool)

//go:noescape
func fastColumnSums(dst, src []float32, rows, stride int)

//go:noescape
func fastWindowSums(dst, src []float32, step, size int)

//go:noescape
func fastRowSums(dst, src []float32, rows, width, stride int)

func fastRectifyDistances(d, x, y, gain []float32) { rectifyDistancesWasm(d, x, y, gain, &bendVectors) }

//go:noescape
func rectifyDistancesWasm(d, x, y, gain []float32, series *[5][lanes32]float32)
