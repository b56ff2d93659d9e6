//go:build goexperiment.simd && (amd64 || arm64 || wasm)

package vec

import "unsafe"

const batchBytes = 4 * LayerBatch

// layerSIMD keeps the sums of one unit on eight vectors of inputs in registers.
func layerSIMD(l *Layer, out, in []Batch) {
	const v = vectorBytes
	for u := range out {
		weights := l.Weights[u*len(in):][:len(in)]
		for i := 0; i < LayerBatch; i += 8 * lanes32 {
			var z0, z1, z2, z3, z4, z5, z6, z7 f32s
			for x, w, last := unsafe.Pointer(&in[0][i]), &weights[0], &weights[len(in)-1]; ; {
				s := splatAt(unsafe.Pointer(w), 0)
				z0 = z0.Add(s.Mul(load32(x, 0)))
				z1 = z1.Add(s.Mul(load32(x, v)))
				z2 = z2.Add(s.Mul(load32(x, 2*v)))
				z3 = z3.Add(s.Mul(load32(x, 3*v)))
				z4 = z4.Add(s.Mul(load32(x, 4*v)))
				z5 = z5.Add(s.Mul(load32(x, 5*v)))
				z6 = z6.Add(s.Mul(load32(x, 6*v)))
				z7 = z7.Add(s.Mul(load32(x, 7*v)))
				if w == last {
					break
				}
				x, w = unsafe.Add(x, batchBytes), (*float32)(unsafe.Add(unsafe.Pointer(w), 4))
			}
			p, scale, bias := anchor(unsafe.Pointer(&out[u]), 4*i), splat32(l.WeightScale), splat32(l.Biases[u]).Mul(splat32(l.BiasScale))
			store32(p, 0, z0.Mul(scale).Add(bias))
			store32(p, v, z1.Mul(scale).Add(bias))
			store32(p, 2*v, z2.Mul(scale).Add(bias))
			store32(p, 3*v, z3.Mul(scale).Add(bias))
			store32(p, 4*v, z4.Mul(scale).Add(bias))
			store32(p, 5*v, z5.Mul(scale).Add(bias))
			store32(p, 6*v, z6.Mul(scale).Add(bias))
			store32(p, 7*v, z7.Mul(scale).Add(bias))
		}
	}
	leaveVectors()
}

func normalizeSIMD(out, in []Batch, epsilon float32) {
	const v = vectorBytes
	share, small, one, end := splat32(1/float32(len(in))), splat32(epsilon), splat32(1), len(in)*batchBytes
	for i := 0; i < LayerBatch; i += 4 * lanes32 {
		x, y := unsafe.Pointer(&in[0][i]), unsafe.Pointer(&out[0][i])
		var a, b, c, d, e, f, g, h f32s
		for at := 0; at < end; at += batchBytes {
			a, b, c, d = a.Add(load32(x, at)), b.Add(load32(x, at+v)), c.Add(load32(x, at+2*v)), d.Add(load32(x, at+3*v))
		}
		a, b, c, d = a.Mul(share), b.Mul(share), c.Mul(share), d.Mul(share)
		for at := 0; at < end; at += batchBytes {
			p, q, r, s := load32(x, at).Sub(a), load32(x, at+v).Sub(b), load32(x, at+2*v).Sub(c), load32(x, at+3*v).Sub(d)
			e, f, g, h = e.Add(p.Mul(p)), f.Add(q.Mul(q)), g.Add(r.Mul(r)), h.Add(s.Mul(s))
		}
		e, f = one.Div(e.Mul(share).Add(small).Sqrt()), one.Div(f.Mul(share).Add(small).Sqrt())
		g, h = one.Div(g.Mul(share).Add(small).Sqrt()), one.Div(h.Mul(share).Add(small).Sqrt())
		for at := 0; at < end; at += batchBytes {
			store32(y, at, load32(x, at).Sub(a).Mul(e))
			store32(y, at+v, load32(x, at+v).Sub(b).Mul(f))
			store32(y, at+2*v, load32(x, at+2*v).Sub(c).Mul(g))
			store32(y, at+3*v, load32(x, at+3*v).Sub(d).Mul(h))
		}
	}
	leaveVectors()
}
