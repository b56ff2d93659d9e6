//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

func product32SIMD(_, _, _ int, _, _ Rows32, _ Strided32, _ Rows32) int { return 0 }
func addRows32SIMD(_, _ int, _, _ Rows32)                               {}
func wherePositiveSIMD(_, _, _ []float32) int                           { return 0 }
func adamStepSIMD(_, _, _, _ []float32, _, _ float32) int               { return 0 }
func sparseSIMD(_ []sparseTerm, _, _ int, _, _, _ []float32)            {}

const sparseColumns = 1
