//go:build !goexperiment.simd || !(amd64 || arm64 || wasm)

package vec

// Without SIMD the sampler's loops are never called. These only let their callers compile.

func fastUniforms(*randomState, []float32)        {}
func fastNormals(*randomState, []float32)         {}
func fastRectify(x []float32) []float32           { return x }
func fastLeak(x []float32) []float32              { return x }
func signSIMD(x []float32) []float32              { return x }
func fastSin(x []float32) []float32               { return x }
func geluSIMD(x []float32) []float32              { return x }
func fastSCurve(_ *sCurve, x []float32) []float32 { return x }
func fastLayer(*Layer, []Batch, []Batch)          {}
func fastCubeLayer(*Layer, []Batch, []Batch) bool { return false }
func fastFold() foldLoops                         { return plainFold }
func normalizeSIMD([]Batch, []Batch, float32)     {}
