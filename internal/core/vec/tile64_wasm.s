//go:build goexperiment.simd

#include "textflag.h"

// The sums are in V0 to V7. R0 to R3 point into the four rows, R4 and R5 into the two.
// LOAD is a whole vector, or one number with a zero after it.
#define WHOLE(r, at) V128Load at(r)
#define SINGLE(r, at) I32Const $0; I32x4Splat; F64Load at(r); F64x2ReplaceLane $0
#define ROW(LOAD, r, z0, z1, at) LOAD(r, at); Tee V10; Get V8; F64x2Mul; Get z0; F64x2Add; Set z0; Get V10; Get V9; F64x2Mul; Get z1; F64x2Add; Set z1
#define STEP(LOAD, at) LOAD(R4, at); Set V8; LOAD(R5, at); Set V9; ROW(LOAD, R0, V0, V1, at); ROW(LOAD, R1, V2, V3, at); ROW(LOAD, R2, V4, V5, at); ROW(LOAD, R3, V6, V7, at)

#define BUMP(r, n) Get r; I64Const $n; I64Add; Set r
#define ADVANCE(n) BUMP(R0, n); BUMP(R1, n); BUMP(R2, n); BUMP(R3, n); BUMP(R4, n); BUMP(R5, n)
#define START(r, base) I64Load base; Get R7; I64Add; Set r

#define EIGHT(OP) OP(V0, 0); OP(V1, 8); OP(V2, 16); OP(V3, 24); OP(V4, 32); OP(V5, 40); OP(V6, 48); OP(V7, 56)
#define CLEAR(z, at) I32Const $0; I32x4Splat; Set z
#define TOTAL(z, at) Get R0; I32WrapI64; Get z; F64x2ExtractLane $0, $0; Get z; F64x2ExtractLane $0, $1; F64Add; F64Store $at // the lane is the second operand

// FITS tests whether that many bytes are left before R6, the end of the first row.
#define FITS(n) Get R0; I64Const $n; I64Add; Get R6; I64LeU

// func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int)
TEXT ·dots64SIMD(SB), NOSPLIT, $0-80
	MOVD a+8(FP), R6
	I64Load from+64(FP); I64Const $3; I64Shl; Set R7
	START(R0, 0(R6)); START(R1, 24(R6)); START(R2, 48(R6)); START(R3, 72(R6))
	START(R4, b0_base+16(FP))
	START(R5, b1_base+40(FP))
	I64Load to+72(FP); I64Const $3; I64Shl; I64Load 0(R6); I64Add; Set R6
	EIGHT(CLEAR)
	Loop
		STEP(WHOLE, 0); STEP(WHOLE, 16); STEP(WHOLE, 32); STEP(WHOLE, 48)
		ADVANCE(64)
		FITS(64); BrIf $0
	End
	Loop
		FITS(16)
		If
			STEP(WHOLE, 0)
			ADVANCE(16)
			Br $1
		End
	End
	FITS(8)
	If
		STEP(SINGLE, 0)
	End
	MOVD out+0(FP), R0
	EIGHT(TOTAL)
	RET
