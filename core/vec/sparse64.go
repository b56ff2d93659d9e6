package vec

import "slices"

// PanelWidth is the number of vectors in a Panel: eight registers' worth.
const PanelWidth = 8 * lanes64

// A Panel holds vectors side by side, a row for each coordinate.
type Panel [][PanelWidth]float64

// Set makes y the jth vector.
func (p Panel) Set(j int, y []float32) {
	p = p[:len(y)]
	for i, v := range y {
		p[i][j] = float64(v)
	}
}

// A Sparse is a vector without its zeros.
type Sparse struct {
	terms  []nonzero
	length int
}

type nonzero struct {
	index uint32
	value float32
}

// Set makes s equal to x.
func (s *Sparse) Set(x []float32) {
	terms := slices.Grow(s.terms[:0], len(x))
	for i, v := range x {
		if v != 0 {
			terms = append(terms, nonzero{uint32(i), v})
		}
	}
	s.terms, s.length = terms, len(x)
}

// AddProducts adds to each sum the dot product of x and a vector of the panel.
// A product of two float32s is exact in float64 and the terms are added in order,
// so a sum has the same bits on every platform, and with its two vectors swapped.
func (p Panel) AddProducts(sums *[PanelWidth]float64, x *Sparse) {
	p = p[:x.length]
	if enabled && len(x.terms) > 0 {
		addSparseProductsSIMD(sums, p, x.terms)
		return
	}
	addSparseProductsPlain(sums, p, x.terms)
}

func addSparseProductsPlain(sums *[PanelWidth]float64, p Panel, terms []nonzero) {
	for _, term := range terms {
		for j, y := range &p[term.index] {
			sums[j] += float64(term.value) * y
		}
	}
}
