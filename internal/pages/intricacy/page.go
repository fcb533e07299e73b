// Package intricacy is the Go side of Intricacy's page.
package intricacy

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
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	solveMemory = 256 << 20 // bytes
	maxMoves    = 500       // the game's cut-off, and so the longest solution or bookmark that can be shown
)

func init() {
	pages.Register("intricacy", page.Page{
		Variant:    variant,
		Label:      label,
		Undo:       true,
		MaxRetrace: maxMoves,
		TooHard:    tooHard,
		Scene:      func(s game.State) any { return map[string]string{"lock": lockFileOf(s)} },
		View:       func(m page.Moment) any { return viewOf(m) },
		Calls: map[string]page.Call{
			"hint":     {Run: hint, Assists: true},
			"shortest": {Run: shortest},
			"locks":    {Run: listLocks},
			"open":     {Run: open},
			"check":    {Run: check},
			"solve":    {Run: solve},
			"film":     {Run: solutionViews},
		},
		Poster: page.Poster{Options: `{"name":"hard-1"}`, Player: "best", Actions: 22},
	})
}

// variant files a built-in lock by its name, and a generated one by its difficulty and any extra rules. A file
// goes by its title and a digest of its picture, so that neither its solution nor its line ends make it another lock.
func variant(options json.RawMessage) map[string]json.RawMessage {
	given := wire.Parse(options, "")
	if name := given.Field("name"); name.Present() {
		return map[string]json.RawMessage{"name": name.JSON()}
	}
	l, _ := lockNamedBy(given) // the options are known to be valid
	if l == nil {
		filed := map[string]json.RawMessage{"difficulty": given.Field("difficulty").Or("easy").JSON()}
		var with []string
		_ = json.Unmarshal(given.Field("with").JSON(), &with) // it is a list of names, or absent
		if len(with) > 0 {
			slices.Sort(with)
			filed["with"] = wire.Marshal(slices.Compact(with))
		}
		return filed
	}
	return map[string]json.RawMessage{
		"title": wire.Marshal(fmt.Sprintf("%.40s", l.Title())),
		"lock":  wire.Marshal(fmt.Sprintf("%x", sha256.Sum256([]byte(l.Begin().Picture())))),
	}
}

func label(variant json.RawMessage) string {
	var v struct {
		Name, Difficulty, Title, Lock string
		With                          []string
	}
	_ = json.Unmarshal(variant, &v) // it is what the function variant gave
	if l, err := intricacy.BuiltIn(v.Name); err == nil {
		return l.Title()
	}
	if v.Difficulty != "" {
		grade := strings.ToUpper(v.Difficulty[:1]) + v.Difficulty[1:]
		if len(v.With) == 0 {
			return grade
		}
		return grade + " with " + strings.Join(v.With, ", ")
	}
	return fmt.Sprintf("%s (file %.6s)", cmp.Or(v.Title, "Untitled"), v.Lock)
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

// view is the observation, with the last move and the forces that it gave rise to.
type view struct {
	intricacy.Observation
	Action *game.Action      `json:"action"` // nil after a jump
	Groups []intricacy.Group `json:"groups"`
	Trail  []game.Action     `json:"trail,omitempty"` // after a jump in live play, every move so far
}

func viewOf(m page.Moment) view {
	v := view{Observation: m.State.Observe(0).(intricacy.Observation), Groups: []intricacy.Group{}}
	v.Picture = ""
	if m.Before == nil {
		for _, action := range m.Played {
			move, _ := m.State.ParseMove(action) // it has been played
			v.Trail = append(v.Trail, move.Action)
		}
		return v
	}
	position := intricacy.PositionOf(m.Before)
	for _, a := range m.Steps {
		v.Action, v.Groups = &a, position.Tick(a).Groups
	}
	return v
}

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

// tooHard tries a file's lock on the solver, which can be stopped. Our own locks are known to be quick.
func tooHard(ctx context.Context, s game.State, options json.RawMessage) error {
	if !wire.Parse(options, "").Field("lock").Present() {
		return nil
	}
	found, err := pickLock(ctx, intricacy.PositionOf(s), page.BestTime/2)
	if err == nil && !found.settled() {
		err = errors.New("this lock is too hard for best to play in the web app; playfield intricacy solve has more time")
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

// shortest gives the length of the shortest known solution, and none of its moves. Its input is the game's
// options, since a lock file there may hold a solution of its own.
func shortest(ctx context.Context, s game.State, options wire.Value) (any, error) {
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
	found, err := pickLock(ctx, l.Begin(), page.SearchTime)
	if err != nil {
		return nil, err
	}
	if own > 0 && (found.Result != "solved" || own < len(found.Moves)) {
		return par{own, false}, nil
	}
	return par{len(found.Moves), found.settled()}, nil
}

// listLocks gives the built-in locks in the order that they are played: every lesson, and then the graded set.
func listLocks(context.Context, game.State, wire.Value) (any, error) {
	type entry struct {
		Name     string `json:"name"`
		Title    string `json:"title"`
		Lesson   bool   `json:"lesson"`
		Shortest int    `json:"shortest"`
	}
	var lessons, graded []entry
	for _, name := range intricacy.BuiltInNames() {
		l, err := intricacy.BuiltIn(name)
		if err != nil {
			return nil, err
		}
		grade, _, _ := strings.Cut(name, "-")
		if slices.Contains(intricacy.Difficulties(), grade) {
			graded = append(graded, entry{name, l.Title(), false, len(l.Solution())})
		} else {
			lessons = append(lessons, entry{name, l.Title(), true, len(l.Solution())})
		}
	}
	return append(lessons, graded...), nil
}
