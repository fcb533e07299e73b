// Package agent holds the things that choose actions: built-in players, Python files, programs and
// language models.
package agent

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/play/match"
)

const (
	loadTime        = 10 * time.Second
	defaultMoveTime = 10 * time.Second        // where the game sets none
	lateTime        = 1900 * time.Millisecond // past the move time, while an answer still counts
	waitTime        = 30 * time.Second        // that a program may wait in one game, if its thinking time is less
	exitTime        = time.Second             // for a process to finish by itself
	maxAnswer       = 1 << 20                 // bytes
)

func (c Config) moveTime(g game.Game) time.Duration {
	return cmp.Or(c.MoveTime, time.Duration(g.MoveMillis)*time.Millisecond, defaultMoveTime)
}

// parseAnswer reads a program's answer, and reports it if it is no move.
func parseAnswer(s match.Seat, run *game.Run, answer []byte) (game.Move, error) {
	move, err := run.State.ParseMove(answer)
	if err == nil {
		return move, nil
	}
	if _, ok := errors.AsType[game.Refusal](err); ok {
		s.Report(match.Refused(answer, err))
	} else {
		s.Report(match.Fault{Kind: match.FaultInvalid, Reason: err.Error()})
	}
	return game.Move{}, match.ErrNoMove
}

// abandon closes a process that has stopped answering in a turn. The fault is a hang if the process was ended for
// going past its time, and otherwise a crash.
func abandon(process *sandbox.Process, turn sandbox.Turn) match.Fault {
	status := process.Close(exitTime)
	excess, _ := process.Excess()
	reason := excess.Describe(turn.Limit+turn.Grace) + ", so its process was ended"
	switch excess {
	case sandbox.NoExcess:
		return match.Fault{Kind: match.FaultCrash, Reason: "its process ended (" + status + ")"}
	case sandbox.TooMuchMemory:
		return match.Fault{Kind: match.FaultCrash, Reason: reason}
	}
	return match.Fault{Kind: match.FaultHang, Reason: reason}
}

// lateFault is that of an answer that came after its limit.
func lateFault(limit time.Duration) match.Fault {
	return match.Fault{Kind: match.FaultTimeout, Reason: fmt.Sprintf("it took more than %v", limit)}
}
