package paintvolley

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
)

func TestLookingAheadBeatsTheNetworkAlone(t *testing.T) {
	t.Parallel()
	lead := 0
	for seed := range uint64(30) {
		s, own := playOut(seed, 2, contest, maxTicks, &best{}, &neural.Player{Net: duelNet()})
		lead += s.Score(own) - s.Score(1-own)
	}
	if mean := lead / 30; mean < 40 {
		t.Errorf("its mean lead is %d tiles", mean)
	}
}

// One player serves every game here, so nothing may carry over from one to the next either.
func TestTheLearntBestGoesByTheObservationAlone(t *testing.T) {
	rng, used := game.NewRand(1, "redraw"), &best{}
	for _, players := range []int{2, 3, 16, 2, mostToLook} {
		for _, rules := range []ruleSet{contest, wide} {
			s := newState(chance{low: 3}, players, rules)
			for s.lastTick = 200; !s.Over(); {
				a := s.chase(true)
				if s.turn == 1 {
					other := s.Clone(nil)
					other.Redraw(&rng)
					a = used.Choose(s, nil)
					if again := new(best).Choose(other, nil); again != a {
						t.Fatalf("%d players, tick %d: it chose %d, and then %d", players, s.ticks, a, again)
					}
				}
				_ = s.Step(a)
			}
		}
	}
}

func TestACrowdIsImaginedAsGreedyWouldPlay(t *testing.T) {
	s, differed := newState(chance{low: 1}, 16, contest), 0
	balls := make([]quarry, len(s.balls))
	for i := range balls {
		balls[i].Ball = &s.balls[i]
	}
	for !s.Over() {
		sortByLanding(balls)
		a := s.chase(false)
		differed += int(bit(s.chaseSorted(balls) != a))
		_ = s.Step(a)
	}
	if differed > 16*maxTicks/1000 { // ties may go either way
		t.Errorf("%d actions differed", differed)
	}
}

func TestTheLearntBestFallsIntoNoStandOff(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		for _, other := range []game.Player{&best{}, idle{}} {
			if s, _ := playOut(500+seed, 2, contest, 600, &best{}, other); s.Score(0)+s.Score(1) < 200 {
				t.Fatalf("seed %d against %T: the scores are %d and %d", seed, other, s.Score(0), s.Score(1))
			}
		}
	}
}

func TestTheLearntBestDoesNotTakeAnyCrowdForGreedy(t *testing.T) {
	random, _ := Game().NewPlayer("random")
	for others, want := range map[game.Player]bool{greedy{}: true, random: false} {
		s, _ := playOut(1, 16, contest, 500, others, others)
		s.lastTick = 600
		if s.worthLooking() != want {
			t.Errorf("among %T, want %v", others, want)
		}
	}
}

type idle struct{}

func (idle) Choose(game.State, *game.Rand) game.Action { return None }
