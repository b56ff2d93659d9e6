package model

import (
	"slices"

	"simbias/core/vec"
)

// A Network is a Spec with values for its parameters. It is not safe for concurrent use.
type Network struct {
	Spec Spec
	// W is the parameters, block after block. They start at 0.
	W     []float32
	chain *chain
}

// New returns a network of the Spec.
func New(s Spec) *Network { return &Network{s, make([]float32, s.Parameters()), s.chain()} }

// Fill sets each parameter, in order, to the next value for its block.
func (n *Network) Fill(next func(Block) float32) {
	w := n.W
	for _, b := range n.chain.blocks {
		for i := range b.Len() {
			w[i] = next(b)
		}
		w = w[b.Len():]
	}
}

// Load sets the parameters to those of a draw.
func (n *Network) Load(θ []float32) {
	w := n.W
	for _, b := range n.chain.blocks {
		if n.Spec.ByInput {
			copy(w, θ[:b.Len()])
		} else {
			vec.Transpose32(b.Columns, b.Rows, w, θ)
		}
		scale := float32(n.Spec.Scale(b.Deviation))
		if b.Normal {
			scale = float32(b.Deviation)
		}
		for i := range w[:b.Len()] {
			w[i] *= scale
		}
		w, θ = w[b.Len():], θ[b.Len():]
	}
}

// Forward returns the output for each example of x. They last until its next call.
func (n *Network) Forward(x []float32) []float32 { return n.chain.forward(n.W, x) }

// CheckGradient says why the network has no gradient, or returns nil.
func (s Spec) CheckGradient() error { return s.chain().noGradient }

// AddGradient adds to dw, which may be W itself, the gradient of Σ dy·output for the last forward pass.
func (n *Network) AddGradient(dy, dw []float32) { n.chain.backward(n.W, nil, dy, dw, false) }

// InputGradient returns the gradient of Σ dy·output with respect to the inputs of the last forward pass.
func (n *Network) InputGradient(dy []float32) []float32 {
	return n.chain.backward(n.W, nil, dy, nil, true)
}

// Predict labels any number of examples, so many at a time, and reports whether every output was finite.
// A label is true if the output is above 0.
func (n *Network) Predict(x []float32, batch int) (labels []bool, ok bool) {
	ok = true
	for part := range slices.Chunk(x, batch*n.Spec.Inputs.Len()) {
		for _, y := range n.Forward(part) {
			labels, ok = append(labels, y > 0), ok && y-y == 0
		}
	}
	return labels, ok
}

// Trace returns what one example brings to each dense layer, and then its output.
func (n *Network) Trace(x []float32) [][]float32 {
	output := n.Forward(x)
	return append(n.chain.trace(), output)
}

func (c *chain) trace() (values [][]float32) {
	for i, l := range c.layers {
		switch l := l.(type) {
		case *dense:
			values = append(values, c.inputs[i])
		case *residual:
			values = append(values, l.trace()...)
		}
	}
	return values
}
