package agent

import (
	"bytes"
	"context"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
)

// Script gives the actions of a text, one JSON value a line, to whichever seat is to act.
type Script struct {
	rest []byte
	line int // of the last action given, from 1
	seat match.Seat
}

// NewScript reads from text with "\n" line ends. Blank lines are passed over.
func NewScript(text []byte) *Script { return &Script{rest: text} }

// Line is where the last action given stands.
func (s *Script) Line() int { return s.line }

// Done reports that no action is left.
func (s *Script) Done() bool { return len(trim(s.rest)) == 0 }

// Join implements [match.Agent].
func (s *Script) Join(_ context.Context, seat match.Seat) error {
	s.seat = seat
	return nil
}

// Move implements [match.Agent].
func (s *Script) Move(_ context.Context, run *game.Run) (game.Move, error) {
	for len(s.rest) > 0 {
		var action []byte
		action, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
		s.line++
		if len(action) > maxAnswer {
			reason := fmt.Sprintf("it is past the limit of %d MiB for a line", maxAnswer>>20)
			s.seat.Report(match.Fault{Kind: match.FaultInvalid, Reason: reason})
			return game.Move{}, match.ErrNoMove
		}
		if len(trim(action)) > 0 {
			return parseAnswer(s.seat, run, bytes.TrimPrefix(action, []byte("\ufeff")))
		}
	}
	return game.Move{}, match.ErrOutOfMoves
}

// Leave implements [match.Agent].
func (s *Script) Leave(*game.Run) {}

// Close implements [match.Agent].
func (s *Script) Close() {}
