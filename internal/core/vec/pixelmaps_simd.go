//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

func mapStart(m []float32) unsafe.Pointer { return unsafe.Pointer(&m[0]) }

func mapBytes(m []float32) int { return 4 * len(m) }

func addSquaredGapsSIMD(dst, x, y []float32) {
	to, p, q := mapStart(dst), mapStart(x), mapStart(y)
	for at, end := 0, mapBytes(dst); at < end; at += 4 * lanes32 {
		gap := load32(p, at).Sub(load32(q, at))
		store32(to, at, load32(to, at).Add(gap.Mul(gap)))
	}
	leaveVectors()
}
