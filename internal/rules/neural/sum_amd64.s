#include "textflag.h"

#define ADD8(at, sums) VPMADDWD at(BX), Y4, Y5; VPADDD Y5, sums, sums

// func sumBlock(sums *int32, inputs, weights *int16, pairs int)
TEXT ·sumBlock(SB), NOSPLIT, $0-32
	MOVQ  inputs+8(FP), SI
	MOVQ  weights+16(FP), BX
	MOVQ  pairs+24(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

pair:
	VPBROADCASTD (SI), Y4
	ADD8(0, Y0)
	ADD8(32, Y1)
	ADD8(64, Y2)
	ADD8(96, Y3)
	ADDQ         $4, SI
	ADDQ         $128, BX
	DECQ         CX
	JNZ          pair

	MOVQ    sums+0(FP), DI
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VZEROUPPER
	RET
