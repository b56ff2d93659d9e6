//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

// bendVectors has each coefficient of the bend in every lane, lowest power first.
var bendVectors = func() (vectors [5][lanes32]float32) {
	for power, c := range [...]float32{bend0, bend1, bend2, bend3, bend4} {
		for lane := range lanes32 {
			vectors[power][lane] = c
		}
	}
	return vectors
}()
