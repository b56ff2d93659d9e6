// Package sampler draws networks from a prior, and finds the Boolean function that each computes.
//
// A draw θ depends on (seed, draw number) alone. The general path evaluates it by the layers of
// package model, and a few shortcuts recognise the Specs that they can do faster. Which is taken depends on
// the Spec alone, and none uses a fused multiply-add or a platform's maths library, so every machine finds the same function.
package sampler

import (
	"simbias/core/boolfn"
	"simbias/core/invalid"
	"simbias/core/model"
	"simbias/core/vec"
)

// MaxParameters is the size of the largest network that is drawn.
const MaxParameters = 1 << 23

// A Map takes parameters to a function. It is not safe for concurrent use.
type Map struct {
	spec    model.Spec
	path    path
	θ       []float32
	normals int
}

// A path is a way to evaluate a draw on every input.
type path interface {
	evaluate(θ []float32, table []uint64) error
}

var errOverflow = invalid.Errorf("sigma-w", "this network's values overflowed; choose smaller sigmas, or fewer layers")

// Check returns the error that Compile would, without its memory.
func Check(s model.Spec) error {
	_, err := planOf(s)
	return err
}

// Compile returns the map of a network on the Boolean cube, or an error that names the setting at fault.
func Compile(s model.Spec) (*Map, error) {
	p, err := planOf(s)
	if err != nil {
		return nil, err
	}
	m := newMap(s)
	switch p.method {
	case folded:
		m.path = newFoldedNet(s, p)
	case collapsed:
		m.path = newCollapsedNet(s, p)
	case dense:
		m.path = newDenseNet(s, p)
	case extended:
		m.path = newExtendedNet(s, p)
	case general:
		m.path = generalNet{model.New(s), s.Inputs.Cube()}
	}
	return m, nil
}

func newMap(s model.Spec) *Map {
	return &Map{spec: s, normals: s.Normals(), θ: make([]float32, (s.Parameters()+vec.RandomBlock-1)/vec.RandomBlock*vec.RandomBlock)} // whole blocks fill fastest
}

// Words is the length of a truth table.
func (m *Map) Words() int { return boolfn.WordsFor(1 << m.spec.Inputs.Len()) }

// Draw fills θ with the random numbers of that draw, in the order that model.Spec states.
func (m *Map) Draw(seed, number uint64, θ []float32) {
	draw(m.spec.Uniform, m.normals, seed, number, θ)
}

// Draw is that of a Map, for a network on any inputs.
func Draw(s model.Spec, seed, number uint64, θ []float32) {
	draw(s.Uniform, s.Normals(), seed, number, θ)
}

func draw(uniform bool, normals int, seed, number uint64, θ []float32) {
	if uniform {
		vec.Uniforms(θ, seed, number)
		if normals > 0 {
			vec.Normals(θ[:normals], seed, ^number)
		}
	} else {
		vec.Normals(θ, seed, number)
	}
}

// Eval writes the function of θ to a table of Words: bit i%64 of table[i/64] is
// set if the output on input i is above 0. Unused bits are 0.
func (m *Map) Eval(θ []float32, table []uint64) error { return m.path.evaluate(θ, table) }

// Sample is Draw and then Eval.
func (m *Map) Sample(seed, number uint64, table []uint64) error {
	m.Draw(seed, number, m.θ)
	return m.Eval(m.θ, table)
}

// A generalNet runs any network on any inputs.
type generalNet struct {
	*model.Network
	inputs []float32
}

func (n generalNet) evaluate(θ []float32, table []uint64) error {
	n.Load(θ)
	labels, finite := n.Predict(n.inputs, 64)
	if !finite {
		return errOverflow
	}
	copy(table, boolfn.FromFunc(len(labels), func(i int) bool { return labels[i] }).Words())
	return nil
}
