package intricacy

import (
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
)

func TestFeaturesDescribeCells(t *testing.T) {
	s := begin(t, map[string]string{"name": "ratchet"})
	for _, m := range locktest.Moves(t, "hook:NE hook:E hook:E hook:E") {
		_ = s.Step(game.Action(m)) // the lock is still shut
	}
	features := make([]float32, s.Shape().Features)
	s.Features(0, features)
	for c, want := range map[hex.Cell][]float32{
		{X: 0, Y: 4}:  {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},  // a wall
		{X: 2, Y: 2}:  {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0},  // the bolt, which goes on eastwards
		{X: 0, Y: 1}:  {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0}, // its far half, before the gap
		{X: 1, Y: -1}: {0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0}, // an arm pointing SW
		{X: 0, Y: 2}:  {0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0},  // a relaxed spring running E
		{X: 0, Y: -2}: {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0},  // the hook
	} {
		if got := features[2+14*slices.Index(lock.Inside(5), c):][:14]; !slices.Equal(got, want) {
			t.Errorf("cell %v has %v, want %v", c, got, want)
		}
	}
	if len(features) != 940 || features[0] != 4.0/500 {
		t.Errorf("there are %d features, the first %v", len(features), features[0])
	}
}
