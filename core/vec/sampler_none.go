//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

// Without SIMD the sampler's loops are never called. These only let their callers compile.

func fastUniforms(*randomState, []float32)        {}
func fastNormals(*randomState, []float32)         {}
func rectifySIMD(x []float32) []float32           { return x }
func leakSIMD(x []float32) []float32              { return x }
func signSIMD(x []float32) []float32              { return x }
func sinSIMD(x []float32) []float32               { return x }
func geluSIMD(x []float32) []float32              { return x }
func sCurveSIMD(_ *sCurve, x []float32) []float32 { return x }
func fastLayer(*Layer, []Batch, []Batch)          {}
func fastFold() foldLoops                         { return plainFold }
