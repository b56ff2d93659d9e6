//go:build goexperiment.simd && (arm64 || wasm)

package vec

import (
	"simd/archsimd"
	"unsafe"
)

const (
	enabled        = true
	instructionSet = "128-bit SIMD"
)

const (
	lanes32 = 4
	lanes64 = 2
)

type (
	f32s = archsimd.Float32x4
	f64s = archsimd.Float64x2
	i32s = archsimd.Int32x4
	u32s = archsimd.Uint32x4
)

// Loads and stores take a pointer and a byte offset, so that loops pay for no bounds checks.

func load32(p unsafe.Pointer, offset int) f32s {
	return archsimd.LoadFloat32x4Array((*[lanes32]float32)(unsafe.Add(p, offset)))
}

func load64(p unsafe.Pointer, offset int) f64s {
	return archsimd.LoadFloat64x2Array((*[lanes64]float64)(unsafe.Add(p, offset)))
}

func store32(p unsafe.Pointer, offset int, v f32s) {
	v.StoreArray((*[lanes32]float32)(unsafe.Add(p, offset)))
}

func store64(p unsafe.Pointer, offset int, v f64s) {
	v.StoreArray((*[lanes64]float64)(unsafe.Add(p, offset)))
}

func splat32(x float32) f32s  { return archsimd.BroadcastFloat32x4(x) }
func splat64(x float64) f64s  { return archsimd.BroadcastFloat64x2(x) }
func splatBits(x uint32) u32s { return archsimd.BroadcastUint32x4(x) }

// leaveVectors has work to do on amd64 only.
func leaveVectors() {}

// addToFour adds lane i of x to sums[i%4].
func addToFour(sums *[4]float32, x f32s) { archsimd.LoadFloat32x4Array(sums).Add(x).StoreArray(sums) }

// signsOf gathers the top bit of each lane. All other bits must be 0.
func signsOf(x u32s) uint32 {
	return x.GetElem(0)>>31 | x.GetElem(1)>>30 | x.GetElem(2)>>29 | x.GetElem(3)>>28
}

func splatAt(p unsafe.Pointer, offset int) f32s {
	return archsimd.BroadcastFloat32x4(*(*float32)(unsafe.Add(p, offset)))
}

// anchor has work to do on amd64 only.
func anchor(p unsafe.Pointer, offset int) unsafe.Pointer { return unsafe.Add(p, offset) }
