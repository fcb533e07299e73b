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
	err := s.Step(game.Action(lock.Wait))
	finish(t, s, player)
	if err != nil || s.Score(0) != 1000-1-8 {
		t.Errorf("it scores %d (%v)", s.Score(0), err)
	}
}

func TestGreedyOpensTheFirstLock(t *testing.T) {
	run := finish(t, begin(t, map[string]string{"name": "bolt"}), &greedy{})
	if !run.State.Over() {
		t.Error("it is still shut")
	}
}
