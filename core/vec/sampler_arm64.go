//go:build goexperiment.simd

package vec

func fastLayer(l *Layer, out, in []Batch) { layerSIMD(l, out, in) }

func fastFold() foldLoops { return simdFold }
