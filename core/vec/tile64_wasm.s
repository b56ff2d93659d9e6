//go:build goexperiment.simd

#include "go_asm.h"
#include "textflag.h"
#include "loops_wasm.h"

// The sums are in V0 to V7. R0 to R3 point into the four rows, R4 and R5 into the two.
// LOAD is a whole vector, or one number with a zero after it.
#define WHOLE(r, at) V128Load at(r)
#define SINGLE(r, at) I32Const $0; I32x4Splat; F64Load at(r); F64x2ReplaceLane $0
#define ROW(LOAD, r, z0, z1, at) LOAD(r, at); Tee V10; Get V8; F64x2Mul; Get z0; F64x2Add; Set z0; Get V10; Get V9; F64x2Mul; Get z1; F64x2Add; Set z1
#define STEP(LOAD, at) LOAD(R4, at); Set V8; LOAD(R5, at); Set V9; ROW(LOAD, R0, V0, V1, at); ROW(LOAD, R1, V2, V3, at); ROW(LOAD, R2, V4, V5, at); ROW(LOAD, R3, V6, V7, at)

#define ADVANCE(n) BUMP(R0, n); BUMP(R1, n); BUMP(R2, n); BUMP(R3, n); BUMP(R4, n); BUMP(R5, n)
#define START(r, base) I64Load base; Get R7; I64Add; Set r

#define EIGHT(OP) OP(V0, 0); OP(V1, 8); OP(V2, 16); OP(V3, 24); OP(V4, 32); OP(V5, 40); OP(V6, 48); OP(V7, 56)
#define CLEAR(z, at) I32Const $0; I32x4Splat; Set z
#define SUM(z) Get z; F64x2ExtractLane $0, $0; Get z; F64x2ExtractLane $0, $1; F64Add // the lane is the second operand
#define TOTAL(z, at) AT(R0); SUM(z); F64Store $at

// FITS tests whether that many bytes are left before R6, the end of the first row.
#define FITS(n) Get R0; I64Const $n; I64Add; Get R6; I64LeU

// PRODUCTS sums over every whole vector before R6. Long turns save on moving six pointers.
#define VECTOR(at) STEP(WHOLE, at)
#define PRODUCTS \
	EIGHT(CLEAR); \
	FITS(128); If; Loop; \
		FOUR(VECTOR); VECTOR(64); VECTOR(80); VECTOR(96); VECTOR(112); ADVANCE(128); \
	FITS(128); BrIf $0; End; End; \
	FITS(16); If; Loop; \
		VECTOR(0); ADVANCE(16); \
	FITS(16); BrIf $0; End; End

// func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int)
TEXT ·dots64SIMD(SB), NOSPLIT, $0-80
	MOVD a+8(FP), R6
	I64Load from+64(FP); I64Const $3; I64Shl; Set R7
	START(R0, 0(R6)); START(R1, 24(R6)); START(R2, 48(R6)); START(R3, 72(R6))
	START(R4, b0_base+16(FP))
	START(R5, b1_base+40(FP))
	I64Load to+72(FP); I64Const $3; I64Shl; I64Load 0(R6); I64Add; Set R6
	PRODUCTS
	FITS(8)
	If
		STEP(SINGLE, 0)
	End
	MOVD out+0(FP), R0
	EIGHT(TOTAL)
	RET

// These apply to one x: r points at x[j], and z0 and z1 are its sums with rows j and j+1.
// REMAINDER leaves in z0 what is left of x[j] and x[j+1]. SOLVE takes that through the
// corner of L, whose diagonal has the reciprocals F16 and F17, with F18 below it.
#define EACH(OP) OP(R0, V0, V1); OP(R1, V2, V3); OP(R2, V4, V5); OP(R3, V6, V7)
#define SEEK(r, z0, z1) Get r; Get R7; I64Add; Set r
#define REMAINDER(r, z0, z1) V128Load 0(r); SUM(z0); F64x2Splat; SUM(z1); F64x2ReplaceLane $0, $1; F64x2Sub; Set z0
#define SOLVE(r, z0, z1) \
	Get z0; F64x2ExtractLane $0, $0; Get F16; F64Mul; Tee F19; F64x2Splat; \
	Get z0; F64x2ExtractLane $0, $1; Get F18; Get F19; F64Mul; F64Sub; Get F17; F64Mul; F64x2ReplaceLane $0, $1; Set z0
#define KEEP(r, z0, z1) AT(r); Get z0; PUT(0)

// func eliminatePairs(xs *[4][]float64, l []float64, first, end, from, to int)
TEXT ·eliminatePairs(SB), NOSPLIT, $0-64
	MOVD first+32(FP), R8 // j
	Loop
		MOVD to+56(FP), R9 // where this pair's products end
		Get R9; I64Load first+32(FP); I64GeS
		If
			Get R8; Set R9
		End
		MOVD xs+0(FP), R6
		I64Load from+48(FP); I64Const $3; I64Shl; Set R7
		START(R0, 0(R6)); START(R1, 24(R6)); START(R2, 48(R6)); START(R3, 72(R6))
		START(R4, l_base+8(FP))
		Get R8; Get R8; I64Mul; Get R8; I64Add; OFFSET(R4, 2, R4) // j(j+1)/2 values on
		Get R8; I64Const $1; I64Add; OFFSET(R4, 3, R5)
		Get R9; I64Const $3; I64Shl; I64Load 0(R6); I64Add; Set R6
		PRODUCTS
		Get R8; Get R9; I64Sub; I64Const $3; I64Shl; Set R7
		EACH(SEEK)
		EACH(REMAINDER)
		Get R7; I64Eqz
		If
			F64Const $1.0; F64Load 0(R4); F64Div; Set F16
			F64Const $1.0; F64Load 8(R5); F64Div; Set F17
			F64Load 0(R5); Set F18
			EACH(SOLVE)
		End
		EACH(KEEP)
		BUMP(R8, 2)
		Get R8; I64Load end+40(FP); I64LtS; BrIf $0
	End
	RET

// EIGHT counts in numbers, which are half a vector each.
#define RESUME(z, at) V128Load (2*at)(R0); Set z
#define ADD_TERM(z, at) V128Load (2*at)(R4); Get V8; F64x2Mul; Get z; F64x2Add; Set z
#define SAVE(z, at) AT(R0); Get z; PUT((2*at))

// func addSparseProductsSIMD(sums *[PanelWidth]float64, p Panel, terms []nonzero)
TEXT ·addSparseProductsSIMD(SB), NOSPLIT, $0-56
	MOVD sums+0(FP), R0
	MOVD p_base+8(FP), R1
	MOVD terms_base+32(FP), R2
	I64Load terms_len+40(FP); I64Const $nonzero__size; I64Mul; Get R2; I64Add; Set R3
	EIGHT(RESUME)
	Loop
		I64Load32U nonzero_index(R2); I64Const $(8*const_PanelWidth); I64Mul; Get R1; I64Add; Set R4
		F32Load nonzero_value(R2); F32x4Splat; F64x2PromoteLowF32x4; Set V8
		EIGHT(ADD_TERM)
		BUMP(R2, nonzero__size)
	WHILE_BELOW(R2, R3)
	EIGHT(SAVE)
	RET
