//go:build goexperiment.simd && (amd64 || arm64)

package vec

// fastTile multiplies that many bytes of each row, a whole number of vectors.
func fastTile(sums *partialSums, rows *tile, bytes int) {
	p0, p1, p2, p3, q0, q1 := rows[0], rows[1], rows[2], rows[3], rows[4], rows[5]
	var s0, s1, s2, s3, s4, s5, s6, s7 f64s
	for at := 0; at < bytes; at += bytes64 {
		y0, y1 := load64(q0, at), load64(q1, at)
		x := load64(p0, at)
		s0, s1 = x.MulAdd(y0, s0), x.MulAdd(y1, s1)
		x = load64(p1, at)
		s2, s3 = x.MulAdd(y0, s2), x.MulAdd(y1, s3)
		x = load64(p2, at)
		s4, s5 = x.MulAdd(y0, s4), x.MulAdd(y1, s5)
		x = load64(p3, at)
		s6, s7 = x.MulAdd(y0, s6), x.MulAdd(y1, s7)
	}
	s0.StoreArray(&sums[0])
	s1.StoreArray(&sums[1])
	s2.StoreArray(&sums[2])
	s3.StoreArray(&sums[3])
	s4.StoreArray(&sums[4])
	s5.StoreArray(&sums[5])
	s6.StoreArray(&sums[6])
	s7.StoreArray(&sums[7])
	leaveVectors()
}
