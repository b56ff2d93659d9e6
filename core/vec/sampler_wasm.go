//go:build goexperiment.simd

package vec

import "math"

// The sampler's hottest loops have WebAssembly versions in sampler_wasm.s and dense_wasm.s.
// Go compiles every jump to a branch table and every vector load to an addition
// and a load, which slows them badly. Tests hold the Go versions, which arm64
// runs, to the twins here too.

func fastLayer(l *Layer, out, in []Batch) {
	paired := len(out) &^ 1
	if paired > 0 {
		pairsWasm(l, out[:paired], in)
	}
	if paired < len(out) {
		layerWasm(&Layer{l.Weights[paired*len(in):], l.Biases[paired:], l.WeightScale, l.BiasScale}, out[paired:], in)
	}
}

func fastCubeLayer(l *Layer, out, in []Batch) (done bool) {
	if done = len(in) == 7 && len(out) > 0; done {
		cubeWasm(l, out, in)
	}
	return done
}

func fastSCurve(c *sCurve, x []float32) []float32 {
	return inBatches(func(x []float32) { sCurveWasm(c, x) }, x)
}

func fastRectify(x []float32) []float32 { return inBatches(rectifyWasm, x) }
func fastLeak(x []float32) []float32    { return inBatches(leakWasm, x) }

func fastSin(x []float32) []float32 {
	return inBatches(func(x []float32) { sinWasm(&sinTerms, x) }, x)
}

// sinTerms are the constants of sinWasm.
var sinTerms = [...]float32{sin0, sin1, sin2, sin3, sin4, 1 / math.Pi, rounder}

// inBatches hands the whole batches of x to a loop, and returns the rest.
func inBatches(loop func([]float32), x []float32) []float32 {
	n := len(x) &^ (LayerBatch - 1)
	if n > 0 {
		loop(x[:n])
	}
	return x[n:]
}

func fastFold() foldLoops {
	loops := simdFold
	loops.spread, loops.guess, loops.repair = spreadWasm, guessWasm, repairWasm
	return loops
}

//go:noescape
func layerWasm(l *Layer, out, in []Batch)

//go:noescape
func pairsWasm(l *Layer, out, in []Batch)

//go:noescape
func cubeWasm(l *Layer, out, in []Batch)

//go:noescape
func sCurveWasm(c *sCurve, x []float32)

//go:noescape
func rectifyWasm(x []float32)

//go:noescape
func leakWasm(x []float32)

//go:noescape
func sinWasm(terms *[7]float32, x []float32)

//go:noescape
func spreadWasm(group *unitGroup)

//go:noescape
func guessWasm(t *panelTables, group *unitGroup)

//go:noescape
func repairWasm(t *panelTables, groups []unitGroup)
