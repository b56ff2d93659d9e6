package vec

// Eliminate64 is the inner step of solving L z = x for four x at once, in place.
// An x may be repeated. l is the lower triangle of L, row after row.
//
// For each j from first to end-1 it takes from x[j] the product of x and row j
// over indices from to to-1. If to reaches first, that is the last stretch: the
// product runs on to the diagonal, and x[j] is divided by it. from, to and first
// are even, and from is at most first.
func Eliminate64(xs *[4][]float64, l []float64, first, end, from, to int) {
	if (from|to|first)&1 != 0 || from < 0 || from > min(first, to) ||
		end > min(len(xs[0]), len(xs[1]), len(xs[2]), len(xs[3])) || rowStart(end) > len(l) {
		panic("vec: the stretch does not fit the triangle")
	}
	fastEliminate64(xs, l, first, end, from, to)
}

func rowStart(j int) int { return j * (j + 1) / 2 }

// eliminateByDots takes two rows of L at a time, through the tile of dots64.
func eliminateByDots(xs *[4][]float64, l []float64, first, end, from, to int) {
	var dots [8]float64
	last := to >= first
	for j := first; j < end; j += 2 {
		next := min(j+1, end-1)
		row0, row1 := l[rowStart(j):], l[rowStart(next):]
		over0, over1, link := 1.0, 1.0, 0.0
		if last {
			to, over0, over1, link = j, 1/row0[j], 1/row1[next], row1[j]
		}
		dots64(&dots, xs, row0, row1, from, to)
		for r, x := range xs {
			dots[2*r] = (x[j] - dots[2*r]) * over0
			dots[2*r+1] = (x[next] - dots[2*r+1] - link*dots[2*r]) * over1
		}
		for r, x := range xs {
			x[next] = dots[2*r+1]
			x[j] = dots[2*r] // second, as next is j at an odd end
		}
	}
}
