//go:build goexperiment.simd

#include "textflag.h"

// The sums are in V0 to V7. R0 to R3 point into the four rows, R4 and R5 into the two.
#define ROW(r, z0, z1, at) V128Load at(r); Tee V10; Get V8; F64x2Mul; Get z0; F64x2Add; Set z0; Get V10; Get V9; F64x2Mul; Get z1; F64x2Add; Set z1
#define STEP(at) V128Load at(R4); Set V8; V128Load at(R5); Set V9; ROW(R0, V0, V1, at); ROW(R1, V2, V3, at); ROW(R2, V4, V5, at); ROW(R3, V6, V7, at)

#define BUMP(r, n) Get r; I64Const $n; I64Add; Set r
#define ADVANCE(n) BUMP(R0, n); BUMP(R1, n); BUMP(R2, n); BUMP(R3, n); BUMP(R4, n); BUMP(R5, n)

#define EIGHT(OP) OP(V0, 0); OP(V1, 16); OP(V2, 32); OP(V3, 48); OP(V4, 64); OP(V5, 80); OP(V6, 96); OP(V7, 112)
#define CLEAR(z, at) I32Const $0; I32x4Splat; Set z
#define STORE(z, at) Get R0; I32WrapI64; Get z; V128Store $0, $at

// func fastTile(sums *partialSums, rows *tile, bytes int)
TEXT ·fastTile(SB), NOSPLIT, $0-24
	MOVD rows+8(FP), R6
	MOVD 0(R6), R0
	MOVD 8(R6), R1
	MOVD 16(R6), R2
	MOVD 24(R6), R3
	MOVD 32(R6), R4
	MOVD 40(R6), R5
	I64Load bytes+16(FP); Get R0; I64Add; Set R6 // the end of the first row
	Get R6; I64Const $48; I64Sub; Set R7         // from where four vectors no longer fit
	EIGHT(CLEAR)
	Get R0; Get R7; I64LtU
	If
		Loop
			STEP(0); STEP(16); STEP(32); STEP(48)
			ADVANCE(64)
			Get R0; Get R7; I64LtU; BrIf $0
		End
	End
	Get R0; Get R6; I64LtU
	If
		Loop
			STEP(0)
			ADVANCE(16)
			Get R0; Get R6; I64LtU; BrIf $0
		End
	End
	MOVD sums+0(FP), R0
	EIGHT(STORE)
	RET
