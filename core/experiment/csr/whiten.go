package csr

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"simbias/core/cost"
	"simbias/core/dataset"
	"simbias/core/vec"
	"simbias/internal/job"
)

var whitenTask = job.Define("csr.whiten", func(s dataset.Set, _ job.Reporter) ([]float32, error) {
	return whiten(s.X, s.Shape)
})

// whiten is ZCA without centring: with one image a row, X = U S Vᵀ becomes U Vᵀ, less the directions whose singular
// value is numerically 0. Each channel is then brought to mean 0 and deviation 1.
func whiten(images []float32, shape dataset.Shape) ([]float32, error) {
	x := mat.NewDense(len(images)/shape.Size(), shape.Size(), nil)
	values := x.RawMatrix().Data
	for i, pixel := range images {
		values[i] = float64(pixel)
	}
	var err error
	if m, d := x.Dims(); m <= d {
		err = orthonormalise(x)
	} else {
		wide := mat.DenseCopyOf(x.T())
		err = orthonormalise(wide)
		x.Copy(wide.T())
	}
	white, channel := make([]float32, len(images)), make([]float64, len(images)/shape.Channels)
	for c := range shape.Channels {
		for i := range channel {
			channel[i] = values[i*shape.Channels+c]
		}
		mean, deviation := stat.PopMeanStdDev(channel, nil)
		for i := 0; i < len(channel) && deviation > 0; i++ {
			white[i*shape.Channels+c] = float32((channel[i] - mean) / deviation)
		}
	}
	return white, err
}

// orthonormalise replaces a wide X by (X Xᵀ)^-½ X, which is U Vᵀ at a fraction of the cost of the whole decomposition.
func orthonormalise(x *mat.Dense) error {
	n, d := x.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(outerProducts(x), true) {
		return errors.New("the images could not be whitened")
	}
	var u mat.Dense
	eigen.VectorsTo(&u)
	squares := eigen.Values(nil) // in rising order
	u.Apply(func(_, k int, entry float64) float64 {
		if squares[k] <= float64(n)*0x1p-52*squares[n-1] {
			return 0
		}
		return entry / math.Sqrt(math.Sqrt(squares[k]))
	}, &u)
	root := outerProducts(&u)
	const span = 256 // columns at a time
	for left := 0; left < d; left += span {
		part := x.Slice(0, n, left, min(left+span, d)).(*mat.Dense)
		old := mat.DenseCopyOf(part)
		part.Zero()
		for i := range n {
			for j := range n {
				vec.AddScaled64(part.RawRowView(i), root.At(i, j), old.RawRowView(j))
			}
		}
	}
	return nil
}

// outerProducts is X Xᵀ. Gonum's own has no SIMD in WebAssembly.
func outerProducts(x *mat.Dense) *mat.SymDense {
	n, _ := x.Dims()
	products := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			products.SetSym(i, j, vec.Dot64(x.RawRowView(i), x.RawRowView(j)))
		}
	}
	return products
}

func whitenCost(m, d int) cost.Cost {
	n, size := float64(min(m, d)), float64(m)*float64(d)
	return cost.Cost{Seconds: cost.Flops(150*n*n*n + 10*n*size), Bytes: 40*n*n + 32*size}
}
