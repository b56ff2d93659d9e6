package vec

import "math"

// The loops here serve the CNN kernel, which follows a map of squared distances
// between two images through the layers. None fuses a multiply with an add, so
// every platform gets the same bits.

// MapBlock divides the length of the map that each of these loops writes.
const MapBlock = 16

// checkMap panics unless the loops can write m without running past its end.
func checkMap(m []float32) { _ = m[(len(m)-1)|(MapBlock-1)] }

// SquaredGaps sets dst[i] to (x[i] - y[i])², or adds that to it.
func SquaredGaps(dst, x, y []float32, add bool) {
	checkMap(dst)
	x, y = x[:len(dst)], y[:len(dst)]
	if enabled {
		fastSquaredGaps(dst, x, y, add)
		return
	}
	squaredGapsPlain(dst, x, y, add)
}

func squaredGapsPlain(dst, x, y []float32, add bool) {
	if !add {
		clear(dst)
	}
	for i := range dst {
		gap := x[i] - y[i]
		dst[i] += float32(gap * gap)
	}
}

// WindowSums sets dst[i] to the sum of size values of src, from i on and step
// apart. The size is 5, or 4 for the square of two values and the two that follow them.
func WindowSums(dst, src []float32, step, size int) {
	checkMap(dst)
	src = src[:len(dst)+max(step+1, size/5*4*step)]
	if enabled {
		fastWindowSums(dst, src, step, size)
		return
	}
	windowSumsPlain(dst, src, step, size)
}

// ColumnSums is WindowSums of five values down each column, for some rows that are stride apart.
// It may write fewer than 2·MapBlock values past the last row.
func ColumnSums(dst, src []float32, rows, stride int) {
	length := (rows*stride + MapBlock + 3) &^ (MapBlock - 1)
	dst, src = dst[:length], src[:length+4*stride]
	if enabled {
		fastColumnSums(dst, src, rows, stride)
		return
	}
	windowSumsPlain(dst, src, stride, 5)
}

// RowBlock is how many sums RowSums takes at a time.
const RowBlock = 8

// RowSums sums five neighbours along each row of src, whose rows are stride
// apart, and packs width sums a row into dst with one value between rows. That
// value, and fewer than RowBlock past the last row, are left undefined.
func RowSums(dst, src []float32, rows, width, stride int) {
	length := wholeRow(width)
	dst, src = dst[:(rows-1)*(width+1)+length], src[:(rows-1)*stride+length+4]
	if enabled {
		fastRowSums(dst, src, rows, width, stride)
		return
	}
	rowSumsBy(windowSumsPlain, dst, src, rows, width, stride)
}

func wholeRow(width int) int { return (width + RowBlock - 1) &^ (RowBlock - 1) }

func rowSumsBy(sums func(dst, src []float32, step, size int), dst, src []float32, rows, width, stride int) {
	for row := range rows {
		sums(dst[row*(width+1):][:wholeRow(width)], src[row*stride:], 1, 5)
	}
}

func windowSumsPlain(dst, src []float32, step, size int) {
	for i := range dst {
		sum := src[i] + src[i+step]
		if size == 5 {
			sum = (sum + src[i+2*step]) + (src[i+3*step] + src[i+4*step])
		} else {
			sum += src[i+1] + src[i+step+1]
		}
		dst[i] = sum
	}
}

// With cos t = 1 - u/2, (sin t - t cos t)·2/π is u^1.5 times this polynomial in u
// on [0, 2], from its Chebyshev series, to 1.3e-6 of itself.
const (
	bend0 = 0.600211401 / math.Sqrt2 / 2
	bend1 = 0.029984558 / math.Sqrt2 / 4
	bend2 = 0.00502324509 / math.Sqrt2 / 8
	bend3 = 0.000601371247 / math.Sqrt2 / 16
	bend4 = 0.000798373208 / math.Sqrt2 / 32
)

// RectifyDistances takes d[i] = E(a - b)² for Gaussians a and b that do not
// correlate negatively, and replaces it by gain[i] · 2 E(relu a - relu b)².
// x holds len(d) standard deviations of a and then their reciprocals; y those of b.
func RectifyDistances(d, x, y, gain []float32) {
	checkMap(d)
	x, y, gain = x[:2*len(d)], y[:2*len(d)], gain[:len(d)]
	if enabled {
		fastRectifyDistances(d, x, y, gain)
		return
	}
	rectifyDistancesPlain(d, x, y, gain)
}

func rectifyDistancesPlain(d, x, y, gain []float32) {
	n := len(d)
	for i, distance := range d {
		gap := x[i] - y[i]
		turn := float32(math.Abs(float64(distance - float32(gap*gap))))
		u := float32(turn * (x[n+i] * y[n+i]))
		p := float32(bend4)
		for _, c := range [...]float32{bend3, bend2, bend1, bend0} {
			p = float32(p*u) + c
		}
		d[i] = gain[i] * (distance - float32(turn*float32(math.Sqrt(float64(u)))*p))
	}
}
