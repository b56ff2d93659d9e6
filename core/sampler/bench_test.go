package sampler

import (
	"slices"
	"testing"

	"simbias/core/model"
)

type Prior struct{ model.Design }

// fanIn is the Gaussian prior with sigmas of 1, both scaled by fan-in.
func fanIn(activation string, shape ...int) Prior {
	return Prior{model.Design{
		Inputs: model.Domain{Shape: model.Flat(shape[0])}, Hidden: shape[1 : len(shape)-1], Activation: activation,
		SigmaW: 1, SigmaB: 1, WeightFanIn: true, BiasFanIn: true,
	}}
}

// deep is a shape with equal hidden layers.
func deep(inputs, width, layers int) []int {
	return slices.Concat([]int{inputs}, slices.Repeat([]int{width}, layers), []int{1})
}

// with returns p after a change.
func (p Prior) with(change func(*Prior)) Prior {
	change(&p)
	return p
}

func BenchmarkDraw(b *testing.B) {
	paper := fanIn("relu", 7, 40, 40, 1)
	for _, c := range []struct {
		name  string
		prior Prior
	}{
		{"paper", paper},
		{"large-biases", paper.with(func(p *Prior) { p.BiasFanIn = false })},
		{"uniform", paper.with(func(p *Prior) { p.Uniform = true })},
		{"plus-minus", paper.with(func(p *Prior) { p.Inputs.PlusMinus = true })},
		{"10-inputs", fanIn("relu", 10, 40, 40, 1)},
		{"wide", fanIn("relu", 7, 256, 256, 1)},
		{"erf", fanIn("erf", 7, 40, 40, 1)},
		{"leaky", fanIn("leaky", 7, 40, 40, 1)},
		{"sin", fanIn("sin", 7, 40, 40, 1)},
		{"linear", fanIn("linear", 7, 40, 40, 1)},
		{"residual", paper.with(func(p *Prior) { p.Residual = true })},
		{"norm", paper.with(func(p *Prior) { p.Norm = true })},
		{"transformer", fanIn("relu", 7, 16, 16, 1).with(func(p *Prior) { p.Net = "transformer" })},
		{"deep-relu", fanIn("relu", deep(7, 40, 8)...)},
		{"deep-tanh", fanIn("tanh", deep(7, 40, 10)...)},
		{"perceptron", fanIn("relu", 7, 1)},
		{"extreme", fanIn("relu", deep(7, 8, 32)...).with(func(p *Prior) { p.SigmaW = 1e6 })},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, err := Compile(c.prior.Spec())
			if err != nil {
				b.Fatal(err)
			}
			table := make([]uint64, s.Words())
			for n := uint64(0); b.Loop(); n++ {
				if err := s.Sample(1, n, table); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(1e9*Cost(c.prior.Spec()).Seconds, "predicted-ns/op")
		})
	}
}
