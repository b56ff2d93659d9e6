//go:build goexperiment.simd && (amd64 || wasm)

package vec

// These are in assembly, because the compiler's versions move every sum
// between registers at every step, and run at half the speed or less.

//go:noescape
func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int)

//go:noescape
func addSparseProductsSIMD(sums *[PanelWidth]float64, p Panel, terms []nonzero)
