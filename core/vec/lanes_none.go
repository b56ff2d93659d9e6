//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

const (
	enabled        = false
	instructionSet = ""
)
