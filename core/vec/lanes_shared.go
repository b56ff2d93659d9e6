//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

const vectorBytes = 4 * lanes32

// maxBits is positivePart of each lane when zero is zero.
func maxBits(x f32s, zero i32s) f32s {
	return x.ToBits().BitsToInt32().Max(zero).ToBits().BitsToFloat32()
}

// addScaled is a + x·w and b + y·w.
func addScaled(a, b, x, y, w f32s) (f32s, f32s) { return a.Add(x.Mul(w)), b.Add(y.Mul(w)) }
