//go:build goexperiment.simd

package vec

// A Fold's three hottest loops have assembly versions in sampler_amd64.s. Go
// reaches neither a broadcast from memory nor, on its baseline processor, TZCNT
// and BLSR, which every processor with AVX2 has. Tests hold the Go versions,
// which arm64 runs, to the twins here too.

func fastLayer(l *Layer, out, in []Batch) { layerSIMD(l, out, in) }

func fastFold() foldLoops {
	loops := simdFold
	loops.spread, loops.guess, loops.repair = spreadAVX, guessAVX, repairAVX
	return loops
}

//go:noescape
func spreadAVX(group *unitGroup)

//go:noescape
func guessAVX(t *panelTables, group *unitGroup)

//go:noescape
func repairAVX(t *panelTables, groups []unitGroup)
