package arena

import (
	"context"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Opponent is a ranked bot in seat 1 of a visitor's game, which does not count. It is not safe for concurrent use.
type Opponent struct {
	ladder  *Ladder
	version *Version
	game    game.Game
	agent   match.Agent // nil unless its process runs
}

// Opponent finds a game's current version by its label. It starts nothing.
func (l *Ladder) Opponent(g game.Game, label string) (*Opponent, error) {
	found := l.View().Versions(func(v *Version) bool {
		return v.Game == g.Name && v.Current && v.Entry.IsProgram() && v.Label() == label
	})
	if len(found) == 0 {
		return nil, refuse(NotFound, "%s is not in the standings now; choose a bot there", wire.Quote(label))
	}
	return &Opponent{ladder: l, version: found[0], game: g}, nil
}

// Choose gives the bot's action, or [Opponent.Idle] if it gives none that is legal. If its process is not running
// it is started, confined, to last no longer than the context. An error is no fault of the bot's.
func (o *Opponent) Choose(ctx context.Context, state game.State) (game.Action, error) {
	if o.agent == nil {
		if err := o.start(ctx); err != nil {
			return o.Idle(state), err
		}
	}
	move, err := o.agent.Move(ctx, &game.Run{State: state})
	switch {
	case err == nil && slices.Contains(state.Legal(nil), move.Action):
		return move.Action, nil
	case errors.Is(err, match.ErrNoMove):
		err = nil
	}
	return o.Idle(state), err
}

// Idle is the game's fallback, which every game of several seats has.
func (o *Opponent) Idle(state game.State) game.Action {
	move, _ := state.ParseMove(o.game.Fallback)
	return move.Action
}

func (o *Opponent) start(ctx context.Context) error {
	l, entry := o.ladder, o.version.entry()
	if err := l.unpack(ctx, o.version, l.Machine.Bundles); err != nil {
		return err
	}
	bot := entry.New(l.Machine.Config(entry, l.View().terms(o.game.Name).Settings))
	err := bot.Join(ctx, match.Seat{Game: o.game, Number: 1, Serial: 2, Report: func(match.Fault) {}})
	if err != nil {
		bot.Close()
		return err
	}
	o.agent = bot
	return nil
}

// Stop ends the bot's process, if it runs. [Opponent.Choose] starts another, which remembers nothing.
func (o *Opponent) Stop() {
	if o.agent != nil {
		o.agent.Close()
		o.agent = nil
	}
}
