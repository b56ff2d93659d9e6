package vec

import "math"

// Rectify replaces each x by max(x, 0).
func Rectify(x []float32) {
	if enabled {
		x = fastRectify(x)
	}
	rectifyPlain(x)
}

// Tanh replaces each x by its hyperbolic tangent, to a few parts in 10⁷ and
// with the same bits on every machine.
func Tanh(x []float32) { tanhCurve.apply(x) }

// Erf is like Tanh for the error function.
func Erf(x []float32) { erfCurve.apply(x) }

// Leak replaces each x by max(x, x/10).
func Leak(x []float32) {
	if enabled {
		x = fastLeak(x)
	}
	leakPlain(x)
}

// Sign replaces each x by 1, 0 or -1.
func Sign(x []float32) {
	if enabled {
		x = signSIMD(x)
	}
	signPlain(x)
}

// Sin is like Tanh for the sine. Its error is that of rounding x, and x must be within ±2²³.
func Sin(x []float32) {
	if enabled {
		x = fastSin(x)
	}
	sinPlain(x)
}

// Gelu is like Tanh for x·Φ(x). Its error is under 2·10⁻⁶·|x|, and it is never positive for a negative x.
func Gelu(x []float32) {
	if enabled {
		x = geluSIMD(x)
	}
	geluPlain(x)
}

// An sCurve is x·p(x²)/q(x²), with x clipped to ±limit, past which the function
// is ±1 in float32. The coefficients are minimax fits, the constant term first.
type sCurve struct {
	limit float32
	p, q  [6]float32
}

var (
	tanhCurve = sCurve{
		9,
		[6]float32{1, 1.4099943129e-1, 4.4269273782e-3, 4.2299019547e-5, 1.1132197150e-7, 3.6836106238e-11},
		[6]float32{1, 4.7433276423e-1, 2.9204516166e-2, 5.0102257458e-4, 2.6062088166e-6, 2.9566039716e-9},
	}
	erfCurve = sCurve{
		4,
		[6]float32{1.1283791393, 1.9354565422e-1, 5.3101827028e-2, 3.8833707692e-3, 2.8456674415e-4, 1.9867806651e-6},
		[6]float32{1, 5.0485792554e-1, 1.1535024758e-1, 1.5207303749e-2, 1.1855781307e-3, 3.7420202190e-5},
	}
)

func (c *sCurve) apply(x []float32) {
	if enabled {
		x = fastSCurve(c, x)
	}
	sCurvePlain(c, x)
}

func rectifyPlain(x []float32) {
	for i, v := range x {
		x[i] = positivePart(v)
	}
}

// positivePart is max(x, 0) taken on the bits, as the SIMD loops take it:
// WebAssembly's floating-point max costs eight instructions on x86.
func positivePart(x float32) float32 {
	return math.Float32frombits(uint32(max(int32(math.Float32bits(x)), 0)))
}

func sCurvePlain(c *sCurve, x []float32) {
	for i, v := range x {
		v = max(-c.limit, min(v, c.limit))
		z, p, q := v*v, c.p[5], c.q[5]
		for k := 4; k >= 0; k-- {
			p, q = timesPlus(p, z, c.p[k]), timesPlus(q, z, c.q[k])
		}
		x[i] = v * p / q
	}
}

func leakPlain(x []float32) {
	for i, v := range x {
		x[i] = timesPlus(v-positivePart(v), 0.1, positivePart(v))
	}
}

func signPlain(x []float32) {
	for i, v := range x {
		bits := math.Float32bits(v)
		x[i] = math.Float32frombits(math.Float32bits(float32(min(bits&^signBit, 1))) | bits&signBit)
	}
}

// Adding rounder leaves a number rounded to a whole one, with its parity in the lowest bit.
const rounder = 3 << 22

func sinPlain(x []float32) {
	for i, v := range x {
		halfTurns := float32(v * (1 / math.Pi))
		nearest := halfTurns + rounder
		rest := halfTurns - (nearest - rounder)
		_, sin := halfTurn(rest + rest)
		x[i] = math.Float32frombits(math.Float32bits(sin) ^ math.Float32bits(nearest)<<31)
	}
}

// Φ(-x) is near 1/(2·p(x)¹⁶) for x ≥ 0 (Abramowitz and Stegun 26.2.19). Past tailLimit the power would overflow.
const (
	tail1, tail2, tail3, tail4, tail5, tail6 = 0.0498673470, 0.0211410061, 0.0032776263, 0.0000380036, 0.0000488906, 0.0000053830
	tailLimit                                = 13
)

func geluPlain(x []float32) {
	for i, v := range x {
		a, p := min(math.Float32frombits(math.Float32bits(v)&^signBit), tailLimit), float32(tail6)
		for _, c := range [...]float32{tail5, tail4, tail3, tail2, tail1, 1} {
			p = timesPlus(p, a, c)
		}
		for range 4 {
			p = float32(p * p)
		}
		x[i] = positivePart(v) - a/(p+p)
	}
}

// Decay is e⁻ˣ for x ≥ 0, to a part in 10⁵ and with the same bits on every machine.
func Decay(x float32) float32 {
	if x > 80 {
		return 0
	}
	halvings := float32(x * math.Log2E)
	whole := (halvings + rounder) - rounder
	t, p := float32((whole-halvings)*math.Ln2), float32(1.0/720)
	for _, c := range [...]float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		p = timesPlus(p, t, c)
	}
	return float32(p * math.Float32frombits(uint32(127-int32(whole))<<23))
}
