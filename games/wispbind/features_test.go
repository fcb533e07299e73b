package wispbind

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/feature"
)

func TestSeamFeaturesAreTheObservedSeamsFromTheta(t *testing.T) {
	s, player, features := newState(7, hardestStage), &best{}, make([]float32, featureCount)
	for !s.Over() {
		s.Features(0, features)
		for i, shade := range s.shades[:s.shadeCount] {
			var want [2 * maxSeams]float32
			got := [2 * maxSeams]float32(features[runFeatures+(i+1)*shadeFeatures-len(want):])
			for i, seam := range shade.seamsFrom(s.theta+fullTurn/2, nil) {
				want[2*i], want[2*i+1] = float32(seam.Start-1800)/1800, float32(seam.Width)/3600
			}
			if got != want {
				t.Fatalf("tick %d, shade %d:\n got %v\nwant %v", s.tick, shade.id, got, want)
			}
		}
		if err := s.Step(player.Choose(s, &game.Rand{})); err != nil {
			t.Fatal(err)
		}
	}
}

// TestAFitIsATurnThatPassesEveryTestLeft tries each turn against the rules' own test, tick by tick.
func TestAFitIsATurnThatPassesEveryTestLeft(t *testing.T) {
	s, player, features := newState(7, hardestStage), &best{}, make([]float32, featureCount)
	for !s.Over() {
		s.Features(0, features)
		for i, got := range features[featureCount-rotations:] {
			inner, theta := &s.shades[0], norm(s.theta+(i-rotations/2)*turnStep)
			want := s.shadeCount > 0
			if want {
				_, want = inner.test(&s.binding, theta, inner.lastTest())
			}
			for age := int(inner.age) + 1; want && age < inner.lastTest(); age++ {
				if age >= inner.firstTest() {
					_, want = inner.test(&s.binding, theta, age)
				}
			}
			if got != feature.Flag(want) {
				t.Fatalf("tick %d, turn %d: the feature is %v, want %v", s.tick, i-rotations/2, got, want)
			}
		}
		if err := s.Step(player.Choose(s, &game.Rand{})); err != nil {
			t.Fatal(err)
		}
	}
}
