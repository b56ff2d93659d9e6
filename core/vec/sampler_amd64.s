//go:build goexperiment.simd

// AVX2 versions of spreadSIMD, guessSIMD and repairSIMD, with the same arithmetic.

#include "go_asm.h"
#include "textflag.h"

// FIVE applies OP to each register of a panel's sums and the offset of its vector in a row.
#define FIVE(OP) OP(Y0, 0); OP(Y1, 32); OP(Y2, 64); OP(Y3, 96); OP(Y4, 128)

// These work on the row at AX, with a factor in Y5 and zero in Y7.
#define LOAD(z, at) VMOVUPS at(AX), z
#define STORE(z, at) VMOVUPS z, at(AX)
#define ADD(z, at) VADDPS at(AX), z, z
#define ADD_SCALED(z, at) VMULPS at(AX), Y5, Y6; VADDPS Y6, z, z
#define SUB_SCALED(z, at) VMULPS at(AX), Y5, Y6; VSUBPS Y6, z, z
#define RECTIFY(z, at) VPMAXSD Y7, z, z
#define LEAK(z, at) VMULPS Y8, z, Y6; RECTIFY(z, at); VADDPS Y6, z, z
#define READ_OUT(z, at) VMULPS (panelTables_readout+at)(DI), z, z

// EIGHT applies OP to each register of sign masks and the offset of its corners.
#define EIGHT(OP) OP(Y0, 0); OP(Y1, 64); OP(Y2, 128); OP(Y3, 192); OP(Y4, 256); OP(Y5, 320); OP(Y6, 384); OP(Y7, 448)
#define CLEAR(z, at) VPXOR z, z, z

// STEP broadcasts a row's entry for the unit CX. ADD_LOW adds it to the lanes of Y8 whose corner has that bit.
#define STEP(row, to) VBROADCASTSS (unitGroup_affine+row*const_stepBytes)(SI)(CX*4), to
#define ADD_LOW(bit) STEP(bit, Y9); VMULPS (bit*64)(R8), Y9, Y9; VADDPS Y9, Y8, Y8

// KEEP stores x among the margins at BX and shifts its sign into mask. BOTH also keeps x plus Y11.
#define KEEP(x, mask, at) VMOVUPS x, (at)(BX); VPSRLD $31, x, Y13; VPADDD mask, mask, mask; VPOR Y13, mask, mask
#define BOTH(x, mask, upperMask, at) KEEP(x, mask, at); VADDPS Y11, x, Y12; KEEP(Y12, upperMask, at+256)

// func spreadAVX(group *unitGroup)
TEXT ·spreadAVX(SB), NOSPLIT, $0-8
	MOVQ group+0(FP), SI
	XORQ DX, DX                          // the first of 32 units
	LEAQ unitGroup_wrong(SI), DI         // their word of the masks

words:
	XORQ R9, R9                          // the offset of these lanes among 16 corners

lanes:
	LEAQ    ·lowBits(SB), R8
	ADDQ    R9, R8
	LEAQ    32(DX), CX
	CMPQ    CX, unitGroup_count(SI)
	CMOVQGT unitGroup_count(SI), CX
	EIGHT(CLEAR)

units:
	DECQ   CX
	IMUL3Q $foldUnit__size, CX, BX
	ADDQ   SI, BX
	LEAQ   foldUnit_margin(BX)(R9*1), BX
	STEP(7, Y8)
	ADD_LOW(0); ADD_LOW(1); ADD_LOW(2); ADD_LOW(3)
	STEP(4, Y9); STEP(5, Y10); STEP(6, Y11)
	VADDPS Y9, Y8, Y9
	BOTH(Y8, Y0, Y4, 0); BOTH(Y9, Y1, Y5, 64)
	VADDPS Y10, Y8, Y8
	VADDPS Y10, Y9, Y9
	BOTH(Y8, Y2, Y6, 128); BOTH(Y9, Y3, Y7, 192)
	CMPQ   CX, DX
	JGT    units

	LEAQ (DI)(R9*1), AX
	EIGHT(STORE)
	XORQ $32, R9
	JNZ  lanes
	ADDQ $(4*const_corners), DI
	ADDQ $32, DX
	CMPQ DX, unitGroup_count(SI)
	JLT  words
	VZEROUPPER
	RET

// func guessAVX(t *panelTables, group *unitGroup)
TEXT ·guessAVX(SB), NOSPLIT, $0-16
	MOVQ t+0(FP), DI
	ADDQ $panelTables_affine, DI         // this row of the guess
	MOVQ group+8(FP), SI
	LEAQ unitGroup_affine(SI), BX        // the same row for the units
	MOVQ $(const_FoldBits+1), R8

rows:
	MOVQ DI, AX
	FIVE(LOAD)
	MOVQ unitGroup_on(SI), DX

units:
	TZCNTQ       DX, CX
	VBROADCASTSS (BX)(CX*4), Y5
	IMUL3Q       $foldUnit__size, CX, AX
	ADDQ         SI, AX
	FIVE(ADD_SCALED)
	BLSRQ        DX, DX
	JNZ          units

	MOVQ DI, AX
	FIVE(STORE)
	ADDQ $const_panelBytes, DI
	ADDQ $const_stepBytes, BX
	DECQ R8
	JNZ  rows
	VZEROUPPER
	RET

// func repairAVX(t *panelTables, groups []unitGroup)
TEXT ·repairAVX(SB), NOSPLIT, $0-32
	MOVQ   t+0(FP), DI
	MOVQ   groups_base+8(FP), R8
	MOVQ   groups_len+16(FP), R9
	IMUL3Q $unitGroup__size, R9, R9
	ADDQ   R8, R9                        // the end of the groups
	LEAQ   panelTables_sums(DI), R10
	XORQ   CX, CX                        // the corner
	CLEAR(Y7, 0)
	VBROADCASTSS panelTables_leak(DI), Y8

corners:
	MOVQ   CX, AX
	ANDQ   $15, AX
	IMUL3Q $const_panelBytes, AX, AX
	LEAQ   panelTables_low(DI)(AX*1), AX
	FIVE(LOAD)
	MOVQ   CX, AX
	SHRQ   $4, AX
	IMUL3Q $const_panelBytes, AX, AX
	LEAQ   panelTables_high(DI)(AX*1), AX
	FIVE(ADD)
	MOVQ   R8, SI

groups:
	MOVL unitGroup_wrong(SI)(CX*4), DX
	MOVL (unitGroup_wrong+4*const_corners)(SI)(CX*4), BX
	SHLQ $32, BX
	ORQ  BX, DX

wrong:                                   // with none, once for the zero unit
	TZCNTQ       DX, AX
	IMUL3Q       $foldUnit__size, AX, AX
	ADDQ         SI, AX
	VBROADCASTSS foldUnit_margin(AX)(CX*4), Y5
	FIVE(SUB_SCALED)
	BLSRQ        DX, DX
	JNZ          wrong

	ADDQ $unitGroup__size, SI
	CMPQ SI, R9
	JNE  groups

	CMPL panelTables_leak(DI), $0
	JEQ  rectify
	FIVE(LEAK)
	JMP  out

rectify:
	FIVE(RECTIFY)

out:
	FIVE(READ_OUT)
	VADDPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y0, Y0
	VADDPS       Y4, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VADDPS       (R10), X0, X0
	VMOVUPS      X0, (R10)
	ADDQ         $16, R10
	INCQ         CX
	CMPQ         CX, $const_corners
	JLT          corners
	VZEROUPPER
	RET
