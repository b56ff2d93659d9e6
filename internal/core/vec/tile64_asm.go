//go:build goexperiment.simd && (amd64 || wasm)

package vec

// dots64SIMD is in assembly, because the compiler's version moves every sum
// between registers at every step, and runs at half the speed or less.
//
//go:noescape
func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int)
