//go:build goexperiment.simd

package vec

// The sampler's hottest loops have WebAssembly versions in sampler_wasm.s.
// Go compiles every jump to a branch table and every vector load to an addition
// and a load, which slows them badly. Tests hold the Go versions, which arm64
// runs, to the twins here too.

func fastLayer(l *Layer, out, in []Batch) { layerWasm(l, out, in) }

func fastFold() foldLoops {
	loops := simdFold
	loops.spread, loops.guess, loops.repair = spreadWasm, guessWasm, repairWasm
	return loops
}

//go:noescape
func layerWasm(l *Layer, out, in []Batch)

//go:noescape
func spreadWasm(group *unitGroup)

//go:noescape
func guessWasm(t *panelTables, group *unitGroup)

//go:noescape
func repairWasm(t *panelTables, groups []unitGroup)
