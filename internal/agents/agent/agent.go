// Package agent holds the things that choose actions: built-in players, Python files, programs and
// language models.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Agent fills one seat, in one game after another. It is not safe for concurrent use.
type Agent interface {
	// Join takes a seat in a new game, and forgets the last. A fault of the agent's own is
	// reported, not returned.
	Join(ctx context.Context, seat Seat) error
	// Move chooses for the seat, whose turn it is. Beside the errors below, an error means that the
	// game cannot go on, through no fault of the agent's play.
	Move(ctx context.Context, run *game.Run) (game.Move, error)
	// Leave ends the game for an agent that joined it.
	Leave(run *game.Run)
	// Close frees what the agent keeps between games.
	Close()
}

// The ways in which an agent gives no move.
var (
	// ErrNoMove follows a reported fault. The game's fallback is taken, or else the seat forfeits.
	ErrNoMove = errors.New("no move")
	// ErrForfeit follows a reported fault, and ends the game even if it has a fallback.
	ErrForfeit = errors.New("forfeit")
	// ErrOutOfMoves leaves the game unfinished.
	ErrOutOfMoves = errors.New("out of moves")
)

// Seat is an agent's place in one game. It does not hold the seed.
type Seat struct {
	Game   game.Game
	Number int // from 0
	Serial int // counts the seats taken in a series of games, from 1
	Report func(Fault)
}

// Fault is something that an agent did wrong.
type Fault struct {
	Kind      FaultKind `json:"kind"`
	Reason    string    `json:"reason"`
	Traceback string    `json:"traceback,omitempty"`
}

// FaultKind is a stable name for a kind of fault.
type FaultKind string

// The kinds of fault.
const (
	FaultLoad      FaultKind = "load"      // it could not be loaded
	FaultException FaultKind = "exception" // it raised, or called sys.exit
	FaultTimeout   FaultKind = "timeout"   // it overran, though its answer may yet count
	FaultHang      FaultKind = "hang"      // it overran so far that its process was ended
	FaultCrash     FaultKind = "crash"     // its process ended by itself
	FaultInvalid   FaultKind = "invalid"   // its answer was no action
	FaultRefused   FaultKind = "refused"   // the rules refused its action
	FaultBudget    FaultKind = "budget"    // it used up its thinking time for the game
	FaultCutOff    FaultKind = "cutoff"    // a model's reply was cut off by the token limit
)

const (
	loadTime        = 10 * time.Second
	defaultMoveTime = 10 * time.Second        // where the game sets none
	lateTime        = 1900 * time.Millisecond // past the move time, while an answer still counts
	exitTime        = time.Second             // for a process to finish by itself
	maxAnswer       = 1 << 20                 // bytes
)

func (c Config) moveTime(g game.Game) time.Duration {
	return cmp.Or(c.MoveTime, time.Duration(g.MoveMillis)*time.Millisecond, defaultMoveTime)
}

// parse reads a program's answer, and reports it if it is no move.
func (s Seat) parse(run *game.Run, answer []byte) (game.Move, error) {
	move, err := run.State.ParseMove(answer)
	if err == nil {
		return move, nil
	}
	if _, ok := errors.AsType[game.Refusal](err); ok {
		s.Report(Refused(answer, err))
	} else {
		s.Report(Fault{Kind: FaultInvalid, Reason: err.Error()})
	}
	return game.Move{}, ErrNoMove
}

// Refused is the fault of giving a well-formed action that the rules do not allow.
func Refused(action []byte, refusal error) Fault {
	return Fault{Kind: FaultRefused, Reason: fmt.Sprintf("the rules refuse %.200s: %v", wire.Canonical(action), refusal)}
}

// lose gives up a process that has stopped answering, and says why.
func lose(process *sandbox.Process, overdue string) Fault {
	status := process.Close(exitTime)
	if process.Overdue() {
		return Fault{Kind: FaultHang, Reason: overdue}
	}
	return Fault{Kind: FaultCrash, Reason: "its process ended (" + status + ")"}
}
