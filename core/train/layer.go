package train

import (
	"simbias/core/network"
	"simbias/core/vec"
)

// A layer maps a batch of n rows x to rows y. Its parameters w are its weights,
// laid out [fan-in][units], and then its biases.
type layer interface {
	sizes() sizes
	forward(n int, w, x, y []float32)
	// inputGradient sets dx to the gradient with respect to x, given the gradient dy with respect to y.
	inputGradient(n int, w, x, dy, dx []float32)
	// addGradient adds the gradient with respect to the parameters to dw.
	addGradient(n int, x, dy, dw []float32)
}

type sizes struct {
	outputs int // for each example
	// A layer with parameters applies, at so many places, so many units that each see a window of channels.
	places, units, window, channels int
}

func (s sizes) fanIn() int      { return s.window * s.channels }
func (s sizes) weights() int    { return s.fanIn() * s.units }
func (s sizes) parameters() int { return s.weights() + s.units }

func rows(data []float32, stride int) vec.Rows32 { return vec.Rows32{Data: data, Stride: stride} }

func strided(data []float32, row, column int) vec.Strided32 {
	return vec.Strided32{Data: data, Row: row, Column: column}
}

// A transposer holds the scratch space for carrying a gradient back through weights.
type transposer struct{ transposed, zeros []float32 }

// transpose returns the transpose of the m×n matrix w, and rows of m zeros.
func (t *transposer) transpose(w []float32, m, n int) (transposed, zeros vec.Rows32) {
	if t.zeros == nil {
		t.transposed, t.zeros = make([]float32, m*n), make([]float32, m)
	}
	if n == 1 {
		return rows(w, m), rows(t.zeros, 0)
	}
	vec.Transpose32(m, n, t.transposed, w)
	return rows(t.transposed, m), rows(t.zeros, 0)
}

type dense struct {
	in, out int
	sparse  vec.Sparse32
	transposer
}

func (d *dense) sizes() sizes {
	return sizes{outputs: d.out, places: 1, units: d.out, window: 1, channels: d.in}
}

func (d *dense) forward(n int, w, x, y []float32) {
	d.sparse.Product(n, d.in, d.out, rows(y, d.out), rows(w[d.in*d.out:], 0), strided(x, d.in, 1), rows(w, d.out))
}

func (d *dense) inputGradient(n int, w, _, dy, dx []float32) {
	back, zeros := d.transpose(w, d.in, d.out)
	d.sparse.Product(n, d.out, d.in, rows(dx, d.in), zeros, strided(dy, d.out, 1), back)
}

func (d *dense) addGradient(n int, x, dy, dw []float32) {
	if d.out == 1 { // a single column is also a row, which fills the vectors
		vec.Product32(1, n, d.in, rows(dw, 0), rows(dw, 0), strided(dy, 0, 1), rows(x, d.in))
	} else {
		d.sparse.Product(d.in, n, d.out, rows(dw, d.out), rows(dw, d.out), strided(x, 1, d.in), rows(dy, d.out))
	}
	vec.AddRows32(n, d.out, rows(dw[d.in*d.out:], 0), rows(dy, d.out))
}

type activation struct {
	network.Activation
	units int
}

func (a activation) sizes() sizes { return sizes{outputs: a.units} }

func (a activation) forward(_ int, _, x, y []float32) {
	if a.Rectifier {
		vec.WherePositive(y, x, x)
		return
	}
	copy(y, x)
	a.Apply(y)
}

func (a activation) inputGradient(_ int, _, x, dy, dx []float32) {
	if a.Rectifier {
		vec.WherePositive(dx, dy, x)
		return
	}
	for i := range dx {
		dx[i] = dy[i] * float32(a.Slope(float64(x[i])))
	}
}

func (activation) addGradient(_ int, _, _, _ []float32) {}
