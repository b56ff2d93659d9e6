//go:build goexperiment.simd

package vec

// fastTile is that of tile64_native.go in assembly, where it runs without
// Go's spills and address arithmetic.
//
//go:noescape
func fastTile(sums *partialSums, rows *tile, bytes int)
