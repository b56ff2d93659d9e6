package gp

import (
	"runtime"

	"simbias/core/network"
)

// A Cost forecasts a computation from its sizes alone.
type Cost struct {
	// Flops counts floating-point operations at the pace of a matrix product;
	// slower work is counted as the operations that would take as long.
	Flops float64
	// Bytes is the memory at the peak, without that of the arguments.
	Bytes float64
}

// Seconds is a rough time on one core of a recent laptop, for this build.
func (c Cost) Seconds() float64 {
	if runtime.GOARCH == "wasm" {
		return c.Flops / 10e9
	}
	return c.Flops / 25e9
}

// MatrixBytes is the memory of a Matrix of m inputs.
func MatrixBytes(m int) float64 { return 4 * float64(m) * float64(m+1) }

// Cost forecasts that many entries of the kernel: m(m+1)/2 for a Matrix, and
// tests × m for a Block.
func (k Kernel) Cost(entries float64) Cost {
	each := 2 * float64(k.Features())
	switch a, _ := network.ActivationNamed(k.Activation); {
	case k.Conv:
		each += 60 * float64(k.Height*k.Width)
	case a.Rectifier:
		each += 150 * float64(k.Depth)
	case a.Covariance != nil:
		each += 600 * float64(k.Depth)
	default:
		each += 8000 * float64(k.Depth)
	}
	return Cost{Flops: entries * each, Bytes: 8 * entries}
}

// FitCost forecasts Fit on m labels followed by Posterior.Errors on some tests.
func FitCost(method Method, m, tests int) Cost {
	n := float64(m)
	sweep := 2*n*n*n/3 + 200*n*n
	flops := 5 * sweep
	switch method {
	case Laplace:
		flops = 8 * sweep
	case Variational:
		flops = 30 * (sweep + 2e5*n)
	case Exact:
		flops += 2e8 * n
	}
	return Cost{Flops: flops + n*n*float64(tests), Bytes: MatrixBytes(m) + 2000*n}
}
