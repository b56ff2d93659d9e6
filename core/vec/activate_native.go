//go:build goexperiment.simd && (amd64 || arm64)

package vec

func fastRectify(x []float32) []float32           { return rectifySIMD(x) }
func fastLeak(x []float32) []float32              { return leakSIMD(x) }
func fastSCurve(c *sCurve, x []float32) []float32 { return sCurveSIMD(c, x) }
func fastSin(x []float32) []float32               { return sinSIMD(x) }

// Only WebAssembly has a loop of its own for the first layer.
func fastCubeLayer(*Layer, []Batch, []Batch) bool { return false }
