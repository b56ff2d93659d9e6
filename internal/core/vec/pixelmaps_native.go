//go:build goexperiment.simd && (amd64 || arm64)

package vec

func fastWindowSums(dst, src []float32, step, size, rows, dstStride, srcStride int) {
	windowSumRows(windowSumsSIMD, dst, src, step, size, rows, dstStride, srcStride)
}

func windowSumsSIMD(dst, src []float32, step, size int) {
	to, p0, p1, end := mapStart(dst), mapStart(src), mapStart(src[step:]), mapBytes(dst)
	if size != 5 {
		for at := 0; at < end; at += 4 * lanes32 {
			store32(to, at, load32(p0, at).Add(load32(p1, at)))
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
	half, c0, c1, c2 := splat32(0.5), splat32(bend0), splat32(bend1), splat32(bend2)
	c3, c4, c5, c6 := splat32(bend3), splat32(bend4), splat32(bend5), splat32(bend6)
	for at, end := 0, mapBytes(d); at < end; at += 4 * lanes32 {
		distance, gap := load32(to, at), load32(sx, at).Sub(load32(sy, at))
		turn := distance.Sub(gap.Mul(gap)).Abs().Mul(half)
		u := turn.Mul(load32(rx, at).Mul(load32(ry, at)))
		square := u.Mul(u)
		high := u.Mul(c5).Add(c4).Add(square.Mul(c6))
		middle := u.Mul(c3).Add(c2).Add(square.Mul(high))
		p := u.Mul(c1).Add(c0).Add(square.Mul(middle))
		store32(to, at, load32(g, at).Mul(distance.Sub(turn.Mul(u.Sqrt()).Mul(p))))
	}
	leaveVectors()
}
