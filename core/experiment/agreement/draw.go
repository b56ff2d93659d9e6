package agreement

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"simbias/core/gp"
	"simbias/core/network"
	"simbias/core/vec"
	"simbias/internal/job"
)

// A labelling has bit i set if input i gets label 1.
type labelling [2]uint64

func (l labelling) at(i int) bool { return l[i/64]>>(i%64)&1 == 1 }

// A model is a kind of network and the inputs that it labels.
type model struct {
	kernel gp.Kernel
	cube   bool
	images []float32
	seed   uint64
}

type drawInput struct {
	model
	width    int
	from, to uint64
}

var drawTask = job.Define("agreement.draw", func(in drawInput, _ job.Reporter) ([]labelling, error) {
	draw, err := in.drawer()
	found := make([]labelling, in.to-in.from)
	for i := 0; i < len(found) && err == nil; i++ {
		err = draw(in.from+uint64(i), found[i][:])
	}
	return found, err
})

func (in drawInput) drawer() (func(number uint64, words []uint64) error, error) {
	k := in.kernel
	activation, _ := network.ActivationNamed(k.Activation)
	if !in.cube {
		return newImageNet(in, activation).draw, nil
	}
	shape := []int{k.Features()}
	for range k.Depth {
		shape = append(shape, in.width)
	}
	sampler, err := network.NewSampler(network.Prior{
		Shape: append(shape, 1), Activation: activation, SigmaW: k.SigmaW, SigmaB: k.SigmaB, WeightFanIn: true,
	}, in.seed)
	if err != nil {
		return nil, err
	}
	return func(number uint64, words []uint64) error { return sampler.Draw(number, words[:sampler.Words()]) }, nil
}

// An imageNet draws the labels that a finite network gives to a few images.
//
// Given one layer's values on the m images, each unit of the next is an
// independent Gaussian vector whose covariance is made from their m by m
// products. Drawing that vector has exactly the distribution that drawing the
// unit's weights has, and takes m random numbers, not one for each pixel.
type imageNet struct {
	drawInput
	activate     func(float64) float64
	first, later gp.Matrix   // Cholesky factors
	values       [][]float64 // by image, then unit
	normals      [][]float64
}

func newImageNet(in drawInput, a network.Activation) *imageNet {
	d := in.kernel.Features()
	m := len(in.images) / d
	net := &imageNet{drawInput: in, activate: a.Value, first: gp.NewMatrix(m), later: gp.NewMatrix(m)}
	pixels := make([][]float64, m)
	for i := range pixels {
		for _, p := range in.images[i*d:][:d] {
			pixels[i] = append(pixels[i], float64(p))
		}
		net.values, net.normals = append(net.values, make([]float64, in.width)), append(net.normals, make([]float64, in.width))
	}
	net.factor(net.first, pixels)
	return net
}

// factor sets l to the Cholesky factor of the covariance of a unit fed these
// values, which is singular after a layer narrower than m.
func (net *imageNet) factor(l gp.Matrix, values [][]float64) {
	weight, bias := net.kernel.SigmaW*net.kernel.SigmaW/float64(len(values[0])), net.kernel.SigmaB*net.kernel.SigmaB
	for i, x := range values {
		row := l.Row(i)
		for j := range row {
			other, covariance := l.Row(j), bias+weight*vec.Dot64(x, values[j])
			rest := covariance - vec.Dot64(row[:j], other)
			switch {
			case j < i && other[j] > 0:
				row[j] = rest / other[j]
			case j == i && !(rest <= 1e-13*covariance && covariance < math.MaxFloat64):
				row[j] = math.Sqrt(rest)
			default:
				row[j] = 0
			}
		}
	}
}

// units sets the first count values of every image to new pre-activations.
func (net *imageNet) units(l gp.Matrix, count int, random *rand.Rand) {
	for i, values := range net.values {
		for u := range count {
			net.normals[i][u] = random.NormFloat64()
		}
		clear(values)
		for j, weight := range l.Row(i) {
			floats.AddScaled(values[:count], weight, net.normals[j][:count])
		}
	}
}

var errRange = errors.New("the networks' values leave the range of floating point: bring sigma-w nearer to 1, or lower depth")

func (net *imageNet) draw(number uint64, words []uint64) error {
	random, l := rand.New(rand.NewPCG(net.seed, (number+1)*0x9e3779b97f4a7c15)), net.first
	for range net.kernel.Depth {
		net.units(l, net.width, random)
		for _, values := range net.values {
			for u, x := range values {
				values[u] = net.activate(x)
			}
		}
		l = net.later
		net.factor(l, net.values)
	}
	net.units(l, 1, random)
	for i, values := range net.values {
		if size := math.Abs(values[0]); size != 0 && !(size > 1e-140 && size < 1e140) {
			return errRange
		}
		if values[0] > 0 {
			words[0] |= 1 << i
		}
	}
	return nil
}
