package vec

import "math"

// Dot64 is the dot product of a and the start of b.
func Dot64(a, b []float64) float64 {
	b = b[:len(a)]
	if enabled && len(a) >= 16 {
		return dot64SIMD(a, b)
	}
	return dot64Plain(a, b)
}

func dot64Plain(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// AddScaled64 adds scale times the start of x to dst, which x must not overlap.
func AddScaled64(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	if enabled && len(dst) >= 16 {
		addScaled64SIMD(dst, scale, x)
		return
	}
	addScaled64Plain(dst, scale, x)
}

func addScaled64Plain(dst []float64, scale float64, x []float64) {
	for i, v := range x {
		dst[i] += scale * v
	}
}

// Multiply64 sets dst[i] to x[i] · scale · y[i]. x may be dst.
func Multiply64(dst, x []float64, scale float64, y []float64) {
	x, y = x[:len(dst)], y[:len(dst)]
	if enabled && len(dst) >= 16 {
		multiply64SIMD(dst, x, scale, y)
		return
	}
	multiply64Plain(dst, x, scale, y)
}

func multiply64Plain(dst, x []float64, scale float64, y []float64) {
	for i := range dst {
		dst[i] = x[i] * scale * y[i]
	}
}

// dots64 sets out[2i+j] to the dot product of a[i] and the jth of b0 and b1, over
// indices from to to-1. It is the register tile of a matrix product. All eight
// sums are added in one order, so none depends on its place in the tile.
func dots64(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int) {
	if enabled && to-from >= 8 {
		if from < 0 || to > min(len(a[0]), len(a[1]), len(a[2]), len(a[3]), len(b0), len(b1)) {
			panic("vec: a row of the tile is too short")
		}
		dots64SIMD(out, a, b0, b1, from, to)
		return
	}
	*out = [8]float64{}
	addDots64Plain(out, a, b0, b1, from, to)
}

func addDots64Plain(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int) {
	b0, b1 = b0[from:to], b1[from:to]
	for i, row := range a {
		sum0, sum1 := out[2*i], out[2*i+1]
		for k, x := range row[from:to] {
			sum0 += x * b0[k]
			sum1 += x * b1[k]
		}
		out[2*i], out[2*i+1] = sum0, sum1
	}
}

// arcsineSeries is acos(r)/sqrt(1-r²) on [0, 1] as a polynomial in 2r-1, highest
// power first, from its Chebyshev series. With r = sqrt(1-s²) that is asin(s)/s.
var arcsineSeries = [...]float64{
	1.1903367180821078e-10, -3.552784733074077e-10, 4.67442085039238e-10,
	-1.4957173277707625e-09, 6.034564847823276e-09, -1.855800180194933e-08,
	5.57557174873935e-08, -1.7342735414427324e-07, 5.418594125686238e-07,
	-1.6938625405776842e-06, 5.314286634723955e-06, -1.6749074949876097e-05,
	5.30737033864919e-05, -0.00016930995994296786, 0.0005447739881046135,
	-0.001772928459841356, 0.005861628974959721, -0.019837146922537605,
	0.06973319205204685, -0.2636001412812841, 1.2091995761561452,
}

// ArcsineBlock divides the length of the argument of Arcsines.
const ArcsineBlock = 16

// Arcsines replaces each s by asin(s), to a few units in the last place.
// A value that rounding has put just outside [-1, 1] is tolerated.
func Arcsines(s []float64) {
	if enabled {
		arcsinesSIMD(s)
		return
	}
	arcsinesPlain(s)
}

func arcsinesPlain(s []float64) {
	for i, x := range s {
		z := 2*math.Sqrt(math.Abs((1-x)*(1+x))) - 1
		var p float64
		for _, c := range &arcsineSeries {
			p = p*z + c
		}
		s[i] = x * p
	}
}

// Cosines sets cos[j] to the correlation of two variables with covariance kxy[j] and
// variances kxx and kyy[j], and area[j] to sqrt(kxx kyy[j] - kxy[j]²). Both are 0 where a variance is.
func Cosines(cos, area, kxy []float64, kxx float64, kyy []float64) {
	n, whole := len(kxy), 0
	cos, area, kyy = cos[:n], area[:n], kyy[:n]
	if enabled && n >= lanes64 {
		whole = n &^ (lanes64 - 1)
		cosinesSIMD(cos, area, kxy[:whole], kxx, kyy)
	}
	cosinesPlain(cos[whole:], area[whole:], kxy[whole:], kxx, kyy[whole:])
}

func cosinesPlain(cos, area, kxy []float64, kxx float64, kyy []float64) {
	for j, v := range kxy {
		cos[j], area[j] = 0, 0
		if scale := math.Sqrt(kxx * kyy[j]); scale > 0 {
			c := v / scale
			cos[j], area[j] = c, scale*math.Sqrt(math.Abs((1-c)*(1+c)))
		}
	}
}
