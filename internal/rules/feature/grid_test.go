package feature

import (
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
)

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

// soiled has one place more than is to be written, which must stay as it is.
func soiled(n int) []float32 { return slices.Repeat([]float32{7}, n+1) }

func TestLookupGivesThePlainPathsBits(t *testing.T) {
	rng := game.NewRand(1, "lookup")
	for cells := range 300 {
		limit, codes := rng.Between(1, 9), make([]int8, cells)
		var table [64]float32
		for i := range table {
			table[i] = float32(rng.Float64())
		}
		want := soiled(cells)
		for i := range codes {
			codes[i] = int8(rng.Between(-1, limit-1))
			want[i] = table[(int(codes[i])+64)%64]
		}
		fast, plain := soiled(cells), soiled(cells)
		Lookup(fast, codes, &table, limit)
		plainLookup(plain, codes, &table)
		if !slices.EqualFunc(fast, want, sameBits) || !slices.EqualFunc(plain, want, sameBits) {
			t.Fatalf("%d cells below %d: got %v and %v, want %v", cells, limit, fast, plain, want)
		}
	}
}

func TestStacksGivesThePlainPathsBits(t *testing.T) {
	rng := game.NewRand(1, "stacks")
	for cells := range 100 {
		kindUnit, countUnit := Share(1, rng.Between(1, 64)), Share(1, rng.Between(1, 999))
		kinds, counts, want := make([]int16, cells), make([]int16, cells), soiled(2*cells)
		for i := range kinds {
			kinds[i], counts[i] = int16(rng.IntN(64)), int16(rng.IntN(2)*rng.IntN(1000))
			want[2*i], want[2*i+1] = 0, 0
			if counts[i] > 0 {
				want[2*i], want[2*i+1] = float32(kinds[i]+1)*kindUnit, float32(counts[i])*countUnit
			}
		}
		fast, plain := soiled(2*cells), soiled(2*cells)
		Stacks(fast, kinds, counts, kindUnit, countUnit)
		plainStacks(plain, kinds, counts, kindUnit, countUnit)
		if !slices.EqualFunc(fast, want, sameBits) || !slices.EqualFunc(plain, want, sameBits) {
			t.Fatalf("%d cells: got %v and %v, want %v", cells, fast, plain, want)
		}
	}
}

func TestFlagsGivesThePlainPathsBits(t *testing.T) {
	rng := game.NewRand(1, "flags")
	for range 3000 {
		zeros, count, set := rng.IntN(150), rng.IntN(65), rng.Uint64()
		want := soiled(zeros + count)
		for i := range zeros + count {
			want[i] = Flag(i >= zeros && set>>(i-zeros)&1 == 1)
		}
		fast, plain := soiled(zeros+count), soiled(zeros+count)
		Flags(fast[:zeros+count], set, count)
		plainFlags(plain[:zeros+count], set, count)
		if !slices.EqualFunc(fast, want, sameBits) || !slices.EqualFunc(plain, want, sameBits) {
			t.Fatalf("%d zeros and %d bits of %x: got %v and %v", zeros, count, set, fast, plain)
		}
	}
}
