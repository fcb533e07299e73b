package intricacy

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	solveMemory = 256 << 20 // bytes
	jamTime     = time.Second
)

var errNoLock = errors.New("there is no lock in play")

// answer is the solver's answer, with moves by number.
type answer struct {
	Result   string        `json:"result"`
	Shortest bool          `json:"shortest"`
	Moves    []game.Action `json:"moves"`
	States   int           `json:"states"`
	AtLeast  int           `json:"atLeast"`
}

func (a answer) settled() bool { return a.Shortest || a.Result == "none" }

func pickLock(ctx context.Context, from *intricacy.Position, limit time.Duration) (found answer, err error) {
	err = page.Search(ctx, limit, func(ctx context.Context) bool {
		found = answer(from.Solve(ctx, intricacy.Budget{Memory: solveMemory, Cores: 1}))
		return found.settled()
	})
	return found, err
}

func hint(ctx context.Context, s game.State, _ wire.Value) (any, error) {
	return pickLock(ctx, intricacy.PositionOf(s), page.SearchTime)
}

// jammed says whether a brief search proves that the lock can no longer be opened. The lessons ask after each move.
func jammed(ctx context.Context, s game.State, _ wire.Value) (any, error) {
	if s == nil {
		return nil, errNoLock
	}
	found, err := pickLock(ctx, intricacy.PositionOf(s), jamTime)
	return found.Result == "none", err
}

// tooHard tries a file's lock on the solver, which can be stopped. Our own locks are known to be quick.
func tooHard(ctx context.Context, s game.State, options json.RawMessage) error {
	if !wire.Parse(options, "").Field("lock").Present() {
		return nil
	}
	found, err := pickLock(ctx, intricacy.PositionOf(s), page.BestTime/2)
	if err == nil && !found.settled() {
		err = errors.New("this lock is too hard for Expert to pick in the few seconds that it has")
	}
	return err
}

// ownSolution is a file's solution as far as the move that opens the lock, or nil if none does.
func ownSolution(l *intricacy.Lock) []game.Action {
	position, moves := l.Begin(), l.Solution()
	for i, a := range moves[:min(len(moves), maxMoves)] {
		position.Tick(a)
		if position.Open() {
			return moves[:i+1]
		}
	}
	return nil
}

// par is the length of the shortest solution that was found, with none of its moves.
type par struct {
	Moves  int  `json:"moves"` // 0 if none was found
	Proved bool `json:"proved"`
}

// shortest gives the par of the lock in play. Its input is the game's options, since a lock file there may hold
// a solution of its own.
func shortest(ctx context.Context, s game.State, options wire.Value) (any, error) {
	l, err := lockNamedBy(options)
	if l == nil && err == nil {
		l, err = lockInPlay(s)
	}
	if err != nil {
		return nil, err
	}
	own := len(ownSolution(l))
	if options.Field("name").Present() {
		return par{own, true}, nil
	}
	found, err := pickLock(ctx, l.Begin(), page.SearchTime)
	if err != nil {
		return nil, err
	}
	if own > 0 && (found.Result != "solved" || own < len(found.Moves)) {
		return par{own, false}, nil
	}
	return par{len(found.Moves), found.settled()}, nil
}

// prove is a second try at a par that shortest could not prove. The solver gives its exact search a third of the
// time to a deadline, too little on a slow or busy machine; told of no deadline, it gives it all.
func prove(ctx context.Context, s game.State, _ wire.Value) (any, error) {
	l, err := lockInPlay(s)
	if err != nil {
		return nil, err
	}
	var found answer
	err = page.Search(ctx, page.SearchTime, func(ctx context.Context) bool {
		undated, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		found = answer(l.Begin().Solve(undated, intricacy.Budget{Memory: solveMemory, Cores: 1}))
		return found.settled()
	})
	return par{len(found.Moves), found.settled()}, err
}

// lockInPlay gives a game's lock as it began.
func lockInPlay(s game.State) (*intricacy.Lock, error) {
	if s == nil {
		return nil, errNoLock
	}
	return intricacy.ReadLock(lockFileOf(s))
}
