package match

import (
	"context"
	"errors"

	"github.com/playfield/playfield/game"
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
