package vec

import (
	"math"
	"unsafe"
)

// The loops that train a network. None fuses a multiplication with an addition,
// and every sum runs in one order, so every vector width gives the same numbers.
// That matters because training magnifies a difference in the last bit.

// Rows32 is a matrix whose row i starts at Data[i*Stride]. Rows may overlap, as
// the windows of a convolution do, and with Stride 0 they are all the same row.
type Rows32 struct {
	Data   []float32
	Stride int
}

// Strided32 is a matrix whose element (i, j) is Data[i*Row+j*Column].
type Strided32 struct {
	Data        []float32
	Row, Column int
}

// holds panics unless the matrix has m rows of n. The SIMD loops check nothing themselves.
func (r Rows32) holds(m, n int) { _, _ = r.Data[(m-1)*r.Stride], r.Data[(m-1)*r.Stride+n-1] }

// Product32 sets dst = base + a·b, where a is m×k, b is k×n and all sizes are
// positive. The rows of dst must not overlap; base may be dst itself.
func Product32(m, k, n int, dst, base Rows32, a Strided32, b Rows32) {
	dst.holds(m, n)
	base.holds(m, n)
	b.holds(k, n)
	_ = a.Data[(m-1)*a.Row+(k-1)*a.Column]
	done := 0
	if enabled {
		done = product32SIMD(m, k, n, dst, base, a, b)
	}
	product32Plain(m, k, done, n, dst, base, a, b)
}

// product32Plain computes the columns from first on. It sums four rows at once to hide the
// latency of addition; past the last row it repeats that row.
func product32Plain(m, k, first, n int, dst, base Rows32, a Strided32, b Rows32) {
	for j := first; j < n; j++ {
		for i0 := 0; i0 < m; i0 += 4 {
			i1, i2, i3 := min(i0+1, m-1), min(i0+2, m-1), min(i0+3, m-1)
			a0, a1 := unsafe.Pointer(&a.Data[i0*a.Row]), unsafe.Pointer(&a.Data[i1*a.Row])
			a2, a3 := unsafe.Pointer(&a.Data[i2*a.Row]), unsafe.Pointer(&a.Data[i3*a.Row])
			column := unsafe.Pointer(&b.Data[j])
			var s0, s1, s2, s3 float32
			for p := range k {
				x, at := scalarAt(column, 4*p*b.Stride), 4*p*a.Column
				s0 += float32(scalarAt(a0, at) * x)
				s1 += float32(scalarAt(a1, at) * x)
				s2 += float32(scalarAt(a2, at) * x)
				s3 += float32(scalarAt(a3, at) * x)
			}
			from, to := base.Data[j:], dst.Data[j:]
			to[i0*dst.Stride], to[i1*dst.Stride], to[i2*dst.Stride], to[i3*dst.Stride] =
				s0+from[i0*base.Stride], s1+from[i1*base.Stride], s2+from[i2*base.Stride], s3+from[i3*base.Stride]
		}
	}
}

func scalarAt(p unsafe.Pointer, offset int) float32 { return *(*float32)(unsafe.Add(p, offset)) }

// AddRows32 adds each of the m rows of src, n long, to the same row of dst, in order.
// The rows of dst may overlap.
func AddRows32(m, n int, dst, src Rows32) {
	dst.holds(m, n)
	src.holds(m, n)
	if enabled {
		addRows32SIMD(m, n, dst, src)
		return
	}
	addRows32Plain(m, n, dst, src)
}

func addRows32Plain(m, n int, dst, src Rows32) {
	for i := range m {
		to := dst.Data[i*dst.Stride:][:n]
		for j, x := range src.Data[i*src.Stride:][:n] {
			to[j] += x
		}
	}
}

// WherePositive sets dst to x where gate is above 0, and to 0 elsewhere.
func WherePositive(dst, x, gate []float32) {
	x, gate = x[:len(dst)], gate[:len(dst)]
	done := 0
	if enabled {
		done = wherePositiveSIMD(dst, x, gate)
	}
	wherePositivePlain(dst[done:], x[done:], gate[done:])
}

func wherePositivePlain(dst, x, gate []float32) {
	for i := range dst {
		if gate[i] > 0 {
			dst[i] = x[i]
		} else {
			dst[i] = 0
		}
	}
}

// The decay of Adam's two running means (Kingma and Ba 2015).
const (
	AdamDecay1 = 0.9
	AdamDecay2 = 0.999
)

// adamFloor is where a running mean is cut to 0, since arithmetic on subnormal numbers is slow.
const adamFloor = 1e-30

// AdamStep moves the running means of the gradient and of its square on by one
// step, and subtracts rate·mean/(√square + epsilon) from w.
func AdamStep(w, gradient, mean, square []float32, rate, epsilon float32) {
	gradient, mean, square = gradient[:len(w)], mean[:len(w)], square[:len(w)]
	done := 0
	if enabled {
		done = adamStepSIMD(w, gradient, mean, square, rate, epsilon)
	}
	adamStepPlain(w[done:], gradient[done:], mean[done:], square[done:], rate, epsilon)
}

func adamStepPlain(w, gradient, mean, square []float32, rate, epsilon float32) {
	for i, g := range gradient {
		m := float32(AdamDecay1*mean[i]) + float32((1-AdamDecay1)*g)
		s := float32(AdamDecay2*square[i]) + float32((1-AdamDecay2)*float32(g*g))
		if !(m > adamFloor || m < -adamFloor) {
			m = 0
		}
		if !(s > adamFloor) {
			s = 0
		}
		mean[i], square[i] = m, s
		w[i] -= float32(rate*m) / (float32(math.Sqrt(float64(s))) + epsilon)
	}
}

// Transpose32 writes the transpose of the m×n matrix src to dst.
func Transpose32(m, n int, dst, src []float32) {
	to, from := unsafe.Pointer(&dst[:m*n][0]), unsafe.Pointer(&src[:m*n][0])
	i := 0
	for ; i+8 <= m; i += 8 {
		for j := range n {
			at, out := 4*(i*n+j), (*[8]float32)(unsafe.Add(to, 4*(j*m+i)))
			out[0], out[1], out[2], out[3] = scalarAt(from, at), scalarAt(from, at+4*n), scalarAt(from, at+8*n), scalarAt(from, at+12*n)
			out[4], out[5], out[6], out[7] = scalarAt(from, at+16*n), scalarAt(from, at+20*n), scalarAt(from, at+24*n), scalarAt(from, at+28*n)
		}
	}
	for ; i < m; i++ {
		for j, x := range src[i*n:][:n] {
			dst[j*m+i] = x
		}
	}
}
