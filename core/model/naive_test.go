package model

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// A naive network is a Design in float64, written straight from the definitions. It uses up w as it goes.
type naive struct {
	Design
	w []float64
}

func (n *naive) take(count int) []float64 {
	w := n.w[:count]
	n.w = n.w[count:]
	return w
}

func (n *naive) affine(x []float64, units int) []float64 {
	w := n.take(len(x) * units)
	y := slices.Clone(n.take(units))
	for k, v := range x {
		for u := range y {
			y[u] += w[k*units+u] * v
		}
	}
	return y
}

func (n *naive) activate(z []float64) []float64 {
	y := slices.Clone(z)
	for i, v := range y {
		y[i] = ActivationNamed(n.Activation).Value(v)
	}
	return y
}

func (n *naive) convolve(x []float64) []float64 {
	height, width, channels, filters := n.Inputs.Height, n.Inputs.Width, n.Inputs.Channels, n.Hidden[0]
	for l := range 4 {
		size, shrink := []int{5, 2, 5, 2}[l], []int{4, 0, 4, 0}[l]
		w, biases := n.take(size*size*channels*filters), n.take(filters)
		var y []float64
		for at := range (height - shrink) * (width - shrink) {
			for f, sum := range biases {
				for k := range size * size * channels {
					r, s, c := at/(width-shrink)+k/channels/size, at%(width-shrink)+k/channels%size, k%channels
					if r < height && s < width {
						sum += w[k*filters+f] * x[(r*width+s)*channels+c]
					}
				}
				y = append(y, max(sum, 0))
			}
		}
		x, height, width, channels = y, height-shrink, width-shrink, filters
	}
	return x
}

func naiveOutput(d Design, w, x []float64) float64 {
	n := &naive{d, w}
	if d.Net == "cnn" {
		return n.affine(n.convolve(x), 1)[0]
	}
	if d.Net == "transformer" {
		return n.transform(x)
	}
	for i, units := range append(slices.Clone(d.Hidden), 1) {
		z := x
		if i > 0 && d.Norm {
			x = normalized(x)
		}
		if i > 0 {
			x = n.activate(x)
		}
		if x = n.affine(x, units); d.Residual && i > 0 && i < len(d.Hidden) {
			floats.Add(x, z)
		}
	}
	return x[0]
}

func normalized(z []float64) (y []float64) {
	mean, variance := stat.PopMeanVariance(z, nil)
	for _, v := range z {
		y = append(y, (v-mean)/math.Sqrt(variance+1e-5))
	}
	return y
}

func (n *naive) transform(x []float64) float64 {
	tokens, d := len(x), n.Hidden[0]
	e, z := mat.NewDense(2, d, n.take(2*d)), mat.NewDense(tokens, d, slices.Clone(n.take(tokens*d)))
	for i, bit := range x {
		floats.Add(z.RawRowView(i), e.RawRowView(int(bit)))
	}
	for range n.Hidden {
		var q, k, v, scores, update mat.Dense
		in := mat.NewDense(tokens, d, nil)
		for i := range tokens {
			in.SetRow(i, normalized(z.RawRowView(i)))
		}
		for _, m := range []*mat.Dense{&q, &k, &v} {
			m.Mul(in, mat.NewDense(d, d, n.take(d*d)))
		}
		scores.Mul(&q, k.T())
		scores.Apply(func(_, _ int, s float64) float64 { return math.Exp(s / math.Sqrt(float64(d))) }, &scores)
		for i := range tokens {
			floats.Scale(1/floats.Sum(scores.RawRowView(i)), scores.RawRowView(i))
		}
		update.Product(&scores, &v, mat.NewDense(d, d, n.take(d*d)))
		z.Add(z, &update)
		for i, w := 0, n.w; i < tokens; i++ {
			n.w = w
			floats.Add(z.RawRowView(i), n.affine(n.activate(n.affine(normalized(z.RawRowView(i)), 2*d)), d))
		}
	}
	mean := make([]float64, d)
	for i := range tokens {
		floats.AddScaled(mean, 1/float64(tokens), normalized(z.RawRowView(i)))
	}
	return n.affine(mean, 1)[0]
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

func fc(activation string, inputs int, hidden ...int) Design {
	return Design{Inputs: Domain{Shape: Flat(inputs)}, Hidden: hidden, Activation: activation, SigmaW: 1.2, SigmaB: 0.3, WeightFanIn: true}
}

// linked lists a network with residual links, with layer norm, and with both.
func linked(d Design) []Design {
	all := []Design{d, d, d}
	all[0].Residual, all[1].Norm, all[2].Residual, all[2].Norm = true, true, true, true
	return all
}

func cnn(in Shape, filters int) Design {
	return Design{Net: "cnn", Inputs: Domain{Shape: in}, Hidden: []int{filters}, SigmaW: 0.3, SigmaB: 0.3}
}

func (n *Network) draw(random *rand.Rand) *Network {
	n.Fill(func(b Block) float32 { return float32(b.Deviation * random.NormFloat64()) })
	return n
}

// integrateCovariance is slow and general. In polar coordinates the kinks and
// steps of an activation at 0 fall on four angles, between which the tanh-sinh
// rule applies; the radius takes the trapezoid rule on its logarithm.
func integrateCovariance(value func(float64) float64, kxx, kxy, kyy float64) float64 {
	const angleStep, radiusStep = 1.0 / 12, 0.2
	sx, sy, t := math.Sqrt(kxx), math.Sqrt(kyy), 0.0
	if sx*sy > 0 {
		t = math.Acos(max(-1, min(1, kxy/(sx*sy))))
	}
	var sum float64
	for _, arc := range [][2]float64{{0, t}, {t, math.Pi}} {
		middle, half := (arc[0]+arc[1])/2, (arc[1]-arc[0])/2
		for i := -36; i <= 36; i++ {
			s := float64(i) * angleStep
			inner := math.Pi / 2 * math.Sinh(s)
			angle := middle + half*math.Tanh(inner)
			weight := half * math.Pi / 2 * math.Cosh(s) / math.Pow(math.Cosh(inner), 2)
			u, v := sx*math.Sin(angle), sy*math.Sin(angle-t)
			for r := 8.0; r > 1e-5; r *= math.Exp(-radiusStep) {
				sum += weight * r * r * math.Exp(-r*r/2) * (value(r*u)*value(r*v) + value(-r*u)*value(-r*v))
			}
		}
	}
	return sum * angleStep * radiusStep / (2 * math.Pi)
}
