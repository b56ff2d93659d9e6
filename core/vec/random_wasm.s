//go:build goexperiment.simd

// WebAssembly versions of uniformsSIMD, signedRadii and halfTurns, with the same arithmetic.

#include "go_asm.h"
#include "textflag.h"
#include "loops_wasm.h"

// BITS fills a register with a whole number, and TERM with a field of the terms at R2.
#define BITS(x, to) I32Const $x; I32x4Splat; Set to
#define TERM(at, to) F32Load (at)(R2); F32x4Splat; Set to

// SPAN points R0 at the slice, and R1 at its end.
#define SPAN(base, len) MOVD base, R0; I64Load len; OFFSET(R0, 2, R1)

// NEXT stores the numbers of four generators, and steps them.
#define NEXT(a, b, c, d, at) \
	AT(R0); Get a; Get d; I32x4Add; Get V8; V128Or; F32x4ConvertI32x4S; Get V9; F32x4Mul; PUT(at); \
	Get c; Get a; V128Xor; Set c; Get d; Get b; V128Xor; Set d; Get a; Get d; V128Xor; Set a; \
	Get b; Get c; V128Xor; Get c; Get b; I32Const $9; I32x4Shl; V128Xor; Set c; Set b; \
	Get d; I32Const $11; I32x4Shl; Get d; I32Const $21; I32x4ShrU; V128Or; Set d

#define STATE(OP) OP(V0, 0); OP(V4, 16); OP(V1, 32); OP(V5, 48); OP(V2, 64); OP(V6, 80); OP(V3, 96); OP(V7, 112)
#define LOAD(z, at) V128Load at(R2); Set z
#define STORE(z, at) AT(R2); Get z; PUT(at)

// func uniformsWasm(s *randomState, x []float32)
TEXT ·uniformsWasm(SB), NOSPLIT, $0-32
	MOVD s+0(FP), R2
	SPAN(x_base+8(FP), x_len+16(FP))
	STATE(LOAD)
	BITS(1, V8)
	BITS(0x30000000, V9)                         // 2^-31
	Loop
		NEXT(V0, V1, V2, V3, 0); NEXT(V4, V5, V6, V7, 16)
		NEXT(V0, V1, V2, V3, 32); NEXT(V4, V5, V6, V7, 48)
		BUMP(R0, 64)
	WHILE_BELOW(R0, R1)
	STATE(STORE)
	RET

// HORNER multiplies the top of the stack by z and adds c.
#define HORNER(z, c) Get z; F32x4Mul; Get c; F32x4Add

// RADIUS has the sign in V0, the shifted bits in V1, m and then s in V2, and s² in V3.
#define RADIUS(at) \
	AT(R0); V128Load at(R0); Tee V1; Get V8; V128And; Tee V0; Get V1; V128Xor; Get V10; I32x4Sub; Tee V1; \
	Get V9; V128And; Get V10; I32x4Add; Tee V2; Get V11; F32x4Sub; Get V2; Get V11; F32x4Add; F32x4Div; Tee V2; \
	Get V2; F32x4Mul; Set V3; Get V15; HORNER(V3, V14); HORNER(V3, V13); Get V2; F32x4Mul; \
	Get V1; I32Const $23; I32x4ShrS; F32x4ConvertI32x4S; Get V12; F32x4Mul; F32x4Add; F32x4Sqrt; Get V0; V128Or; PUT(at)

// func signedRadiiWasm(x []float32, terms *normalTerms)
TEXT ·signedRadiiWasm(SB), NOSPLIT, $0-32
	SPAN(x_base+0(FP), x_len+8(FP))
	MOVD terms+24(FP), R2
	BITS(-const_signBit, V8); BITS(const_mantissaBits, V9); BITS(const_rootHalfBits, V10)
	TERM(normalTerms_one, V11); TERM(normalTerms_octave, V12)
	TERM(normalTerms_log, V13); TERM(normalTerms_log+4, V14); TERM(normalTerms_log+8, V15)
	Loop
		RADIUS(0); RADIUS(16)
		BUMP(R0, 64)
	WHILE_BELOW(R0, R1)
	RET

// TURN has the radius in V0, t in V1 and t² in V2.
#define TURN(at) \
	V128Load at(R0); Set V0; V128Load (at+32)(R0); Tee V1; Get V1; F32x4Mul; Set V2; \
	AT(R0); Get V10; HORNER(V2, V9); HORNER(V2, V8); HORNER(V2, V7); HORNER(V2, V6); Get V0; F32x4Mul; PUT(at); \
	AT(R0); Get V15; HORNER(V2, V14); HORNER(V2, V13); HORNER(V2, V12); HORNER(V2, V11); Get V1; F32x4Mul; Get V0; F32x4Mul; PUT((at+32))

#define SERIES(at, a, b, c, d, e) TERM(at, a); TERM(at+4, b); TERM(at+8, c); TERM(at+12, d); TERM(at+16, e)

// func halfTurnsWasm(x []float32, terms *normalTerms)
TEXT ·halfTurnsWasm(SB), NOSPLIT, $0-32
	SPAN(x_base+0(FP), x_len+8(FP))
	MOVD terms+24(FP), R2
	SERIES(normalTerms_cos, V6, V7, V8, V9, V10)
	SERIES(normalTerms_sin, V11, V12, V13, V14, V15)
	Loop
		TURN(0); TURN(16)
		BUMP(R0, 64)
	WHILE_BELOW(R0, R1)
	RET
