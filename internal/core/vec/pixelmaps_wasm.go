//go:build goexperiment.simd

package vec

// The loops of pixelmaps_native.go have unrolled versions in pixelmaps_wasm.s.

//go:noescape
func fastWindowSums(dst, src []float32, step, size, rows, dstStride, srcStride int)

var bendSeries = [...]float32{bend0, bend1, bend2, bend3, bend4, bend5, bend6, 0.5}

func fastRectifyDistances(d, x, y, gain []float32) { rectifyDistancesWasm(d, x, y, gain, &bendSeries) }

//go:noescape
func rectifyDistancesWasm(d, x, y, gain []float32, constants *[8]float32)
