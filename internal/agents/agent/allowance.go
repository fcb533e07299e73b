package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
)

const (
	maxList      = 200 // actions in one answer; prompt.txt says so
	maxObstacles = 3   // told of, from one answer
)

// adviser answers with lists of actions: a model, or the planner that stands in for one.
type adviser interface {
	Join(ctx context.Context, seat match.Seat) error
	// advise makes one call. It gives wire actions, or the fault of an answer that holds none.
	advise(ctx context.Context, run *game.Run, turn turnFields) ([]json.RawMessage, *match.Fault, error)
}

// rationed holds an adviser to an allowance of calls for each game, and plays each answer an action at a time.
type rationed struct {
	adviser  adviser
	settings Settings

	seat    match.Seat
	calls   int               // made so far
	list    []json.RawMessage // what is left of the last answer
	played  int               // actions of the last answer
	news    []string
	stopped error // why it will not be asked again in this game
	trial   game.State
}

func (r *rationed) Join(ctx context.Context, seat match.Seat) error {
	*r = rationed{adviser: r.adviser, settings: r.settings, seat: seat}
	return r.adviser.Join(ctx, seat)
}

func (r *rationed) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	for asked := 0; r.stopped == nil; asked++ {
		if move, ok := r.next(run.State); ok {
			return move, nil
		}
		switch {
		case asked > r.settings.Reasks:
			r.stopped = match.ErrForfeit
		case r.calls == r.settings.Calls:
			r.spend(fmt.Sprintf("it has used its %d calls for this game", r.calls))
		default:
			if err := r.call(ctx, run); err != nil {
				return game.Move{}, err
			}
		}
	}
	// A game with a fallback runs to its end, so that nobody can keep a lead by falling silent.
	if r.seat.Game.Fallback != nil {
		return game.Move{}, match.ErrNoMove
	}
	return game.Move{}, r.stopped
}

// next takes the last answer's next action. One that the rules refuse drops the rest, which counted on it.
func (r *rationed) next(state game.State) (game.Move, bool) {
	if len(r.list) == 0 {
		return game.Move{}, false
	}
	action := r.list[0]
	move, err := tryAction(state, action, &r.trial)
	if err != nil {
		r.list = nil
		r.fail(match.Refused(action, err))
		return game.Move{}, false
	}
	r.list = r.list[1:]
	r.played++
	if why := obstacle(state, move); why != "" && len(r.news) < maxObstacles {
		r.news = append(r.news, fmt.Sprintf("Action %d of your last answer was blocked. %s", r.played, why))
	}
	return move, true
}

func (r *rationed) call(ctx context.Context, run *game.Run) error {
	turn := turnFields{News: strings.Join(r.news, "\n"), CallsLeft: r.settings.Calls - r.calls}
	list, fault, err := r.adviser.advise(ctx, run, turn)
	if errors.Is(err, errTokensSpent) {
		r.spend(err.Error())
		return nil
	}
	r.calls++
	r.list, r.played, r.news = list[:min(len(list), maxList)], 0, nil
	if len(list) > maxList {
		r.news = []string{fmt.Sprintf("Your last answer was cut to %d actions.", maxList)}
	}
	if fault != nil {
		r.fail(*fault)
	}
	return err
}

func (r *rationed) fail(fault match.Fault) {
	r.seat.Report(fault)
	told := "Nothing of your last answer was played"
	if r.played > 0 {
		told = fmt.Sprintf("Your last answer was stopped at its action %d", r.played+1)
	}
	r.news = append(r.news, told+": "+fault.Reason+".")
}

func (r *rationed) spend(reason string) {
	r.seat.Report(match.Fault{Kind: match.FaultAllowance, Reason: reason})
	r.stopped = match.ErrOutOfMoves
}

func (r *rationed) Leave(*game.Run) {}
func (r *rationed) Close()          {}

// tryAction reads a wire action, and checks on a copy of the state that the rules take it.
func tryAction(state game.State, action []byte, trial *game.State) (game.Move, error) {
	move, err := state.ParseMove(action)
	if err != nil {
		return move, err
	}
	*trial = state.Clone(*trial)
	return move, (*trial).Step(move.Action)
}

// obstacle says why a legal move would come to nothing, in a game that can tell.
func obstacle(state game.State, move game.Move) string {
	if s, ok := state.(interface{ Obstacle(game.Action) string }); ok {
		return fmt.Sprintf("%.300s", s.Obstacle(move.Action))
	}
	return ""
}
