package vec

import (
	"math"
	"slices"
	"testing"
)

// requireSameBits fails unless got and want hold exactly the same numbers. The sign of 0 is ignored.
func requireSameBits(t *testing.T, what string, got, want []float32) {
	t.Helper()
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("%s: element %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

func someNormals(n int, stream uint64) []float32 {
	x := make([]float32, n)
	Normals(x, 1, stream)
	return x
}

func TestRandomMatchesTwinAtEveryLength(t *testing.T) {
	for _, c := range []struct {
		name  string
		fill  func([]float32, uint64, uint64)
		plain func(*randomState, []float32)
	}{{"normals", Normals, normalsPlain}, {"uniforms", Uniforms, uniformsPlain}} {
		var s randomState
		s.start(7, 9)
		want := make([]float32, 1<<18)
		c.plain(&s, want)
		for _, n := range []int{0, 1, 7, 8, 15, 16, 17, 31, 33, 2001, len(want)} {
			got := make([]float32, n+1)
			c.fill(got[:n], 7, 9)
			requireSameBits(t, c.name, got, append(slices.Clone(want[:n]), 0))
		}
	}
}

func TestGeneratorIsXoshiro128Plus(t *testing.T) {
	s, words := randomState{{1}, {2}, {3}, {4}}, [4]uint32{1, 2, 3, 4}
	for i := range 1000 {
		// Step by step as Blackman and Vigna give it.
		want, shifted := words[0]+words[3], words[1]<<9
		words[2] ^= words[0]
		words[3] ^= words[1]
		words[1] ^= words[2]
		words[0] ^= words[3]
		words[2] ^= shifted
		words[3] = words[3]<<11 | words[3]>>21
		if got := s.next(0); got != float32(int32(want|1))/(1<<31) {
			t.Fatalf("step %d gives %v for the word %#x", i, got, want)
		}
	}
}

func TestBoxMullerAgainstMath(t *testing.T) {
	for u := float32(1); u >= 0x1p-31; u *= 0.9997 {
		want := math.Sqrt(-2 * math.Log(float64(u)))
		if got := signedRadius(-u); math.Abs(float64(got)+want) > 4e-7*want {
			t.Fatalf("signedRadius(%v) = %v, want %v", -u, got, -want)
		}
	}
	for x := float32(-1); x <= 1; x += 0x1p-14 {
		cos, sin := halfTurn(x)
		if s, c := math.Sincos(math.Pi / 2 * float64(x)); math.Hypot(float64(cos)-c, float64(sin)-s) > 4e-7 {
			t.Fatalf("halfTurn(%v) = %v, %v, want %v, %v", x, cos, sin, c, s)
		}
	}
}

// requireCounts holds each count to five standard errors, and all together to a chi-squared test.
func requireCounts(t *testing.T, counts []int, expected func(bin int) float64) {
	t.Helper()
	chi, bins := 0.0, float64(len(counts))
	for i, count := range counts {
		z := (float64(count) - expected(i)) / math.Sqrt(expected(i))
		if chi += z * z; math.Abs(z) > 5 {
			t.Errorf("bin %d has %d, expected %.1f", i, count, expected(i))
		}
	}
	if chi > bins+5*math.Sqrt(2*bins) {
		t.Errorf("chi-squared is %.1f for %v bins", chi, bins)
	}
}

// The numbers come in short streams, as draws use them.
func TestNormalsDistributionWithTails(t *testing.T) {
	const streams, length, perUnit, reach = 1 << 15, 2048, 4, 5
	counts, x := make([]int, 2*reach*perUnit+2), make([]float32, length)
	for stream := range uint64(streams) {
		Normals(x, 1, stream)
		for _, v := range x {
			counts[max(0, min(int(float64(v)*perUnit+reach*perUnit+1), len(counts)-1))]++
		}
	}
	below := func(edge int) float64 {
		if edge == 0 || edge == len(counts) {
			return float64(edge / len(counts))
		}
		return math.Erfc(-(float64(edge-1)/perUnit-reach)/math.Sqrt2) / 2
	}
	requireCounts(t, counts, func(i int) float64 { return streams * length * (below(i+1) - below(i)) })
}

func TestUniformsDistribution(t *testing.T) {
	const streams, length, bins = 1 << 12, 1024, 256
	counts, x := make([]int, bins), make([]float32, length)
	for stream := range uint64(streams) {
		Uniforms(x, 1, stream)
		for _, v := range x {
			if v == 0 || v < -1 || v > 1 {
				t.Fatalf("got %v", v)
			}
			counts[min(int((float64(v)+1)*bins/2), bins-1)]++
		}
	}
	requireCounts(t, counts, func(int) float64 { return streams * length / bins })
}

// Each pair of positions, in one stream or in two related ones, is tested for
// correlation of values and of squares.
func TestNormalsAreUncorrelated(t *testing.T) {
	const trials, length = 20000, 2 * RandomBlock
	for name, other := range map[string]func(n uint64) (seed, stream uint64){
		"same stream": func(n uint64) (uint64, uint64) { return 1, 2 * n },
		"next stream": func(n uint64) (uint64, uint64) { return 1, 2*n + 1 },
		"far stream":  func(n uint64) (uint64, uint64) { return 1, 2*n + 1<<32 },
		"next seed":   func(n uint64) (uint64, uint64) { return 2, 2 * n },
		"same sum":    func(n uint64) (uint64, uint64) { return 0, 2*n + 1 },
		"swapped":     func(n uint64) (uint64, uint64) { return 2 * n, 1 },
	} {
		var a, b [length]float32
		var values, squares [length][length]float32
		for n := range uint64(trials) {
			seed, stream := other(n)
			Normals(a[:], 1, 2*n)
			Normals(b[:], seed, stream)
			for i, x := range a {
				for j, y := range b {
					values[i][j] += x * y
					squares[i][j] += (x*x - 1) * (y*y - 1) / 2
				}
			}
		}
		for i := range length {
			for j := range length {
				worst := max(math.Abs(float64(values[i][j])), math.Abs(float64(squares[i][j]))) / math.Sqrt(trials)
				if worst > 5 && (name != "same stream" || i != j) {
					t.Errorf("%s: positions %d and %d correlate by %.1f standard errors", name, i, j, worst)
				}
			}
		}
	}
}

func BenchmarkNormals(b *testing.B) {
	x := make([]float32, 2016)
	for stream := uint64(0); b.Loop(); stream++ {
		Normals(x, 1, stream)
	}
}
