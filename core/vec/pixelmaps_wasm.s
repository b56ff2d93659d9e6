//go:build goexperiment.simd

#include "textflag.h"
#include "loops_wasm.h"

// R0 points into the map that is written, and R7 is its end. A turn of a loop takes MapBlock values.
#define NEXT(r) BUMP(r, 64)
#define REPEAT NEXT(R0); WHILE_BELOW(R0, R7)

#define SQUARE(at) V128Load at(R1); V128Load at(R2); F32x4Sub; Tee V0; Get V0; F32x4Mul
#define SET_GAP(at) AT(R0); SQUARE(at); PUT(at)
#define ADD_GAP(at) AT(R0); SQUARE(at); V128Load at(R0); F32x4Add; PUT(at)

// func fastSquaredGaps(dst, x, y []float32, add bool)
TEXT ·fastSquaredGaps(SB), NOSPLIT, $0-73
	MOVD dst_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD y_base+48(FP), R2
	I64Load dst_len+8(FP); OFFSET(R0, 2, R7)
	I32Load8U add+72(FP)
	If
		Loop
			FOUR(ADD_GAP)
			NEXT(R1); NEXT(R2)
		REPEAT
	Else
		Loop
			FOUR(SET_GAP)
			NEXT(R1); NEXT(R2)
		REPEAT
	End
	RET

#define PAIR(a, b) V128Load a; V128Load b; F32x4Add
#define FIVE(a, b, c, d, e) PAIR(a, b); V128Load c; F32x4Add; PAIR(d, e); F32x4Add
#define SUM4(at) AT(R0); PAIR(at(R1), at(R2)); PAIR((at+4)(R1), (at+4)(R2)); F32x4Add; PUT(at)
#define SUM5(at) AT(R0); FIVE(at(R1), at(R2), at(R3), at(R4), at(R5)); PUT(at)

// func fastWindowSums(dst, src []float32, step, size int)
TEXT ·fastWindowSums(SB), NOSPLIT, $0-64
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD step+48(FP), R6
	I64Load dst_len+8(FP); OFFSET(R0, 2, R7)
	Get R6; OFFSET(R1, 2, R2)
	I64Load size+56(FP); I64Const $5; I64Eq
	If
		Get R6; OFFSET(R2, 2, R3)
		Get R6; OFFSET(R3, 2, R4)
		Get R6; OFFSET(R4, 2, R5)
		Loop
			FOUR(SUM5)
			NEXT(R1); NEXT(R2); NEXT(R3); NEXT(R4); NEXT(R5)
		REPEAT
	Else
		Loop
			FOUR(SUM4)
			NEXT(R1); NEXT(R2)
		REPEAT
	End
	RET

// A strip of four columns is summed from top to bottom, so that each value is loaded once. The window's
// rows are in a to e, and R6 is the stride in bytes. Five steps bring each register back to its place.
#define FETCH(v) V128Load 0(R1); Set v; Get R1; Get R6; I64Add; Set R1
#define DOWN(a, b, c, d, e) \
	FETCH(e); AT(R0); Get a; Get b; F32x4Add; Get c; F32x4Add; Get d; Get e; F32x4Add; F32x4Add; PUT(0); \
	Get R0; Get R6; I64Add; Tee R0; Get R7
#define DOWN_OR_LEAVE(a, b, c, d, e) DOWN(a, b, c, d, e); I64GeU; BrIf $1

// func fastColumnSums(dst, src []float32, rows, stride int)
TEXT ·fastColumnSums(SB), NOSPLIT, $0-64
	MOVD dst_base+0(FP), R2
	MOVD src_base+24(FP), R3
	I64Load stride+56(FP); I64Const $2; I64Shl; Tee R6; Get R2; I64Add; Set R4
	I64Load rows+48(FP); Get R6; I64Mul; Set R5
	Loop // over strips
		Get R2; Tee R0; Get R5; I64Add; Set R7
		Get R3; Set R1
		FETCH(V0); FETCH(V1); FETCH(V2); FETCH(V3)
		Block
			Loop
				DOWN_OR_LEAVE(V0, V1, V2, V3, V4)
				DOWN_OR_LEAVE(V1, V2, V3, V4, V0)
				DOWN_OR_LEAVE(V2, V3, V4, V0, V1)
				DOWN_OR_LEAVE(V3, V4, V0, V1, V2)
				DOWN(V4, V0, V1, V2, V3); I64LtU; BrIf $0
			End
		End
		BUMP(R2, 16); BUMP(R3, 16)
	WHILE_BELOW(R2, R4)
	RET

#define NEIGHBOURS(at) AT(R0); FIVE(at(R1), (at+4)(R1), (at+8)(R1), (at+12)(R1), (at+16)(R1)); PUT(at)

// func fastRowSums(dst, src []float32, rows, width, stride int)
TEXT ·fastRowSums(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R2
	MOVD src_base+24(FP), R3
	MOVD width+56(FP), R4
	MOVD stride+64(FP), R5
	MOVD rows+48(FP), R6
	Loop // over rows
		Get R2; Set R0
		Get R3; Set R1
		Get R4; OFFSET(R0, 2, R7)
		Loop // rowBlock values at a time
			NEIGHBOURS(0); NEIGHBOURS(16)
			BUMP(R0, 32); BUMP(R1, 32)
		WHILE_BELOW(R0, R7)
		Get R7; I64Const $4; I64Add; Set R2
		Get R5; OFFSET(R3, 2, R3)
		Get R6; I64Const $1; I64Sub; Tee R6; I64Const $0; I64GtS; BrIf $0
	End
	RET

// Four vectors go through each step together, which hides the latency of Horner's rule.
// Each has a register for turn, later times √u, one for u and one for the polynomial.
#define EACH(OP) OP(V0, V4, V8, 0); OP(V1, V5, V9, 16); OP(V2, V6, V10, 32); OP(V3, V7, V11, 48)
#define TURN(t, u, p, at) V128Load at(R1); V128Load at(R2); F32x4Sub; Tee t; Get t; F32x4Mul; Set t; V128Load at(R0); Get t; F32x4Sub; F32x4Abs; Set t
#define ANGLE(t, u, p, at) V128Load at(R3); V128Load at(R4); F32x4Mul; Get t; F32x4Mul; Set u
#define ROOT(t, u, p, at) Get t; Get u; F32x4Sqrt; F32x4Mul; Set t
#define LEAD(t, u, p, at) Get V12; Get u; F32x4Mul; Set p
#define PLUS(t, u, p, at) Get p; Get V12; F32x4Add; Set p
#define TIMES(t, u, p, at) Get p; Get u; F32x4Mul; Set p
#define FINISH(t, u, p, at) AT(R0); V128Load at(R0); Get t; Get p; F32x4Mul; F32x4Sub; V128Load at(R5); F32x4Mul; PUT(at)
#define COEFFICIENT(power) V128Load (16*power)(R6); Set V12
#define HORNER(power) COEFFICIENT(power); EACH(PLUS); EACH(TIMES)

// func rectifyDistancesWasm(d, x, y, gain []float32, series *[5][lanes32]float32)
TEXT ·rectifyDistancesWasm(SB), NOSPLIT, $0-104
	MOVD d_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD y_base+48(FP), R2
	MOVD gain_base+72(FP), R5
	MOVD d_len+8(FP), R6
	Get R6; OFFSET(R0, 2, R7)
	Get R6; OFFSET(R1, 2, R3)
	Get R6; OFFSET(R2, 2, R4)
	MOVD series+96(FP), R6
	Loop
		EACH(TURN); EACH(ANGLE)
		COEFFICIENT(4); EACH(LEAD)
		EACH(ROOT)
		HORNER(3); HORNER(2); HORNER(1)
		COEFFICIENT(0); EACH(PLUS)
		EACH(FINISH)
		NEXT(R1); NEXT(R2); NEXT(R3); NEXT(R4); NEXT(R5)
	REPEAT
	RET
