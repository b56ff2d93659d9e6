// Package cost is the one unit in which work is forecast.
package cost

// A Cost is a rough estimate of a computation, made from its sizes alone.
type Cost struct {
	// Seconds is the time on one core of a recent laptop, natively.
	Seconds float64
	// Bytes is the memory at the peak, without that of the arguments.
	Bytes float64
}

// Flops is the time of that many operations in a matrix product.
// Slower work is counted as the operations that would take as long.
func Flops(count float64) float64 { return count / 25e9 }
