package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// sparseNormals returns n normal numbers, of which about the given share are 0 instead.
func sparseNormals(random *rand.Rand, n int, zeros float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		if random.Float64() >= zeros {
			x[i] = float32(random.NormFloat64())
		}
	}
	return x
}

func TestProduct32EqualsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sparse Sparse32
	for trial := range 400 {
		m, k, n := 1+random.IntN(14), 1+random.IntN(14), 1+random.IntN([]int{30, 150}[trial%2])
		a := Strided32{sparseNormals(random, 2*m*k, random.Float64()), k, 1}
		switch random.IntN(3) {
		case 0:
			a.Row, a.Column = 1, m
		case 1:
			a.Row = 1 // overlapping rows
		}
		b := Rows32{sparseNormals(random, k*(n+3), 0), n + 3}
		before, bias := sparseNormals(random, m*(n+1), 0), Rows32{sparseNormals(random, n, 0), 0}
		inPlace := random.IntN(2) == 0

		want := slices.Clone(before)
		for i := range m {
			for j := range n {
				var sum float32
				for p := range k {
					sum += float32(a.Data[i*a.Row+p*a.Column] * b.Data[p*b.Stride+j])
				}
				if inPlace {
					want[i*(n+1)+j] += sum
				} else {
					want[i*(n+1)+j] = sum + bias.Data[j]
				}
			}
		}
		for name, product := range map[string]func(int, int, int, Rows32, Rows32, Strided32, Rows32){
			"Product32": Product32,
			"sparse":    sparse.Product,
			"plain": func(m, k, n int, dst, base Rows32, a Strided32, b Rows32) {
				product32Plain(m, k, 0, n, dst, base, a, b)
			},
		} {
			dst, base := Rows32{slices.Clone(before), n + 1}, bias
			if inPlace {
				base = dst
			}
			if product(m, k, n, dst, base, a, b); !slices.Equal(dst.Data, want) {
				t.Fatalf("%s, %d×%d×%d: got %v, want %v", name, m, k, n, dst.Data, want)
			}
		}
	}
}

func TestBackpropLoopsEqualTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 1; n < 70; n++ {
		x, gate := sparseNormals(random, 3*n, 0.2), sparseNormals(random, 3*n, 0.2)
		for _, stride := range []int{0, 1, n} {
			got, want := slices.Clone(gate), slices.Clone(gate)
			AddRows32(3, n, Rows32{got, stride}, Rows32{x, n})
			addRows32Plain(3, n, Rows32{want, stride}, Rows32{x, n})
			if !slices.Equal(got, want) {
				t.Fatalf("AddRows32, n = %d, stride %d: got %v, want %v", n, stride, got, want)
			}
		}

		got, want := sparseNormals(random, n, 0), make([]float32, n)
		WherePositive(got, x, gate)
		wherePositivePlain(want, x, gate)
		if !slices.Equal(got, want) {
			t.Fatalf("WherePositive, n = %d: got %v, want %v", n, got, want)
		}

		got = slices.Concat(x[:n], make([]float32, 2*n))
		want = slices.Clone(got)
		for step := range 3 {
			g := gate[step*n:][:n]
			g[0] *= 1e-20
			AdamStep(got[:n], g, got[n:], got[2*n:], 0.01, 1e-8)
			adamStepPlain(want[:n], g, want[n:], want[2*n:], 0.01, 1e-8)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("AdamStep, n = %d: got %v, want %v", n, got, want)
		}

		Transpose32(n, 3, got, x)
		for k, value := range x {
			if math.Float32bits(got[k%3*n+k/3]) != math.Float32bits(value) {
				t.Fatalf("Transpose32, %d×3: element %d went astray", n, k)
			}
		}
	}
}

func BenchmarkProduct32(b *testing.B) {
	const m, k, n = 24, 80, 16
	random := rand.New(rand.NewPCG(5, 6))
	dst, left, right := Rows32{make([]float32, m*n), n}, sparseNormals(random, m*k, 0), sparseNormals(random, k*n, 0)
	for b.Loop() {
		Product32(m, k, n, dst, dst, Strided32{left, k, 1}, Rows32{right, n})
	}
	b.ReportMetric(float64(b.N)*m*k*n/float64(b.Elapsed()), "multiply-adds/ns")
}
