package gp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"simbias/core/network"
)

func TestEntriesDependOnTheirInputsAlone(t *testing.T) {
	for _, k := range []Kernel{FC("relu", 3, 2, 1, 37), FC("relu", 1, 1, 1, 1100), FC("erf", 2, 2, 1, 5), FC("tanh", 2, 9, 1, 9), CNN(1, 1, 9, 11, 2)} {
		const n = 39
		d := k.Features()
		x := randomInputs(n*d, 1)
		x[3*d] = -2
		copy(x[30*d:], x[d:2*d])
		gram, block, variances := must(k.Gram(x)), must(k.Block(x, x)), must(k.Variances(x))
		if !slices.Equal(must(k.Rows(x, 5, 34)), gram.Data[triangle(5):triangle(34)]) {
			t.Errorf("%+v: Rows differs from Gram", k)
		}
		for i := range n {
			near(t, "variance", variances[i], gram.At(i, i), 0)
			near(t, "duplicate", gram.At(i, 30), gram.At(i, 1), 0)
			for j := range n {
				near(t, "block", block[i*n+j], gram.At(i, j), 0)
			}
		}
	}
}

func TestCovariancesMatchQuadrature(t *testing.T) {
	if _, ok := fitErfMixture(math.Tanh); !ok {
		t.Error("tanh is not a mixture of error functions")
	}
	for _, a := range network.Activations {
		activate := layerMapOf(a)
		for _, variance := range []float64{1e-6, 1, 100, 1e12} {
			for _, c := range []float64{-0.9, 0.2, 0.999, 1} {
				kxy := 2 * c * variance
				want := integrateCovariance(a.Value, variance, kxy, 4*variance)
				got := []float64{kxy}
				activate(got, variance, []float64{4 * variance})
				near(t, a.Name, got[0], want, 2e-6*math.Abs(want))
			}
		}
	}
}

// A layer of a finite network maps the features of two inputs to new ones.
type features = [2][]float64

// checkSampled compares a kernel with the covariance of the outputs of finite
// networks. The last layer is averaged exactly, given each network's last features.
func checkSampled(t *testing.T, k Kernel, x []float32, nets int, last func(*rand.Rand, features) features) {
	t.Helper()
	gram, r := must(k.Gram(x)), rand.New(rand.NewPCG(5, 6))
	var in features
	for i, v := range x {
		in[i/k.Features()] = append(in[i/k.Features()], float64(v))
	}
	var variance, distance []float64
	for range nets {
		out := last(r, in)
		var xx, gap float64
		for i, a := range out[0] {
			xx, gap = xx+a*a, gap+(a-out[1][i])*(a-out[1][i])
		}
		weight := k.SigmaW * k.SigmaW / float64(len(out[0]))
		variance, distance = append(variance, k.SigmaB*k.SigmaB+weight*xx), append(distance, weight*gap)
	}
	for want, samples := range map[float64][]float64{gram.At(0, 0): variance, gram.At(0, 0) + gram.At(1, 1) - 2*gram.At(0, 1): distance} {
		mean, sd := stat.MeanStdDev(samples, nil)
		// Finite width leaves a bias of a per cent or two.
		near(t, "sampled "+k.Activation, mean, want, 4*sd/math.Sqrt(float64(nets))+0.02*want)
	}
}

func TestDenseKernelMatchesWideNetworks(t *testing.T) {
	for _, a := range network.Activations {
		k := FC(a.Name, 2, 2, 0.5, 3)
		checkSampled(t, k, []float32{1, 0, 0.5, -0.3, 1, 1}, 200, func(r *rand.Rand, in features) features {
			for range k.Depth {
				var out features
				for range 200 {
					u := k.SigmaB * r.NormFloat64()
					v := u
					for i := range in[0] {
						w := k.SigmaW * r.NormFloat64() / math.Sqrt(float64(len(in[0])))
						u, v = u+w*in[0][i], v+w*in[1][i]
					}
					out[0], out[1] = append(out[0], a.Value(u)), append(out[1], a.Value(v))
				}
				in = out
			}
			return in
		})
	}
}

func TestConvKernelMatchesWideNetworks(t *testing.T) {
	const width = 48
	k := CNN(0.7, 0.5, 10, 9, 2)
	x := randomInputs(2*k.Features(), 2)
	checkSampled(t, k, x, 150, func(r *rand.Rand, in features) features {
		rows, columns, channels := k.Height, k.Width, k.Channels
		for _, size := range filters {
			lost := map[int]int{5: 4, 2: 0}[size]
			outRows, outColumns := rows-lost, columns-lost
			out := features{make([]float64, outRows*outColumns*width), make([]float64, outRows*outColumns*width)}
			w := make([]float64, size*size*channels)
			for filter := range width {
				bias := k.SigmaB * r.NormFloat64()
				for i := range w {
					w[i] = k.SigmaW * r.NormFloat64() / math.Sqrt(float64(channels))
				}
				for image, pixels := range in {
					for at := range outRows * outColumns {
						sum := bias
						for tap := range size * size {
							if row, column := at/outColumns+tap/size, at%outColumns+tap%size; row < rows && column < columns {
								for c, v := range pixels[(row*columns+column)*channels:][:channels] {
									sum += w[tap*channels+c] * v
								}
							}
						}
						out[image][at*width+filter] = math.Sqrt2 * max(sum, 0)
					}
				}
			}
			in, rows, columns, channels = out, outRows, outColumns, width
		}
		return in
	})
}

// naiveConv is the CNN kernel as it is defined, in float64.
func naiveConv(k Kernel, x, y []float32) float64 {
	relu, _ := network.ActivationNamed("relu")
	rows, columns := k.Height, k.Width
	v := map[[2]int][3]float64{}
	for i := range x {
		at, a, b, n := [2]int{i / k.Channels / columns, i / k.Channels % columns}, float64(x[i]), float64(y[i]), float64(k.Channels)
		v[at] = [3]float64{v[at][0] + a*a/n, v[at][1] + a*b/n, v[at][2] + b*b/n}
	}
	for _, size := range filters {
		if size == 5 {
			rows, columns = rows-4, columns-4
		}
		next := map[[2]int][3]float64{}
		for at := range rows * columns {
			var a [3]float64
			for e := range a {
				a[e] = k.SigmaB * k.SigmaB
				for tap := range size * size {
					a[e] += k.SigmaW * k.SigmaW * v[[2]int{at/columns + tap/size, at%columns + tap%size}][e]
				}
			}
			next[[2]int{at / columns, at % columns}] = [3]float64{a[0], 2 * relu.Covariance(a[0], a[1], a[2]), a[2]}
		}
		v = next
	}
	var sum float64
	for _, pixel := range v {
		sum += pixel[1]
	}
	return k.SigmaB*k.SigmaB + k.SigmaW*k.SigmaW*sum/float64(len(v))
}

func TestConvKernelMatchesItsDefinition(t *testing.T) {
	for _, k := range []Kernel{CNN(1, 1, 28, 28, 1), CNN(1e6, 1, 9, 9, 1), CNN(0.1, 1, 13, 10, 3), CNN(2, 0, 11, 17, 2)} {
		for _, shift := range []float32{0, 0.6} {
			x := randomInputs(2*k.Features(), 4)
			for i := range x {
				x[i] -= shift
			}
			a, b := x[:k.Features()], x[k.Features():]
			clear(a[:len(a)*2/3])
			want := naiveConv(k, a, b)
			distance := naiveConv(k, a, a) + naiveConv(k, b, b) - 2*want
			near(t, "K", must(k.Block(a, b))[0], want, 1e-6*distance)
		}
	}
}
