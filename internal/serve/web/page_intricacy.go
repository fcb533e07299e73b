package web

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	lockSolveMemory = 256 << 20 // bytes
	lockFilmMoves   = 500       // of a solution that the editor can show
)

func init() {
	register("intricacy", page{
		Variant: lockVariant,
		Undo:    true,
		TooHard: lockTooHard,
		Scene:   func(s game.State) any { return map[string]string{"lock": lockFileOf(s)} },
		View:    func(m moment) any { return lockViewOf(m) },
		Calls: map[string]call{
			"hint":     {Run: lockHint, Assists: true},
			"shortest": {Run: lockShortest},
			"locks":    {Run: lockList},
			"check":    {Run: lockCheck},
			"solve":    {Run: lockSolve},
			"film":     {Run: lockFilm},
		},
		Poster: poster{Options: `{"name":"hard-1"}`, Player: "best", Actions: 22},
	})
}

// lockVariant tells files apart by a digest, because their titles need not differ.
func lockVariant(options json.RawMessage) string {
	given := wire.Parse(options, "")
	l, err := lockNamedBy(given)
	switch {
	case l == nil || err != nil:
		difficulty := given.Field("difficulty").Or("easy").Text(1, 100)
		return strings.ToUpper(difficulty[:1]) + difficulty[1:]
	case given.Field("name").Present():
		return l.Title()
	default:
		digest := sha256.Sum256([]byte(l.Begin().Picture()))
		return fmt.Sprintf("%.40s (file %x)", cmp.Or(l.Title(), "Untitled"), digest[:3])
	}
}

// lockNamedBy gives the file or the built-in lock that options name, or nil if they leave it to the seed.
func lockNamedBy(options wire.Value) (*intricacy.Lock, error) {
	if name := options.Field("name"); name.Present() {
		return intricacy.BuiltIn(name.Text(1, 100))
	}
	if options.Field("lock").Present() {
		return lockIn(options)
	}
	return nil, nil
}

func lockIn(input wire.Value) (*intricacy.Lock, error) {
	text := input.Field("lock").Text(0, intricacy.MaxLockBytes)
	if err := input.Err(); err != nil {
		return nil, err
	}
	return intricacy.ReadLock(text)
}

// lockFileOf gives the lock as it began, without a solution.
func lockFileOf(s game.State) string {
	return wire.Parse(s.(game.Leveled).Level(), "").Field("lock").Text(0, intricacy.MaxLockBytes)
}

// lockView is the observation, with the last move and the forces that it gave rise to.
type lockView struct {
	intricacy.Observation
	Action *game.Action      `json:"action"` // nil after a jump
	Groups []intricacy.Group `json:"groups"`
}

func lockViewOf(m moment) lockView {
	view := lockView{Observation: m.State.Observe(0).(intricacy.Observation), Groups: []intricacy.Group{}}
	view.Picture = ""
	if m.Before != nil {
		position := intricacy.PositionOf(m.Before)
		for _, a := range m.Steps {
			view.Action, view.Groups = &a, position.Tick(a).Groups
		}
	}
	return view
}

// lockAnswer is the solver's answer, with moves by number.
type lockAnswer struct {
	Result   string        `json:"result"`
	Shortest bool          `json:"shortest"`
	Moves    []game.Action `json:"moves"`
	States   int           `json:"states"`
	AtLeast  int           `json:"atLeast"`
}

func (a lockAnswer) settled() bool { return a.Shortest || a.Result == "none" }

func pickLock(ctx context.Context, from *intricacy.Position, limit time.Duration) (found lockAnswer, err error) {
	err = search(ctx, limit, func(ctx context.Context) bool {
		found = lockAnswer(from.Solve(ctx, intricacy.Budget{Memory: lockSolveMemory, Cores: 1}))
		return found.settled()
	})
	return found, err
}

func lockHint(ctx context.Context, s game.State, _ wire.Value) (any, error) {
	return pickLock(ctx, intricacy.PositionOf(s), session.WorkTime)
}

// lockTooHard tries a file's lock on the solver, which can be stopped. Our own locks are known to be quick.
func lockTooHard(ctx context.Context, s game.State, options json.RawMessage) error {
	if !wire.Parse(options, "").Field("lock").Present() {
		return nil
	}
	found, err := pickLock(ctx, intricacy.PositionOf(s), thinkTime/2)
	if err == nil && !found.settled() {
		err = errors.New("this lock is too hard for best to play in the web app; playfield intricacy solve has more time")
	}
	return err
}

// ownSolution is a file's solution as far as the move that opens the lock, or nil if none does.
func ownSolution(l *intricacy.Lock) []game.Action {
	position, moves := l.Begin(), l.Solution()
	for i, a := range moves[:min(len(moves), lockFilmMoves)] {
		position.Tick(a)
		if position.Open() {
			return moves[:i+1]
		}
	}
	return nil
}

// lockShortest is given a game's options, for the sake of a file's own solution. It gives away no move.
func lockShortest(ctx context.Context, s game.State, options wire.Value) (any, error) {
	type par struct {
		Moves  int  `json:"moves"` // 0 if no solution is known
		Proved bool `json:"proved"`
	}
	l, err := lockNamedBy(options)
	if l == nil && err == nil {
		if s == nil {
			return nil, errors.New("there is no lock in play")
		}
		l, err = intricacy.ReadLock(lockFileOf(s))
	}
	if err != nil {
		return nil, err
	}
	own := len(ownSolution(l))
	if options.Field("name").Present() {
		return par{own, true}, nil
	}
	found, err := pickLock(ctx, l.Begin(), session.WorkTime)
	if err != nil {
		return nil, err
	}
	if own > 0 && (found.Result != "solved" || own < len(found.Moves)) {
		return par{own, false}, nil
	}
	return par{len(found.Moves), found.settled()}, nil
}

func lockList(context.Context, game.State, wire.Value) (any, error) {
	type entry struct {
		Name     string `json:"name"`
		Title    string `json:"title"`
		Lesson   bool   `json:"lesson"`
		Shortest int    `json:"shortest"`
	}
	var list []entry
	for _, name := range intricacy.BuiltInNames() {
		l, err := intricacy.BuiltIn(name)
		if err != nil {
			return nil, err
		}
		grade, _, _ := strings.Cut(name, "-")
		list = append(list, entry{name, l.Title(), !slices.Contains(intricacy.Difficulties(), grade), len(l.Solution())})
	}
	return list, nil
}
