//go:build goexperiment.simd

package vec

// The assembly is in products64_wasm.s and tile64_wasm.s. It takes whole blocks, and Go the rest.

const block64 = 8

func dot64SIMD(a, b []float64) float64 {
	whole := len(a) &^ (block64 - 1)
	return dotBlocks(a[:whole], b) + dot64Plain(a[whole:], b[whole:])
}

func addScaled64SIMD(dst []float64, scale float64, x []float64) {
	whole := len(dst) &^ (block64 - 1)
	addScaledBlocks(dst[:whole], scale, x)
	addScaled64Plain(dst[whole:], scale, x[whole:])
}

func fastEliminate64(xs *[4][]float64, l []float64, first, end, from, to int) {
	if first+1 < end {
		eliminatePairs(xs, l, first, end&^1, from, to)
	}
	if odd := end - 1; odd&1 == 0 && odd >= first {
		if to >= first {
			to = odd
		}
		eliminateByDots(xs, l, odd, end, from, to)
	}
}

//go:noescape
func dotBlocks(a, b []float64) float64

//go:noescape
func addScaledBlocks(dst []float64, scale float64, x []float64)

//go:noescape
func eliminatePairs(xs *[4][]float64, l []float64, first, end, from, to int)
