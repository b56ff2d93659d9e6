package train

import (
	"math"
	"math/rand/v2"
)

// A model is a network with its parameters, and room for a batch.
type model struct {
	inputs, batch int
	layers        []layer
	w             []float32
	starts        []int // layer l has the parameters from starts[l] to starts[l+1]

	values [][]float32  // of the last forward pass: layer l maps values[l] to values[l+1]
	deltas [2][]float32 // gradients, which the layers write by turns
}

func newModel(net Net, batch int) *model {
	m := &model{inputs: net.inputs(), batch: batch, layers: net.layers(), starts: []int{0}, values: [][]float32{nil}}
	widest := m.inputs
	for i, l := range m.layers {
		s := l.sizes()
		m.starts = append(m.starts, m.starts[i]+s.parameters())
		m.values = append(m.values, make([]float32, batch*s.outputs))
		widest = max(widest, s.outputs)
	}
	m.w = make([]float32, m.starts[len(m.layers)])
	m.deltas = [2][]float32{make([]float32, batch*widest), make([]float32, batch*widest)}
	return m
}

// share returns layer l's part of w, which is laid out like the parameters.
func (m *model) share(w []float32, l int) []float32 { return w[m.starts[l]:m.starts[l+1]] }

// glorot draws the weights as Glorot and Bengio (2010) do. The biases stay 0.
func (m *model) glorot(random *rand.Rand) {
	for i, l := range m.layers {
		s := l.sizes()
		if s.units == 0 {
			continue
		}
		limit := float32(math.Sqrt(6 / float64(s.window*(s.channels+s.units))))
		w := m.share(m.w, i)[:s.weights()]
		for j := range w {
			w[j] = limit * (2*random.Float32() - 1)
		}
	}
}

// forward returns the outputs for at most a batch of inputs. They last until its next call.
func (m *model) forward(x []float32) []float32 {
	n := len(x) / m.inputs
	m.values[0] = x
	for i, l := range m.layers {
		m.values[i+1] = m.values[i+1][:n*cap(m.values[i+1])/m.batch]
		l.forward(n, m.share(m.w, i), m.values[i], m.values[i+1])
	}
	return m.values[len(m.layers)]
}

// addGradient adds to dw the gradient of Σ dy·output, for the last forward pass.
// A layer's parameters are read before its part of dw is written, so dw may be m.w itself.
func (m *model) addGradient(dy, dw []float32) {
	n := len(dy)
	for i := len(m.layers) - 1; i >= 0; i-- {
		var dx []float32
		if i > 0 {
			dx = m.back(i, n, dy)
		}
		m.layers[i].addGradient(n, m.values[i], dy, m.share(dw, i))
		dy = dx
	}
}

// inputGradient returns the gradient of Σ dy·output with respect to the inputs of the last forward pass.
func (m *model) inputGradient(dy []float32) []float32 {
	n := len(dy)
	for i := len(m.layers) - 1; i >= 0; i-- {
		dy = m.back(i, n, dy)
	}
	return dy
}

// back carries a gradient from the output of layer i to its input.
func (m *model) back(i, n int, dy []float32) []float32 {
	dx := m.deltas[i%2][:len(m.values[i])]
	m.layers[i].inputGradient(n, m.share(m.w, i), m.values[i], dy, dx)
	return dx
}

// predict labels any number of inputs, and reports whether every output was finite.
func (m *model) predict(x []float32) (labels []bool, ok bool) {
	labels, ok = make([]bool, 0, len(x)/m.inputs), true
	for len(x) > 0 {
		n := min(len(x), m.batch*m.inputs)
		for _, y := range m.forward(x[:n]) {
			labels, ok = append(labels, y > 0), ok && finite(y)
		}
		x = x[n:]
	}
	return labels, ok
}

func finite(x float32) bool { return x-x == 0 }
