package model

import (
	"cmp"
	"slices"
)

// A Kind is a kind of layer.
type Kind string

var kinds = map[Kind]func(l LayerSpec, in Shape) layer{}

// define is how the file of a kind of layer makes it known.
func define(kind Kind, build func(l LayerSpec, in Shape) layer) Kind {
	kinds[kind] = build
	return kind
}

// A layer maps any number of examples x, with the parameters w of its blocks. It owns the
// slices that it returns, which last until its next call.
type layer interface {
	describe() layout
	// size estimates the root mean square of the outputs from that of the inputs.
	size(input float64) float64
	forward(w, x []float32) (y []float32)
}

// A differentiable layer can be trained.
type differentiable interface {
	// backward takes the gradient dy with respect to the last forward pass's outputs. It returns that with
	// respect to x if asked, and then adds that with respect to w to dw, which may be nil or w itself.
	backward(w, x, dy, dw []float32, toInput bool) (dx []float32)
}

// A layout is what is known of a layer before it runs.
type layout struct {
	in, out Shape
	blocks  []Block
	// scratch counts the values that an example leaves in it, besides its outputs.
	scratch int
	// kernelFlops is the cost of one entry of its kernel.
	kernelFlops float64
	// noGradient and noKernel say why it lacks one, if it does.
	noGradient, noKernel error
}

func (l layout) describe() layout { return l }

func (l layout) values() int { return l.scratch + l.out.Len() }

func (l layout) parameters() (n int) {
	for _, b := range l.blocks {
		n += b.Len()
	}
	return n
}

// A buffer grows to the largest batch that it has seen.
type buffer []float32

func (b *buffer) sized(n int) []float32 {
	*b = slices.Grow((*b)[:0], n)[:n]
	return *b
}

// A chain is layers one after another, and is itself a layer.
type chain struct {
	layout
	layers []layer
	starts []int       // layer i has the parameters from starts[i] to starts[i+1]
	inputs [][]float32 // of each layer in the last forward pass
}

func (s Spec) chain() *chain { return newChain(s.Layers, s.Inputs.Shape) }

func newChain(specs []LayerSpec, in Shape) *chain {
	c := &chain{layout: layout{in: in, out: in}, starts: []int{0}, inputs: make([][]float32, len(specs))}
	for i, spec := range specs {
		next := kinds[spec.Kind](spec, c.out)
		l := next.describe()
		c.layers, c.starts = append(c.layers, next), append(c.starts, c.starts[i]+l.parameters())
		c.out, c.blocks = l.out, append(c.blocks, l.blocks...)
		c.scratch, c.kernelFlops = c.scratch+l.values(), c.kernelFlops+l.kernelFlops
		c.noGradient, c.noKernel = cmp.Or(c.noGradient, l.noGradient), cmp.Or(c.noKernel, l.noKernel)
	}
	return c
}

func (c *chain) size(input float64) float64 {
	for _, l := range c.layers {
		input = l.size(input)
	}
	return input
}

// share returns layer i's part of w, which is nil or laid out like the parameters.
func (c *chain) share(w []float32, i int) []float32 {
	if w == nil {
		return nil
	}
	return w[c.starts[i]:c.starts[i+1]]
}

func (c *chain) forward(w, x []float32) []float32 {
	for i, l := range c.layers {
		c.inputs[i], x = x, l.forward(c.share(w, i), x)
	}
	return x
}

func (c *chain) backward(w, _, dy, dw []float32, toInput bool) []float32 {
	for i, l := range slices.Backward(c.layers) {
		dy = l.(differentiable).backward(c.share(w, i), c.inputs[i], dy, c.share(dw, i), toInput || i > 0)
	}
	return dy
}
