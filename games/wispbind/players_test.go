package wispbind

import (
	"testing"

	"github.com/playfield/playfield/game"
)

func TestBestKeepsEverySparkAndAllButReachesTheOptimum(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ stages, seeds int }{{3, 200}, {30, 60}} {
		share := 0.0
		for seed := range uint64(c.seeds) {
			s := newState(seed, c.stages)
			finish(t, s, &best{}, func() {
				if s.sparks < maxSparks || s.sparkSpent {
					t.Fatalf("seed %d: a spark was lost on tick %d", seed, s.tick)
				}
			})
			optimum, err := Optimum(seed, c.stages)
			if err != nil || s.score > optimum {
				t.Fatalf("seed %d: best scored %d, and the optimum is %d, %v", seed, s.score, optimum, err)
			}
			share += float64(s.score) / float64(optimum) / float64(c.seeds)
		}
		t.Logf("%d stages, %d seeds: best averages %.4f%% of the optimum", c.stages, c.seeds, 100*share)
		if share < 0.995 {
			t.Error("that is under 99.5%")
		}
	}
}

// exhaust tries every action in every state, breaking shades included, and gives the top score.
func exhaust(from *state) int {
	top := 0
	for layer := map[state]int{*from: 0}; len(layer) > 0; {
		next := make(map[state]int, len(layer))
		for s, score := range layer {
			for a := range Start {
				after := s
				_ = after.Step(a)
				total := score + after.score
				after.score = 0
				if after.Over() {
					top = max(top, total)
				} else {
					next[after] = max(next[after], total)
				}
			}
		}
		layer = next
	}
	return top
}

func TestThePlanEqualsAnExhaustiveSearch(t *testing.T) {
	t.Parallel()
	for seed, stage := range []int{1, 12} {
		s := newState(uint64(seed), stage)
		s.binding = bindingOf(s.seed, stage)
		s.beginStage(stage)
		bonus, _ := stageBonus(s.seed, stage)
		want := exhaust(s)
		expect(t, "top score", 7*25+5*50+bonus+stagePay(stage)+200+300, want)
		if stage == 1 {
			optimum, _ := Optimum(s.seed, 1)
			expect(t, "optimum", optimum, want)
		}
	}
}

func TestBestRecoversFromSomeoneElsesMistake(t *testing.T) {
	s := newState(2, 2)
	apply(t, s, once(Start))
	for s.sparks == maxSparks {
		apply(t, s, Tick(1, 1))
	}
	finish(t, s, &best{}, func() {
		if s.sparks < 2 {
			t.Fatalf("a second spark was lost on tick %d", s.tick)
		}
	})
}

func TestPlayersRankInOrder(t *testing.T) {
	previous := -1
	for _, name := range game.PlayerNames() {
		total := 0
		for seed := range uint64(20) {
			player, _ := Game().NewPlayer(name)
			s := newState(seed, 3)
			finish(t, s, player, func() {})
			total += s.score
		}
		t.Logf("%s averages %d", name, total/20)
		if total <= previous {
			t.Error("that is no better than the player before")
		}
		previous = total
	}
}
