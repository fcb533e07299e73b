package replay

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Verify plays a replay again and lists each way in which it differs from what it claims.
// The error is for one that this release cannot play at all.
func (r *Replay) Verify(ctx context.Context) (differences []string, err error) {
	g, err := games.Version(r.Game, r.Version)
	if err != nil {
		return nil, err
	}
	differs := func(format string, args ...any) { differences = append(differences, fmt.Sprintf(format, args...)) }

	run, levelHolds, err := r.start(ctx, g)
	if err != nil {
		return nil, err
	}
	if !levelHolds {
		differs("level: seed %d with these options gives another", r.Seed)
	}
	actionsHold := r.ActionsDigest == "" || r.ActionsDigest == actionsDigest(r.Actions)
	if !actionsHold {
		differs("actions: they are not the ones that actionsDigest records")
	}
	if err := r.Apply(run, nil); err != nil {
		differs("%v", err)
	}
	if scores := scoresOf(run.State); !slices.Equal(scores, r.Scores) {
		differs("scores: it claims %v, and playing it gives %v", r.Scores, scores)
	}
	if end := EndOf(run); end != r.End && (end != Unfinished || r.End != Forfeit) {
		differs("end: it claims %s, and playing it gives %s", r.End, end)
	}
	if seats := run.State.Shape().Seats; seats != len(r.Agents) {
		differs("agents: it names %d, and the game seats %d", len(r.Agents), seats)
	}
	if digestHolds := digestOf(run) == r.Digest; !digestHolds && actionsHold {
		differs("digest: seed %d with these options and actions does not end in the state that it records", r.Seed)
	} else if !digestHolds {
		differs("digest: the game does not end in the state that it records")
	}
	return differences, nil
}

// Start begins the replay's game, on its own level if it has one.
func (r *Replay) Start(ctx context.Context, g game.Game) (*game.Run, error) {
	_, run, err := Begin(ctx, g, game.Setup{Seed: r.Seed, Options: r.Options, Level: r.Level})
	return run, err
}

// start also checks, while the generator that made the level is current, that the seed gives it.
func (r *Replay) start(ctx context.Context, g game.Game) (run *game.Run, levelHolds bool, err error) {
	run, err = r.Start(ctx, g)
	if err != nil || r.Level == nil || r.Generator != g.Generator {
		return run, true, err
	}
	made, _, err := Begin(ctx, g, game.Setup{Seed: r.Seed, Options: r.Options})
	return run, err == nil && bytes.Equal(wire.Canonical(made.Level), wire.Canonical(r.Level)), ctx.Err()
}

// Apply plays the actions on a run just begun, as far as they go, and calls moved, if set, after each.
func (r *Replay) Apply(run *game.Run, moved func()) error {
	for i, action := range r.Actions {
		move, err := run.State.ParseMove(action)
		if err == nil {
			err = run.Apply(move)
		}
		if err != nil {
			return fmt.Errorf("actions[%d]: %.200s is refused: %w", i, wire.Canonical(action), err)
		}
		if moved != nil {
			moved()
		}
	}
	return nil
}
