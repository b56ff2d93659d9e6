// Package specimen is one network, to be looked at and prodded: light an input, move a weight, shake them all.
package specimen

import (
	"math"
	"slices"

	"simbias/core/model"
)

// A Specimen is a network with its weights. It is plain data.
type Specimen struct {
	Title string
	Spec  model.Spec
	// W is that of a model.Network. If it is nil, Missing says why.
	W       []float32
	Missing string
	// Side, if above 0, is that of the picture of a network on the plane.
	Side int
}

// A network is drawn only if the page can run it on every input between two frames.
const (
	maxParameters = 100_000
	maxProducts   = 16e6
)

// New returns a specimen whose weights fill sets, unless it is too large to draw.
func New(title string, s model.Spec, side int, fill func(*model.Network)) *Specimen {
	sp := &Specimen{Title: title, Spec: s, Side: side}
	switch {
	case s.Parameters() > maxParameters || sp.products() > maxProducts:
		sp.Missing = "This network is too large to draw. Use fewer inputs, or fewer or narrower layers."
	case s.CheckRange(0x1p-100, 0x1p100) != nil:
		sp.Missing = "This network's values are too large or too small to draw. Use a σw and a σb nearer 1."
	default:
		net := model.New(s)
		fill(net)
		sp.W = net.W
	}
	return sp
}

// Absent returns a specimen that only says why there is none.
func Absent(why string) *Specimen { return &Specimen{Missing: why} }

func (s *Specimen) products() float64 {
	examples := s.Side * s.Side
	if s.Side == 0 {
		examples = 1 << s.Spec.Inputs.Len()
	}
	return float64(examples) * float64(s.Spec.Products()+4*s.Spec.Values())
}

// Function returns the bits that the general path computes, or "" if there is no network.
func (s *Specimen) Function() string {
	if s.W == nil {
		return ""
	}
	return s.runner().function()
}

// A runner is a copy of the network, with all its inputs.
type runner struct {
	*model.Network
	inputs []float32
}

func (s *Specimen) runner() runner {
	r := runner{Network: model.New(s.Spec), inputs: model.Square(s.Side)}
	if copy(r.W, s.W); s.Side == 0 {
		r.inputs = s.Spec.Inputs.Cube()
	}
	return r
}

func (r runner) function() string {
	labels, _ := r.Predict(r.inputs, 128)
	bits := make([]byte, len(labels))
	for i, one := range labels {
		if bits[i] = '0'; one {
			bits[i] = '1'
		}
	}
	return string(bits)
}

// units returns the usual size of each parameter, by which it is drawn and moved.
func (s *Specimen) units() (units []float32) {
	usual := 1.0
	for _, b := range s.Spec.Blocks() {
		if !b.Bias {
			usual = 1 / math.Sqrt(float64(b.Rows))
		}
		unit := b.Deviation
		if unit == 0 {
			unit = usual
		}
		units = append(units, slices.Repeat([]float32{float32(unit)}, b.Len())...)
	}
	return units
}
