//go:build goexperiment.simd

#include "go_asm.h"
#include "textflag.h"

// The sums are in Y0 to Y7. R8 to R11 are the four rows, SI and DI the two, and AX the index.
// LOAD is a whole vector, or one number with zeros after it.
#define WHOLE(r, x, y) VMOVUPD (r)(AX*8), y
#define SINGLE(r, x, y) VMOVSD (r)(AX*8), x
#define ROW(LOAD, r, z0, z1) LOAD(r, X10, Y10); VFMADD231PD Y10, Y8, z0; VFMADD231PD Y10, Y9, z1
#define STEP(LOAD) LOAD(SI, X8, Y8); LOAD(DI, X9, Y9); ROW(LOAD, R8, Y0, Y1); ROW(LOAD, R9, Y2, Y3); ROW(LOAD, R10, Y4, Y5); ROW(LOAD, R11, Y6, Y7)

#define CLEAR(z) VXORPD z, z, z
#define TOTALS(z0, z1, at) VHADDPD z1, z0, Y8; VEXTRACTF128 $1, Y8, X9; VADDPD X9, X8, X8; VMOVUPD X8, at(DX)

// func dots64SIMD(out *[8]float64, a *[4][]float64, b0, b1 []float64, from, to int)
TEXT ·dots64SIMD(SB), NOSPLIT, $0-80
	MOVQ a+8(FP), DX
	MOVQ 0(DX), R8
	MOVQ 24(DX), R9
	MOVQ 48(DX), R10
	MOVQ 72(DX), R11
	MOVQ b0_base+16(FP), SI
	MOVQ b1_base+40(FP), DI
	MOVQ from+64(FP), AX
	MOVQ to+72(FP), BX
	LEAQ -3(BX), CX // from where a vector no longer fits
	CLEAR(Y0); CLEAR(Y1); CLEAR(Y2); CLEAR(Y3); CLEAR(Y4); CLEAR(Y5); CLEAR(Y6); CLEAR(Y7)

	PCALIGN $32
vectors:
	STEP(WHOLE)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT  vectors

rest:
	CMPQ AX, BX
	JGE  done
	STEP(SINGLE)
	INCQ AX
	JMP  rest

done:
	MOVQ out+0(FP), DX
	TOTALS(Y0, Y1, 0); TOTALS(Y2, Y3, 16); TOTALS(Y4, Y5, 32); TOTALS(Y6, Y7, 48)
	VZEROUPPER
	RET

#define EIGHT(OP) OP(Y0, 0); OP(Y1, 32); OP(Y2, 64); OP(Y3, 96); OP(Y4, 128); OP(Y5, 160); OP(Y6, 192); OP(Y7, 224)
#define RESUME(z, at) VMOVUPD at(DX), z
#define ADD_TERM(z, at) VFMADD231PD at(AX), Y8, z
#define SAVE(z, at) VMOVUPD z, at(DX)

// func addSparseProductsSIMD(sums *[PanelWidth]float64, p Panel, terms []nonzero)
TEXT ·addSparseProductsSIMD(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), DX
	MOVQ p_base+8(FP), DI
	MOVQ terms_base+32(FP), SI
	MOVQ terms_len+40(FP), CX
	EIGHT(RESUME)

term:
	MOVL         nonzero_index(SI), AX
	IMULQ        $(8*const_PanelWidth), AX
	ADDQ         DI, AX
	VBROADCASTSS nonzero_value(SI), X8
	VCVTPS2PD    X8, Y8
	EIGHT(ADD_TERM)
	ADDQ         $nonzero__size, SI
	DECQ         CX
	JNZ          term
	EIGHT(SAVE)
	VZEROUPPER
	RET
