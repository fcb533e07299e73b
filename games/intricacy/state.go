package intricacy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	fullScore = 1000 // an open lock scores this, less one for each move
	maxMoves  = 500
)

// level is all that the states of one game share. It holds no solution.
type level struct {
	*lock.Lock
	title, advice string
	text          string // the lock file
	layout        layout
}

type state struct {
	*level
	poses lock.State
	moves int // made so far, up to fullScore
	open  bool

	engine *physics.Engine // this state's own scratch, with its lock loaded
}

func newState(l *Lock) *state {
	return stateOf(l.file, l.WithSolution(nil).String())
}

// stateOf begins a game on a file, given with its text.
func stateOf(file *lockfile.File, text string) *state {
	s := &state{engine: physics.New(file.Lock)}
	s.level = &level{Lock: file.Lock, title: file.Title, advice: file.Advice, text: text}
	s.layout.lay(file.Lock)
	s.poses, s.open = append(s.poses, file.Lock.Start...), s.engine.Open()
	return s
}

func (s *state) Shape() game.Shape {
	return game.Shape{Seats: 1, Actions: int(lock.Moves), Features: len(s.layout.still)}
}

func (s *state) Turn() int               { return 0 }
func (s *state) Over() bool              { return s.open }
func (s *state) CutOff(actions int) bool { return actions >= maxMoves }

// Redraw has nothing to do, because nothing is hidden.
func (s *state) Redraw(*game.Rand) {}

func (s *state) Legal(dst []game.Action) []game.Action {
	if !s.open {
		for m := range lock.Moves {
			dst = append(dst, game.Action(m))
		}
	}
	return dst
}

func (s *state) Step(a game.Action) error {
	switch {
	case s.open:
		return game.GameOver
	case a < 0 || a >= game.Action(lock.Moves):
		return game.UnknownAction
	}
	s.engine.Set(s.poses)
	s.engine.Tick(lock.Move(a))
	copy(s.poses, s.engine.State())
	s.moves, s.open = min(s.moves+1, fullScore), s.engine.Open()
	return nil
}

func (s *state) Score(int) int {
	if !s.open {
		return 0
	}
	return fullScore - s.moves
}

// Optimum is the best possible score, by an exact search. An evaluation asks for it.
func (s *state) Optimum(ctx context.Context) (int, error) {
	answer := PositionOf(s).Solve(ctx, Budget{Cores: 1})
	if !answer.Shortest {
		return 0, cmp.Or(ctx.Err(), errors.New("the lock has no proved shortest solution"))
	}
	return fullScore - s.moves - len(answer.Moves), nil
}

func (s *state) Clone(into game.State) game.State {
	twin, ok := into.(*state)
	if !ok {
		twin = &state{engine: &physics.Engine{}}
	}
	twin.level, twin.moves, twin.open = s.level, s.moves, s.open
	twin.poses = append(twin.poses[:0], s.poses...)
	if twin.engine.Lock() != s.Lock {
		twin.engine.Load(s.Lock)
	}
	return twin
}

func (s *state) Level() json.RawMessage { return wire.Marshal(map[string]string{"lock": s.text}) }

// Draft gives the lock as it began, for the editor: a [lockfile.Draft]. The page asks for it through an interface.
func (s *state) Draft() any { return lockfile.ReadDraft(s.text) }
