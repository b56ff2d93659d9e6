package gp

import (
	"math"
	"slices"
	"testing"

	"simbias/core/model"
)

func FC(activation string, depth int, sigmaW, sigmaB float64, features int) Kernel {
	d := model.Design{Hidden: slices.Repeat([]int{64}, depth), Activation: activation, SigmaW: sigmaW, SigmaB: sigmaB, WeightFanIn: true}
	d.Inputs.Shape = model.Flat(features)
	return Kernel(d.Spec())
}

func CNN(sigmaW, sigmaB float64, height, width, channels int) Kernel {
	d := model.Design{Net: "cnn", Hidden: []int{8}, SigmaW: sigmaW, SigmaB: sigmaB}
	d.Inputs.Shape = model.Shape{Height: height, Width: width, Channels: channels}
	return Kernel(d.Spec())
}

// generalKernel is one entry by the layers of package model alone.
func generalKernel(k Kernel, x, y []float32) float64 {
	var squares, products model.Covariances
	for at, n := 0, k.Inputs.Channels; at < len(x); at += n {
		mean := func(a, b []float32) (sum float64) {
			for c := at; c < at+n; c++ {
				sum += float64(a[c]) * float64(b[c]) / float64(n)
			}
			return sum
		}
		squares, products = append(squares, []float64{mean(x, x), mean(y, y)}), append(products, []float64{mean(x, y)})
	}
	return model.Spec(k).Kernel(squares)(products, 0, 1)[0][0]
}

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

// naiveConv is the CNN kernel as it is defined, in float64.
func naiveConv(k Kernel, x, y []float32) float64 {
	relu := model.ActivationNamed("relu")
	sigmaW, sigmaB := k.Layers[0].Weight*math.Sqrt(float64(k.Inputs.Channels)), k.Layers[0].Bias
	rows, columns := k.Inputs.Height, k.Inputs.Width
	v := map[[2]int][3]float64{}
	for i := range x {
		at, a, b, n := [2]int{i / k.Inputs.Channels / columns, i / k.Inputs.Channels % columns}, float64(x[i]), float64(y[i]), float64(k.Inputs.Channels)
		v[at] = [3]float64{v[at][0] + a*a/n, v[at][1] + a*b/n, v[at][2] + b*b/n}
	}
	for _, size := range []int{5, 2, 5, 2} {
		if size == 5 {
			rows, columns = rows-4, columns-4
		}
		next := map[[2]int][3]float64{}
		for at := range rows * columns {
			var a [3]float64
			for e := range a {
				a[e] = sigmaB * sigmaB
				for tap := range size * size {
					a[e] += sigmaW * sigmaW * v[[2]int{at/columns + tap/size, at%columns + tap%size}][e]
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
	return sigmaB*sigmaB + sigmaW*sigmaW*sum/float64(len(v))
}

func TestConvShortcutMatchesTheDefinitionAndTheGeneralPath(t *testing.T) {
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
			near(t, "K by the general path", generalKernel(k, a, b), want, 1e-9*distance)
		}
	}
}
