#include "textflag.h"

// The lines are taken from the last four back. Y2 is their cubes of the shooter's colour, and Y3 the others that block.
#define SPLIT \
	VMOVDQU -32(SI)(CX*8), Y3     \
	VPAND   -32(BX)(CX*8), Y3, Y2 \
	VPXOR   Y2, Y3, Y3            \
	VPAND   Y0, Y3, Y3

#define GATHER \
	VMOVMSKPD Y2, DX \
	SHLQ      $4, AX \
	ORQ       DX, AX \
	SUBQ      $4, CX

// func sightFours(lines, color *uint64, count int, blocking uint64, far bool) uint64
TEXT ·sightFours(SB), NOSPLIT, $0-48
	MOVQ         lines+0(FP), SI
	MOVQ         color+8(FP), BX
	MOVQ         count+16(FP), CX
	VPBROADCASTQ blocking+24(FP), Y0
	VPCMPEQQ     Y1, Y1, Y1          // -1
	VPXOR        Y5, Y5, Y5
	XORQ         AX, AX
	CMPB         far+32(FP), $0
	JEQ          near
	VPSLLQ       $63, Y1, Y1         // flipping this bit makes a signed comparison unsigned

far:
	SPLIT
	VPXOR    Y1, Y2, Y2
	VPXOR    Y1, Y3, Y3
	VPCMPGTQ Y3, Y2, Y2
	GATHER
	JNZ      far
	JMP      done

near:
	SPLIT
	VPADDQ   Y1, Y3, Y4
	VPANDN   Y4, Y3, Y4 // the places before the first that blocks
	VPAND    Y4, Y2, Y2
	VPCMPEQQ Y5, Y2, Y2
	VPXOR    Y1, Y2, Y2
	GATHER
	JNZ      near

done:
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET
