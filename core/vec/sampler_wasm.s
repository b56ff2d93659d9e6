//go:build goexperiment.simd

// WebAssembly versions of layerSIMD, spreadSIMD, guessSIMD and repairSIMD, with the same arithmetic.
// Sums or masks are in V0 to V9, and the factor that multiplies a row is in V10.

#include "go_asm.h"
#include "textflag.h"
#include "loops_wasm.h"

// EIGHT and TEN apply OP to each register of sums and the offset of its vector in a row.
#define EIGHT(OP) OP(V0, 0); OP(V1, 16); OP(V2, 32); OP(V3, 48); OP(V4, 64); OP(V5, 80); OP(V6, 96); OP(V7, 112)
#define TEN(OP) EIGHT(OP); OP(V8, 128); OP(V9, 144)

// These work on the row at R0.
#define LOAD(z, at) V128Load at(R0); Set z
#define STORE(z, at) AT(R0); Get z; PUT(at)
#define ADD(z, at) Get z; V128Load at(R0); F32x4Add; Set z
#define ADD_SCALED(z, at) Get z; V128Load at(R0); Get V10; F32x4Mul; F32x4Add; Set z
#define SUB_SCALED(z, at) Get z; V128Load at(R0); Get V10; F32x4Mul; F32x4Sub; Set z
#define READ_OUT(z, at) Get z; Get V11; I32x4MaxS; V128Load at(R0); F32x4Mul; Set z
#define READ_OUT_LEAKY(z, at) Get z; Get V10; F32x4Mul; Get z; Get V11; I32x4MaxS; F32x4Add; V128Load at(R0); F32x4Mul; Set z
#define CLEAR(z, at) I32Const $0; I32x4Splat; Set z
#define SCALE_AND_SHIFT(z, at) Get z; Get V10; F32x4Mul; Get V11; F32x4Add; Set z

// INDEX adds size times the top of the stack to base, and leaves it there.
#define INDEX(base, size) I64Const $size; I64Mul; Get base; I64Add

// WHILE_BITS clears the lowest one of mask, and ends a loop that goes on while there are more.
#define WHILE_BITS(mask) Get mask; Get mask; I64Const $1; I64Sub; I64And; Tee mask; I64Const $0; I64Ne; BrIf $0; End

// func layerWasm(l *Layer, out, in []Batch)
TEXT ·layerWasm(SB), NOSPLIT, $0-56
	MOVD l+0(FP), R1
	MOVD out_base+8(FP), R2                      // the next half of a batch to write
	MOVD in_base+32(FP), R3
	MOVD Layer_Weights(R1), R4                   // this unit's weights
	MOVD Layer_Biases(R1), R5                    // this unit's bias
	I64Load out_len+16(FP); INDEX(R2, 256); Set R6 // the end of out
	I64Load in_len+40(FP); INDEX(R3, 256); Set R7  // the end of in
	Loop                                         // over units
		Get R3; Set R8                           // this half of in[0]
		Get R3; I64Const $256; I64Add; Set R10
		Loop                                     // over halves of a batch
			EIGHT(CLEAR)
			Get R8; Set R0
			Get R4; Set R9
			Loop                                 // over inputs
				F32Load 0(R9); F32x4Splat; Set V10
				EIGHT(ADD_SCALED)
				BUMP(R9, 4)
				BUMP(R0, 256)
			WHILE_BELOW(R0, R7)
			F32Load Layer_WeightScale(R1); F32x4Splat; Set V10
			F32Load Layer_BiasScale(R1); F32Load 0(R5); F32Mul; F32x4Splat; Set V11
			EIGHT(SCALE_AND_SHIFT)
			Get R2; Set R0
			EIGHT(STORE)
			BUMP(R2, 128)
			BUMP(R8, 128)
		WHILE_BELOW(R8, R10)
		Get R9; Set R4
		BUMP(R5, 4)
	WHILE_BELOW(R2, R6)
	RET

// STEP broadcasts a row's entry for the unit at R4. ADD_LOW adds it to the lanes whose corner has that bit.
#define STEP(row) F32Load (unitGroup_affine+row*const_stepBytes)(R4); F32x4Splat
#define ADD_LOW(bit) STEP(bit); V128Load (bit*64)(R6); F32x4Mul; F32x4Add

// KEEP stores x among the margins at R0 and shifts its sign into mask. BOTH also keeps x plus V10.
#define KEEP(x, mask, at) STORE(x, at); Get mask; Get mask; I32x4Add; Get x; I32Const $31; I32x4ShrU; V128Or; Set mask
#define BOTH(x, mask, upperMask, at) KEEP(x, mask, at); Get x; Get V10; F32x4Add; Set V11; KEEP(V11, upperMask, (at+256))

// func spreadWasm(group *unitGroup)
TEXT ·spreadWasm(SB), NOSPLIT, $0-8
	MOVD group+0(FP), R1
	MOVD unitGroup_count(R1), R8
	I64Const $0; Set R2                          // the first of 32 units
	I64Const $64; Set R9
	Loop                                         // over words of the masks
		I64Const $0; Set R3                      // the offset of these lanes among 16 corners
		Loop
			MOVD $·lowBits(SB), R6
			Get R6; Get R3; I64Add; Set R6
			Get R2; I64Const $32; I64Add; Tee R5; Get R8; Get R5; Get R8; I64LtU; Select; Set R5
			EIGHT(CLEAR)
			Loop                                 // over units R5, downward
				BUMP(R5, -1)
				Get R5; INDEX(R1, 4); Set R4
				Get R5; INDEX(R1, foldUnit__size); Get R3; I64Add; Set R0
				BUMP(R0, foldUnit_margin)
				STEP(7); ADD_LOW(0); ADD_LOW(1); ADD_LOW(2); ADD_LOW(3); Tee V8
				STEP(4); F32x4Add; Set V9
				STEP(6); Set V10
				BOTH(V8, V0, V4, 0); BOTH(V9, V1, V5, 64)
				STEP(5); Tee V11; Get V8; F32x4Add; Set V8
				Get V11; Get V9; F32x4Add; Set V9
				BOTH(V8, V2, V6, 128); BOTH(V9, V3, V7, 192)
			WHILE_BELOW(R2, R5)
			Get R2; INDEX(R1, (4*const_corners/32)); Get R3; I64Add; Set R0
			BUMP(R0, unitGroup_wrong)
			STORE(V0, 0); STORE(V1, 64); STORE(V2, 128); STORE(V3, 192)
			STORE(V4, 256); STORE(V5, 320); STORE(V6, 384); STORE(V7, 448)
			BUMP(R3, 16)
		WHILE_BELOW(R3, R9)
		BUMP(R2, 32)
	WHILE_BELOW(R2, R8)
	RET

// func guessWasm(t *panelTables, group *unitGroup)
TEXT ·guessWasm(SB), NOSPLIT, $0-16
	MOVD t+0(FP), R1
	BUMP(R1, panelTables_affine)              // this row of the guess
	MOVD group+8(FP), R2
	Get R2; I64Const $unitGroup_affine; I64Add; Set R3 // the same row for the units
	I64Const $(const_FoldBits+1); INDEX(R3, const_stepBytes); Set R4
	Loop                                         // over rows
		Get R1; Set R0
		TEN(LOAD)
		MOVD unitGroup_on(R2), R5
		Loop                                     // over the units guessed on
			Get R5; I64Ctz; Tee R6; INDEX(R2, foldUnit__size); Set R0
			Get R6; INDEX(R3, 4); I32WrapI64; F32Load $0; F32x4Splat; Set V10
			TEN(ADD_SCALED)
		WHILE_BITS(R5)
		Get R1; Set R0
		TEN(STORE)
		BUMP(R1, const_panelBytes)
		BUMP(R3, const_stepBytes)
	WHILE_BELOW(R3, R4)
	RET

// func repairWasm(t *panelTables, groups []unitGroup)
TEXT ·repairWasm(SB), NOSPLIT, $0-32
	MOVD t+0(FP), R1
	MOVD groups_base+8(FP), R2
	I64Load groups_len+16(FP); INDEX(R2, unitGroup__size); Set R3
	I64Const $0; Set R4                          // the corner
	I64Const $const_corners; Set R5
	CLEAR(V11, 0)
	Loop                                         // over corners
		Get R4; I64Const $15; I64And; INDEX(R1, const_panelBytes); Set R0
		BUMP(R0, panelTables_low)
		TEN(LOAD)
		Get R4; I64Const $4; I64ShrU; INDEX(R1, const_panelBytes); Set R0
		BUMP(R0, panelTables_high)
		TEN(ADD)
		Get R2; Set R6                           // the group
		Loop                                     // over groups
			Get R4; INDEX(R6, 4); Set R7         // the group, offset to this corner's column
			I64Load32U unitGroup_wrong(R7)
			I64Load32U (unitGroup_wrong+4*const_corners)(R7); I64Const $32; I64Shl; I64Or; Set R8
			Loop                                 // over wrong units, or once for the zero unit
				Get R8; I64Ctz; I64Const $foldUnit__size; I64Mul; Tee R9; Get R6; I64Add; Set R0
				Get R9; Get R7; I64Add; I32WrapI64; F32Load $foldUnit_margin; F32x4Splat; Set V10
				TEN(SUB_SCALED)
			WHILE_BITS(R8)
			BUMP(R6, unitGroup__size)
		WHILE_BELOW(R6, R3)
		Get R1; Set R0
		BUMP(R0, panelTables_readout)
		I32Load panelTables_leak(R1); If
			F32Load panelTables_leak(R1); F32x4Splat; Set V10
			TEN(READ_OUT_LEAKY)
		Else
			TEN(READ_OUT)
		End
		Get V0; Get V2; F32x4Add; Get V4; F32x4Add; Get V6; F32x4Add; Get V8; F32x4Add
		Get V1; Get V3; F32x4Add; Get V5; F32x4Add; Get V7; F32x4Add; Get V9; F32x4Add
		F32x4Add; Set V0
		Get R4; INDEX(R1, 16); Set R0
		ADD(V0, panelTables_sums)
		STORE(V0, panelTables_sums)
		BUMP(R4, 1)
	WHILE_BELOW(R4, R5)
	RET
