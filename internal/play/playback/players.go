package playback

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Rematch has best play a finished game afresh, in each person's seat, and fails if that takes longer than a limit.
// The opponent is the version of the built-in player that held the other seats, if one did.
func Rematch(
	ctx context.Context, pages page.Finder, text []byte, opponent string, limit time.Duration,
) (*replay.Replay, error) {
	record, err := replay.Parse(text)
	if err != nil {
		return nil, err
	}
	g, err := games.Version(record.Game, record.Version)
	if err != nil {
		return nil, err
	}
	p, began := pages(g), time.Now()
	if p.CutOff != nil {
		record.Options = p.CutOff(record.Options, true)
	}
	t, err := table.Load(ctx, record)
	if err != nil {
		return nil, err
	}
	for seat, agent := range t.Record.Agents {
		t.Record.Agents[seat] = "best"
		if agent != live.Person {
			t.Record.Agents[seat] = table.ShortName(g, opponent)
		}
	}
	if p.TooHard != nil {
		if err := p.TooHard(ctx, t.Run.State, record.Options); err != nil {
			return nil, err
		}
	}
	if err := t.PlayOut(ctx, func() bool { return time.Since(began) > limit }); err != nil {
		return nil, err
	}
	if !t.Run.Over() {
		return nil, fmt.Errorf("the Expert needs more than %.0f seconds to play this game", limit.Seconds())
	}
	return t.Finish(), nil
}

// Poster plays the stretch of a game that its page has chosen for the home page.
func Poster(ctx context.Context, pages page.Finder, g game.Game) (*Playback, error) {
	poster := pages(g).Poster
	t, err := table.Open(ctx, g, game.Setup{Seed: poster.Seed, Options: []byte(poster.Options)})
	if err != nil {
		return nil, err
	}
	t.Record.Agents = slices.Repeat([]string{cmp.Or(poster.Player, "greedy")}, t.Seats())
	if err := t.PlayOut(ctx, func() bool { return t.Run.Actions >= cmp.Or(poster.Actions, 12) }); err != nil {
		return nil, err
	}
	return Of(ctx, pages, t.Finish())
}
