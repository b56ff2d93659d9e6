package vec

import "math/rand/v2"

// Normals fills x with standard normal numbers. They depend on (seed, stream) alone.
func Normals(x []float32, seed, stream uint64) {
	r := rand.New(rand.NewPCG(seed*0x9e3779b97f4a7c15+1, stream*0xbf58476d1ce4e5b9))
	for i := range x {
		x[i] = float32(r.NormFloat64())
	}
}

// Uniforms fills x with numbers uniform between -1 and 1. They depend on (seed, stream) alone.
func Uniforms(x []float32, seed, stream uint64) {
	r := rand.New(rand.NewPCG(seed*0x9e3779b97f4a7c15+1, stream*0xbf58476d1ce4e5b9))
	for i := range x {
		x[i] = 2*r.Float32() - 1
	}
}
