package live

import (
	"context"
	"encoding/json"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Host is what a session needs of the place that it runs in. The session calls it from whichever
// goroutine called the session.
type Host interface {
	Storage
	Scheduler
	// Warn reports trouble that the person playing can do nothing about.
	Warn(doing string, err error)
}

// Bots is a [Host] that has opponents beside the built-in players.
type Bots interface {
	// Bot gives the one that a link names, or nil if that is no bot's name. The host runs it when it is asked for a move.
	Bot(g game.Game, name string) (*table.Opponent, error)
}

// Storage keeps games. A session holds the game that it plays, so that no other plays it too.
type Storage interface {
	// Hold takes a game from any other session, which has saved it by the time that Hold returns.
	Hold(id string)
	// Reserve takes memory for a held game's level, or refuses.
	Reserve(id string, bytes int) error
	// Release gives up a held game and its memory.
	Release(id string)

	// Save keeps a game in play, in place of what its id held. Moves is how many would be lost with it.
	Save(id string, data []byte, moves int) error
	// Load gives what Save kept, or nil if there is nothing.
	Load(id string) ([]byte, error)
	// Keep stores a finished game, and reports whether it is now the best of its variant.
	Keep(f Finished) (id string, best bool, err error)
	// Best gives the best finished game of a variant, or nil if there is none.
	Best(game string, rules int, variant json.RawMessage) (*Listing, error)
}

// Scheduler shares out the processor. A host with one session may just run what it is given. An error
// with a method Busy() says that the work was turned away, and is worth asking for again.
type Scheduler interface {
	// Work runs a job that heeds its context and is safe to run twice. A heavy one is known to take long.
	Work(ctx context.Context, kind Kind, heavy bool, job func(context.Context) error) error
	// Pace runs a piece of play, which can be neither stopped nor run twice.
	Pace(ctx context.Context, heavy bool, piece func() error) error
	// Begin runs a call beside the game: it calls [Call.Run], and later hands it to [Session.Deliver].
	Begin(c *Call) error
}

// Kind says what a job is, so that a scheduler can keep a flood of one kind from holding up another.
type Kind struct {
	Name   string // the game's for making a level, and else that and what is done
	Detail []byte // the level's options
}

// Finished is a game to be kept.
type Finished struct {
	Replay   *replay.Replay
	Variant  json.RawMessage // what its score is filed under
	Opponent string          // of every seat but 0: a built-in player with its version, or a bot; or else empty
	Assisted bool            // it used a hint or undo
}

// Listing is a finished game as a page lists it. A browser stores it, so no field may be renamed.
type Listing struct {
	ID        string    `json:"id"`
	Game      string    `json:"game"`
	Variant   string    `json:"variant"` // the options in words
	Seed      uint64    `json:"seed"`
	Score     int       `json:"score"`  // of seat 0
	Scores    []int     `json:"scores"` // of every seat
	Assisted  bool      `json:"assisted"`
	Abandoned bool      `json:"abandoned"` // a match that was left unfinished
	Shared    bool      `json:"shared"`    // several people played it
	At        time.Time `json:"at"`
}

// Ranked reports that its score is one person's result, which may stand among the best.
func (l Listing) Ranked() bool { return !l.Abandoned && !l.Shared }
