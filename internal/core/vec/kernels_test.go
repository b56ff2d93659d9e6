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
			Dots64(&got, &a, b[0], b[1], from, to)
			for i, sum := range got {
				x, y := a[i/2][from:to], b[i%2][from:to]
				if want := dot64Plain(x, y); math.Abs(sum-want)+math.Abs(Dot64(x, y)-want) > 1e-12 {
					t.Fatalf("%d to %d: got %v and %v, want %v", from, to, sum, Dot64(x, y), want)
				}
			}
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
	windowSumRows(windowSumsPlain, want[:16], x, 1, 5, 3, 11, 14)
	same("RowSums")
	for _, size := range []int{2, 5} {
		WindowSums(got, x, 7, size)
		windowSumsPlain(want, x, 7, size)
		same("WindowSums")
		AddSquaredGaps(got, x, y)
		addSquaredGapsPlain(want, x, y)
		same("AddSquaredGaps")
		RectifyDistances(got, x, y, gain)
		rectifyDistancesPlain(want, x, y, gain)
		same("RectifyDistances")
	}
}
