package vec

import "unsafe"

// A Sparse32 is scratch space for products that skip the zeros of their left
// matrix. Four in five pixels of a digit are 0, and so are half of all ReLUs.
type Sparse32 struct {
	terms []sparseTerm
	ends  []int // row i has the terms from ends[i] to ends[i+1]
}

// A sparseTerm is an element of the left matrix, with the byte offset of the row that it multiplies.
type sparseTerm struct {
	offset int
	value  float32
}

// Product is Product32, and gives the same numbers as long as b is finite.
func (s *Sparse32) Product(m, k, n int, dst, base Rows32, a Strided32, b Rows32) {
	const narrowest = 64 // below this, finding the zeros costs more than it saves
	if !enabled || n < narrowest || !s.gather(m, k, a, 4*b.Stride) {
		Product32(m, k, n, dst, base, a, b)
		return
	}
	dst.holds(m, n)
	base.holds(m, n)
	b.holds(k, n)
	done := n - n%sparseColumns
	// Whichever of dst and b is larger passes through the cache only once.
	strip := sparseColumns
	if m > k {
		strip = done
	}
	for j := 0; j < done; j += strip {
		for i := range m {
			terms, to, from := s.terms[s.ends[i]:s.ends[i+1]], dst.Data[i*dst.Stride:], base.Data[i*base.Stride:]
			if len(terms) > 0 || &to[0] != &from[0] {
				sparseSIMD(terms, j, j+strip, to, from, b.Data)
			}
		}
	}
	if done < n {
		rest := func(r Rows32) Rows32 { return Rows32{r.Data[done:], r.Stride} }
		Product32(m, k, n-done, rest(dst), rest(base), a, rest(b))
	}
}

// gather lists the elements of a that are not 0, and reports whether they are few enough to gain by.
func (s *Sparse32) gather(m, k int, a Strided32, rowBytes int) bool {
	most := m * k * 2 / 3
	if len(s.terms) < most+k {
		s.terms = make([]sparseTerm, most+k)
	}
	s.ends = append(s.ends[:0], 0)
	count := 0
	for i := range m {
		row := a.Data[i*a.Row:][:(k-1)*a.Column+1]
		for p := range k {
			bits := *(*uint32)(unsafe.Add(unsafe.Pointer(&row[0]), 4*p*a.Column))
			s.terms[count] = sparseTerm{p * rowBytes, scalarAt(unsafe.Pointer(&row[0]), 4*p*a.Column)}
			count += int((bits&^(1<<31) + (1<<31 - 1)) >> 31) // 1 unless it is ±0, without a branch to mispredict
		}
		if s.ends = append(s.ends, count); count > most {
			return false
		}
	}
	return true
}
