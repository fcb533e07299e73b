package intricacy

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
	"github.com/playfield/playfield/games/intricacy/internal/solver"
)

// Position is a lock being picked. Unlike a state of the [Game], it plays on once the lock is open.
type Position struct{ engine *physics.Engine }

// Begin gives the lock's starting position.
func (l *Lock) Begin() *Position { return &Position{physics.New(l.file.Lock)} }

// PositionOf copies the position out of a state of the [Game]. It is nil for any other state.
func PositionOf(s game.State) *Position {
	own, ok := s.(*state)
	if !ok {
		return nil
	}
	engine := physics.New(own.Lock)
	engine.Set(own.poses)
	return &Position{engine}
}

// Tick plays one move, and reports what came of it. An action that is no move counts as waiting.
func (p *Position) Tick(a game.Action) Report {
	before := slices.Clone(p.engine.State())
	return reportOf(p.engine.Lock(), before, p.engine.Explain(moveOf(a)))
}

// Open reports that the bolt area is empty.
func (p *Position) Open() bool { return p.engine.Open() }

// Picture draws the position as a lock file does.
func (p *Position) Picture() string { return lockfile.Picture(p.engine.Lock(), p.engine.State()) }

// String gives the pose of each piece that can move, as in "w:-4,-2,- h:-3,-3,NE p:101010 b:3,3".
func (p *Position) String() string { return lockfile.StateLine(p.engine.Lock(), p.engine.State()) }

// Budget is what [Position.Solve] may use, besides the time until its context's deadline.
type Budget struct {
	Memory int64 // bytes for the searches; 1 GiB if 0
	Cores  int   // all if 0
	// Progress, if set, is called often, never twice at once. While the stage is "exact" or "guided",
	// moves is a number that is known not to be enough; while it is "shortening", the best so far.
	Progress func(stage string, states, moves int)
}

// Answer is what the solver found out.
type Answer struct {
	Result   string // "solved"; "none" if every reachable state has been seen; or "unknown"
	Shortest bool   // it is proved that no solution is shorter
	Moves    []game.Action
	States   int // that the searches saw
	AtLeast  int // no solution has fewer moves; 0 if there is none
}

// Solve looks for the shortest way to open the lock from here, and failing that for any way. When
// the context ends it returns what it has. A proved answer does not depend on the budget.
func (p *Position) Solve(ctx context.Context, budget Budget) Answer {
	r := solver.Solve(ctx, p.engine.Lock(), p.engine.State(), solver.Budget{
		Memory:   cmp.Or(budget.Memory, 1<<30),
		Cores:    cmp.Or(max(budget.Cores, 0), runtime.GOMAXPROCS(0)),
		Progress: budget.Progress,
	})
	result := [...]string{search.Unfinished: "unknown", search.Solved: "solved", search.Exhausted: "none"}[r.Status]
	return Answer{Result: result, Shortest: r.Shortest, Moves: actionsOf(r.Moves), States: r.States, AtLeast: r.AtLeast}
}
