//go:build goexperiment.simd

#include "textflag.h"
#include "loops_wasm.h"

// Each loop takes one or more blocks of block64 values. R0 and R1 point at them, and R2 is the end of R0.
#define REPEAT BUMP(R0, 64); BUMP(R1, 64); WHILE_BELOW(R0, R2)

#define ADD_PRODUCT(z, at) V128Load at(R0); V128Load at(R1); F64x2Mul; Get z; F64x2Add; Set z

// func dotBlocks(a, b []float64) float64
TEXT ·dotBlocks(SB), NOSPLIT, $0-56
	MOVD a_base+0(FP), R0
	MOVD b_base+24(FP), R1
	I64Load a_len+8(FP); OFFSET(R0, 3, R2)
	I32Const $0; I32x4Splat; Tee V0; Tee V1; Tee V2; Set V3
	Loop
		ADD_PRODUCT(V0, 0); ADD_PRODUCT(V1, 16); ADD_PRODUCT(V2, 32); ADD_PRODUCT(V3, 48)
	REPEAT
	Get V0; Get V1; F64x2Add; Get V2; Get V3; F64x2Add; F64x2Add; Set V0
	Get SP; Get V0; F64x2ExtractLane $0, $0; Get V0; F64x2ExtractLane $0, $1; F64Add; F64Store ret+48(FP)
	RET

#define ADD_SCALED(at) AT(R0); V128Load at(R1); Get V0; F64x2Mul; V128Load at(R0); F64x2Add; PUT(at)

// func addScaledBlocks(dst []float64, scale float64, x []float64)
TEXT ·addScaledBlocks(SB), NOSPLIT, $0-56
	MOVD dst_base+0(FP), R0
	MOVD x_base+32(FP), R1
	I64Load dst_len+8(FP); OFFSET(R0, 3, R2)
	F64Load scale+24(FP); F64x2Splat; Set V0
	Loop
		FOUR(ADD_SCALED)
	REPEAT
	RET
