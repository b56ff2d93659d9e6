package vec

import "math"

// The loops here serve the CNN kernel, which follows a map of squared distances
// between two images through the layers. None fuses a multiply with an add, so
// every platform gets the same bits.

// MapBlock divides the length of the map that each of these loops writes.
const MapBlock = 8

// checkMap panics unless the loops can write m without running past its end.
func checkMap(m []float32) { _ = m[(len(m)-1)|(MapBlock-1)] }

// AddSquaredGaps adds (x[i] - y[i])² to dst[i].
func AddSquaredGaps(dst, x, y []float32) {
	checkMap(dst)
	x, y = x[:len(dst)], y[:len(dst)]
	if enabled {
		addSquaredGapsSIMD(dst, x, y)
		return
	}
	addSquaredGapsPlain(dst, x, y)
}

func addSquaredGapsPlain(dst, x, y []float32) {
	for i := range dst {
		gap := x[i] - y[i]
		dst[i] += float32(gap * gap)
	}
}

// WindowSums sets dst[i] to the sum of size values of src, from i on and step
// apart. The size is 2 or 5.
func WindowSums(dst, src []float32, step, size int) {
	checkMap(dst)
	src = src[:len(dst)+(size-1)*step]
	if enabled {
		fastWindowSums(dst, src, step, size, 1, 0, 0)
		return
	}
	windowSumsPlain(dst, src, step, size)
}

// RowSums sums five neighbours along each row of src, whose rows are stride
// apart, and packs width sums a row into dst with one value between rows. That
// value, and a few past the last row, are left undefined.
func RowSums(dst, src []float32, rows, width, stride int) {
	length := (width + MapBlock - 1) &^ (MapBlock - 1)
	dst, src = dst[:(rows-1)*(width+1)+length], src[:(rows-1)*stride+length+4]
	checkMap(dst[:length])
	if enabled {
		fastWindowSums(dst[:length], src, 1, 5, rows, width+1, stride)
		return
	}
	windowSumRows(windowSumsPlain, dst[:length], src, 1, 5, rows, width+1, stride)
}

// windowSumRows repeats sums on rows as long as dst, which run on into its capacity.
func windowSumRows(sums func(dst, src []float32, step, size int), dst, src []float32, step, size, rows, dstStride, srcStride int) {
	for row := range rows {
		sums(dst[row*dstStride:row*dstStride+len(dst)], src[row*srcStride:], step, size)
	}
}

func windowSumsPlain(dst, src []float32, step, size int) {
	for i := range dst {
		sum := src[i] + src[i+step]
		if size == 5 {
			sum = (sum + src[i+2*step]) + (src[i+3*step] + src[i+4*step])
		}
		dst[i] = sum
	}
}

// With cos t = 1 - u, (2/π)(sin t - t cos t) is u^1.5 times this polynomial in u
// on [0, 1], from its Chebyshev series.
const (
	bend0 = 0.600210884
	bend1 = 0.0300098707
	bend2 = 0.00483367393
	bend3 = 0.00105569685
	bend4 = 0.000472538616
	bend5 = -0.000112172606
	bend6 = 0.000149269101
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
		turn := float32(math.Abs(float64(distance-float32(gap*gap)))) * 0.5
		u := float32(turn * (x[n+i] * y[n+i]))
		square := u * u
		high := (float32(u*bend5) + bend4) + float32(square*bend6)
		middle := (float32(u*bend3) + bend2) + float32(square*high)
		p := (float32(u*bend1) + bend0) + float32(square*middle)
		d[i] = gain[i] * (distance - float32(turn*float32(math.Sqrt(float64(u)))*p))
	}
}
