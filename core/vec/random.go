package vec

import "math"

// Random numbers come from eight xoshiro128+ generators (Blackman and Vigna,
// 2021) that take turns. Their states are a hash of (seed, stream), so any
// stream is reached at once. Their number is fixed, so the vector width does
// not show in the results.
const generators = 8

// RandomBlock is how many numbers are made at a time. Slices whose length is a
// multiple of it fill fastest.
const RandomBlock = 2 * generators

// randomState holds the four words of each generator, word by word.
type randomState [4][generators]uint32

// Normals fills x with standard normal numbers, which reach ±6.55. x[i] depends
// on (seed, stream, i) alone and has the same bits on every machine.
func Normals(x []float32, seed, stream uint64) {
	fillRandom(x, seed, stream, true)
}

// Uniforms is like Normals, with numbers uniform from -1 to 1 and never 0.
func Uniforms(x []float32, seed, stream uint64) {
	fillRandom(x, seed, stream, false)
}

func fillRandom(x []float32, seed, stream uint64, normal bool) {
	var s randomState
	s.start(seed, stream)
	whole := len(x) &^ (RandomBlock - 1)
	if whole > 0 {
		s.fill(x[:whole], normal)
	}
	if whole < len(x) {
		var last [RandomBlock]float32
		s.fill(last[:], normal)
		copy(x[whole:], last[:])
	}
}

func (s *randomState) fill(x []float32, normal bool) {
	switch {
	case enabled && normal:
		fastNormals(s, x)
	case enabled:
		fastUniforms(s, x)
	case normal:
		normalsPlain(s, x)
	default:
		uniformsPlain(s, x)
	}
}

// start cannot leave a generator all zero: its two halves hash different numbers.
func (s *randomState) start(seed, stream uint64) {
	const golden = 0x9e3779b97f4a7c15
	seed, stream = mix64(seed+golden), mix64(stream+golden)
	for g := range generators {
		a := mix64(mix64(seed) ^ stream)
		b := mix64(mix64(seed+golden) ^ stream)
		s[0][g], s[1][g], s[2][g], s[3][g] = uint32(a), uint32(a>>32), uint32(b), uint32(b>>32)
		seed += 2 * golden % (1 << 64)
	}
}

// mix64 is the output function of SplitMix64, a bijection.
func mix64(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// next steps generator g. The lowest bit, xoshiro128+'s weakest, is always set,
// which makes the result symmetric about 0 and never 0.
func (s *randomState) next(g int) float32 {
	a, b, c, d := s[0][g], s[1][g], s[2][g]^s[0][g], s[3][g]^s[1][g]
	out := a + s[3][g]
	s[0][g], s[1][g], s[2][g], s[3][g] = a^d, b^c, c^b<<9, d<<11|d>>21
	return float32(int32(out|1)) * 0x1p-31
}

func uniformsPlain(s *randomState, x []float32) {
	for i := range x {
		x[i] = s.next(i % generators)
	}
}

// normalsPlain is the Box-Muller transform. The radius has a random sign, so
// the angle needs only half a turn.
func normalsPlain(s *randomState, x []float32) {
	for ; len(x) > 0; x = x[RandomBlock:] {
		for g := range generators {
			r := signedRadius(s.next(g))
			cos, sin := halfTurn(s.next(g))
			x[g], x[g+generators] = r*cos, r*sin
		}
	}
}

// Minimax polynomials, good to float32's precision.
const (
	// -2 ln m = s (log0 + log1 s² + log2 s⁴), for s = (m-1)/(m+1) and m from 1/√2 to √2.
	log0, log1, log2 = -4.000000475, -1.333044248, -0.825937708
	// sin(πt/2)/t and cos(πt/2) in powers of t², for t from -1 to 1.
	sin0, sin1, sin2, sin3, sin4 = 1.5707963184, -0.64596371057, 0.079689678773, -0.0046737662862, 0.00015148494579
	cos0, cos1, cos2, cos3, cos4 = 0.99999995346, -1.2336982145, 0.25365074345, -0.020810625208, 0.00085818926726
)

// Parts of a float32.
const (
	signBit      = 1 << 31
	mantissaBits = 1<<23 - 1
	rootHalfBits = 0x3f3504f3 // 1/√2
)

// signedRadius is sqrt(-2 ln |u|) with the sign of u.
func signedRadius(u float32) float32 {
	bits := math.Float32bits(u)
	shifted := bits&^signBit - rootHalfBits
	exponent := float32(int32(shifted) >> 23)
	m := math.Float32frombits(shifted&mantissaBits + rootHalfBits)
	s := (m - 1) / (m + 1)
	z := s * s
	p := timesPlus(timesPlus(log2, z, log1), z, log0)
	r := float32(math.Sqrt(float64(timesPlus(p, s, float32(exponent*(-2*math.Ln2))))))
	return math.Float32frombits(math.Float32bits(r) | bits&signBit)
}

// halfTurn is the cosine and sine of πt/2.
func halfTurn(t float32) (cos, sin float32) {
	z := t * t
	cos = timesPlus(timesPlus(timesPlus(timesPlus(cos4, z, cos3), z, cos2), z, cos1), z, cos0)
	sin = timesPlus(timesPlus(timesPlus(timesPlus(sin4, z, sin3), z, sin2), z, sin1), z, sin0)
	return cos, sin * t
}

// timesPlus is a·b + c with two roundings: the conversion stops the compiler
// from fusing them, which it would do on some machines only.
func timesPlus(a, b, c float32) float32 { return float32(a*b) + c }
