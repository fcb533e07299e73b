package intricacy

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
)

func TestALockThatStaysShutIsCutOffAndScoresNothing(t *testing.T) {
	stuck := strings.Replace(locktest.BuiltIn(t, "roll"), "With: rolling\n", "", 1)
	run := finish(t, begin(t, map[string]string{"lock": stuck}), &best{})
	if !run.Truncated() || run.Actions != 500 || run.State.Score(0) != 0 {
		t.Errorf("it ends after %d moves with a score of %d", run.Actions, run.State.Score(0))
	}
}

func TestBestPlansAgainWhenItsMoveIsNotTaken(t *testing.T) {
	s, player := begin(t, map[string]string{"name": "bolt"}), &best{}
	player.Choose(s, nil)
	if err := s.Step(game.Action(lock.Wait)); err != nil || finish(t, s, player).State.Score(0) != 1000-1-8 {
		t.Errorf("it scores %d (%v)", s.Score(0), err)
	}
}

func TestGreedyOpensTheFirstLock(t *testing.T) {
	if !finish(t, begin(t, map[string]string{"name": "bolt"}), &greedy{}).State.Over() {
		t.Error("it is still shut")
	}
}
