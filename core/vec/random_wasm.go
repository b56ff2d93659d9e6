//go:build goexperiment.simd

package vec

import "math"

// normalTerms hands the assembly the constants that go_asm.h leaves out.
type normalTerms struct {
	one, octave float32
	log         [3]float32
	cos, sin    [5]float32
}

var boxMullerTerms = normalTerms{
	1, -2 * math.Ln2, [...]float32{log0, log1, log2},
	[...]float32{cos0, cos1, cos2, cos3, cos4}, [...]float32{sin0, sin1, sin2, sin3, sin4},
}

func fastUniforms(s *randomState, x []float32) { uniformsWasm(s, x) }

func fastNormals(s *randomState, x []float32) {
	uniformsWasm(s, x)
	signedRadiiWasm(x, &boxMullerTerms)
	halfTurnsWasm(x, &boxMullerTerms)
}

//go:noescape
func uniformsWasm(s *randomState, x []float32)

//go:noescape
func signedRadiiWasm(x []float32, terms *normalTerms)

//go:noescape
func halfTurnsWasm(x []float32, terms *normalTerms)
