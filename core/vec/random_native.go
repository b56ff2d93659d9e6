//go:build goexperiment.simd && (amd64 || arm64)

package vec

func fastUniforms(s *randomState, x []float32) { uniformsSIMD(s, x) }
func fastNormals(s *randomState, x []float32)  { normalsSIMD(s, x) }
