//go:build goexperiment.simd && (amd64 || arm64)

package vec

import "unsafe"

func mapStart(m []float32) unsafe.Pointer { return unsafe.Pointer(&m[0]) }

func mapBytes(m []float32) int { return 4 * len(m) }

func fastSquaredGaps(dst, x, y []float32, add bool) {
	if !add {
		clear(dst)
	}
	to, p, q := mapStart(dst), mapStart(x), mapStart(y)
	for at, end := 0, mapBytes(dst); at < end; at += 4 * lanes32 {
		gap := load32(p, at).Sub(load32(q, at))
		store32(to, at, load32(to, at).Add(gap.Mul(gap)))
	}
	leaveVectors()
}

func fastColumnSums(dst, src []float32, _, stride int) { fastWindowSums(dst, src, stride, 5) }

func fastRowSums(dst, src []float32, rows, width, stride int) {
	rowSumsBy(fastWindowSums, dst, src, rows, width, stride)
}

func fastWindowSums(dst, src []float32, step, size int) {
	to, p0, p1, end := mapStart(dst), mapStart(src), mapStart(src[step:]), mapBytes(dst)
	if size != 5 {
		for at := 0; at < end; at += 4 * lanes32 {
			store32(to, at, load32(p0, at).Add(load32(p1, at)).Add(load32(p0, at+4).Add(load32(p1, at+4))))
		}
		leaveVectors()
		return
	}
	p2, p3, p4 := mapStart(src[2*step:]), mapStart(src[3*step:]), mapStart(src[4*step:])
	for at := 0; at < end; at += 4 * lanes32 {
		sum := load32(p0, at).Add(load32(p1, at)).Add(load32(p2, at))
		store32(to, at, sum.Add(load32(p3, at).Add(load32(p4, at))))
	}
	leaveVectors()
}

func fastRectifyDistances(d, x, y, gain []float32) {
	to, g := mapStart(d), mapStart(gain)
	sx, sy, rx, ry := mapStart(x), mapStart(y), mapStart(x[len(d):]), mapStart(y[len(d):])
	const vector = 4 * lanes32
	series := unsafe.Pointer(&bendVectors)
	turn := func(at int) (turn, u f32s) {
		gap := load32(sx, at).Sub(load32(sy, at))
		turn = load32(to, at).Sub(gap.Mul(gap)).Abs()
		return turn, turn.Mul(load32(rx, at).Mul(load32(ry, at)))
	}
	for at, end := 0, mapBytes(d); at < end; at += 2 * vector { // two chains hide the latency of Horner's rule
		t0, u0 := turn(at)
		t1, u1 := turn(at + vector)
		t0, t1 = t0.Mul(u0.Sqrt()), t1.Mul(u1.Sqrt())
		p0 := load32(series, 4*vector)
		p1 := p0
		for power := 3; power >= 0; power-- {
			c := load32(series, power*vector)
			p0, p1 = p0.Mul(u0).Add(c), p1.Mul(u1).Add(c)
		}
		store32(to, at, load32(g, at).Mul(load32(to, at).Sub(t0.Mul(p0))))
		store32(to, at+vector, load32(g, at+vector).Mul(load32(to, at+vector).Sub(t1.Mul(p1))))
	}
	leaveVectors()
}
