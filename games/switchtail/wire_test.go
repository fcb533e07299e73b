package switchtail

import (
	"errors"
	"testing"

	"github.com/playfield/playfield/game"
)

func TestActionsThatAreRefusedOrMalformed(t *testing.T) {
	for action, want := range map[string]string{
		`{"type":"swap","point":"forge-anvil"}`:   "nothing_to_swap",
		`{"type":"swap","point":"shoppe-bench4"}`: "unknown_point",
		`{"type":"swap","point":"drive"}`:         "unknown_point",
		`{"type":"swap"}`:                         "action.point: found nothing, want a string of 1 to 64 characters",
		`{"type":"turn","dir":0}`:                 "action.dir: found 0, want 1 or -1",
		`{"type":"turn","dir":2}`:                 "action.dir: found 2, want 1 or -1",
		`{"type":"turn","dir":"1"}`:               `action.dir: found "1", want 1 or -1`,
		`{"type":"turn"}`:                         "action.dir: found nothing, want 1 or -1",
	} {
		s := begin(t, 1, `{"rank": 5}`)
		move, err := s.ParseMove([]byte(action))
		if err == nil {
			err = s.Step(move.Action)
		}
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", action, err, want)
		}
	}
}

func TestGameOverComesBeforeAnUnknownPoint(t *testing.T) {
	s := begin(t, 1, "")
	finish(t, s, 1, "greedy", func() {})
	if _, err := s.ParseMove([]byte(`{"type":"swap","point":"drive"}`)); !errors.Is(err, game.GameOver) {
		t.Errorf("got %v", err)
	}
}
