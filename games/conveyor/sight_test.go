package conveyor

import (
	"testing"

	"github.com/playfield/playfield/game"
)

func TestTheVectorPathSeesWhatThePlainOneDoes(t *testing.T) {
	rng := game.NewRand(1, "sight")
	for range 5000 {
		lines, color := make([]uint64, rng.Between(1, maxSide)), make([]uint64, maxSide)
		for i := range lines {
			lines[i], color[i] = rng.Uint64()>>rng.IntN(65)<<rng.IntN(8), rng.Uint64()
		}
		blocking, far := -uint64(rng.IntN(2)), rng.IntN(2) == 0
		if got, want := sightLines(lines, color, blocking, far), plainSightLines(lines, color, blocking, far); got != want {
			t.Fatalf("%d lines, far %v, blocking %x: got %x, want %x", len(lines), far, blocking, got, want)
		}
	}
}
