//go:build goexperiment.simd

// WebAssembly versions of layerSIMD, sCurveSIMD, sinSIMD, rectifySIMD and leakSIMD, with the same arithmetic.

#include "go_asm.h"
#include "textflag.h"
#include "loops_wasm.h"

// Two units share each load of the inputs at R0. Their sums are in V0 to V3 and V4 to V7, and their weights in V8 and V9.
#define PAIRS(OP, at) OP(V0, V4, (at)); OP(V1, V5, (at+16)); OP(V2, V6, (at+32)); OP(V3, V7, (at+48))
#define CLEAR(a, b, at) I32Const $0; I32x4Splat; Tee a; Set b
#define ADD(a, b, at) Get a; V128Load at(R0); Tee V10; Get V8; F32x4Mul; F32x4Add; Set a; Get b; Get V10; Get V9; F32x4Mul; F32x4Add; Set b
#define FINISH(to, z, bias, at) AT(to); Get z; Get V11; F32x4Mul; Get bias; F32x4Add; PUT(at)
#define STORE(a, b, at) FINISH(R2, a, V12, at); FINISH(R0, b, V13, at)
#define INPUT(k) F32Load (4*k)(R9); F32x4Splat; Set V8; F32Load (4*k)(R11); F32x4Splat; Set V9; PAIRS(ADD, 256*k)
#define SKIP(k) BUMP(R9, (4*k)); BUMP(R11, (4*k)); BUMP(R0, (256*k))
#define BIAS(r) F32Load Layer_BiasScale(R1); F32Load 0(r); F32Mul; F32x4Splat

// func pairsWasm(l *Layer, out, in []Batch)
TEXT ·pairsWasm(SB), NOSPLIT, $0-56
	MOVD l+0(FP), R1
	MOVD out_base+8(FP), R2                      // the next quarter of a batch to write
	MOVD in_base+32(FP), R3
	MOVD Layer_Weights(R1), R4                   // the first unit's weights
	MOVD Layer_Biases(R1), R5                    // and its bias
	I64Load out_len+16(FP); OFFSET(R2, 8, R6)    // the end of out
	I64Load in_len+40(FP); OFFSET(R3, 8, R7)     // the end of in
	I64Load in_len+40(FP); I64Const $-4; I64And; OFFSET(R3, 8, R12) // the end of its whole fours
	Get R3; I64Const $256; I64Add; Set R10
	F32Load Layer_WeightScale(R1); F32x4Splat; Set V11
	Loop                                         // over pairs of units
		Get R3; Set R8                           // this quarter of in[0]
		BIAS(R5); Set V12
		BUMP(R5, 4)
		BIAS(R5); Set V13
		Loop                                     // over quarters of a batch
			PAIRS(CLEAR, 0)
			Get R8; Set R0
			Get R4; Set R9
			I64Load in_len+40(FP); OFFSET(R4, 2, R11)
			Get R0; Get R12; I64LtU; If
				Loop                             // over inputs, four at a time
					INPUT(0); INPUT(1); INPUT(2); INPUT(3); SKIP(4)
				WHILE_BELOW(R0, R12)
			End
			Get R0; Get R7; I64LtU; If
				Loop
					INPUT(0); SKIP(1)
				WHILE_BELOW(R0, R7)
			End
			Get R2; I64Const $256; I64Add; Set R0
			PAIRS(STORE, 0)
			BUMP(R2, 64)
			BUMP(R8, 64)
		WHILE_BELOW(R8, R10)
		Get R11; Set R4
		BUMP(R2, 256)
		BUMP(R5, 4)
	WHILE_BELOW(R2, R6)
	RET

// Corners that agree in their first inputs share that part of a sum, so V0 to V7 double with inputs 2, 3 and 4.
// PART is the term of input k at a corner. It is a whole vector, since the first two inputs differ within one.
#define PART(k, corner) F32Load (4*k)(R4); F32x4Splat; V128Load (256*k+4*corner)(R3); F32x4Mul
#define SIDES(k, high) PART(k, 0); Set V8; PART(k, high); Set V9
#define SPLIT(low, high) Get low; Get V9; F32x4Add; Set high; Get low; Get V8; F32x4Add; Set low
#define CORNERS(z, fifth, at) AT(R2); Get z; Get fifth; F32x4Add; Get V10; F32x4Add; Get V11; F32x4Mul; Get V12; F32x4Add; PUT(at)
#define HALVES(z, at) CORNERS(z, V8, at); CORNERS(z, V9, (at+128))

// func cubeWasm(l *Layer, out, in []Batch)
TEXT ·cubeWasm(SB), NOSPLIT, $0-56
	MOVD l+0(FP), R1
	MOVD out_base+8(FP), R2
	MOVD in_base+32(FP), R3
	MOVD Layer_Weights(R1), R4
	MOVD Layer_Biases(R1), R5
	I64Load out_len+16(FP); OFFSET(R2, 8, R6)
	F32Load Layer_WeightScale(R1); F32x4Splat; Set V11
	Loop                                         // over units
		I32Const $0; I32x4Splat; PART(0, 0); F32x4Add; PART(1, 0); F32x4Add; Set V0
		SIDES(2, 4); SPLIT(V0, V1)
		SIDES(3, 8); SPLIT(V0, V2); SPLIT(V1, V3)
		SIDES(4, 16); SPLIT(V0, V4); SPLIT(V1, V5); SPLIT(V2, V6); SPLIT(V3, V7)
		SIDES(5, 32); PART(6, 0); Set V10
		BIAS(R5); Set V12
		HALVES(V0, 0); HALVES(V1, 16); HALVES(V2, 32); HALVES(V3, 48); HALVES(V4, 64); HALVES(V5, 80); HALVES(V6, 96); HALVES(V7, 112)
		BUMP(R4, 28)
		BUMP(R5, 4)
		BUMP(R2, 256)
	WHILE_BELOW(R2, R6)
	RET

// Four vectors go through both polynomials together, which hides the latency of each step.
// Their squares are in V0 to V3, the numerators in V4 to V7, and the denominators in V8 to V11.
#define EACH(OP) OP(V0, V4, V8, 0); OP(V1, V5, V9, 16); OP(V2, V6, V10, 32); OP(V3, V7, V11, 48)
#define TERMS(k) F32Load (sCurve_p+4*k)(R1); F32x4Splat; Set V12; F32Load (sCurve_q+4*k)(R1); F32x4Splat; Set V13
#define CLIP(z, p, q, at) AT(R0); V128Load at(R0); Get V13; I32x4MinU; Get V12; I32x4MinS; Tee z; PUT(at); Get z; Get z; F32x4Mul; Set z
#define FIRST(z, p, q, at) Get V12; Set p; Get V13; Set q
#define HORNER(z, p, q, at) Get p; Get z; F32x4Mul; Get V12; F32x4Add; Set p; Get q; Get z; F32x4Mul; Get V13; F32x4Add; Set q
#define DIVIDE(z, p, q, at) AT(R0); Get p; V128Load at(R0); F32x4Mul; Get q; F32x4Div; PUT(at)
#define NEXT(k) TERMS(k); EACH(HORNER)

// func sCurveWasm(c *sCurve, x []float32)
TEXT ·sCurveWasm(SB), NOSPLIT, $0-32
	MOVD c+0(FP), R1
	MOVD x_base+8(FP), R0
	I64Load x_len+16(FP); OFFSET(R0, 2, R2)
	Loop
		F32Load sCurve_limit(R1); F32x4Splat; Tee V12; F32x4Neg; Set V13
		EACH(CLIP)
		TERMS(5); EACH(FIRST)
		NEXT(4); NEXT(3); NEXT(2); NEXT(1); NEXT(0)
		EACH(DIVIDE)
		BUMP(R0, 64)
	WHILE_BELOW(R0, R2)
	RET

// For the sine, V0 to V3 hold the squares, V4 to V7 the polynomials, and V8 to V11 the reduced angles with their signs.
#define TERM(k, to) F32Load (4*k)(R1); F32x4Splat; Set to
#define TURNS(y, p, a, at) V128Load at(R0); Get V12; F32x4Mul; Tee a; Get V13; F32x4Add; Set p; Get a; Get p; Get V13; F32x4Sub; F32x4Sub; Tee a; Get a; F32x4Add; Tee a; Get a; F32x4Mul; Set y
#define SIGNED(y, p, a, at) Get a; Get p; I32Const $31; I32x4Shl; V128Xor; Set a; Get V12; Set p
#define RAISE(y, p, a, at) Get p; Get y; F32x4Mul; Get V12; F32x4Add; Set p
#define SINE(y, p, a, at) AT(R0); Get p; Get a; F32x4Mul; PUT(at)
#define DOWN(k) TERM(k, V12); EACH(RAISE)

// func sinWasm(terms *[7]float32, x []float32)
TEXT ·sinWasm(SB), NOSPLIT, $0-32
	MOVD terms+0(FP), R1
	MOVD x_base+8(FP), R0
	I64Load x_len+16(FP); OFFSET(R0, 2, R2)
	TERM(6, V13)
	Loop
		TERM(5, V12); EACH(TURNS)
		TERM(4, V12); EACH(SIGNED)
		DOWN(3); DOWN(2); DOWN(1); DOWN(0)
		EACH(SINE)
		BUMP(R0, 64)
	WHILE_BELOW(R0, R2)
	RET

#define SIXTEEN(OP) FOUR(OP); OP(64); OP(80); OP(96); OP(112); OP(128); OP(144); OP(160); OP(176); OP(192); OP(208); OP(224); OP(240)
#define RECTIFY(at) AT(R0); V128Load at(R0); Get V0; I32x4MaxS; PUT(at)
#define LEAK(at) AT(R0); V128Load at(R0); Tee V2; Get V2; Get V0; I32x4MaxS; Tee V3; F32x4Sub; Get V1; F32x4Mul; Get V3; F32x4Add; PUT(at)
#define BATCHES(OP) OFFSET(R0, 2, R1); I32Const $0; I32x4Splat; Set V0; Loop; SIXTEEN(OP); BUMP(R0, 256); WHILE_BELOW(R0, R1)

// func rectifyWasm(x []float32)
TEXT ·rectifyWasm(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	I64Load x_len+8(FP); BATCHES(RECTIFY)
	RET

// func leakWasm(x []float32)
TEXT ·leakWasm(SB), NOSPLIT, $0-24
	F32Const $0.1; F32x4Splat; Set V1
	MOVD x_base+0(FP), R0
	I64Load x_len+8(FP); BATCHES(LEAK)
	RET
