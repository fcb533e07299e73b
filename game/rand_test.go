package game

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRandIsPCG(t *testing.T) {
	ours, theirs := Rand{Hi: 1, Lo: 2}, rand.NewPCG(1, 2)
	for i := range 1000 {
		if got, want := ours.Uint64(), theirs.Uint64(); got != want {
			t.Fatalf("draw %d: got %x, want %x", i, got, want)
		}
	}
}

// Every replay depends on these.
func TestDrawsNeverChange(t *testing.T) {
	r, order := NewRand(0, "pinned", 1, 2), []int{0, 1, 2, 3, 4}
	r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	got := slices.Concat(order, []int{r.IntN(1000), r.Between(-50, 50), int(r.Float64() * 1e9)})
	if want := []int{1, 4, 2, 3, 0, 639, 0, 150446054}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNeighbouringStreamsAreUnrelated(t *testing.T) {
	seen, flipped, pairs := map[uint64]bool{}, 0, 0
	for seed := range uint64(300) {
		for _, r := range []Rand{
			NewRand(seed, "a"), NewRand(seed, "b"), NewRand(seed, "a", 0), NewRand(seed, "a", 0, 1), NewRand(seed, "a", 1, 0),
		} {
			for range 50 {
				x := r.Uint64()
				if seen[x] {
					t.Fatalf("seed %d shares a draw with another stream", seed)
				}
				seen[x] = true
			}
		}
		this, next := NewRand(seed, "a"), NewRand(seed+1, "a")
		flipped, pairs = flipped+bits.OnesCount64(this.Uint64()^next.Uint64()), pairs+1
	}
	if mean := float64(flipped) / float64(pairs); mean < 31 || mean > 33 {
		t.Errorf("the first draws of neighbouring seeds differ in %.1f bits of 64", mean)
	}
}

func TestBetweenIsUniformAndIncludesItsEnds(t *testing.T) {
	r, counts := NewRand(1, "uniform"), map[int]int{}
	for range 70000 {
		counts[r.Between(-3, 3)]++
	}
	for value := -3; value <= 3; value++ {
		if n := counts[value]; n < 9600 || n > 10400 {
			t.Errorf("%d came up %d times in 70000", value, n)
		}
	}
}
