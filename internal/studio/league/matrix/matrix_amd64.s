#include "textflag.h"

#define LOAD(left, right) VMOVUPS (AX), left; VMOVUPS 64(AX), right; ADDQ R8, AX
#define STORE(left, right) VMOVUPS left, (DI); VMOVUPS right, 64(DI); ADDQ R8, DI

// The product is rounded before it is added, as in the plain path.
#define TERM(factor, left, right) \
	VBROADCASTSS factor, Z18 \
	VMULPS Z16, Z18, Z19     \
	VMULPS Z17, Z18, Z20     \
	VADDPS Z19, left, left   \
	VADDPS Z20, right, right

// func addTile(m, a, b *float32, mDown, aDown, aAcross, bDown, terms int)
TEXT ·addTile(SB), NOSPLIT, $0-64
	MOVQ m+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ mDown+24(FP), R8
	MOVQ aDown+32(FP), R9
	MOVQ aAcross+40(FP), R10
	MOVQ bDown+48(FP), R11
	MOVQ terms+56(FP), CX
	LEAQ (R9)(R9*2), R12     // three rows of a
	LEAQ (SI)(R9*4), DX      // its fifth row
	MOVQ DI, AX
	LOAD(Z0, Z1); LOAD(Z2, Z3); LOAD(Z4, Z5); LOAD(Z6, Z7)
	LOAD(Z8, Z9); LOAD(Z10, Z11); LOAD(Z12, Z13); LOAD(Z14, Z21)

term:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	TERM((SI), Z0, Z1)
	TERM((SI)(R9*1), Z2, Z3)
	TERM((SI)(R9*2), Z4, Z5)
	TERM((SI)(R12*1), Z6, Z7)
	TERM((DX), Z8, Z9)
	TERM((DX)(R9*1), Z10, Z11)
	TERM((DX)(R9*2), Z12, Z13)
	TERM((DX)(R12*1), Z14, Z21)
	ADDQ R10, SI
	ADDQ R10, DX
	ADDQ R11, BX
	DECQ CX
	JNZ  term

	STORE(Z0, Z1); STORE(Z2, Z3); STORE(Z4, Z5); STORE(Z6, Z7)
	STORE(Z8, Z9); STORE(Z10, Z11); STORE(Z12, Z13); STORE(Z14, Z21)
	VZEROUPPER
	RET

// func gate16(values, by *float32, groups int)
TEXT ·gate16(SB), NOSPLIT, $0-24
	MOVQ   values+0(FP), DI
	MOVQ   by+8(FP), SI
	MOVQ   groups+16(FP), CX
	VPXORD Z0, Z0, Z0

group:
	VCMPPS    $1, (SI), Z0, K1 // 0 < by
	VMOVUPS.Z (DI), K1, Z1
	VMOVUPS   Z1, (DI)
	ADDQ      $64, DI
	ADDQ      $64, SI
	DECQ      CX
	JNZ       group
	VZEROUPPER
	RET
