package model

import (
	"cmp"
	"math"

	"simbias/core/invalid"
	"simbias/core/vec"
)

// Elementwise applies its Activation to each value.
var Elementwise = define("activation", func(l LayerSpec, in Shape) layer {
	phi := ActivationNamed(l.Activation)
	e := &elementwise{Activation: phi, layout: layout{in: in, out: in, kernelFlops: cmp.Or(phi.kernelFlops, 600)}}
	if phi.Slope == nil {
		e.noGradient = invalid.Errorf("activation", "%s is flat almost everywhere, so there is no gradient to train by; use tanh, which is a smooth %[1]s", phi.Name)
	}
	return e
})

type elementwise struct {
	layout
	*Activation
	y, dx buffer
}

func (e *elementwise) size(input float64) float64 {
	if e.reach > 0 && input > e.reach {
		return math.Inf(1)
	}
	both := []float64{input, -input}
	e.Apply64(both, make([]float32, 4))
	return hypot(both[0], both[1]) / math.Sqrt2
}

func (e *elementwise) forward(_, x []float32) []float32 {
	if y := e.y.sized(len(x)); e.Rectifier() {
		vec.WherePositive(y, x, x)
	} else {
		copy(y, x)
		e.Apply(y)
	}
	return e.y
}

func (e *elementwise) backward(_, x, dy, _ []float32, _ bool) []float32 {
	dx := e.dx.sized(len(x))
	if e.Rectifier() {
		vec.WherePositive(dx, dy, x)
		return dx
	}
	for i := range dx {
		dx[i] = dy[i] * float32(e.Slope(float64(x[i])))
	}
	return dx
}

func (e *elementwise) kernel(variances Covariances) KernelStep {
	var angle, sine [8 * vec.ArcsineBlock]float64
	return func(k Covariances, i, first int) Covariances {
		for place, kxy := range k {
			kxx, kyy := variances[place][i], variances[place][first:]
			// ReLU's Covariance, a stretch of the row at a time.
			for e.Rectifier() && len(kxy) > 0 {
				n := min(len(kxy), len(angle))
				vec.Cosines(angle[:], sine[:], kxy[:n], kxx, kyy)
				padded := angle[:(n+vec.ArcsineBlock-1)/vec.ArcsineBlock*vec.ArcsineBlock]
				clear(padded[n:])
				vec.Arcsines(padded)
				for j, v := range kxy[:n] {
					kxy[j] = (sine[j] + (math.Pi/2+angle[j])*v) * (0.5 / math.Pi)
				}
				kxy, kyy = kxy[n:], kyy[n:]
			}
			for j, v := range kxy {
				kxy[j] = e.Covariance(min(kxx, kyy[j]), v, max(kxx, kyy[j]))
			}
		}
		return k
	}
}

// Apply64 is Apply over the range of float64, with the same bits on every machine. A curve is taken
// to be a straight line on each side very near 0 and very far from it. scratch is two longer than x.
func (a *Activation) Apply64(x []float64, scratch []float32) {
	if a.straight {
		for i, v := range x {
			x[i] = a.Value(v)
		}
		return
	}
	const near, far = 0x1p-40, 0x1p40
	for i, v := range x {
		scratch[i] = float32(v)
	}
	a.Apply(scratch[:len(x)])
	ends := scratch[len(x):]
	for i, v := range x {
		var from, to float64
		switch size := math.Abs(v); {
		case size < near:
			from, to = 0, math.Copysign(near, v)
		case size > far:
			from, to = math.Copysign(far/2, v), math.Copysign(far, v)
		default:
			x[i] = float64(scratch[i])
			continue
		}
		ends[0], ends[1] = float32(from), float32(to)
		a.Apply(ends)
		x[i] = float64(ends[0]) + float64((v-from)*(float64(ends[1]-ends[0])/(to-from)))
	}
}
