//go:build goexperiment.simd && amd64

package vec

import (
	"simd/archsimd"
	"unsafe"
)

var enabled = archsimd.X86.AVX2() && archsimd.X86.FMA()

const instructionSet = "AVX2"

const (
	lanes32 = 8
	lanes64 = 4
)

type (
	f32s = archsimd.Float32x8
	f64s = archsimd.Float64x4
	i32s = archsimd.Int32x8
	u32s = archsimd.Uint32x8
)

// Loads and stores take a pointer and a byte offset, so that loops pay for no bounds checks.

func load32(p unsafe.Pointer, offset int) f32s {
	return archsimd.LoadFloat32x8Array((*[lanes32]float32)(unsafe.Add(p, offset)))
}

func load64(p unsafe.Pointer, offset int) f64s {
	return archsimd.LoadFloat64x4Array((*[lanes64]float64)(unsafe.Add(p, offset)))
}

func store32(p unsafe.Pointer, offset int, v f32s) {
	v.StoreArray((*[lanes32]float32)(unsafe.Add(p, offset)))
}

func store64(p unsafe.Pointer, offset int, v f64s) {
	v.StoreArray((*[lanes64]float64)(unsafe.Add(p, offset)))
}

func splat32(x float32) f32s  { return archsimd.BroadcastFloat32x8(x) }
func splat64(x float64) f64s  { return archsimd.BroadcastFloat64x4(x) }
func splatBits(x uint32) u32s { return archsimd.BroadcastUint32x8(x) }

// leaveVectors ends a SIMD loop. Without it, Intel processors slow the scalar code that follows.
func leaveVectors() { archsimd.ClearAVXUpperBits() }

// addToFour adds lane i of x to sums[i%4].
func addToFour(sums *[4]float32, x f32s) {
	archsimd.LoadFloat32x4Array(sums).Add(x.GetLo().Add(x.GetHi())).StoreArray(sums)
}

// signsOf gathers the top bit of each lane. All other bits must be 0.
func signsOf(x u32s) uint32 { return uint32(x.Equal(splatBits(signBit)).ToBits()) }

func splatAt(p unsafe.Pointer, offset int) f32s {
	return archsimd.BroadcastFloat32x8(floatAt(p, offset))
}

// floatAt is a function so that the compiler, which orders instructions by
// when they were inlined, keeps each load beside its broadcast.
func floatAt(p unsafe.Pointer, offset int) float32 { return *(*float32)(unsafe.Add(p, offset)) }

// anchor is unsafe.Add for a multiple of 4 bytes. The rounding does nothing but keep the
// result in a register, so that loads at fixed distances from it are one instruction each.
func anchor(p unsafe.Pointer, offset int) unsafe.Pointer {
	return unsafe.Pointer((uintptr(p) + uintptr(offset)) &^ 3)
}
