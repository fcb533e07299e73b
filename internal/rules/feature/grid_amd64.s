#include "textflag.h"

#define LOOKUP8(from, to) \
	VPMOVSXBD from(SI), Y1 \
	VPERMPS   Y0, Y1, Y1   \
	VMOVUPS   Y1, to(DI)

// func lookup32(dst *float32, codes *int8, table *[64]float32, groups int)
TEXT ·lookup32(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ codes+8(FP), SI
	MOVQ table+16(FP), AX
	MOVQ groups+24(FP), CX

	// A code's low three bits choose among the entries for 0 to 6, and that for -1.
	VMOVUPS  (AX), Y0
	VBLENDPS $0x80, 224(AX), Y0, Y0

group:
	LOOKUP8(0, 0)
	LOOKUP8(8, 32)
	LOOKUP8(16, 64)
	LOOKUP8(24, 96)
	ADDQ $32, SI
	ADDQ $128, DI
	DECQ CX
	JNZ  group
	VZEROUPPER
	RET

#define SCALE(words, to) \
	VPMOVSXWD words, Y6  \
	VCVTDQ2PS Y6, Y6     \
	VMULPS    Y0, Y6, Y6 \
	VMOVUPS   Y6, to(DI)

// func stacks8(dst *float32, kinds, counts *int16, groups int, kindUnit, countUnit float32)
TEXT ·stacks8(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         kinds+8(FP), SI
	MOVQ         counts+16(FP), BX
	MOVQ         groups+24(FP), CX
	VBROADCASTSS kindUnit+32(FP), Y0
	VBROADCASTSS countUnit+36(FP), Y1
	VBLENDPS     $0xaa, Y1, Y0, Y0    // the two units in turn
	VPCMPEQW     X1, X1, X1           // -1
	VPXOR        X7, X7, X7

group:
	VMOVDQU    (SI), X2
	VMOVDQU    (BX), X3
	VPSUBW     X1, X2, X2
	VPCMPGTW   X7, X3, X4
	VPAND      X4, X2, X2
	VPUNPCKLWD X3, X2, X4
	VPUNPCKHWD X3, X2, X5
	SCALE(X4, 0)
	SCALE(X5, 32)
	ADDQ       $16, SI
	ADDQ       $16, BX
	ADDQ       $64, DI
	DECQ       CX
	JNZ        group
	VZEROUPPER
	RET

DATA eachBit<>+0(SB)/8, $0x0000000200000001
DATA eachBit<>+8(SB)/8, $0x0000000800000004
DATA eachBit<>+16(SB)/8, $0x0000002000000010
DATA eachBit<>+24(SB)/8, $0x0000008000000040
GLOBL eachBit<>(SB), RODATA, $32

DATA one<>+0(SB)/4, $0x3f800000
GLOBL one<>(SB), RODATA, $4

#define ZERO32(at) VMOVUPS Y0, (at); VMOVUPS Y0, 32(at); VMOVUPS Y0, 64(at); VMOVUPS Y0, 96(at)

#define FLAGS8(set, at) \
	VMOVD        set, X3    \
	VPBROADCASTD X3, Y3     \
	VPAND        Y1, Y3, Y3 \
	VPCMPEQD     Y1, Y3, Y3 \
	VPAND        Y2, Y3, Y3 \
	VMOVUPS      Y3, at

// Each part ends on a group that may overlap the one before.
// func flags8(dst *float32, zeros int, set uint64, count int)
TEXT ·flags8(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         zeros+8(FP), BX
	MOVQ         set+16(FP), AX
	MOVQ         count+24(FP), CX
	LEAQ         -128(DI)(BX*4), BX
	VPXOR        Y0, Y0, Y0
	VMOVDQU      eachBit<>(SB), Y1
	VBROADCASTSS one<>(SB), Y2

zeros:
	ZERO32(DI)
	ADDQ $128, DI
	CMPQ DI, BX
	JB   zeros
	ZERO32(BX)
	LEAQ 128(BX), DI
	SUBQ $8, CX
	LEAQ (DI)(CX*4), BX
	MOVQ AX, DX
	SHRQ CX, DX

flags:
	FLAGS8(AX, (DI))
	SHRQ $8, AX
	ADDQ $32, DI
	CMPQ DI, BX
	JB   flags
	FLAGS8(DX, (BX))
	VZEROUPPER
	RET
