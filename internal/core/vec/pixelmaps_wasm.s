//go:build goexperiment.simd

#include "textflag.h"

// R0 points into the map that is written, and R7 is its end. A turn of a loop takes MapBlock values.
#define BUMP(r) Get r; I64Const $32; I64Add; Set r
#define PAST(base, bytes, r) Get base; Get bytes; I64Add; Set r
#define REPEAT BUMP(R0); Get R0; Get R7; I64LtU; BrIf $0; End

#define PAIR(a, b, at) V128Load at(a); V128Load at(b); F32x4Add
#define SUM2(at) Get R0; I32WrapI64; PAIR(R1, R2, at); V128Store $0, $at
#define SUM5(at) Get R0; I32WrapI64; PAIR(R1, R2, at); V128Load at(R3); F32x4Add; PAIR(R4, R5, at); F32x4Add; V128Store $0, $at

// func fastWindowSums(dst, src []float32, step, size, rows, dstStride, srcStride int)
TEXT ·fastWindowSums(SB), NOSPLIT, $0-88
	MOVD dst_base+0(FP), R8
	MOVD src_base+24(FP), R9
	MOVD rows+64(FP), R10
	I64Load step+48(FP); I64Const $2; I64Shl; Set R6
	Loop
		Get R8; Set R0
		Get R9; Set R1
		I64Load dst_len+8(FP); I64Const $2; I64Shl; Get R0; I64Add; Set R7
		PAST(R1, R6, R2); PAST(R2, R6, R3); PAST(R3, R6, R4); PAST(R4, R6, R5)
		I64Load size+56(FP); I64Const $5; I64Eq
		If
			Loop
				SUM5(0); SUM5(16)
				BUMP(R1); BUMP(R2); BUMP(R3); BUMP(R4); BUMP(R5)
			REPEAT
		Else
			Loop
				SUM2(0); SUM2(16)
				BUMP(R1); BUMP(R2)
			REPEAT
		End
		I64Load dstStride+72(FP); I64Const $2; I64Shl; Get R8; I64Add; Set R8
		I64Load srcStride+80(FP); I64Const $2; I64Shl; Get R9; I64Add; Set R9
		Get R10; I64Const $1; I64Sub; Tee R10; I64Const $0; I64GtS; BrIf $0
	End
	RET

// V0 to V6 are the polynomial and V7 is a half. TURN leaves turn in t and u in u, and BEND finishes.
#define CONSTANT(z, at) F32Load at(R6); F32x4Splat; Set z
#define LINE(u, c1, c0) Get u; Get c1; F32x4Mul; Get c0; F32x4Add
#define TURN(t, u, at) \
	V128Load at(R0); V128Load at(R1); V128Load at(R2); F32x4Sub; Tee t; Get t; F32x4Mul; F32x4Sub; F32x4Abs; Get V7; F32x4Mul; Tee t; \
	V128Load at(R3); V128Load at(R4); F32x4Mul; F32x4Mul; Set u
#define BEND(t, u, at) \
	Get R0; I32WrapI64; V128Load at(R5); V128Load at(R0); Get t; Get u; F32x4Sqrt; F32x4Mul; \
	LINE(u, V1, V0); Get u; Get u; F32x4Mul; Tee V12; LINE(u, V3, V2); Get V12; LINE(u, V5, V4); Get V12; Get V6; \
	F32x4Mul; F32x4Add; F32x4Mul; F32x4Add; F32x4Mul; F32x4Add; \
	F32x4Mul; F32x4Sub; F32x4Mul; V128Store $0, $at

// func rectifyDistancesWasm(d, x, y, gain []float32, constants *[8]float32)
TEXT ·rectifyDistancesWasm(SB), NOSPLIT, $0-104
	MOVD constants+96(FP), R6
	CONSTANT(V0, 0); CONSTANT(V1, 4); CONSTANT(V2, 8); CONSTANT(V3, 12)
	CONSTANT(V4, 16); CONSTANT(V5, 20); CONSTANT(V6, 24); CONSTANT(V7, 28)
	MOVD d_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD y_base+48(FP), R2
	MOVD gain_base+72(FP), R5
	I64Load d_len+8(FP); I64Const $2; I64Shl; Set R6
	PAST(R0, R6, R7); PAST(R1, R6, R3); PAST(R2, R6, R4)
	Loop
		TURN(V8, V9, 0); TURN(V10, V11, 16)
		BEND(V8, V9, 0); BEND(V10, V11, 16)
		BUMP(R1); BUMP(R2); BUMP(R3); BUMP(R4); BUMP(R5)
	REPEAT
	RET
