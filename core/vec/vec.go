// Package vec holds the inner loops of simbias, each as a SIMD loop beside a
// plain Go twin that the tests hold it to.
//
// A SIMD loop is written once, against the vector types of lanes_*.go: 256 bits
// on amd64, 128 bits on arm64 and in WebAssembly. Without GOEXPERIMENT=simd, or
// on a processor that lacks AVX2, the twins run instead. The hottest loops also
// have assembly versions, held to the same twins.
package vec

// Kind names the loops that this program runs.
func Kind() string {
	if !enabled {
		return "plain Go (no SIMD)"
	}
	return instructionSet
}
