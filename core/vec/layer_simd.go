//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

const batchBytes = 4 * LayerBatch

func layerSIMD(l *Layer, out, in []Batch) {
	n, u := len(in), 0
	for ; u+4 <= len(out); u += 4 {
		fourUnits(l, u, unsafe.Pointer(&out[u]), unsafe.Pointer(&in[0]), n)
	}
	for ; u < len(out); u++ {
		oneUnit(l, u, unsafe.Pointer(&out[u]), unsafe.Pointer(&in[0]), n)
	}
	leaveVectors()
}

func addScaled(a, b, x, y, w f32s) (f32s, f32s) { return a.Add(x.Mul(w)), b.Add(y.Mul(w)) }

// fourUnits keeps the sums of four units on two vectors of inputs in registers.
// It is unrolled because each turn of a loop is dear in Go's WebAssembly.
func fourUnits(l *Layer, u int, out, in unsafe.Pointer, n int) {
	const v = vectorBytes
	weights, biases := unsafe.Pointer(&l.Weights[u*n]), unsafe.Pointer(&l.Biases[u])
	for i := 0; i < batchBytes; i += 2 * v {
		var a0, a1, b0, b1, c0, c1, d0, d1, x, y f32s
		k := 0
		for narrow && k+4 <= n {
			p, wa := anchor(in, k*batchBytes+i), unsafe.Add(weights, 4*k)
			wb, wc, wd := unsafe.Add(wa, 4*n), unsafe.Add(wa, 8*n), unsafe.Add(wa, 12*n)
			x, y = load32(p, 0), load32(p, v)
			a0, a1 = addScaled(a0, a1, x, y, splatAt(wa, 0))
			b0, b1 = addScaled(b0, b1, x, y, splatAt(wb, 0))
			c0, c1 = addScaled(c0, c1, x, y, splatAt(wc, 0))
			d0, d1 = addScaled(d0, d1, x, y, splatAt(wd, 0))
			x, y = load32(p, batchBytes), load32(p, batchBytes+v)
			a0, a1 = addScaled(a0, a1, x, y, splatAt(wa, 4))
			b0, b1 = addScaled(b0, b1, x, y, splatAt(wb, 4))
			c0, c1 = addScaled(c0, c1, x, y, splatAt(wc, 4))
			d0, d1 = addScaled(d0, d1, x, y, splatAt(wd, 4))
			x, y = load32(p, 2*batchBytes), load32(p, 2*batchBytes+v)
			a0, a1 = addScaled(a0, a1, x, y, splatAt(wa, 8))
			b0, b1 = addScaled(b0, b1, x, y, splatAt(wb, 8))
			c0, c1 = addScaled(c0, c1, x, y, splatAt(wc, 8))
			d0, d1 = addScaled(d0, d1, x, y, splatAt(wd, 8))
			x, y = load32(p, 3*batchBytes), load32(p, 3*batchBytes+v)
			a0, a1 = addScaled(a0, a1, x, y, splatAt(wa, 12))
			b0, b1 = addScaled(b0, b1, x, y, splatAt(wb, 12))
			c0, c1 = addScaled(c0, c1, x, y, splatAt(wc, 12))
			d0, d1 = addScaled(d0, d1, x, y, splatAt(wd, 12))
			k += 4
		}
		for ; k < n; k++ {
			p, wa := anchor(in, k*batchBytes+i), unsafe.Add(weights, 4*k)
			wb, wc, wd := unsafe.Add(wa, 4*n), unsafe.Add(wa, 8*n), unsafe.Add(wa, 12*n)
			x, y = load32(p, 0), load32(p, v)
			a0, a1 = addScaled(a0, a1, x, y, splatAt(wa, 0))
			b0, b1 = addScaled(b0, b1, x, y, splatAt(wb, 0))
			c0, c1 = addScaled(c0, c1, x, y, splatAt(wc, 0))
			d0, d1 = addScaled(d0, d1, x, y, splatAt(wd, 0))
		}
		scale, biasScale := splat32(l.WeightScale), splat32(l.BiasScale)
		x = splatAt(biases, 0).Mul(biasScale)
		store32(out, i, a0.Mul(scale).Add(x))
		store32(out, i+v, a1.Mul(scale).Add(x))
		x = splatAt(biases, 4).Mul(biasScale)
		store32(out, batchBytes+i, b0.Mul(scale).Add(x))
		store32(out, batchBytes+i+v, b1.Mul(scale).Add(x))
		x = splatAt(biases, 8).Mul(biasScale)
		store32(out, 2*batchBytes+i, c0.Mul(scale).Add(x))
		store32(out, 2*batchBytes+i+v, c1.Mul(scale).Add(x))
		x = splatAt(biases, 12).Mul(biasScale)
		store32(out, 3*batchBytes+i, d0.Mul(scale).Add(x))
		store32(out, 3*batchBytes+i+v, d1.Mul(scale).Add(x))
	}
}

// oneUnit keeps the sums of one unit on eight vectors of inputs in registers.
func oneUnit(l *Layer, u int, out, in unsafe.Pointer, n int) {
	const v = vectorBytes
	weights := unsafe.Pointer(&l.Weights[u*n])
	for i := 0; i < batchBytes; i += 8 * v {
		var a0, a1, a2, a3, a4, a5, a6, a7 f32s
		for k := range n {
			p, w := anchor(in, k*batchBytes+i), splatAt(weights, 4*k)
			a0, a1 = addScaled(a0, a1, load32(p, 0), load32(p, v), w)
			a2, a3 = addScaled(a2, a3, load32(p, 2*v), load32(p, 3*v), w)
			a4, a5 = addScaled(a4, a5, load32(p, 4*v), load32(p, 5*v), w)
			a6, a7 = addScaled(a6, a7, load32(p, 6*v), load32(p, 7*v), w)
		}
		scale, bias := splat32(l.WeightScale), splat32(l.Biases[u]).Mul(splat32(l.BiasScale))
		store32(out, i, a0.Mul(scale).Add(bias))
		store32(out, i+v, a1.Mul(scale).Add(bias))
		store32(out, i+2*v, a2.Mul(scale).Add(bias))
		store32(out, i+3*v, a3.Mul(scale).Add(bias))
		store32(out, i+4*v, a4.Mul(scale).Add(bias))
		store32(out, i+5*v, a5.Mul(scale).Add(bias))
		store32(out, i+6*v, a6.Mul(scale).Add(bias))
		store32(out, i+7*v, a7.Mul(scale).Add(bias))
	}
}
