package gp

import (
	"simbias/core/cost"
	"simbias/core/model"
)

// MatrixBytes is the memory of a Matrix of m inputs.
func MatrixBytes(m int) float64 { return 4 * float64(m) * float64(m+1) }

// Cost forecasts that many entries of the kernel: m(m+1)/2 for a Matrix, and
// tests × m for a Block.
func (k Kernel) Cost(entries float64) cost.Cost {
	layers := model.Spec(k).KernelFlops()
	if k.Layers[0].Kind == model.Convolution {
		layers = 60 * float64(k.Inputs.Height*k.Inputs.Width)
	}
	return cost.Cost{Seconds: cost.Flops(entries * (2*float64(k.Features()) + layers)), Bytes: 8 * entries}
}

// FitCost forecasts Fit on m labels followed by Posterior.Errors on some tests.
func FitCost(method Method, m, tests int) cost.Cost {
	const tuned = 1.6 // the factorisation's tile is that much faster than the usual product
	n := float64(m)
	speed := 1 + (tuned-1)*min(1, n/2000)
	return cost.Cost{Seconds: cost.Flops(fitFlops(method, m)+n*n*float64(tests)) / speed, Bytes: MatrixBytes(m) + 2000*n}
}

func fitFlops(method Method, m int) float64 {
	n := float64(m)
	sweep := 2*n*n*n/3 + 200*n*n
	flops := 3.5 * sweep
	switch method {
	case Laplace:
		flops = 8 * sweep
	case Variational:
		flops = 30 * (sweep + 2e5*n)
	case Exact:
		flops += 2e8 * n
	}
	return flops
}
