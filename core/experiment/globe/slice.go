package globe

import (
	"math"
	"math/bits"

	"simbias/core/boolfn"
	"simbias/core/model"
	"simbias/core/sampler"
	"simbias/core/specimen"
	"simbias/core/sphere"
	"simbias/core/vec"
)

// A slice is a sphere through parameter space: x·a + y·b + z·c, for three standard normal vectors. It is plain data.
type slice struct {
	Net    model.Spec
	Seed   uint64
	Number int // among the globes of an average
	Drift  float64
}

func (s slice) length() int { return 1 << s.Net.Inputs.Len() }

// seconds is the cost of one point, natively.
func (s slice) seconds() float64 { return sampler.Cost(s.Net).Seconds }

// perJob is how many points make a job of about 30 ms in the page.
func (s slice) perJob() int { return int(max(1, 0.012/s.seconds())) }

// direction fills θ with one of the slice's endless supply of vectors. Each unit has a stream of
// its own, so a network with other widths, layers or activations shares all the weights that it can.
func (s slice) direction(number int, θ []float32) {
	blocks := s.Net.Blocks()
	for i, b := range blocks {
		if output := len(blocks) - 2; i >= output {
			i += 2000 - output
		}
		stream := uint64(number)<<44 | uint64(s.Number)<<24 | uint64(i)<<12
		if b.Bias {
			vec.Normals(θ[:b.Len()], s.Seed, stream)
		} else {
			for unit := range b.Columns {
				vec.Normals(θ[unit*b.Rows:][:b.Rows], s.Seed, stream|uint64(unit))
			}
		}
		if s.Net.ByInput && !b.Bias {
			vec.Transpose32(b.Columns, b.Rows, θ, append([]float32(nil), θ[:b.Len()]...))
		}
		θ = θ[b.Len():]
	}
}

// A basis is a slice's three vectors, one after another.
type basis struct {
	vectors, θ, zeros []float32
	normals           int
}

// basis turns one vector a quarter of the way round to a fresh one in each step of drift, and the three take turns.
func (s slice) basis() *basis {
	n := s.Net.Parameters()
	b := &basis{vectors: make([]float32, 3*n), θ: make([]float32, n), zeros: make([]float32, n), normals: s.Net.Normals()}
	whole, part := math.Modf(s.Drift)
	for number := int(whole); number < int(whole)+3; number++ {
		v := b.vectors[(2-number%3)*n:][:n]
		if s.direction(number, v); number == int(whole) && part > 0 {
			s.direction(number+3, b.θ)
			sin, cos := math.Sincos(part * math.Pi / 2)
			for i, fresh := range b.θ {
				v[i] = float32(float32(cos)*v[i]) + float32(float32(sin)*fresh)
			}
		}
		for i := b.normals; i < n; i++ {
			v[i] /= math.Sqrt2
		}
	}
	return b
}

// at returns the draw at a point. It lasts until the next call.
func (b *basis) at(p sphere.Point) []float32 {
	n, point := len(b.θ), [3]float32{float32(p.X), float32(p.Y), float32(p.Z)}
	vec.Product32(1, 3, n, vec.Rows32{Data: b.θ}, vec.Rows32{Data: b.zeros}, vec.Strided32{Data: point[:], Column: 1}, vec.Rows32{Data: b.vectors, Stride: n})
	vec.Erf(b.θ[b.normals:]) // erf(g/√2) = 2Φ(g) - 1 is uniform from -1 to 1
	return b.θ
}

func (s slice) specimen(p sphere.Point) *specimen.Specimen {
	return specimen.New("The network at "+p.Text(0.01)+" on the globe", s.Net, 0, func(n *model.Network) { n.Load(s.basis().at(p)) })
}

// A surveyor finds the functions at points of a slice, and collects their truth tables end to end.
type surveyor struct {
	*basis
	network *sampler.Map
	words   []uint64
	err     error
}

func (s slice) surveyor() *surveyor {
	network, err := sampler.Compile(s.Net)
	return &surveyor{basis: s.basis(), network: network, err: err}
}

func (s *surveyor) visit(p sphere.Point) {
	if s.err == nil {
		first := len(s.words)
		s.words = append(s.words, make([]uint64, s.network.Words())...)
		s.err = s.network.Eval(s.at(p), s.words[first:])
	}
}

// A lesson is a target, some of whose inputs are shown.
type lesson struct {
	target boolfn.Table
	shown  []int
	mask   []uint64
}

func (l *lesson) show(inputs []int) {
	l.shown, l.mask = inputs, make([]uint64, boolfn.WordsFor(l.target.Len()))
	for _, i := range inputs {
		l.mask[i/64] |= 1 << (i % 64)
	}
}

func (l *lesson) unseen() int { return l.target.Len() - len(l.shown) }

// judge reports whether a function fits the examples, and counts its mistakes on the other inputs.
func (l *lesson) judge(f []uint64) (fits bool, mistakes int) {
	var wrong uint64
	for i, target := range l.target.Words() {
		wrong |= (f[i] ^ target) & l.mask[i]
		mistakes += bits.OnesCount64((f[i] ^ target) &^ l.mask[i])
	}
	return wrong == 0, mistakes
}
