package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func uniformValues[T float32 | float64](r *rand.Rand, n int) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(r.Float64())
	}
	return x
}

func TestProducts64MatchTheirTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	row := func() []float64 { return uniformValues[float64](r, 80) }
	a, b := [4][]float64{row(), row(), row(), row()}, [2][]float64{row(), row()}
	for from := range 4 {
		for to := from; to <= 80; to++ {
			var got [8]float64
			dots64(&got, &a, b[0], b[1], from, to)
			for i, sum := range got {
				x, y := a[i/2][from:to], b[i%2][from:to]
				if want := dot64Plain(x, y); math.Abs(sum-want)+math.Abs(Dot64(x, y)-want) > 1e-12 {
					t.Fatalf("%d to %d: got %v and %v, want %v", from, to, sum, Dot64(x, y), want)
				}
			}
		}
	}
}

func near64(a, b float64) bool { return math.Abs(a-b) <= 1e-12 }

func TestAddScaled64MatchesItsTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	x, got := uniformValues[float64](r, 50), uniformValues[float64](r, 50)
	want := slices.Clone(got)
	for n := range 50 {
		AddScaled64(got[:n], -0.3, x)
		addScaled64Plain(want[:n], -0.3, x[:n])
		if !slices.EqualFunc(got, want, near64) {
			t.Fatalf("length %d: got %v, want %v", n, got, want)
		}
	}
}

func TestMultiply64AndCosinesEqualTheirTwins(t *testing.T) {
	const most = 40
	r := rand.New(rand.NewPCG(7, 7))
	x, y := uniformValues[float64](r, most), uniformValues[float64](r, most)
	y[1], x[6], y[6] = 0, 0, 0
	for n := range most {
		var got, want [3][most]float64
		Multiply64(got[0][:n], x, 0.3, y)
		multiply64Plain(want[0][:n], x, 0.3, y)
		Cosines(got[1][:], got[2][:], x[:n], 3, y)
		cosinesPlain(want[1][:], want[2][:], x[:n], 3, y)
		if got != want {
			t.Fatalf("length %d: got %v, want %v", n, got, want)
		}
	}
}

func TestEliminate64MatchesSubstitution(t *testing.T) {
	const n = 47
	r := rand.New(rand.NewPCG(5, 5))
	l := uniformValues[float64](r, rowStart(n))
	for j := range n {
		l[rowStart(j)+j] += 2
	}
	for range 2000 {
		first := 2 * r.IntN(n/2+1)
		end, from := first+r.IntN(n-first+1), 2*r.IntN(first/2+1)
		to := from + 2*r.IntN(n/2)
		var got, want [4][]float64
		for i := range got {
			x := uniformValues[float64](r, n)
			got[i], want[i] = slices.Clone(x), x
			for j := first; j < end; j++ {
				if row := l[rowStart(j):]; to < first {
					x[j] -= dot64Plain(x[from:to], row[from:])
				} else {
					x[j] = (x[j] - dot64Plain(x[from:j], row[from:])) / row[j]
				}
			}
		}
		if r.IntN(2) == 0 {
			got[3], want[3] = got[2], want[2]
		}
		Eliminate64(&got, l, first, end, from, to)
		for i := range got {
			if !slices.EqualFunc(got[i], want[i], near64) {
				t.Fatalf("rows %d to %d over %d to %d: got %v, want %v", first, end, from, to, got[i], want[i])
			}
		}
	}
}

func TestSparseProductsEqualDenseSums(t *testing.T) {
	const d = 30
	r := rand.New(rand.NewPCG(6, 6))
	panel := make(Panel, d)
	var ys [PanelWidth][]float32
	for j := range ys {
		ys[j] = uniformValues[float32](r, d)
		panel.Set(j, ys[j])
	}
	var got, twin, want [PanelWidth]float64
	var sparse Sparse
	x := uniformValues[float32](r, d)
	for _, zero := range r.Perm(d) {
		x[zero] = 0
		sparse.Set(x)
		panel.AddProducts(&got, &sparse)
		addSparseProductsPlain(&twin, panel, sparse.terms)
		for j, y := range ys {
			for i := range y {
				want[j] += float64(x[i]) * float64(y[i])
			}
		}
		if got != want || twin != want {
			t.Fatalf("got %v and %v, want %v", got, twin, want)
		}
	}
}

func TestArcsinesMatchTheLibrary(t *testing.T) {
	s := uniformValues[float64](rand.New(rand.NewPCG(2, 2)), 64*ArcsineBlock)
	copy(s, []float64{0, 1, -1, -0.5, 1e-200})
	for _, arcsines := range []func([]float64){Arcsines, arcsinesPlain} {
		got := slices.Clone(s)
		arcsines(got)
		for i, x := range s {
			if want := math.Atan2(x, math.Sqrt((1-x)*(1+x))); math.Abs(got[i]-want) > 2e-15*math.Abs(want) {
				t.Fatalf("asin(%v) = %v, want %v", x, got[i], want)
			}
		}
	}
}

func TestPixelMapsEqualTheirTwins(t *testing.T) {
	const n = 5 * MapBlock
	r := rand.New(rand.NewPCG(3, 3))
	x, y, gain := uniformValues[float32](r, 2*n), uniformValues[float32](r, 2*n), uniformValues[float32](r, n)
	got, want := make([]float32, n), make([]float32, n)
	same := func(what string) {
		if !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
	RowSums(got, x, 3, 10, 14)
	rowSumsBy(windowSumsPlain, want, x, 3, 10, 14)
	same("RowSums")
	for _, size := range []int{4, 5} {
		WindowSums(got, x, 7, size)
		windowSumsPlain(want, x, 7, size)
		same("WindowSums")
		SquaredGaps(got, x, y, size == 4)
		squaredGapsPlain(want, x, y, size == 4)
		same("SquaredGaps")
		RectifyDistances(got, x, y, gain)
		rectifyDistancesPlain(want, x, y, gain)
		same("RectifyDistances")
	}
}

func TestColumnSums(t *testing.T) {
	src := make([]float32, 600)
	for i := range src {
		src[i] = float32(math.Sin(float64(i * i)))
	}
	for rows := 1; rows <= 12; rows++ {
		for _, stride := range []int{2, 9, 25, 28} {
			got, want := make([]float32, 400), make([]float32, rows*stride)
			ColumnSums(got, src, rows, stride)
			if windowSumsPlain(want, src, stride, 5); !slices.Equal(got[:len(want)], want) {
				t.Errorf("%d rows, %d apart: %v, want %v", rows, stride, got, want)
			}
		}
	}
}
